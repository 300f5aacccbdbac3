"""Finds WordNet 3.0 and opens it with NLTK. Only METEOR and the classic pipelines use it."""

import io
import os
import sys
import warnings
from functools import cache
from pathlib import Path
from typing import Any

import nltk
from nltk.corpus.reader.wordnet import WordNetCorpusReader

from quizwright.core.errors import ModelError

_SYSTEM_FOLDER = "/usr/share/wordnet"
_LEXICOGRAPHER_FILES = 45


class _EnglishReader(WordNetCorpusReader):
    """Needs neither the multilingual data nor the two files that Debian's package leaves out."""

    def map_wn(self, version: str = "wordnet") -> None:
        return None

    def open(self, file: str) -> Any:
        if file == "lexnames":
            return io.StringIO("".join(f"{number} {number} 0\n" for number in range(_LEXICOGRAPHER_FILES)))
        return super().open(file)


@cache
def load_wordnet() -> WordNetCorpusReader:
    """NLTK's own copy, or else the one in WordNet's `WNSEARCHDIR` or the system's."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The multilingual functions")
        return _EnglishReader(_root(), None)


def _root() -> Any:
    for name in ("corpora/wordnet", "corpora/wordnet.zip/wordnet/"):
        try:
            return nltk.data.find(name)
        except LookupError:
            continue
    folder = os.environ.get("WNSEARCHDIR", _SYSTEM_FOLDER)
    if not Path(folder, "data.noun").is_file():
        raise ModelError(
            f"WordNet is not installed. Get it with `{sys.executable} -m nltk.downloader wordnet`, or on Debian and "
            "Ubuntu with `apt install wordnet-base`."
        )
    # NLTK reads only from the folders on this list.
    nltk.data.path.append(folder)
    return folder
