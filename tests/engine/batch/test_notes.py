import pytest
from pptx import Presentation

from quizwright.cli import flags, main


@pytest.fixture
def folder(tmp_path):
    deck = Presentation()
    slide = deck.slides.add_slide(deck.slide_layouts[1])
    slide.shapes.title.text = "Gears"
    slide.placeholders[1].text = "Two gears that touch turn in opposite directions."
    slide.notes_slide.notes_text_frame.text = "A large gear turns slowly."
    (tmp_path / "decks").mkdir()
    deck.save(tmp_path / "decks" / "gears.pptx")
    return tmp_path / "decks"


def test_speaker_notes_are_used_only_if_asked_for_and_asking_redoes_the_deck(run, fake, monkeypatch):
    def quiz(document, options, *, monitor):
        uses.append(document.uses_notes)
        return plain_quiz(document, options, monitor=monitor)

    uses, plain_quiz = [], fake.quiz
    monkeypatch.setattr(fake, "quiz", quiz)
    reports = [run(notes=notes)["gears.pptx"] for notes in (False, True, True, False)]
    assert uses == [False, True]
    assert ["--notes" in " ".join(report.messages) for report in reports] == [True, False, False, True]


def test_the_command_line_passes_the_choice_on(fake, folder, out, monkeypatch):
    monkeypatch.setattr(flags, "engine", lambda arguments: fake)
    assert main(["batch", str(folder), "-o", str(out), "--format", "moodle", "--notes"]) == 0
    assert "--notes" not in (out / "quiz-report.txt").read_text("utf-8")
