"""Ways to draft questions on a passage. Whatever a writer gives is verified in the same way."""

from collections.abc import Sequence
from typing import Protocol

from quizwright.models.runtime import Models
from quizwright.quiz.records import Draft, Order
from quizwright.quiz.writers.prompted import PromptedWriter
from quizwright.quiz.writers.tuned import TunedWriter


class Writer(Protocol):
    def drafts(self, orders: Sequence[Order]) -> list[Draft]:
        """About as many drafts as the orders ask for."""
        ...

    def wrong_options(self, drafts: Sequence[Draft], *, again: bool = False) -> list[tuple[str, ...]]:
        """For each draft, some wrong options. Asked `again`, it tries for others than it gave before."""
        ...


def writer_for(models: Models, seed: int) -> Writer:
    """A guest model is told what to do, and ours has been trained to do it."""
    return PromptedWriter(models) if models.has_guest else TunedWriter(models, seed)
