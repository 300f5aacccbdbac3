"""Reads the data that training and evaluation use."""

import gzip
import json
import random
from pathlib import Path
from typing import Any

from quizwright.baselines.t5 import Window
from quizwright.core.assets import asset_path
from quizwright.core.errors import InputError
from quizwright.languages.sentences import sentence_spans

Row = dict[str, Any]
Figures = dict[str, float | int | str]
_LEAD_IN_WORDS = 55


def lab_file(name: str) -> Path:
    """The project's own labels, lessons or rows in `assets/<name>`, which an installed package leaves out."""
    path = asset_path(name)
    if not path.is_file():
        raise InputError(f"assets/{name} comes only with Quizwright's source. Run this command from a checkout.")
    return path


def read_rows(folder: Path, name: str) -> list[Row]:
    """The rows of `<folder>/<name>.jsonl.gz`."""
    path = folder / f"{name}.jsonl.gz"
    try:
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            return [json.loads(line) for line in lines]
    except (OSError, ValueError) as error:
        raise InputError(
            f"{path} could not be read ({error}). Lay the data out as docs/developers/evaluation.md describes."
        ) from error


def seeded_sample(rows: list[Row], count: int) -> list[Row]:
    """The same rows every time. A smaller count gives the start of a larger one's rows."""
    return random.Random(0).sample(rows, len(rows))[:count]


def percent(part: float, whole: float) -> float:
    return round(100 * part / whole, 1) if whole else 0.0


def window_at(passage: str, offset: int, topic: str) -> Window:
    """T5's window on the sentence at `offset`, led in by the sentence before it, or by two if they are short."""
    *earlier, sentence = [passage[start:end] for start, end in sentence_spans(passage) if start <= offset] or [passage]
    lead_in = " ".join(earlier[-2:])
    return Window(sentence, topic, lead_in if len(lead_in.split()) <= _LEAD_IN_WORDS else earlier[-1])


def squad_window(row: Row) -> Window:
    """The window on a SQuAD row's answer."""
    return window_at(row["context"], row["answer_start"], row["title"].replace("_", " "))
