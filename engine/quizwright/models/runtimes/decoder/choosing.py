"""Picks each next token of a reply.

Where many words would do, none of them is as likely as a copy of the last. So a small model that always takes the
likeliest token writes "Hydration layer | Hydration sphere | Hydration sphere", unless a repeat costs something.
Only whole words are varied, by that cost or by a draw. Within a word, the second likeliest token is a
misspelling: "slavory".
"""

from collections import Counter
from collections.abc import Callable
from functools import cache

import numpy as np

from quizwright.languages.words import content_roots
from quizwright.models.chat import Begun, Style
from quizwright.models.runtimes.decoder.prefixes import Tokens

_CANDIDATES = 24
# Once steered, a token that is under a twelfth as likely as the best is never drawn.
_MOST_LOGIT_GAP = 2.5
_LEAST_LETTERS = 3


class Chooser:
    """For one reply, which has been `begun`."""

    def __init__(
        self, style: Style, begun: Begun, encode: Callable[[str], Tokens], decode: Callable[[list[int]], str]
    ) -> None:
        self._style, self._begun, self._text = style, begun, cache(lambda token: decode([token]))
        written = encode(begun.reply)
        self._favoured = set(map(self._word, encode(f" {begun.favoured}")))
        self._uses = Counter(map(self._word, written))
        self._dice = np.random.default_rng([round(100 * begun.temperature), *written])

    def next(self, logits: np.ndarray) -> int:
        tokens = self._candidates(logits)
        scores = logits[tokens] + [self._bias(self._word(int(token))) for token in tokens]
        drawn = scores + self._begun.temperature * self._dice.gumbel(size=len(tokens))
        token = int(tokens[np.where(scores >= scores.max() - _MOST_LOGIT_GAP, drawn, -np.inf).argmax()])
        self._uses[self._word(token)] += 1
        return token

    def _candidates(self, logits: np.ndarray) -> np.ndarray:
        likely = np.sort(np.argpartition(-logits, min(_CANDIDATES, len(logits) - 1))[:_CANDIDATES])
        if not (self._style.repeat_penalty or self._begun.temperature):
            return likely
        if self._is_within_word(likeliest := int(logits.argmax())):
            return np.array([likeliest])
        return np.array([token for token in likely if not self._is_within_word(int(token))])

    def _is_within_word(self, token: int) -> bool:
        return self._text(token)[:1].isalpha()

    def _bias(self, word: str) -> float:
        if not word:
            return 0
        if self._uses[word]:
            return -self._style.repeat_penalty * self._uses[word]
        return self._style.favour * (word in self._favoured)

    def _word(self, token: int) -> str:
        """The token's root, or nothing if it is a mark, a scrap or a word such as "the"."""
        text = self._text(token).strip()
        return "".join(content_roots(text)) if text.isalpha() and len(text) >= _LEAST_LETTERS else ""
