"""Small files as real programs save them, each with words that must and must not be read from it."""

import json
from pathlib import Path

import pytest

from quizwright.documents import read_document

FOLDER = Path(__file__).with_name("cases")
CASES = json.loads((FOLDER / "cases.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_the_file_is_read_as_its_author_meant(case, taught):
    document = read_document(FOLDER / case["file"])
    said = " ".join(document.text.split() if case["view"] == "text" else taught(document))
    assert [words for words in case["has"] if words not in said] == []
    assert [words for words in case["lacks"] if words in said] == []
