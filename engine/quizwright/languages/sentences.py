"""Splits a paragraph in the current language into sentences that a model can take whole."""

import re
from collections.abc import Iterator

import sentencex

from quizwright.languages.current import current_language, is_english
from quizwright.languages.en.symbols import split_after_symbols
from quizwright.languages.false_stops import rejoined

MAX_WORDS = 70
_QUOTES = str.maketrans(dict.fromkeys("\"“”‘'()", " "))

Span = tuple[int, int]


def sentence_spans(text: str) -> list[Span]:
    """The (start, end) of each sentence. No word is left out, and no span has more than `MAX_WORDS` words."""
    spans: list[Span] = []
    for sentence in _split(text, (0, len(text))):
        # The splitter keeps a quotation or a bracket in one piece, however many sentences it holds.
        long = len(text[slice(*sentence)].split()) > MAX_WORDS // 2
        for part in _split_inside_quotes(text, sentence) if long else [sentence]:
            spans += _limited(text, part)
    return spans


def split_sentences(text: str) -> list[str]:
    """The sentences of a paragraph, in its own words."""
    return [text[start:end] for start, end in sentence_spans(text)]


def _split(text: str, span: Span) -> list[Span]:
    pieces = _pieces(text, span)
    if is_english():
        return [part for piece in pieces for part in split_after_symbols(text, piece)]
    return rejoined(text, pieces)


def _pieces(text: str, span: Span) -> Iterator[Span]:
    offset = span[0]
    for found in sentencex.get_sentence_boundaries(current_language(), text[slice(*span)]):
        piece = found["text"]
        if piece.strip():
            start = offset + found["start_index"]
            yield start + len(piece) - len(piece.lstrip()), start + len(piece.rstrip())


def _split_inside_quotes(text: str, span: Span) -> list[Span]:
    start, end = span
    bare = text[start:end].translate(_QUOTES)
    # Cut at the blank before each new sentence, so that its opening quotation mark stays with it.
    starts = [start + first for first, _ in _split(bare, (0, len(bare))) if bare[first].isupper()][1:]
    cuts = sorted({cut for first in starts if (cut := text.rfind(" ", start, first)) > start})
    firsts = [start, *(cut + 1 for cut in cuts)]
    return [(first, first + len(text[first:last].rstrip())) for first, last in zip(firsts, [*cuts, end], strict=True)]


def _limited(text: str, span: Span) -> Iterator[Span]:
    """Cut an overlong sentence, after punctuation where there is some."""
    words = list(re.compile(r"\S+").finditer(text, *span))
    first = 0
    while first < len(words):
        last = min(first + MAX_WORDS, len(words)) - 1
        if last < len(words) - 1:
            pauses = [i for i in range(first + MAX_WORDS // 3, last + 1) if words[i].group()[-1] in ".;:,"]
            last = max(pauses, key=lambda i: (words[i].group()[-1] != ",", i), default=last)
        yield words[first].start(), words[last].end()
        first = last + 1
