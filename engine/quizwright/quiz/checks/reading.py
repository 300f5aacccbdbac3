"""What the judge knows of a draft or an option: the language model's states as it reads them, and a few counts.

The model reads without the writer's adapter, and sees one answer at a time with no word on which is the key.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from quizwright.documents.source import Source
from quizwright.languages.en.numbers import is_quantity
from quizwright.languages.en.words import holds, overlap, roots, share_in
from quizwright.models import checker
from quizwright.models.chat import Begun
from quizwright.models.runtime import Models
from quizwright.quiz import lesson
from quizwright.quiz.options import kinds
from quizwright.quiz.records import Draft
from quizwright.quiz.salience import salience

# Middle layers tell right from wrong better than the top ones do, and cost less to reach.
_LAYERS = (18, 22, 26)
_LAST_TOKENS = 4
_LEAST_CHANCE = 1e-3


@dataclass(frozen=True)
class Reading:
    states: np.ndarray
    counts: dict[str, float]

    @property
    def vector(self) -> np.ndarray:
        return np.concatenate([self.states.ravel(), list(self.counts.values())], dtype=np.float32)


def read_drafts(drafts: Sequence[Draft], source: Source, models: Models) -> list[Reading]:
    states = _states([_answering(draft, draft.key) for draft in drafts], models)
    opinions = checker.rightness(models, [(_surroundings(draft), draft.stem, draft.key) for draft in drafts])
    return [
        Reading(own, draft_counts(draft, opinion, source))
        for draft, own, opinion in zip(drafts, states, opinions, strict=True)
    ]


def read_options(cases: Sequence[tuple[Draft, str]], source: Source, models: Models) -> list[Reading]:
    keys = _states([_answering(draft, draft.key) for draft, _ in cases], models)
    states = _states([_answering(*case) for case in cases], models)
    return [
        Reading(own, _option_counts(*case, source, models) | _likeness(own, key))
        for case, own, key in zip(cases, states, keys, strict=True)
    ]


def _surroundings(draft: Draft) -> str:
    """The checker is better, and quicker, on a few sentences than on the whole passage."""
    return " ".join(each.text for each in draft.passage.sentences if -2 <= each.index - draft.sentence.index <= 1)


def _answering(draft: Draft, answer: str) -> Begun:
    return Begun(lesson.chat_on(draft.passage), f"Question: {draft.stem}\nAnswer: {answer}\nCorrect?")


def _states(begun: list[Begun], models: Models) -> list[np.ndarray]:
    def run(fresh: list[Begun]) -> list[np.ndarray]:
        states = models.decoder.states(fresh, _LAST_TOKENS, _LAYERS, models.monitor)
        return list((states / np.linalg.norm(states, axis=-1, keepdims=True)).astype(np.float16))

    return models.remembered("judge", begun, run)


def draft_counts(draft: Draft, opinion: float, source: Source) -> dict[str, float]:
    """`opinion` is the checker's. The writer overrates a key that it made up itself, and the checker does not."""
    opinion = min(max(opinion, _LEAST_CHANCE), 1 - _LEAST_CHANCE)
    return {
        "checker": math.log(opinion / (1 - opinion)),
        "key_in_passage": share_in(draft.key, f"{draft.passage.topic} {draft.passage.text}"),
        "stem_words": math.log(len(draft.stem.split())),
        "salience": salience(draft.sentence, source),
    }


def _option_counts(draft: Draft, option: str, source: Source, models: Models) -> dict[str, float]:
    own = " ".join(word for word in option.split() if not roots(word) <= roots(draft.key)) or option
    key_vector, vector = models.embed([draft.key, option])
    return {
        "in_sentence": share_in(own, draft.sentence.text),
        "in_passage": share_in(own, draft.passage.text),
        "in_document": any(holds(found.text, option) for found, _ in source.search(option)[:5]),
        "in_stem": share_in(own, draft.stem),
        "key_overlap": overlap(option, draft.key),
        "key_nearness": float(key_vector @ vector),
        "length_gap": abs(math.log((len(option) + 6) / (len(draft.key) + 6))),
        "same_opening": option.split()[0] == draft.key.split()[0],
        "words": math.log(len(option.split())),
        "is_listed": kinds.is_listed(option),
        "is_quantity": is_quantity(option),
    }


def _likeness(states: np.ndarray, key_states: np.ndarray) -> dict[str, float]:
    cosines = (states.astype(np.float32) * key_states).sum(axis=-1).mean(axis=-1)
    return {f"like_key_{place}": float(cosine) for place, cosine in enumerate(cosines)}
