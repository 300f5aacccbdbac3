"""The rows that each network is trained, validated and tested on."""

import re
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from quizwright.baselines.networks.batch import Example
from quizwright.baselines.networks.examples import biography_example, summary_example
from quizwright.baselines.networks.questions import question_input
from quizwright.baselines.networks.settings import Settings
from quizwright.baselines.networks.text import tokenise
from quizwright.lab.datasets import Row, read_rows, seeded_sample
from quizwright.lab.evaluation.biography import wikibio_infobox
from quizwright.languages.sentences import sentence_spans

_HELD_OUT_EVERY = 40
_ESCAPES = {"-lrb-": "(", "-rrb-": ")", "-lsb-": "[", "-rsb-": "]", "--": "–", "``": "“", "''": "”"}


class Item(NamedTuple):
    """An `example` with its target, the `source` as text, and the `reference` as text."""

    example: Example
    source: str
    reference: str


def split_rows(name: str, data: Path, split: str) -> list[Row]:
    """The rows of train, valid, test or (for SQuAD) dev, shuffled the same way every time."""
    if name == "biography-rnn":
        rows = read_rows(data / "wikibio", split)
    elif name == "summary-rnn":
        rows = [row for row in read_rows(data / "debatepedia", split) if not row.get("near_copy_in_train")]
    elif split in ("dev", "test"):
        rows = read_rows(data / "squad", split)
    else:
        # RefNet is tested on SQuAD's dev set and the others on Du's test set, so validation is cut from train.
        rows = read_rows(data / "squad", "train")
        held_out = sorted({row["title"] for row in rows})[::_HELD_OUT_EVERY]
        rows = [row for row in rows if (row["title"] in held_out) == (split == "valid")]
    return seeded_sample(rows, len(rows))


def item(name: str, row: Row, settings: Settings) -> Item:
    if name == "biography-rnn":
        fields, reference = wikibio_infobox(row).fields, _untokenised(row["text"])
        example = replace(biography_example(fields, settings), target=tokenise(reference))
        return Item(example, " ".join(value for _, value in fields), reference)
    if name == "summary-rnn":
        query, document, reference = (_untokenised(row[key]) for key in ("query", "document", "summary"))
        return Item(
            replace(summary_example(query, document, settings), target=tokenise(reference)), document, reference
        )
    paragraph, start = row["context"], row["answer_start"]
    end = start + len(row["answer"])
    spans = [span for span in _sentences(paragraph) if span[0] < end and start < span[1]] or [(0, len(paragraph))]
    first = min(start, spans[0][0])
    case = (paragraph, paragraph[first : spans[-1][1]], row["answer"])
    return Item(question_input(name, case, settings, row["question"], start - first), paragraph, row["question"])


_sentences = lru_cache(maxsize=20_000)(sentence_spans)


def _untokenised(text: str) -> str:
    return re.sub(r" (?=n't\b|'(?:s|re|ve|ll|d|m)\b)", "", " ".join(_ESCAPES.get(word, word) for word in text.split()))
