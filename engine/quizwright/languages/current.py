"""The language of the text in hand, by which words are compared, sentence vectors chosen and English rules skipped.

A task sets it once, around all its work on a document. Outside any task it is English.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, wraps
from typing import ParamSpec, TypeVar

ENGLISH = "en"
SUPPORTED = (ENGLISH, "es", "fr", "de", "pt", "it")
_CURRENT = ContextVar("language", default=ENGLISH)
P = ParamSpec("P")
T = TypeVar("T")


def current_language() -> str:
    """One of `SUPPORTED`."""
    return _CURRENT.get()


def is_english() -> bool:
    """Whether rules that were written for English apply."""
    return _CURRENT.get() == ENGLISH


@contextmanager
def in_language(code: str) -> Iterator[None]:
    """Treat text as being in this language, or as English if it is not supported."""
    token = _CURRENT.set(code if code in SUPPORTED else ENGLISH)
    try:
        yield
    finally:
        _CURRENT.reset(token)


def cached_by_language(size: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """As `lru_cache`, for a function whose result depends on the current language."""

    def decorate(function: Callable[..., T]) -> Callable[..., T]:
        @lru_cache(maxsize=size)
        def cached(language: str, /, *arguments: Hashable, **named: Hashable) -> T:
            return function(*arguments, **named)

        @wraps(function)
        def call(*arguments: Hashable, **named: Hashable) -> T:
            return cached(_CURRENT.get(), *arguments, **named)

        return call

    return decorate
