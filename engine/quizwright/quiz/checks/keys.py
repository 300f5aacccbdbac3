"""The checker's opinion of an answer, under the adapter that taught it our writer's ways of being wrong."""

from collections.abc import Sequence

from quizwright.core.assets import asset_path
from quizwright.models import checker
from quizwright.models.runtime import Models
from quizwright.quiz.records import Draft

_ADAPTER = asset_path("checker/adapter.safetensors")


def opinions(cases: Sequence[tuple[Draft, str]], models: Models) -> list[float]:
    """The checker's chance that each text answers its draft's stem."""
    return checker.rightness(models, [(surroundings_of(draft), draft.stem, text) for draft, text in cases], _ADAPTER)


def surroundings(topic: str, sentences: Sequence[str], place: int) -> str:
    """The checker is quicker on a few sentences than on the whole passage, and passes fewer wrong keys.

    They stand under the topic, which a stem that stands alone often names.
    """
    near = " ".join(sentences[max(0, place - 2) : place + 2])
    return f"{topic}. {near}" if topic else near


def surroundings_of(draft: Draft) -> str:
    sentences = draft.passage.sentences
    return surroundings(draft.passage.topic, [each.text for each in sentences], sentences.index(draft.sentence))
