"""What a summary asks of the language model. Each point is a short chat of its own, and all run as one batch."""

import tomllib
from collections.abc import Sequence
from functools import cache

from quizwright.core.assets import asset_path
from quizwright.core.options import ReadingLevel
from quizwright.languages.current import current_language
from quizwright.languages.naming import language_name
from quizwright.models.chat import Begun, Chat, Style, token_limit
from quizwright.models.runtime import Models
from quizwright.summary.plan import Point, PointKind

_SYSTEM = "You write summaries for pupils, in {language}. {manner} Add nothing to the text."
_MANNERS = {
    "standard": "Write one simple sentence of under 20 words, in the text's own words. Leave out details.",
    "whole": "Write one short, clear sentence that keeps the text's facts, in its own words.",
    "easy": "The pupils are weak readers. Write one or two very short sentences in easy words. Leave out details.",
}
_TASKS: dict[PointKind, str] = {
    "overview": "Say what these notes are about.",
    "answer": "Answer: {query}",
    "detail": "Key point?",
    "fact": "In one sentence?",
}
# The model's tokens are shorter in other languages.
_TOKENS = 42
# The model's own words are where its mistakes are, so the source's are favoured.
_FAVOUR: dict[ReadingLevel, float] = {"standard": 2.0, "easy": 0.5}


def drafts(points: Sequence[Point], query: str, level: ReadingLevel, models: Models) -> list[str]:
    """An unchecked wording of each point. It ends in a newline unless it was cut off."""
    style = Style(max_tokens=token_limit(_TOKENS), lines=1, favour=_FAVOUR[level])
    begun = [_begun(point, query, level) for point in points]
    return models.remembered(style, begun, lambda fresh: models.decoder.continuations(fresh, style, models.monitor))


def _begun(point: Point, query: str, level: ReadingLevel) -> Begun:
    language, passage = current_language(), point.passage()
    manner = "whole" if level == "standard" and point.is_kept_whole else level
    system = _SYSTEM.format(language=language_name(language), manner=_MANNERS[manner])
    request = _request(passage, _TASKS[point.kind].format(query=query))
    return Begun(Chat(system, _examples(language, manner), request), "", favoured=passage)


def _request(passage: str, task: str) -> str:
    return f"{passage}\n\n{task}"


@cache
def _examples(language: str, manner: str) -> tuple[tuple[str, str], ...]:
    """The first is asked as a question, unless it is the only one."""
    examples = tomllib.loads(asset_path("summary/examples.toml").read_text("utf-8"))[language]
    last = _TASKS["fact" if manner == "whole" else "detail"]
    tasks = [_TASKS["answer"].format(query=each["question"]) for each in examples[:-1]] + [last]
    return tuple((_request(each["text"], task), each[manner]) for each, task in zip(examples, tasks, strict=True))
