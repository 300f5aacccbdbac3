"""Reads the public data sets that training and evaluation use."""

import gzip
import json
from pathlib import Path
from typing import Any

from quizwright.errors import InputError
from quizwright.language.sentences import sentence_spans
from quizwright.quiz.prompts import Window

Row = dict[str, Any]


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


def window_at(passage: str, offset: int, topic: str) -> Window:
    """The drafter's window on the sentence that holds the character at `offset`."""
    sentences = [passage[start:end] for start, end in sentence_spans(passage) if start <= offset] or [passage]
    return Window.after(sentences[:-1], sentences[-1], topic)


def squad_window(row: Row) -> Window:
    """The window on a SQuAD row's answer."""
    return window_at(row["context"], row["answer_start"], row["title"].replace("_", " "))
