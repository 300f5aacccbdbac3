import json
from dataclasses import replace
from pathlib import Path

import pytest
from engine.export.samples import BIOGRAPHY, PAPER, QUIZ, SUMMARY, quiz_of
from engine.export.strategies import quizzes, seeded
from hypothesis import given

from quizwright import Document, Infobox, Paragraph, Section
from quizwright.core.errors import InputError
from quizwright.core.results import Biography, BiographySentence, Evidence, Question, Summary, SummarySentence
from quizwright.core.saved_format import from_json, to_json
from quizwright.saved import load, load_with_source, load_with_sources, save

# Teachers hold files like these. Every release must open them, so they are never edited.
VERSION_1 = Path(__file__).parent / "export" / "version_1"
VERSION_2 = VERSION_1.with_name("version_2")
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


def holds(whole, part):
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


def with_own_keys(value):
    if isinstance(value, dict):
        return {key: with_own_keys(part) for key, part in value.items()} | {"note": {"by": [None]}, "other_keys": 1}
    return [with_own_keys(part) for part in value] if isinstance(value, list) else value


@pytest.mark.parametrize("name", EXPECTED)
def test_version_1_files_open(name):
    assert load(VERSION_1 / f"{name}.json") == EXPECTED[name]


@pytest.mark.parametrize("name", ["full-quiz", "full-summary", "full-biography"])
def test_every_version_1_key_is_still_written(name):
    old, new = json.loads((VERSION_1 / f"{name}.json").read_bytes()), json.loads(to_json(EXPECTED[name]))
    assert holds(new, old | {"format_version": 2})


def test_a_version_2_file_opens_with_its_sources():
    quiz, sources = load_with_sources(VERSION_2 / "full-quiz.json")
    assert quiz == PAPER
    assert [source.name for source in sources] == ["tides.pdf", "moon.txt"]
    assert load_with_source(VERSION_2 / "full-quiz.json") == (PAPER, sources[0])


def test_in_version_1_only_an_item_that_was_scored_counts_as_checked():
    statuses = [question.status for question in load(VERSION_1 / "full-quiz.json").questions]
    assert statuses == ["ready", "doubt", *["unchecked"] * 4]


def test_an_edited_item_stays_unchecked_though_it_keeps_its_score():
    quiz = quiz_of(replace(QUIZ.questions[0], checked=False))
    assert from_json(to_json(quiz), "q.json").questions[0].status == "unchecked"


def test_a_version_1_file_may_use_a_later_key_in_its_own_way():
    quiz = from_json(edited(question={"marks": "two", "section": "Causes"}, instructions=["Be quiet"]), "q.json")
    assert (quiz.questions[0].marks, quiz.questions[0].section, quiz.instructions) == (1, "Causes", "")
    assert "own_marks" in quiz.notices[-1]
    kept = {"own_instructions": ["Be quiet"], "questions": [{"own_marks": "two"}]}
    assert holds(json.loads(to_json(quiz)), kept)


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


@pytest.mark.parametrize("pass_sources", [True, False])
@pytest.mark.parametrize(
    "path", [VERSION_2 / "full-quiz.json", *sorted(VERSION_1.glob("full-*.json"))], ids=lambda path: path.stem
)
def test_unknown_keys_and_sources_survive_a_change_at_every_level(tmp_path, path, pass_sources):
    before = with_own_keys(json.loads(path.read_bytes()))
    (tmp_path / "a.json").write_text(json.dumps(before))
    result, sources = load_with_sources(tmp_path / "a.json")
    assert result == load(path)
    save(replace(result, title="New"), tmp_path / "b.json", sources=sources if pass_sources else None)
    assert holds(json.loads((tmp_path / "b.json").read_bytes()), before | {"title": "New", "format_version": 2})


def test_saving_with_no_sources_takes_the_text_out(tmp_path):
    save(load(VERSION_2 / "full-quiz.json"), tmp_path / "q.json", sources=())
    assert load_with_sources(tmp_path / "q.json") == (PAPER, ())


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


@pytest.mark.parametrize("version", [1, 2])
def test_a_null_for_an_optional_text_is_its_default(version):
    saved = edited(format_version=version, instructions=None, question={"explanation": None, "marks": None})
    assert from_json(saved, "q.json") == EXPECTED["minimal-quiz"]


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
        (edited(format_version=3), "newer Quizwright"),
        (edited(kind=["quiz"]), "kind must be"),
        (edited(questions=[{"stem": "Why?"}]), "questions no. 1 options"),
        (edited(question={"answer": 4}), "questions no. 1: the answer is not one of the 4 options"),
        (edited(question={"answer": -1}), "the answer is not one"),
        (edited(question={"type": "hotspot"}), "questions no. 1 type"),
        *((edited(format_version=2, question={"marks": marks}), "marks") for marks in (0, -1, True, "two", 1e9)),
        (edited(question={"options": "abcd"}), "questions no. 1 options"),
        (edited(question={"type": "true_false", "options": ["True", "False"], "answer": True}), "number of an option"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_its_fault(data, cause):
    with pytest.raises(InputError, match=rf"^q\.json .*{cause}"):
        from_json(data, "q.json")
