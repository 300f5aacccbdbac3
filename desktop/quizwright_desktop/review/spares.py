"""The wrong options that Swap has in hand while a question is edited."""

from collections.abc import Iterable

from quizwright import Question

# A stem and its key. An option that is wrong for one of these may be right for another.
Asked = tuple[str, str]
_SEVERAL = 3


class Spares:
    def __init__(self, original: Question | None) -> None:
        self._in_hand: dict[Asked, list[str]] = {}
        self._passed: dict[Asked, set[str]] = {}
        if original:
            asked = original.stem, original.key
            self.add(asked, original.spares)
            if original.status == "ready":
                self._passed[asked] |= set(original.options) - {original.key}

    def of(self, asked: Asked) -> tuple[str, ...]:
        return tuple(self._in_hand.get(asked, ()))

    def are_enough(self, asked: Asked) -> bool:
        return len(self.of(asked)) >= _SEVERAL

    def add(self, asked: Asked, options: Iterable[str]) -> None:
        self._in_hand[asked] = list(dict.fromkeys((*self.of(asked), *options)))
        self._passed.setdefault(asked, set()).update(self.of(asked))

    def exchange(self, asked: Asked, old: str, new: str) -> None:
        """The option that gives way is offered again only if it has passed the checks too."""
        back = [old] if old in self._passed.get(asked, ()) else []
        self._in_hand[asked] = [*(spare for spare in self.of(asked) if spare not in (old, new)), *back]
