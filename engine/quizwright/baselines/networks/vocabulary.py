"""The words that a network knows."""

from dataclasses import dataclass
from functools import cached_property

from quizwright.baselines.networks.text import fold

PAD, UNKNOWN, START, END = range(4)
SPECIALS = ("<pad>", "<unk>", "<s>", "</s>")


@dataclass(frozen=True)
class Vocabulary:
    """A network reads all of `words`, each in its usual case. It writes the first `written`, and copies any other."""

    words: tuple[str, ...]
    written: int

    @cached_property
    def ids(self) -> dict[str, int]:
        return {fold(word): index for index, word in reversed(list(enumerate(self.words)))}

    @cached_property
    def cased(self) -> dict[str, str]:
        return {key: self.words[index] for key, index in self.ids.items()}

    def look_up(self, token: str) -> int:
        return self.ids.get(fold(token), UNKNOWN)
