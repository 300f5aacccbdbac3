"""What the judge knows of a draft or an option: the language model's states as it reads them, and a few counts.

The model reads without the writer's adapter, as a teacher who marks one answer at a time.
"""

import math
from collections.abc import Sequence

import numpy as np

from quizwright.documents.source import Source
from quizwright.languages.current import is_english
from quizwright.languages.words import roots, share_in
from quizwright.models.chat import Begun
from quizwright.models.runtime import Models
from quizwright.quiz import lesson
from quizwright.quiz.checks.judge import Reading
from quizwright.quiz.options import kinds
from quizwright.quiz.records import Draft
from quizwright.quiz.salience import salience

# Middle layers cost less to reach than the top ones.
_LAYERS = (18, 22, 26)
_LAST_TOKENS = 4


def read_drafts(drafts: Sequence[Draft], source: Source, models: Models) -> list[Reading]:
    states = _states([_answering(draft) for draft in drafts], models)
    return [Reading(own, draft_counts(draft, source)) for draft, own in zip(drafts, states, strict=True)]


def read_options(cases: Sequence[tuple[Draft, str]], models: Models) -> list[Reading]:
    states = _states([_marking(*case) for case in cases], models)
    return [Reading(own, option_counts(*case, models)) for case, own in zip(cases, states, strict=True)]


def _answering(draft: Draft) -> Begun:
    return Begun(lesson.chat_on(draft.passage), f"Question: {draft.stem}\nAnswer: {draft.key}\nCorrect?")


def _marking(draft: Draft, option: str) -> Begun:
    """With the key in view, the model sees when an option only rewords it, or is of another kind."""
    reply = f"Question: {draft.stem}\nCorrect answer: {draft.key}\nA pupil's answer: {option}\nAccept?"
    return Begun(lesson.chat_on(draft.passage), reply)


def _states(begun: list[Begun], models: Models) -> list[np.ndarray]:
    def run(fresh: list[Begun]) -> list[np.ndarray]:
        states = models.decoder.states(fresh, _LAST_TOKENS, _LAYERS, models.monitor)
        return list((states / np.linalg.norm(states, axis=-1, keepdims=True)).astype(np.float16))

    return models.remembered("judge", begun, run)


def draft_counts(draft: Draft, source: Source) -> dict[str, float]:
    return {
        "key_in_passage": share_in(draft.key, f"{draft.passage.topic} {draft.passage.text}"),
        "stem_words": math.log(len(draft.stem.split())),
        "salience": salience(draft.sentence, source),
        "is_english": is_english(),
    }


def option_counts(draft: Draft, option: str, models: Models) -> dict[str, float]:
    own = " ".join(word for word in option.split() if not roots(word) <= roots(draft.key)) or option
    key_vector, vector = models.embed([draft.key, option])
    return {
        "in_sentence": share_in(own, draft.sentence.text),
        "in_passage": share_in(own, draft.passage.text),
        "key_nearness": float(key_vector @ vector),
        "words": math.log(len(option.split())),
        "is_listed": kinds.is_listed(option),
        "is_english": is_english(),
    }
