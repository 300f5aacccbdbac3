from dataclasses import replace
from pathlib import Path

from engine.export.samples import CHOICE, SUMMARY
from openpyxl import Workbook

from quizwright import Engine, Quiz, load, save

PAPER = "# Tides\n\n## Quiz\n\n1. What raises tides?\na) The wind\nb) The Moon\nAnswer: b"


def test_export_merges_saved_quizzes_and_banks(run):
    save(Quiz(title="Tides", questions=(CHOICE,)), "a.json")
    Path("bank.gift").write_text("Tides rise.{T}\n\nPi? {#3:1}")
    done = run("export", "a.json", "bank.gift", "-", "-o", "all.json", stdin=b"Why?\nA. x\nB. y\nANSWER: B")
    assert done.status == 0 and "bank: Item 2" in done.err
    assert [(each.key, each.checked) for each in load("all.json").questions] == [
        (CHOICE.key, True),
        ("True", False),
        ("y", False),
    ]


def test_a_damaged_input_or_a_summary_among_several_writes_nothing(run):
    save(Quiz(title="Tides", questions=(CHOICE,)), "a.json")
    save(SUMMARY, "summary.json")
    Path("bank.xml").write_text("<quiz><question")
    for other in ("summary.json", "bank.xml"):
        done = run("export", "a.json", other, "-o", "all.xml")
        assert done.status == 1 and other in done.err and not Path("all.xml").exists()


def test_check_against_checks_each_question_and_keeps_a_doubt_from_the_import(run, monkeypatch):
    def check(self, document, question, *, monitor):
        return replace(question, checked=True, warning=None if question.stem in document.text else "Not covered.")

    monkeypatch.setattr(Engine, "check", check)
    Path("bank.gift").write_text("Tides rise.{T}\n\nIce sinks.{F}\n\n[html]<img src\\='a.png'>{T}")
    Path("lesson.txt").write_text("Tides rise. See the [picture].")
    assert run("export", "bank.gift", "--check-against", "lesson.txt", "-o", "out.json").status == 0
    assert [each.status for each in load("out.json").questions] == ["ready", "doubt", "doubt"]


def test_a_documents_own_questions_are_listed_or_exported(run):
    Path("paper.md").write_text(PAPER)
    assert run("questions", "paper.md", "--list").out.split("\n")[2:4] == ["   B. The Moon", "   Answer: The Moon"]
    assert "Answer" not in run("questions", "paper.md", "--list", "--copy", "pupil").out
    assert run("questions", "paper.md", "-o", "own.json").status == 0
    assert [each.key for each in load("own.json").questions] == ["The Moon"]


def test_what_a_sheet_hides_is_told_by_bio_and_once_by_a_batch(run):
    book = Workbook()
    for row in (("Name", "Born", "Illness"), ("Tom Reed", 2011, "Asthma"), ("Amy Hill", 2012, "Mumps")):
        book.active.append(row)
    book.active.column_dimensions["C"].hidden = True
    Path("in").mkdir()
    book.save("in/class.xlsx")
    one = run("bio", "in/class.xlsx", "--person", "1")
    assert "column C" in one.err and "Asthma" not in one.out + one.err
    for _ in range(2):
        assert run("batch", "in", "-o", "out", "--task", "bio", "--format", "json").out.count("column C") == 1
    assert not any("Asthma" in path.read_text() for path in Path("out").rglob("*.json"))
