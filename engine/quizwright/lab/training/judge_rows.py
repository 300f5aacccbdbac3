"""Builds the judge's examples. `assets/judge/labels.jsonl` names each sentence by a digest, and holds none of them."""

import json
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from quizwright.core.assets import asset_path
from quizwright.documents import read_document, read_text
from quizwright.documents.source import Sentence, Source
from quizwright.lab.datasets import read_rows
from quizwright.lab.training.examples import digest
from quizwright.quiz.candidate import Candidate
from quizwright.quiz.completion import as_completion
from quizwright.quiz.judge import item_text
from quizwright.quiz.prompts import Window

_PARAGRAPHS = 9
_QUESTION_TARGETS = {"G": 1.0, "F": 0.6}
_HELD_OUT_EVERY = 5


@dataclass(frozen=True)
class Labelled:
    """A question with its label, and the label of each option. The card lists the codes."""

    name: str
    source: Source
    candidate: Candidate
    label: str
    options: dict[str, str]

    @property
    def is_held_out(self) -> bool:
        """These sources are kept from the judge, so that the ranker is fitted to verdicts on unseen texts."""
        return zlib.crc32(self.name.encode()) % _HELD_OUT_EVERY == 0

    @property
    def target(self) -> float:
        return _QUESTION_TARGETS.get(self.label, 0.0)


def labelled_items(data: Path) -> Iterator[Labelled]:
    """The labels whose sentences are found in the public data."""
    by_source = defaultdict(list)
    for line in asset_path("judge/labels.jsonl").read_bytes().splitlines():
        row = json.loads(line)
        by_source[row["source"]].append(row)
    gathered = _gathered(data)
    for name, rows in by_source.items():
        source = Source(read_text(gathered[name]) if name in gathered else read_document(data / name))
        sentences = {digest(sentence.text): sentence for sentence in source.sentences}
        for row in rows:
            if row["sentence"] in sentences and (candidate := _candidate(sentences[row["sentence"]], row)):
                yield Labelled(name, source, candidate, row["label"], row.get("options", {}))


def teachers_verdicts(data: Path) -> list[tuple[str, float]]:
    """Quiz Design's written questions, each with the share of teachers who accepted it."""
    verdicts = defaultdict(list)
    for row in read_rows(data, "questions/quiz_design"):
        if len(row["answer"].split()) <= 5:
            verdicts[item_text("", row["question"], row["answer"])].append(row["accepted"])
    return [(text, sum(accepted) / len(accepted)) for text, accepted in verdicts.items()]


def _candidate(sentence: Sentence, row: dict) -> Candidate | None:
    draft = Candidate(sentence, Window("", "", sentence.text), row.get("stem", ""), row["key"])
    return draft if draft.stem else as_completion(draft)


def _gathered(data: Path) -> dict[str, str]:
    """The opening paragraphs of each article and story, under its title."""
    parts: dict[str, dict[str, None]] = defaultdict(dict)
    for row in read_rows(data, "squad/train"):
        parts[f"squad/{row['title']}"] |= dict.fromkeys([row["title"].replace("_", " ").title(), row["context"]])
    for row in read_rows(data, "questions/fairytaleqa"):
        title, text = row["story"].replace("-", " ").title(), " ".join(row["context"].split())
        parts[f"fairytaleqa/{row['story']}"] |= dict.fromkeys([title, text])
    return {name: "\n\n".join(list(texts)[: 1 + _PARAGRAPHS]) for name, texts in parts.items()}
