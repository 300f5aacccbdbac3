"""spaCy's reading of sentences, as plain data. spaCy loads PyTorch, so `parse` is run in a child process."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from typing import Any

from quizwright.baselines.classic.requirements import SPACY_PIPELINE


@dataclass(frozen=True)
class Parse:
    """One sentence of `length` tokens.

    `nouns` are its runs of nouns, each with the number of its first token. `entities` are each with their label.
    """

    length: int
    nouns: tuple[tuple[str, int], ...]
    chunks: tuple[str, ...]
    entities: tuple[tuple[str, str], ...]


def parse(sentences: Sequence[str]) -> list[Parse]:
    """One for each sentence."""
    return [
        Parse(
            length=len(tokens),
            nouns=_runs_of_nouns(tokens),
            chunks=tuple(chunk.text for chunk in tokens.noun_chunks),
            entities=tuple((entity.text, entity.label_) for entity in tokens.ents),
        )
        for tokens in _pipeline().pipe(sentences)
    ]


def _runs_of_nouns(tokens: Any) -> tuple[tuple[str, int], ...]:
    def is_noun(token: Any) -> bool:
        return token.pos_ in ("NOUN", "PROPN") and not token.is_stop and token.is_alpha and len(token) > 1

    runs = [list(run) for are_nouns, run in groupby(tokens, is_noun) if are_nouns]
    return tuple((tokens[run[0].i : run[-1].i + 1].text, run[0].i) for run in runs)


@cache
def _pipeline() -> Any:
    import spacy

    return spacy.load(SPACY_PIPELINE, exclude=["lemmatizer"])
