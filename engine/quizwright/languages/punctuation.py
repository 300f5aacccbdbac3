"""The marks that a language puts around a question, which a model often leaves out."""

import re

from quizwright.languages.current import current_language

_LAST_SENTENCE = re.compile(r"(?:.*[.!] (?=[^\W\d_a-zá-ü](?!\.)))?")


def as_question(stem: str) -> str:
    """With the "¿" that opens a Spanish question, or the space before the "?" that closes a French one."""
    if not stem.endswith("?"):
        return stem
    if current_language() == "es" and "¿" not in stem:
        return _LAST_SENTENCE.sub(r"\g<0>¿", stem, count=1)
    return f"{stem[:-1].rstrip()} ?" if current_language() == "fr" else stem
