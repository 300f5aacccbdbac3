"""Reads the labelled drafts, and has the language model read each as it would in a quiz."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any, Literal

from quizwright.core.errors import InputError
from quizwright.documents import read_document, read_text
from quizwright.documents.source import Source
from quizwright.lab.datasets import lab_file
from quizwright.languages.current import in_language
from quizwright.models.runtime import Models
from quizwright.quiz.checks.judge import Reading
from quizwright.quiz.checks.reading import read_drafts, read_options
from quizwright.quiz.passages import around
from quizwright.quiz.records import Draft

# A grade, from absurd to tempting, or "second" for an option that is right as well.
OptionLabel = Literal[0, 1, 2, 3, "second"]
_OF_OPTIONS = frozenset({"second", "option", "cue"})


@dataclass(frozen=True)
class Example:
    """A draft on the text of that name. One that `is_planted` was written to its label, and not by our writer.

    `sets` has some of its options as they stood together in an item, and whether they were then free of fault.
    """

    text: str
    draft: Draft
    reading: Reading
    faults: frozenset[str]
    is_planted: bool
    options: dict[str, tuple[Reading, OptionLabel]]
    sets: dict[tuple[str, ...], bool]


def read_examples(labels: Path, texts: Path, models: Models) -> Iterator[Example]:
    drafts = list(labelled_drafts(labels, texts))
    for done, (row, draft, source) in enumerate(drafts):
        models.monitor.progress("Reading the labelled drafts", done / len(drafts))
        with in_language(source.language):
            example = _example(row, draft, source, models)
        yield example


def labelled_drafts(labels: Path, texts: Path) -> Iterator[tuple[dict[str, Any], Draft, Source]]:
    """Each row, in the order of its text. A row holds none of that: it names it, and gives a sentence's number."""
    try:
        rows = [json.loads(line) for line in labels.read_text("utf-8").splitlines()]
        rows.sort(key=lambda row: (row["text"], row["sentence"]))
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{labels} is not laid out as assets/judge/README.md describes ({error}).") from error
    for name, own in groupby(rows, key=lambda row: row["text"]):
        source = _source(name, texts)
        for row in own:
            sentence = source.sentences[row["sentence"]]
            with in_language(source.language):
                passage = around(sentence, source)
            yield row, Draft(passage, sentence, "recall", row["stem"], row["key"]), source


def _source(name: str, public: Path) -> Source:
    rows = map(json.loads, lab_file("judge/texts.jsonl").read_text("utf-8").splitlines())
    own = {row["name"]: row["text"] for row in rows}
    return Source(read_text(own[name]) if name in own else read_document(public / f"{name}.txt"))


def _example(row: dict[str, Any], draft: Draft, source: Source, models: Models) -> Example:
    [reading] = read_drafts([draft], source, models)
    options = read_options([(draft, option) for option in row["options"]], models)
    labelled = {text: (own, label) for (text, label), own in zip(row["options"].items(), options, strict=True)}
    sets = {tuple(each["options"]): _OF_OPTIONS.isdisjoint(each["faults"]) for each in row.get("items", ())}
    return Example(row["text"], draft, reading, frozenset(row["faults"]), row["planted"], labelled, sets)
