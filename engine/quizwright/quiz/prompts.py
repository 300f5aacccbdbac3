"""What the drafter is asked. Training and generation share these, so a change here needs a new adapter."""

from collections.abc import Sequence
from dataclasses import dataclass

from quizwright.languages.en.stand_ins import for_model

ANSWER_MARK = " Answer: "
OPTION_MARK = " | "
_LEAD_IN_WORDS = 55


@dataclass(frozen=True)
class Window:
    """All that the drafter sees of a document: a topic, the sentence to ask about, and what leads up to it."""

    topic: str
    lead_in: str
    sentence: str

    @classmethod
    def after(cls, earlier: Sequence[str], sentence: str, topic: str) -> "Window":
        """The window on `sentence`, led in by the sentence before it, or by two if they are short."""
        lead_in = " ".join(earlier[-2:])
        return cls(topic, lead_in if len(lead_in.split()) <= _LEAD_IN_WORDS else earlier[-1], sentence)

    def text(self, marked: str = "") -> str:
        sentence = self.sentence.replace(marked, f"* {marked} *", 1) if marked else self.sentence
        parts = {"Topic": self.topic, "Before": self.lead_in, "Sentence": sentence}
        return " ".join(f"{name}: {value}" for name, value in parts.items() if value)


def write_prompt(window: Window) -> str:
    """Asks for a stem and its key, joined by `ANSWER_MARK`."""
    return for_model(f"Write a quiz question and its answer. {window.text()}")


def ask_prompt(window: Window, key: str) -> str:
    """Asks for a first draft of a stem for the given key."""
    return for_model(f"Write a question. {window.text(key)} Answer: {key}")


def refine_prompt(window: Window, key: str, draft: str) -> str:
    """Asks for a better stem, from the passage, the key and the draft."""
    return for_model(f"Improve the quiz question. {window.text(key)} Answer: {key} Draft: {draft}")


def distractor_prompt(stem: str, key: str) -> str:
    """Asks for three wrong options, joined by `OPTION_MARK`."""
    return for_model(f"Write three wrong answers. Question: {stem} Right answer: {key}")
