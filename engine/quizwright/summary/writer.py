"""What a summary asks of the language model. Each point is a short chat of its own, and all run as one batch."""

import tomllib
from collections.abc import Sequence
from functools import cache

from quizwright.core.assets import asset_path
from quizwright.core.options import ReadingLevel
from quizwright.languages.current import current_language, is_english
from quizwright.languages.naming import language_name
from quizwright.models.chat import Begun, Chat, Style
from quizwright.models.runtime import Models
from quizwright.summary.plan import Point, PointKind

_SYSTEM = "You write summaries for pupils, in {language}. {manner} Leave out details. Add nothing to the text."
_MANNERS: dict[ReadingLevel, str] = {
    "standard": "Write one simple sentence of under 20 words, in the text's own words.",
    "easy": "The pupils are weak readers. Write one or two very short sentences in easy words.",
}
_TASKS: dict[PointKind, str] = {
    "overview": "Say what these notes are about.",
    "answer": "Answer: {query}",
    "detail": "Key point?",
}
_HELPING = "Does this text help to answer “{query}”? Say Yes or No."
# The model's tokens are shorter in other languages.
_ENGLISH_TOKENS, _OTHER_TOKENS = 44, 64
# The model's own words are where its mistakes are, so the source's are favoured.
_FAVOUR: dict[ReadingLevel, float] = {"standard": 2.0, "easy": 0.5}


def drafts(points: Sequence[Point], query: str, level: ReadingLevel, models: Models) -> list[str]:
    """An unchecked wording of each point. It ends in a newline unless it was cut off."""
    style = Style(max_tokens=_ENGLISH_TOKENS if is_english() else _OTHER_TOKENS, lines=1, favour=_FAVOUR[level])
    begun = [_begun(point, _TASKS[point.kind].format(query=query), level) for point in points]
    return models.remembered(style, begun, lambda fresh: models.decoder.continuations(fresh, style, models.monitor))


def helpfulness(points: Sequence[Point], query: str, level: ReadingLevel, models: Models) -> list[float]:
    """The chance that each point helps to answer the query. Its reading of the point serves `drafts` too."""

    def run(fresh: list[Begun]) -> list[float]:
        return [float(yes) for yes, _ in models.decoder.chances(fresh, ("Yes", "No"), None, models.monitor)]

    return models.remembered("helps", [_begun(point, _HELPING.format(query=query), level) for point in points], run)


def _begun(point: Point, task: str, level: ReadingLevel) -> Begun:
    language = current_language()
    system = _SYSTEM.format(language=language_name(language), manner=_MANNERS[level])
    passage = point.passage()
    return Begun(Chat(system, _examples(language, level), _request(passage, task)), "", favoured=passage)


def _request(passage: str, task: str) -> str:
    return f"{passage}\n\n{task}"


@cache
def _examples(language: str, level: ReadingLevel) -> tuple[tuple[str, str], ...]:
    """The first is asked as a question, unless it is the only one."""
    examples = tomllib.loads(asset_path("summary/examples.toml").read_text("utf-8"))[language]
    tasks = [_TASKS["answer"].format(query=each["question"]) for each in examples[:-1]] + [_TASKS["detail"]]
    return tuple((_request(each["text"], task), each[level]) for each, task in zip(examples, tasks, strict=True))
