"""No output loses the teacher's work, shows pupils an answer, or passes a doubt over in silence."""

import io
import json
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from engine.export.samples import CHOICE, ORDERED, PAPER, QUIZ, SHORT, quiz_of

import quizwright
from quizwright.cli.console import Console
from quizwright.core.assets import asset_path

ADA = asset_path("samples/ada-lovelace.txt")
WITH_SOURCES = Path(__file__).parents[1] / "export" / "version_2" / "full-quiz.json"


def names():
    return sorted(path.name for path in Path().iterdir())


@pytest.mark.parametrize("name", ["lesson.docx", "reviewed.json", "bank.xml", "scan.pdf"])
def test_a_file_in_the_way_is_kept_and_named(run, name):
    for number, ending in enumerate(("-old", "-old-2")):
        Path(name).write_text(f"Hours of work {number}")
        kept = Path(name).with_stem(Path(name).stem + ending)
        assert f"kept as {kept}" in run("bio", ADA, "-o", name).err
        assert kept.read_text() == f"Hours of work {number}"
    assert len(names()) == 3


def test_an_untouched_output_is_replaced_and_one_saved_again_is_kept(run):
    run("bio", ADA, "-o", "a.json")
    run("bio", ADA, "--length", "sentence", "-o", "a.json")
    assert names() == ["a.json"]
    quizwright.save(QUIZ, "a.json")
    run("bio", ADA, "-o", "a.json")
    assert quizwright.load("a-old.json") == QUIZ


def test_an_exported_copy_of_a_saved_quiz_is_kept(run):
    run("export", WITH_SOURCES, "-o", "b.json")
    run("export", WITH_SOURCES, "-o", "b.json")
    assert names() == ["b.json"]
    run("bio", ADA, "-o", "b.json")
    assert json.loads(Path("b-old.json").read_bytes()) == json.loads(WITH_SOURCES.read_bytes())


def test_any_of_several_inputs_is_refused_as_an_output(run):
    Path("b.html").write_text("<p>A lesson</p>")
    assert "would be lost" in run("quiz", ADA, "b.html", "-o", "./b.html").err
    assert (names(), Path("b.html").read_text()) == (["b.html"], "<p>A lesson</p>")


def test_a_quiz_gets_each_different_document(run, monkeypatch):
    given = []

    def quiz(self, documents, options, **keywords):
        given.extend(Path(document.name).name for document in documents)
        return QUIZ

    monkeypatch.setattr(quizwright.Engine, "quiz", quiz)
    Path("a.txt").write_text("The sea rises twice a day.")
    assert run("quiz", "a.txt", ADA, "./a.txt").status == 0
    assert given == ["a.txt", ADA.name]
    assert "part of one document" in run("quiz", "a.txt", ADA, "--pages", "2").err


def test_the_pupils_copy_prints_no_answer_and_no_reason_for_doubt(run):
    quizwright.save(PAPER, "q.json")
    result = run("export", "q.json", "--copy", "pupil")
    assert all(question.stem[:30] in result.out for question in PAPER.questions)
    assert "Question 2" in result.err
    for secret in ("Answer:", "neap", "Fundy", "bulge on each side", "pulls on", ORDERED.warning, CHOICE.evidence.text):
        assert secret not in result.out + result.err


def test_doubts_are_told_before_the_file_is_written_and_can_be_left_out(run):
    quizwright.save(quiz_of(CHOICE, ORDERED, SHORT, replace(SHORT, stem="Where?")), "q.json")
    assert run("export", "q.json", "-o", "a.xml").err.splitlines() == [
        f"Question 2 (“{ORDERED.stem}”) is in doubt: {ORDERED.warning}",
        "Questions 3, 4 are not checked against a source.",
        "Wrote a.xml",
    ]
    result = run("export", "q.json", "-o", "b.json", "--leave-out", "doubt,unchecked")
    assert result.err.count("Left out") == 3
    assert quizwright.load("b.json").questions == (CHOICE,)


def test_flashcards_take_the_pdf_among_several_outputs(run):
    quizwright.save(QUIZ, "q.json")
    result = run("export", "q.json", "-o", "a.pdf", "-o", "a.html", "--format", "flashcards")
    assert (result.status, "a.pdf: Print on both sides" in result.err) == (0, True)
    assert Path("a.html").read_text("utf-8").startswith("<!DOCTYPE html>")


def test_a_terminal_gets_one_progress_line_and_whole_notices(monkeypatch):
    terminal = io.StringIO()
    terminal.isatty = lambda: True
    monkeypatch.setattr(sys, "stderr", terminal)
    console = Console()
    console.monitor.progress("Reading", 0.25)
    console.say("A notice")
    console.monitor.progress("Writing", 0.5)
    console.clear()
    first, second = terminal.getvalue().split("\n")
    assert first.endswith("\rA notice")
    assert " 50% " in second
    assert not second.rstrip("\r").rsplit("\r", 1)[-1].strip()
