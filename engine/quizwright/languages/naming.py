"""Languages by their names."""


def language_name(code: str) -> str:
    """The English name of the language with an ISO 639 code: "Swedish" for "sv"."""
    from babel import Locale

    return Locale("en").languages.get(code, "another language")
