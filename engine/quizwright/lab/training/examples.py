"""Turns public data and the project's own items into (prompt, target) pairs for the T5 baseline's adapter."""

import hashlib
import json
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from quizwright.baselines.t5 import Window, ask_prompt
from quizwright.core.errors import InputError
from quizwright.lab.datasets import lab_file, read_rows, squad_window, window_at
from quizwright.languages.en.stand_ins import for_model

Example = tuple[str, str]


@dataclass(frozen=True)
class Item:
    """A model-written question, with the window that it was written on."""

    window: Window
    stem: str
    key: str
    distractors: list[str]

    def writing(self) -> Example:
        prompt = f"Write a quiz question and its answer. {self.window.text()}"
        return for_model(prompt), for_model(f"{self.stem} Answer: {self.key}")

    def distracting(self, rng: random.Random) -> Example:
        return _distracting(self.stem, self.key, rng.sample(self.distractors, 3))

    def refining(self, draft: str) -> Example:
        prompt = f"Improve the quiz question. {self.window.text(self.key)} Answer: {self.key} Draft: {draft}"
        return for_model(prompt), for_model(self.stem)


def own_items(data: Path) -> list[Item]:
    """The project's items. Each names its passage by digest, since other people's text is not kept here."""
    passages = {digest(text): text for passage in _passages(data) if (text := " ".join(passage.split()))}
    items = []
    for row in _own_rows("items"):
        if row["passage"] not in passages:
            raise InputError(f"{data} lacks passage {row['passage']} of {row['source']}. Use the whole data folder.")
        window = window_at(passages[row["passage"]], row["offset"], row["topic"])
        items.append(Item(window, row["stem"], row["key"], row["distractors"]))
    return items


def squad_examples(data: Path, count: int, rng: random.Random) -> list[Example]:
    """Stems for a given answer."""
    rows = [row for row in read_rows(data, "squad/train") if row["answer_occurrences"] == 1]
    return [
        (ask_prompt(squad_window(row), row["answer"]), for_model(row["question"])) for row in rng.sample(rows, count)
    ]


def story_examples(data: Path, count: int, rng: random.Random) -> list[Example]:
    """Stems on causes and outcomes, from FairytaleQA."""
    examples = []
    for row in read_rows(data, "questions/fairytaleqa"):
        passage, answer = " ".join(row["context"].split()), row["answer"].rstrip(".")
        causal = row["question"].startswith(("Why", "How did", "What happened"))
        if row["split"] == "train" and causal and 2 < len(answer.split()) < 12 and answer in passage:
            window = window_at(passage, passage.index(answer), row["story"].replace("-", " ").title())
            examples.append((ask_prompt(window, answer), for_model(row["question"])))
    return rng.sample(examples, count)


def exam_examples(data: Path, count: int, rng: random.Random) -> list[Example]:
    """Distractors that examiners wrote, from ARC and OneStopQA."""
    rows = read_rows(data, "questions/arc")
    rows += [row for row in read_rows(data, "questions/onestopqa") if row["level"] == "ele"]
    examples = [
        _distracting(row["question"], row["answer"].rstrip("."), [text.rstrip(".") for text in row["distractors"]])
        for row in rows
        if len(row["distractors"]) == 3
        and row["question"].endswith("?")
        and len(row["question"].split()) <= 22
        and len(row["answer"].split()) <= 8
        and not re.search(r"of the following|of these|\bnot\b|except", row["question"], re.IGNORECASE)
    ]
    return rng.sample(examples, count)


def _distracting(stem: str, key: str, distractors: list[str]) -> Example:
    prompt = f"Write three wrong answers. Question: {stem} Right answer: {key}"
    return for_model(prompt), for_model(" | ".join(distractors))


def _own_rows(name: str) -> list[dict]:
    return [json.loads(line) for line in lab_file(f"drafter/{name}.jsonl").read_text("utf-8").splitlines()]


def _passages(data: Path) -> Iterator[str]:
    yield from (row["text"] for row in _own_rows("passages"))
    for name in ("squad/train", "questions/fairytaleqa", "questions/onestopqa"):
        yield from {row["context"] for row in read_rows(data, name)}
    for path in (data / "texts").glob("*.txt"):
        yield from path.read_text("utf-8").split("\n\n")


def digest(passage: str) -> str:
    return hashlib.sha256(passage.encode()).hexdigest()[:12]
