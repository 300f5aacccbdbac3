"""The commands `glossary` and `revision`, and a batch of glossaries."""

from dataclasses import replace
from pathlib import Path

import pytest
from engine.batch.fakes import FakeEngine
from engine.glossary.scripted import MEANINGS, PAGES, ScriptedEngine

from quizwright import OutputError, load, load_with_sources, save
from quizwright.cli import flags, outputs

LINE = f"Fjord: {MEANINGS['Fjord']}"


@pytest.fixture(autouse=True)
def engine(run, monkeypatch):
    engine = FakeEngine()
    engine.glossary = ScriptedEngine(monkeypatch).glossary
    monkeypatch.setattr(flags, "engine", lambda arguments: engine)
    Path("notes").mkdir()
    for name in ("ice.txt", "notes/ice.txt"):
        Path(name).write_text("\n\n".join(PAGES))
    return engine


def test_a_glossary_is_printed_or_written(run):
    assert LINE in run("glossary", "ice.txt").out
    assert run("glossary", "ice.txt", "--entries", 1, "--terms", "fjord", "-o", "g.json").status == 0
    assert [entry.term for entry in load("g.json").entries] == ["Fjord"]
    assert run("export", "g.json", "--format", "anki", "-o", "cards.txt").status == 0
    assert MEANINGS["Fjord"] in Path("cards.txt").read_text("utf-8")


def test_matching_questions_come_from_a_saved_glossary_as_she_left_it(run):
    run("glossary", "ice.txt", "-o", "g.json")
    save(replace(load("g.json"), entries=load("g.json").entries[:3]), "g.json")
    assert run("glossary", "g.json", "--matching", "-o", "q.json").status == 0
    assert [pair.term for pair in load("q.json").questions[0].pairs] == ["Crevasse", "Fjord", "Glacier"]
    assert "q.json holds a quiz" in run("glossary", "q.json").err


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (("glossary", "ice.txt", "--format", "gift", "-o", "g.txt"), "GIFT does not take a glossary"),
        (("glossary", "ice.txt", "--method", "eard-rnn"), "Leave out --method"),
        (("revision", "ice.txt", "-o", "r.json"), "does not take a revision sheet. Choose one of PDF, Word"),
        (("revision", "ice.txt", "notes/ice.txt"), "takes one document"),
        (("revision", "ice.txt", "--entries", "0"), "cannot have 0 terms"),
        (("revision", "ice.txt", "--keep", "ice.txt"), "another folder for --keep"),
    ],
)
def test_a_wrong_request_is_refused_before_any_work(run, engine, arguments, said):
    done = run(*arguments)
    assert (done.status, engine.calls) == (1, []) and said in done.err


def test_a_revision_sheet_has_a_summary_for_each_query_and_keeps_its_parts(run):
    out = run("revision", "ice.txt", "--query", "glacier", "--query", "moraine", "--title", "Unit 4", "--keep", "k").out
    places = [out.index(part) for part in ("Unit 4", "\nglacier\n", "\nmoraine\n", LINE, "Which river", "Answer key")]
    assert places == sorted(places)
    assert sorted(path.stem for path in Path("k").iterdir()) == ["glossary", "quiz", "summary-1", "summary-2"]
    assert len(load_with_sources("k/glossary.json")[1]) == 1


def test_only_the_parts_that_are_wanted_and_not_given_are_written(run, engine):
    run("summary", "ice.txt", "-o", "s.json")
    out = run("revision", "s.json", "ice.txt", "--without", "quiz").out
    assert engine.calls == ["ice.txt"] and "Summary" in out and LINE in out and "Questions" not in out


def test_the_parts_are_rescued_if_the_sheet_cannot_be_written(run, monkeypatch, tmp_path):
    def refuse(*arguments, **options):
        raise OutputError("The disk is full.")

    monkeypatch.setattr(outputs, "render", refuse)
    monkeypatch.setattr(outputs.tempfile, "tempdir", str(tmp_path))
    assert run("revision", "ice.txt", "-o", "r.pdf").status == 1
    assert sorted(type(load(path)).__name__ for path in tmp_path.glob("*.json")) == ["Glossary", "Quiz", "Summary"]


def test_a_batch_writes_a_glossary_for_each_file(run):
    assert run("batch", "notes", "-o", "out", "--task", "glossary", "--format", "json,anki", "--bank").status == 0
    assert len(load("out/ice-txt-glossary.json").entries) == len(MEANINGS)
    assert all(
        MEANINGS["Fjord"] in Path(f"out/{name}").read_text("utf-8")
        for name in ("ice-txt-glossary-anki.txt", "glossary-bank.xml")
    )
