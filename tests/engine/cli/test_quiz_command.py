"""The quiz's flags reach the engine, and a run that breaks off loses nothing."""

import re
from pathlib import Path
from types import SimpleNamespace

import pytest
from engine.batch.fakes import FakeEngine
from engine.export.samples import CHOICE, SHORT, quiz_of

from quizwright import ModelError, load
from quizwright.cli import flags, outputs

DEAD = ModelError("The server is not answering.")


@pytest.fixture
def engine(run, monkeypatch, tmp_path):
    engine = SimpleNamespace(summary=FakeEngine().summary)
    monkeypatch.setattr(flags, "engine", lambda arguments: engine)
    monkeypatch.setattr(outputs.tempfile, "tempdir", str(tmp_path))
    Path("nile.txt").write_text("The Nile flows north.")
    return engine


def breaking_off(error, *questions):
    def quiz(document, options, *, monitor, on_question=None):
        for question in questions:
            on_question(question)
        raise error

    return quiz


def kept(done):
    return [load(path) for path in re.findall(r"is kept in (.+\.json)\. ", done.err)]


def test_an_objective_keeps_its_commas_and_joins_the_focus(run, engine):
    given = []
    engine.quiz = lambda document, options, **_: given.append(options) or quiz_of(CHOICE)
    objective = "Compare the source, course and mouth of a river"
    flags = ("--focus", "delta, silt", "--objective", objective, "--demand", "recall", "--choices", 3)
    assert run("quiz", "nile.txt", *flags).status == 0
    assert (given[0].focus, given[0].demand, given[0].choices) == (("delta", "silt", objective), "recall", 3)


@pytest.mark.parametrize(("error", "status", "said"), [(DEAD, 1, str(DEAD)), (KeyboardInterrupt(), 130, "Stopped.")])
def test_finished_questions_outlive_a_dead_server_or_a_stop(run, engine, error, status, said):
    engine.quiz = breaking_off(error, CHOICE, SHORT)
    done = run("quiz", "nile.txt", "-o", "quiz.xml")
    assert [quiz.questions for quiz in kept(done)] == [(CHOICE, SHORT)]
    assert done.status == status and said in done.err and not Path("quiz.xml").exists()


def test_a_failure_before_the_first_question_leaves_no_file(run, engine):
    engine.quiz = breaking_off(DEAD)
    assert run("quiz", "nile.txt").status == 1 and not list(Path().glob("*.json"))


def test_the_finished_parts_of_a_revision_sheet_outlive_a_dead_server(run, engine):
    engine.quiz = breaking_off(DEAD)
    assert [part.text for part in kept(run("revision", "nile.txt", "--without", "glossary"))] == [
        "The Nile flows north."
    ]
