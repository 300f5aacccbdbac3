"""Sheets hide the system, and labels come back as each system's figures."""

import json
from pathlib import Path

import pytest

from quizwright import Evidence, InputError, OutputError, Pair, Question, Quiz, read_text, save
from quizwright.cli import main
from quizwright.lab.evaluation.blind import read_key, score_labels, write_sheets

SENTENCE = "Magma that reaches the surface of the Earth is called lava."
TEXT = f"{SENTENCE} It cools there and hardens into rock, layer upon layer, until a mountain stands over the vent."


def item(stem: str, **changes) -> Question:
    parts = {"options": ("Ash", "Lava", "Pumice"), "answer": 1, "evidence": Evidence(SENTENCE), "checked": True}
    return Question(stem=stem, **parts | changes)


SHARED = item("What flows from a volcano?")
QUIZZES = {
    "first": (item("Magma that reaches the surface is called _____.", warning="A secret doubt"), SHARED),
    "second": (
        SHARED,
        item("Why does a volcano grow?", type="essay", options=("Lava hardens.",), answer=0, explanation="A secret"),
        item("Match them.", type="matching", pairs=(Pair("Molten", 1, Evidence("")), Pair("Dust", 0, Evidence("")))),
        item("Name the molten rock.", type="short_answer", options=("lava",), answer=0, checked=False),
    ),
}


@pytest.fixture
def systems(tmp_path: Path) -> dict[str, Path]:
    for name, questions in QUIZZES.items():
        (tmp_path / name).mkdir()
        save(Quiz(title=name, questions=questions), tmp_path / name / "volcano.json", source=read_text(TEXT))
    save(Quiz(title="", questions=()), tmp_path / "second" / "tide.json", source=read_text(TEXT))
    return {name: tmp_path / name for name in QUIZZES}


@pytest.fixture
def key(systems: dict[str, Path], tmp_path: Path) -> Path:
    assert write_sheets(systems, tmp_path / "blind") == {"Sheets": 2, "Items": 5}
    return tmp_path / "blind" / "key.jsonl"


def labelled(key: Path, name: str, labels: dict[str, tuple[list[str], str]]) -> Path:
    """A file of labels for the items whose stems start with these words."""
    ids = {each.stem.split()[0]: each.id for quiz in read_key(key) for each in quiz.items}
    rows = ({"id": ids[word], "faults": faults, "demand": demand} for word, (faults, demand) in labels.items())
    path = key.parent / "labels" / name
    path.parent.mkdir(exist_ok=True)
    path.write_text("\n".join(map(json.dumps, rows)))
    return path


def test_a_sheet_has_the_text_and_each_item_once_and_no_sign_of_its_system(key):
    sheet = (key.parent / "sheets" / "volcano.md").read_text()
    assert TEXT in sheet
    assert sheet.count("What flows from a volcano?\n    A. Ash\n  * B. Lava\n    C. Pumice") == 1
    assert all(line in sheet for line in ("* Model answer: Lava hardens.", "* Molten = Lava", "* Accepted: lava"))
    assert not any(word in sheet for word in ("first", "second", "secret"))
    assert all(f"[{each.id}] {each.stem}" in sheet for quiz in read_key(key) for each in quiz.items)


def test_the_seed_decides_the_order(systems, tmp_path):
    def sheet(name: str, seed: int) -> str:
        write_sheets(systems, tmp_path / name, seed=seed)
        return (tmp_path / name / "sheets" / "volcano.md").read_text()

    assert sheet("a", 0) == sheet("b", 0) != sheet("c", 1)


def test_a_key_is_never_overwritten(systems, key):
    with pytest.raises(OutputError, match="has a key already"):
        write_sheets(systems, key.parent, seed=1)


def test_a_quiz_saved_without_its_text_needs_the_folder_of_texts(tmp_path):
    save(Quiz(title="", questions=(SHARED,)), tmp_path / "volcano.json")
    with pytest.raises(InputError, match="--texts"):
        write_sheets({"only": tmp_path}, tmp_path / "out")
    (tmp_path / "texts").mkdir()
    (tmp_path / "texts" / "volcano.txt").write_text(TEXT)
    write_sheets({"only": tmp_path}, tmp_path / "out", texts=tmp_path / "texts")
    assert TEXT in (tmp_path / "out" / "sheets" / "volcano.md").read_text()


def test_figures_take_the_mean_of_an_items_labels_and_leave_out_the_unlabelled(key):
    labels = {"Magma": (["key", "trivial"], "recall"), "What": ([], "recall"), "Why": ([], "understand")}
    labelled(key, "a.jsonl", labels | {"Name": (["second"], "recall")})
    labelled(key, "b.jsonl", {"What": (["cue"], "recall")})
    first, second = score_labels(key, [key.parent / "labels"]).values()
    assert (
        first.items()
        >= {
            "Usable (%)": 25.0,
            "Ready (%)": 50.0,
            "Usable, of the ready (%)": 50.0,
            "Wrong key or second right option (%)": 50.0,
            "Wrong key or second right option, of the ready (%)": 0.0,
            "Blanks in a copied sentence (%)": 50.0,
            "In doubt, of those with a wrong key or second (%)": 100.0,
            "In doubt, of the usable (%)": 0.0,
            "Fault: trivial (%)": 50.0,
            "Fault: cue (%)": 25.0,
        }.items()
    )
    assert (
        second.items()
        >= {
            "Items a quiz, mean": 2.0,
            "Items without a label": 1,
            "Usable (%)": 50.0,
            "Usable, of the ready (%)": 75.0,
            "Tests understanding (%)": 33.3,
            "In doubt, of those with a wrong key or second (%)": 0.0,
        }.items()
    )


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"id": 1, "faults": ["dull"], "demand": "recall"}', "Line 1 of"),
        ('{"id": 1, "faults": "", "demand": "recall"}', "Line 1 of"),
        ('\n{"id": 1, "faults": []}', "Line 2 of"),
        ("usable", "Line 1 of"),
        ('{"id": 99, "faults": [], "demand": "recall"}', "has no item 99"),
    ],
)
def test_a_bad_label_is_refused(key, tmp_path, line, message):
    (tmp_path / "labels.jsonl").write_text(line)
    with pytest.raises(InputError, match=message):
        score_labels(key, [tmp_path / "labels.jsonl"])


def test_the_commands_print_a_column_for_each_system(systems, tmp_path, capsys):
    key = tmp_path / "blind" / "key.jsonl"
    assert main(["evaluate", "sheet", f"old={systems['first']}", str(systems["second"]), "-o", str(key.parent)]) == 0
    labels = labelled(key, "a.jsonl", {"Magma": (["stem"], "recall"), "What": ([], "recall")})
    capsys.readouterr()
    assert main(["evaluate", "labels", str(key), str(labels)]) == 0
    rows = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert rows[0] == ["System", "old", "second"]
    assert ["Usable", "(%)", "50.0", "100.0"] in rows
