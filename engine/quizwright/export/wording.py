"""Wording that several formats share: option letters, keys and evidence."""

import html
import re
from collections.abc import Iterable
from string import ascii_uppercase
from typing import assert_never

from quizwright.core.results import (
    Biography,
    BiographySentence,
    Evidence,
    GlossaryEntry,
    Question,
    Summary,
    SummarySentence,
)
from quizwright.export.labels import Labels
from quizwright.export.typed import written_answers

# HTML drops the spaces at the start of a line, and all but one of a run.
_COLLAPSED_SPACES = re.compile(r"(?m)^ +| +(?= )")


def letter(index: int) -> str:
    """A, B, ... Z, AA, AB and so on."""
    before, last = divmod(index, len(ascii_uppercase))
    return (letter(before - 1) if before else "") + ascii_uppercase[last]


def as_html(text: str) -> str:
    """HTML that shows exactly `text`, with its lines and its indents."""
    escaped = html.escape(text, quote=False)
    return _COLLAPSED_SPACES.sub(lambda spaces: "&nbsp;" * len(spaces[0]), escaped).replace("\n", "<br>")


def entity_first(markup: str, special: str) -> str:
    """The same HTML, with its first character written as an entity if that is one of `special`."""
    return f"&#{ord(markup[0])};{markup[1:]}" if markup.startswith(tuple(special)) else markup


def shown_options(question: Question, labels: Labels) -> tuple[str, ...]:
    """The options as a pupil reads them: True and False are in the quiz's language."""
    return (labels.true, labels.false) if question.is_statement else question.options


def cite(evidence: Iterable[Evidence], labels: Labels) -> list[str]:
    """Each different piece of evidence as a quotation, with its document and page."""
    quotations = []
    for piece in dict.fromkeys(evidence):
        page = labels.cited_page.format(piece.page_label) if piece.page_label else ""
        place = ", ".join(filter(None, (piece.document, page)))
        if piece.text:
            quotation = labels.quotation.format(piece.text)
            quotations.append(f"{quotation} ({place})" if place else quotation)
    return quotations


def feedback(question: Question, labels: Labels) -> str:
    """What a pupil is shown after answering: the explanation, then the evidence, a line each."""
    pieces = [pair.evidence for pair in question.pairs] if question.shape == "pairs" else [question.evidence]
    quotations = (f"{labels.from_the_text}{labels.colon} {quotation}" for quotation in cite(pieces, labels))
    return "\n".join(filter(None, (question.explanation_beside_evidence, *quotations)))


def answer_text(question: Question, labels: Labels) -> str:
    """The key in full."""
    match question.shape:
        case "choice" if question.is_statement:
            return shown_options(question, labels)[question.answer]
        case "choice":
            return f"{letter(question.answer)}. {question.key}"
        case "typed":
            others = written_answers(question)[1:]
            return (
                f"{question.key} ({labels.also_accept}{labels.colon} {'; '.join(others)})" if others else question.key
            )
        case "pairs":
            rows = (f"{pair.term}: {letter(pair.option)}. {question.options[pair.option]}" for pair in question.pairs)
            return "\n".join(rows)
        case "written":
            return "\n".join(question.options)
        case _:
            assert_never(question.shape)


def page_note(entry: GlossaryEntry, labels: Labels) -> str:
    """Such as "(page 4)", or nothing if the source has no pages."""
    return f"({labels.cited_page.format(entry.page_label)})" if entry.page_label else ""


def entry_sources(entry: GlossaryEntry, labels: Labels) -> list[str]:
    """What a definition rests on."""
    return [f"{labels.evidence}{labels.colon} {quotation}" for quotation in cite(entry.evidence, labels)]


def prose(result: Summary | Biography, labels: Labels) -> str:
    """The paragraph, or the reason that there is none."""
    if isinstance(result, Summary) and result.query and not result.sentences:
        return labels.not_addressed
    return result.text


def key_points(result: Summary | Biography) -> list[str]:
    """The sentences of a summary that is laid out as a list. Any other result has none."""
    is_list = isinstance(result, Summary) and result.layout == "points"
    return [sentence.text for sentence in result.sentences] if is_list else []


def sourced(result: Summary | Biography, labels: Labels) -> list[tuple[str, list[str]]]:
    """Each sentence, with what it rests on."""
    return [(sentence.text, _sources(sentence, labels)) for sentence in result.sentences]


def _sources(sentence: SummarySentence | BiographySentence, labels: Labels) -> list[str]:
    sources = [f"{labels.evidence}{labels.colon} {quotation}" for quotation in cite(sentence.evidence, labels)]
    if isinstance(sentence, BiographySentence) and sentence.fields:
        sources.append(f"{labels.fields}{labels.colon} {', '.join(sentence.fields).replace('_', ' ')}")
    return sources
