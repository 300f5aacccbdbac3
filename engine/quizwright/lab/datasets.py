"""Reads the public data sets that training and evaluation use."""

import gzip
import json
import random
from pathlib import Path
from typing import Any

from quizwright.core.errors import InputError
from quizwright.languages.en.sentences import sentence_spans
from quizwright.quiz.prompts import Window

Row = dict[str, Any]
Figures = dict[str, float | int | str]


def read_rows(folder: Path, name: str) -> list[Row]:
    """The rows of `<folder>/<name>.jsonl.gz`."""
    path = folder / f"{name}.jsonl.gz"
    try:
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            return [json.loads(line) for line in lines]
    except (OSError, ValueError) as error:
        raise InputError(
            f"{path} could not be read ({error}). Give a data folder laid out as docs/evaluation.md describes."
        ) from error


def seeded_sample(rows: list[Row], count: int) -> list[Row]:
    """The same rows every time. A smaller count gives the start of a larger one's rows."""
    return random.Random(0).sample(rows, len(rows))[:count]


def percent(part: float, whole: float) -> float:
    return round(100 * part / whole, 1) if whole else 0.0


def window_at(passage: str, offset: int, topic: str) -> Window:
    """The drafter's window on the sentence that holds the character at `offset`."""
    sentences = [passage[start:end] for start, end in sentence_spans(passage) if start <= offset] or [passage]
    return Window.after(sentences[:-1], sentences[-1], topic)


def squad_window(row: Row) -> Window:
    """The window on a SQuAD row's answer."""
    return window_at(row["context"], row["answer_start"], row["title"].replace("_", " "))
