"""Sets the source's own sentences out so that they can stand without their neighbours."""

import re
from collections.abc import Sequence

from quizwright.core.results import SummarySentence
from quizwright.documents.source import Sentence
from quizwright.languages.en.reference import without_connective
from quizwright.languages.words import capitalised


def quoted(sentences: Sequence[Sentence]) -> list[SummarySentence]:
    """Each as it can stand after the one before it, under its speaker's name."""
    texts = [_standing(sentence, sentences[row - 1] if row else None) for row, sentence in enumerate(sentences)]
    return [
        SummarySentence(f"{sentence.speaker}: {text}" if sentence.speaker else text, (sentence.evidence,))
        for sentence, text in zip(sentences, texts, strict=True)
    ]


def answer_first(chosen: list[Sentence]) -> list[Sentence]:
    """The run of neighbouring sentences that holds the best one, then the other runs in the text's order."""
    runs: list[list[Sentence]] = []
    for sentence in sorted(chosen, key=lambda sentence: sentence.index):
        follows = runs and runs[-1][-1].index + 1 == sentence.index
        if follows and sentence != chosen[0]:
            runs[-1].append(sentence)
        else:
            runs.append([sentence])
    return [sentence for run in sorted(runs, key=lambda run: chosen[0] not in run) for sentence in run]


def _standing(sentence: Sentence, previous: Sentence | None) -> str:
    """The sentence as it can stand after `previous`: a "However" goes unless it follows what it followed before."""
    follows = previous is not None and previous.index + 1 == sentence.index
    text = capitalised(sentence.text if follows else without_connective(sentence.text))
    # The mark that opens the next speech can be left at the end of a sentence.
    text = re.sub(r'(?<=[.!?]) "$', "", text)
    return with_paired_quotes(text if text.rstrip("\"”“’'») ")[-1:] in ".!?…" else text.rstrip(",;:") + ".")


def with_paired_quotes(text: str) -> str:
    """A sentence cut from a longer speech gets the quotation mark that it lacks."""
    marks = list(re.finditer(r'["“”]', text))
    if not marks:
        return text
    opening, closing = ('"', '"') if marks[0][0] == '"' else ("“", "”")
    opens = [mark[0] != "”" and (mark.start() == 0 or text[mark.start() - 1] in " (") for mark in marks]
    return opening * (not opens[0]) + text + closing * opens[-1]
