"""What the checker learns from, laid out as it sees a draft in a quiz: written pairs, and then labelled drafts."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from quizwright.core.errors import InputError
from quizwright.lab.judge.examples import labelled_drafts
from quizwright.lab.writer.lessons import Lesson
from quizwright.models.checker import as_claim
from quizwright.quiz.checks.keys import surroundings, surroundings_of

_CLAIMS_A_STEP = 4


@dataclass(frozen=True)
class Claim:
    text: str
    words: str
    is_right: bool


def read_pairs(path: Path, lessons: list[Lesson]) -> list[Claim]:
    """The right half of each pair, then its wrong half. assets/checker/README.md describes the file."""
    by_heading = {f"# {each.topic}": each for each in lessons}
    claims: list[Claim] = []
    lesson = None
    for line in filter(None, path.read_text("utf-8").splitlines()):
        if line in by_heading:
            lesson = by_heading[line]
        elif lesson and (pair := _pair(line, lesson)):
            claims += pair
        else:
            raise InputError(f"{path} has a line that is neither a lesson's heading nor a pair on it: {line}")
    return claims


def read_labelled(labels: Path, texts: Path) -> list[Claim]:
    return [
        Claim(surroundings_of(draft), as_claim(draft.stem, draft.key), "key" not in row["faults"])
        for row, draft, _ in labelled_drafts(labels, texts)
    ]


def in_steps(claims: Sequence[Claim], seed: int) -> list[Sequence[Claim]]:
    """Claims stay by their neighbours, on the same sentences, so that what differs between them is learnt."""
    twos = [claims[start : start + 2] for start in range(0, len(claims), 2)]
    shuffled = [claim for two in random.Random(seed).sample(twos, len(twos)) for claim in two]
    return [shuffled[start : start + _CLAIMS_A_STEP] for start in range(0, len(shuffled), _CLAIMS_A_STEP)]


def _pair(line: str, lesson: Lesson) -> tuple[Claim, Claim] | None:
    match line.split(" | "):
        case [number, stem, key, wrong_stem, wrong_key] if number.isdecimal() and 0 < int(number) <= len(
            lesson.sentences
        ):
            text = surroundings(lesson.topic, lesson.sentences, int(number) - 1)
            return Claim(text, as_claim(stem, key), True), Claim(text, as_claim(wrong_stem, wrong_key), False)
    return None
