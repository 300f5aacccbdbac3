"""The questions that every task asks about a text. The checker answers some, and the language model the rest."""

from collections.abc import Sequence
from pathlib import Path

from quizwright.core.results import BLANK
from quizwright.models.chat import Begun, Chat, Style
from quizwright.models.runtime import Models

_READING = "You answer questions about a text, and use nothing but the text."
_SHORT_ANSWER = Style(max_tokens=20, lines=1)
# These bound memory.
_CASES_AT_ONCE = 24


def support(models: Models, cases: Sequence[tuple[str, str]]) -> list[float]:
    """For each (text, claim), the chance that the text bears the claim out."""
    return models.entailment(cases)


def coverage(models: Models, cases: Sequence[tuple[str, str]]) -> list[float]:
    """For each (text, query), the chance that the text has something to say on the query."""

    def run(fresh: list[tuple[str, str]]) -> list[float]:
        asking = "Does the text give information on this? Answer Yes or No."
        begun = [_reading(text, f"Query: {query}\n{asking}", "") for text, query in fresh]
        chances = [models.decoder.chances(batch, ("Yes", "No"), None, models.monitor) for batch in _batches(begun)]
        return [float(yes) for batch in chances for yes, _ in batch]

    return models.remembered("coverage", cases, run)


def answers(models: Models, cases: Sequence[tuple[str, str]]) -> list[str]:
    """The model's own short answer to each (text, question). It sees neither the key nor the options."""
    asking = "Quote only the few words of the text that answer it."
    begun = [_reading(text, f"Question: {_asked(question)}\n{asking}", 'Short answer: "') for text, question in cases]
    replies = models.decoder.continuations(begun, _SHORT_ANSWER, models.monitor)
    return [reply.partition('"')[0].strip() for reply in replies]


def rightness(models: Models, cases: Sequence[tuple[str, str, str]], adapter: Path | None = None) -> list[float]:
    """For each (text, question, option), the chance that the option is a right answer, judged on its own."""
    return models.entailment([(text, as_claim(question, option)) for text, question, option in cases], adapter)


def as_claim(question: str, option: str) -> str:
    """The checker takes a question with its answer as one claim, so no model need join them."""
    return question.replace(BLANK, option, 1) if BLANK in question else f"{question} {option.rstrip('.')}."


def _reading(text: str, request: str, reply: str) -> Begun:
    return Begun(Chat(_READING, (), f"Text: {text}\n\n{request}"), reply)


def _batches(begun: list[Begun]) -> list[list[Begun]]:
    return [begun[start : start + _CASES_AT_ONCE] for start in range(0, len(begun), _CASES_AT_ONCE)]


def _asked(stem: str) -> str:
    return f"Which words fill the blank? {stem.replace(BLANK, '[blank]')}" if BLANK in stem else stem
