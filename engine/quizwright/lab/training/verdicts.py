"""The checker's verdicts on the labelled options, from which the screener learns."""

import json
import random
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from quizwright.core.child import Child, ChildError
from quizwright.core.errors import ModelError
from quizwright.core.files import write_atomically
from quizwright.core.monitor import Monitor
from quizwright.core.results import BLANK
from quizwright.lab.training.judge_rows import labelled_items
from quizwright.models import checker
from quizwright.models.runtime import Models
from quizwright.models.store import ModelStore
from quizwright.quiz.rightness import Doubt, doubts

_MOST_WORDS = 90
_ROWS_A_SAVE = 64


@dataclass(frozen=True)
class Case:
    """`is_right` is the option's label. `is_own` means that the doubt is about the evidence, and not a rival."""

    doubt: Doubt
    is_right: bool
    is_own: bool
    is_written: bool


def cases(data: Path, rows: int, seed: int) -> tuple[list[Case], list[Case]]:
    """`rows` cases to train on, the scarce kinds first, and a plain sample a seventh as big from other sources."""
    taught: list[Case] = []
    held_out: list[Case] = []
    for item in labelled_items(data):
        (held_out if item.is_held_out else taught).extend(
            Case(doubt, label == "S", not place, BLANK not in item.candidate.stem)
            for option, label in item.options.items()
            for place, doubt in enumerate(doubts(item.candidate, option, item.source))
            if len(doubt.prompt.split()) <= _MOST_WORDS
        )
    rng = random.Random(seed)
    rng.shuffle(taught)
    rng.shuffle(held_out)
    scarce = [case for case in taught if case.is_written or (case.is_right and case.is_own)][: rows // 2]
    return list(dict.fromkeys(scarce + taught))[:rows], held_out[: max(1, rows // 7)]


def ask_checker(store: ModelStore, prompts: Sequence[str], path: Path, monitor: Monitor) -> dict[str, float]:
    """The checker's chance of yes for each prompt. They are kept in `path`, so a stopped run goes on.

    It runs in a child process, since the trainer's PyTorch must stay apart from CTranslate2.
    """
    known: dict[str, float] = json.loads(path.read_bytes()) if path.exists() else {}
    waiting = sorted(set(prompts) - set(known), key=lambda prompt: (len(prompt), prompt))
    with closing(Child()) as child:
        for start in range(0, len(waiting), _ROWS_A_SAVE):
            monitor.progress("Asking the checker", start / len(waiting))
            batch = waiting[start : start + _ROWS_A_SAVE]
            try:
                known.update(zip(batch, child.call(monitor, _chances, store.folder, batch), strict=True))
            except ChildError as error:
                raise ModelError(f"The checker could not be run ({error}). Run this again to go on.") from error
            write_atomically(path, json.dumps(known).encode())
    return known


def _chances(folder: Path, prompts: list[str]) -> list[float]:
    return checker.chance_of_yes(_models(folder), prompts)


@cache
def _models(folder: Path) -> Models:
    return Models(ModelStore(folder))
