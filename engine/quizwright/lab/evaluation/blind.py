"""Blind labelling of quizzes: sheets that hide which system wrote an item, and the figures that their labels give.

docs/developers/evaluation.md has the guide for labellers. A label is a line such as
`{"id": 17, "faults": ["cue"], "demand": "recall"}`.
"""

import json
import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from statistics import fmean
from string import ascii_uppercase
from typing import assert_never

from quizwright.core.errors import InputError, OutputError
from quizwright.core.files import read_bytes, write_atomically
from quizwright.core.results import BLANK, Question, Quiz
from quizwright.documents import Document, read_document
from quizwright.lab.datasets import Figures, percent
from quizwright.lab.evaluation.costs import cpu_s_of
from quizwright.languages.words import share_in
from quizwright.saved import load, sources_of

FAULTS = ("key", "second", "stem", "trivial", "option", "cue", "overlap")
DEMANDS = ("recall", "understand")
_WRONG = frozenset({"key", "second"})
_LEAST_COPIED_SHARE = 0.8


@dataclass(frozen=True)
class KeyedItem:
    """What a sheet hides about an item. Systems that wrote the very same item share its `id`."""

    id: int
    stem: str
    status: str
    copied_blank: bool


@dataclass(frozen=True)
class KeyedQuiz:
    """One line of the key. `cpu_s` is what the quiz cost, if that was saved with it."""

    system: str
    text: str
    items: tuple[KeyedItem, ...]
    cpu_s: float | None = None


@dataclass(frozen=True)
class Label:
    faults: frozenset[str]
    demand: str


def write_sheets(systems: Mapping[str, Path], output: Path, *, texts: Path | None = None, seed: int = 0) -> Figures:
    """Write `output/sheets/TEXT.md` for each text, and `output/key.jsonl`.

    Each system has a folder of saved quizzes, `TEXT.json`. A sheet starts with its text: the file of that name in
    `texts`, or else the source that one of the quizzes was saved with.
    """
    if (output / "key.jsonl").exists():
        raise OutputError(f"{output} has a key already, which its labels need. Choose another folder.")
    sheets, key, next_id = {}, [], 1
    for text, quizzes in sorted(_quizzes_by_text(systems).items()):
        shown = sorted({_shown(question) for quiz in quizzes.values() for question in quiz.questions})
        random.Random(f"{seed} {text}").shuffle(shown)
        ids = {item: number for number, item in enumerate(shown, next_id)}
        next_id += len(ids)
        sheets[text] = _sheet(_text(text, quizzes.values(), texts), ids)
        for system, quiz in quizzes.items():
            items = (KeyedItem(ids[_shown(q)], q.stem, q.status, is_copied_blank(q)) for q in quiz.questions)
            key.append(KeyedQuiz(system, text, tuple(items), cpu_s_of(quiz)))
    try:
        (output / "sheets").mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise OutputError(f"{output} cannot be written ({error.strerror}). Choose another folder.") from error
    for text, sheet in sheets.items():
        write_atomically(output / "sheets" / f"{text}.md", sheet.encode())
    key.sort(key=lambda quiz: list(systems).index(quiz.system))
    write_atomically(output / "key.jsonl", "".join(f"{json.dumps(asdict(quiz))}\n" for quiz in key).encode())
    return {"Sheets": len(sheets), "Items": next_id - 1}


def score_labels(key: Path, labels: Sequence[Path]) -> dict[str, Figures]:
    """Each system's figures. `labels` are files, or folders of `.jsonl` files.

    Shares are of the items that have a label. An item with several labels counts once, as their mean.
    """
    quizzes, labelled = read_key(key), read_labels(labels)
    if unknown := labelled.keys() - {item.id for quiz in quizzes for item in quiz.items}:
        raise InputError(f"{key} has no item {min(unknown)}. Give the key that was written with the labelled sheets.")
    systems = dict.fromkeys(quiz.system for quiz in quizzes)
    return {system: _figures([quiz for quiz in quizzes if quiz.system == system], labelled) for system in systems}


def read_key(path: Path) -> list[KeyedQuiz]:
    try:
        rows = [json.loads(line) for _, line in _lines(path)]
        return [KeyedQuiz(**row | {"items": tuple(KeyedItem(**item) for item in row["items"])}) for row in rows]
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{path} is not a key. Give the key.jsonl that `evaluate sheet` wrote.") from error


def read_labels(paths: Sequence[Path]) -> dict[int, list[Label]]:
    """Every label of each item, by its id."""
    labels = defaultdict(list)
    files = [file for path in paths for file in (sorted(path.glob("*.jsonl")) if path.is_dir() else [path])]
    for path in files:
        for number, line in _lines(path):
            try:
                item, label = _label(line)
            except (ValueError, KeyError, TypeError) as error:
                raise InputError(
                    f"Line {number} of {path} is not a label. It needs a whole number as its id, a list of faults "
                    f"from {', '.join(FAULTS)}, and {' or '.join(DEMANDS)} as its demand."
                ) from error
            labels[item].append(label)
    if not labels:
        raise InputError(f"There are no labels in {', '.join(map(str, paths))}. Give files that end in .jsonl.")
    return dict(labels)


def is_copied_blank(question: Question) -> bool:
    """Whether the stem is the source's own sentence with a hole in it."""
    return BLANK in question.stem and (
        share_in(question.stem.replace(BLANK, " "), question.evidence.text) >= _LEAST_COPIED_SHARE
    )


def _quizzes_by_text(systems: Mapping[str, Path]) -> dict[str, dict[str, Quiz]]:
    found: dict[str, dict[str, Quiz]] = defaultdict(dict)
    for system, folder in systems.items():
        paths = sorted(folder.glob("*.json"))
        if not paths:
            raise InputError(f"{folder} has no saved quizzes. Give a folder of .json files, each named for its text.")
        for path in paths:
            quiz = load(path)
            if not isinstance(quiz, Quiz):
                raise InputError(f"{path} is not a quiz. Move it out of {folder}.")
            found[path.stem][system] = quiz
    return found


def _text(name: str, quizzes: Iterable[Quiz], texts: Path | None) -> str:
    for path in sorted(texts.glob("*")) if texts else []:
        if path.stem == name:
            return read_document(path).text
    for quiz in quizzes:
        if documents := [source for source in sources_of(quiz) if isinstance(source, Document)]:
            return "\n\n".join(document.text for document in documents)
    raise InputError(f"No quiz on {name} was saved with its text. Give the folder that holds that text as --texts.")


def _sheet(text: str, ids: Mapping[str, int]) -> str:
    items = "\n\n".join(f"[{number}] {item}" for item, number in ids.items())
    note = "A star marks the key. The items come from several quizzes, so one may repeat or reveal another."
    return f"# Text\n\n{text}\n\n# Items\n\n{note}\n\n{items}\n"


def _shown(question: Question) -> str:
    """Only what a pupil would see, and the key: evidence, explanations and warnings would give the system away."""
    match question.shape:
        case "choice":
            lettered = zip(ascii_uppercase, question.options, strict=False)
            lines = [f"{'*' if option == question.key else ' '} {letter}. {option}" for letter, option in lettered]
        case "typed":
            lines = [f"* Accepted: {' / '.join(question.options)}"]
        case "written":
            lines = [f"* Model answer: {question.key}"]
        case "pairs":
            lines = [f"* {pair.term} = {question.options[pair.option]}" for pair in question.pairs]
            paired = {pair.option for pair in question.pairs}
            lines += [f"  Unmatched: {option}" for index, option in enumerate(question.options) if index not in paired]
        case _:
            assert_never(question.shape)
    return "\n".join([question.stem, *(f"  {line}" for line in lines)])


def _lines(path: Path) -> list[tuple[int, str]]:
    lines = read_bytes(path).decode("utf-8-sig", errors="replace").split("\n")
    return [(number, line) for number, line in enumerate(lines, 1) if line.strip()]


def _label(line: str) -> tuple[int, Label]:
    row = json.loads(line)
    item, faults, demand = row["id"], row["faults"], row["demand"]
    if type(item) is not int or not isinstance(faults, list) or not set(faults) <= set(FAULTS) or demand not in DEMANDS:
        raise ValueError(line)
    return item, Label(frozenset(faults), demand)


def _figures(quizzes: Sequence[KeyedQuiz], labels: Mapping[int, Sequence[Label]]) -> Figures:
    given = [item for quiz in quizzes for item in quiz.items]
    items = [item for item in given if item.id in labels]
    ready = [item for item in items if item.status == "ready"]
    doubted = [item for item in items if item.status == "doubt"]

    def count(among: Sequence[KeyedItem], holds: Callable[[Label], bool]) -> float:
        return sum(fmean(map(holds, labels[item.id])) for item in among)

    def share(among: Sequence[KeyedItem], holds: Callable[[Label], bool]) -> float:
        return percent(count(among, holds), len(among))

    return {
        "Quizzes": len(quizzes),
        "Items": len(given),
        "Items without a label": len(given) - len(items),
        "Items a quiz, mean": round(len(given) / len(quizzes), 1),
        "Usable (%)": share(items, _is_usable),
        "CPU seconds for each usable item": _cpu_s_each(quizzes, count(items, _is_usable), len(items) == len(given)),
        "Ready (%)": percent(len(ready), len(items)),
        "Usable, of the ready (%)": share(ready, _is_usable),
        "Wrong key or second right option (%)": share(items, _is_wrong),
        "Wrong key or second right option, of the ready (%)": share(ready, _is_wrong),
        "Tests understanding (%)": share(items, lambda label: label.demand == "understand"),
        "Blanks in a copied sentence (%)": percent(sum(item.copied_blank for item in items), len(items)),
        "In doubt, of those with a wrong key or second (%)": percent(
            count(doubted, _is_wrong), count(items, _is_wrong)
        ),
        "In doubt, of the usable (%)": percent(count(doubted, _is_usable), count(items, _is_usable)),
        **{f"Fault: {fault} (%)": share(items, partial(_has, fault)) for fault in FAULTS},
    }


def _cpu_s_each(quizzes: Sequence[KeyedQuiz], usable: float, all_labelled: bool) -> float | str:
    costs = [quiz.cpu_s for quiz in quizzes if quiz.cpu_s is not None]
    return round(sum(costs) / usable, 1) if usable and all_labelled and len(costs) == len(quizzes) else "-"


def _is_usable(label: Label) -> bool:
    return not label.faults


def _is_wrong(label: Label) -> bool:
    return bool(label.faults & _WRONG)


def _has(fault: str, label: Label) -> bool:
    return fault in label.faults
