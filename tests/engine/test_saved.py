import json
from dataclasses import replace
from pathlib import Path

import pytest
from engine.export.samples import BIOGRAPHY, QUIZ, SUMMARY, quiz_of
from engine.export.strategies import quizzes, seeded
from hypothesis import given

from quizwright import Document, Infobox, Paragraph, Section
from quizwright.core.errors import InputError
from quizwright.core.results import Biography, BiographySentence, Evidence, Question, Summary, SummarySentence
from quizwright.saved import from_json, load, load_with_source, save, to_json

# Teachers hold files like these. Every release must open them, so they are never edited.
VERSION_1 = Path(__file__).parent / "export" / "version_1"
RAISES = "The Moon raises the tides."
OPTIONS = ("Wind", "Rain", "The Moon", "Ice")
EXPECTED = {
    "full-quiz": QUIZ,
    "full-summary": SUMMARY,
    "full-biography": BIOGRAPHY,
    "minimal-quiz": quiz_of(
        Question(stem="What raises the tides?", options=OPTIONS, answer=2, evidence=Evidence(RAISES))
    ),
    "minimal-summary": Summary(
        title="Tides", query="What raises them?", sentences=(SummarySentence("The Moon does.", (Evidence(RAISES, 3),)),)
    ),
    "minimal-biography": Biography(
        title="Łucja Čermáková", sentences=(BiographySentence("Łucja Čermáková was born in 1901.", ("birth_date",)),)
    ),
}


def edited(name="minimal-quiz", *, question=None, **top):
    saved = json.loads((VERSION_1 / f"{name}.json").read_bytes()) | top
    if question:
        saved["questions"][0] |= question
    return json.dumps(saved).encode()


@pytest.mark.parametrize("name", EXPECTED)
def test_version_1_files_open(name):
    assert load(VERSION_1 / f"{name}.json") == EXPECTED[name]


@pytest.mark.parametrize("name", ["full-quiz", "full-summary", "full-biography"])
def test_every_version_1_key_is_still_written(name):
    old, new = json.loads((VERSION_1 / f"{name}.json").read_bytes()), json.loads(to_json(EXPECTED[name]))
    items = "questions" if name == "full-quiz" else "sentences"
    assert old.keys() <= new.keys()
    assert all(before.items() <= now.items() for before, now in zip(old[items], new[items], strict=True))


@seeded
@given(quizzes)
def test_any_text_comes_back_exactly(quiz):
    assert from_json(to_json(quiz), "q.json") == quiz


def test_control_codes_and_half_characters_come_back():
    quiz = replace(QUIZ, title="a\x00\x0c\ud83d")
    assert from_json(to_json(quiz), "q.json") == quiz


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_notepad_opens(encoding):
    assert from_json(to_json(BIOGRAPHY).decode().replace("\n", "\r\n").encode(encoding), "b.json") == BIOGRAPHY


def test_unknown_keys_are_ignored():
    assert from_json(edited(question={"hint": "Look up"}, course="7B"), "q.json") == EXPECTED["minimal-quiz"]


def test_the_source_travels_inside_the_file_without_its_folder(tmp_path):
    section = Section("Causes", (Paragraph(RAISES, 3, "item", ((9, 4),)),), level=2, teaching=False)
    document = Document(title="Tides", sections=(section,), name="C:\\Users\\Ann/tides.pdf", page_count=4)
    save(QUIZ, tmp_path / "q.json", source=document)
    assert load_with_source(tmp_path / "q.json") == (QUIZ, replace(document, name="tides.pdf"))
    assert load(tmp_path / "q.json") == QUIZ
    infobox = Infobox((("Name", "Łucja"), ("Born", "1901")))
    save(BIOGRAPHY, tmp_path / "b.json", source=infobox)
    assert load_with_source(tmp_path / "b.json") == (BIOGRAPHY, infobox)


@pytest.mark.parametrize("extra", [{}, {"source": "tides.pdf"}, {"source": {"title": "Tides", "sections": [3]}}])
def test_a_file_opens_though_its_source_is_absent_or_damaged(tmp_path, extra):
    (tmp_path / "q.json").write_bytes(edited(**extra))
    assert load_with_source(tmp_path / "q.json") == (EXPECTED["minimal-quiz"], None)


def test_a_null_query_is_a_general_summary():
    assert from_json(edited("minimal-summary", query=None), "s.json").query == ""


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (to_json(QUIZ)[:200], "damaged"),
        (b"[" * 100_000, "damaged"),
        (b"[1, 2]", "not a saved Quizwright file"),
        ('{"title": "Café"}'.encode("cp1252"), "not UTF-8"),
        (edited(format_version=True), "format_version"),
        (edited(format_version=2), "newer Quizwright"),
        (edited(kind=["quiz"]), "kind must be"),
        (edited(questions=[{"stem": "Why?"}]), "questions no. 1 options"),
        (edited(question={"answer": 4}), "questions no. 1: the answer is not one of the 4 options"),
        (edited(question={"answer": -1}), "the answer is not one"),
        (edited(question={"type": "essay"}), "questions no. 1 type"),
        (edited(question={"options": "abcd"}), "questions no. 1 options"),
        (edited(question={"type": "true_false", "options": ["True", "False"], "answer": True}), "number of an option"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_its_fault(data, cause):
    with pytest.raises(InputError, match=rf"^q\.json .*{cause}"):
        from_json(data, "q.json")
