"""Flan-T5-base under its adapter, which writes a question for a given answer. A new prompt needs a new adapter."""

from collections.abc import Sequence
from dataclasses import dataclass

from quizwright.languages.en.stand_ins import for_model, restore
from quizwright.models.backend import Decoding
from quizwright.models.runtime import Models

_MOST_TOKENS = 32


@dataclass(frozen=True)
class Window:
    """All that T5 sees of a document: the sentence to ask about, a topic, and what leads up to the sentence."""

    sentence: str
    topic: str = ""
    lead_in: str = ""

    def text(self, marked: str = "") -> str:
        sentence = self.sentence.replace(marked, f"* {marked} *", 1) if marked else self.sentence
        parts = {"Topic": self.topic, "Before": self.lead_in, "Sentence": sentence}
        return " ".join(f"{name}: {value}" for name, value in parts.items() if value)


def ask_prompt(window: Window, key: str) -> str:
    return for_model(f"Write a question. {window.text(key)} Answer: {key}")


def ask(cases: Sequence[tuple[Window, str]], models: Models, beams: int = 1) -> list[str]:
    """A question for each (window, answer)."""
    outputs = models.generate("t5-baseline", [ask_prompt(*case) for case in cases], Decoding(beams, _MOST_TOKENS))
    return [restore(best.text, window.text()) for (best, *_), (window, _) in zip(outputs, cases, strict=True)]
