"""Says how to get what a classic pipeline lacks. This module imports none of it."""

import sys
from importlib.util import find_spec

from quizwright.core.errors import ModelError

SPACY_PIPELINE = "en_core_web_sm"
_LIBRARIES = ("spacy", "nltk", "rapidfuzz", "scipy", "sklearn")


def require(method: str) -> None:
    """Raise `ModelError` unless the libraries and the data that the method needs are installed."""
    if getattr(sys, "frozen", False):
        raise ModelError(
            f"The method {method} is not part of the packaged app. Choose the method eard, or install Quizwright from "
            "its source with the `classic` extra, as docs/developers/methods.md describes."
        )
    if missing := [name for name in _LIBRARIES if not find_spec(name)]:
        raise ModelError(
            f"The method {method} needs {', '.join(missing)}. In Quizwright's folder, install the `classic` extra with "
            f'`{sys.executable} -m pip install -e ".[classic]"`, or choose the method eard.'
        )
    if not find_spec(SPACY_PIPELINE):
        raise ModelError(
            f"The method {method} needs spaCy's English pipeline. Get it with "
            f"`{sys.executable} -m spacy download {SPACY_PIPELINE}`, or choose the method eard."
        )
    if method != "t5-entities":
        from quizwright.languages.en.wordnet import load_wordnet

        load_wordnet()
