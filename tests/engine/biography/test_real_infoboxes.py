import re

import pytest

from quizwright.biography import read_infoboxes, write_biography
from quizwright.biography.write import writer
from quizwright.biography.write.check import unsupported
from quizwright.core.options import BIOGRAPHY_LENGTHS, BiographyOptions
from quizwright.lab.evaluation.biography import evaluate_biography


@pytest.fixture(scope="module")
def people(shared_data):
    paths = [path for path in sorted((shared_data / "infoboxes").glob("*.wiki")) if not path.stem.endswith("_zh")]
    assert len(paths) == 29
    return [(path.read_text(encoding="utf-8"), *read_infoboxes(path)) for path in paths]


@pytest.mark.parametrize("length", BIOGRAPHY_LENGTHS)
def test_no_sentence_needs_the_fallback(people, monkeypatch, length):
    found = []
    monkeypatch.setattr(writer, "unsupported", lambda *given: found.append(unsupported(*given)))
    for _, infobox in people:
        write_biography(infobox, BiographyOptions(length=length))
    assert len(found) >= len(people) and not any(found)


def test_every_year_is_in_the_source_file_and_no_markup_is_left(people):
    for source, infobox in people:
        biography = write_biography(infobox, BiographyOptions())
        assert not re.search(r"[{}<>|\[\]\x00]|''|&\w+;", biography.text)
        for year in re.findall(r"\b\d{4}\b", biography.text):
            # 1958–86 is written as "from 1958 to 1986".
            assert year in source or re.search(rf"(?:–|ndash;|ndash\}}\}}){year[2:]}\b", source), (infobox.name, year)
        for sentence in biography.sentences:
            assert sentence.fields and set(sentence.fields) <= set(dict(infobox.fields))


def test_nine_in_ten_core_fields_are_present(shared_data):
    figures = evaluate_biography(shared_data)
    assert figures["Infoboxes"] == 29
    assert figures["Core fields with every item present (%)"] >= 90
