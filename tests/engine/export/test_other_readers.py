"""Our files, in readers that other people wrote."""

import subprocess
import sys

import pytest
from engine.export.readers import flat, shown
from engine.export.samples import BIOGRAPHY, CHOICE, PAPER, QUIZ, SUMMARY, quiz_of
from engine.export.strategies import EVERY_TRAP


@pytest.mark.parametrize("result", [PAPER, EVERY_TRAP, SUMMARY, BIOGRAPHY], ids=["paper", "traps", "summary", "life"])
def test_the_strict_moodle_reader_finds_no_import_error(write, shared_data, result):
    command = [sys.executable, shared_data.parent / "tools" / "check_quiz.py", write(result, "moodle").path]
    assert ", 0 import errors," in subprocess.run(command, capture_output=True, text=True).stdout


def test_a_gift_parser_finds_each_kind_and_key(write):
    parser = pytest.importorskip("pygiftparser.parser")
    questions = parser.parse(write(QUIZ, "gift").data.decode()).questions
    kinds = [type(question.answer).__name__ for question in questions]
    assert kinds == ["MultipleChoiceRadio", "MultipleChoiceRadio", "TrueFalse", "Short", "Short", "Matching"]
    assert [option.text for option in questions[0].answer.options if option.prefix == "="] == [CHOICE.key]


@pytest.fixture
def into_anki(write, tmp_path):
    anki = pytest.importorskip("anki.collection")
    collection = anki.Collection(str(tmp_path / "cards.anki2"))

    def into_anki(quiz):
        path = str(write(quiz, "anki").path)
        collection.import_csv(anki.ImportCsvRequest(path=path, metadata=collection.get_csv_metadata(path, None)))
        notes = [collection.get_note(note) for note in sorted(collection.find_notes(""))]
        decks = {collection.decks.name(note.cards()[0].did) for note in notes}
        return decks, [tuple(map(shown, note.fields)) for note in notes]

    yield into_anki
    collection.close()


def test_anki_imports_a_card_for_each_question_and_pair(into_anki):
    decks, cards = into_anki(QUIZ)
    assert decks == {"Tides"}
    assert len(cards) == 8
    assert cards[0][1] == f"C. The Moon's gravity “{CHOICE.evidence.text}” (page 3)"
    assert cards[-1] == ("Bore", "A wave that runs up a river “A bore is a wave that runs up a river.” (page 7)")


def test_anki_shows_every_trap_as_text(into_anki):
    questions = [question for question in EVERY_TRAP.questions if question.type == "short_answer"]
    _, cards = into_anki(quiz_of(*questions))
    for question, (front, back) in zip(questions, cards, strict=True):
        assert front == flat(question.stem)
        assert back.startswith(flat(question.key))
