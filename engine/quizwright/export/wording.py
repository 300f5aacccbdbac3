"""Wording that several formats share: option letters, keys and evidence."""

import html
from collections.abc import Iterable
from string import ascii_uppercase

from quizwright.core.results import Biography, BiographySentence, Evidence, Question, Summary, SummarySentence


def letter(index: int) -> str:
    """A, B, ... Z, AA, AB and so on."""
    before, last = divmod(index, len(ascii_uppercase))
    return (letter(before - 1) if before else "") + ascii_uppercase[last]


def one_line(text: str) -> str:
    return text.replace("\n", " ")


def as_html(text: str) -> str:
    """HTML that shows exactly `text`."""
    return html.escape(text, quote=False).replace("\n", "<br>")


def entity_first(markup: str, special: str) -> str:
    """The same HTML, with its first character written as an entity if that is one of `special`."""
    return f"&#{ord(markup[0])};{markup[1:]}" if markup.startswith(tuple(special)) else markup


def cite(evidence: Iterable[Evidence]) -> list[str]:
    """Each different piece of evidence as a quotation, with its page."""
    return [
        f"“{piece.text}”" + ("" if piece.page is None else f" (page {piece.page})")
        for piece in dict.fromkeys(evidence)
        if piece.text
    ]


def feedback(question: Question) -> str:
    """The evidence that a pupil is shown after answering, as HTML."""
    pieces = [pair.evidence for pair in question.pairs] if question.type == "matching" else [question.evidence]
    return as_html("\n".join(f"From the text: {quotation}" for quotation in cite(pieces)))


def accepted(question: Question) -> list[str]:
    """The answers that a pupil may type, the key first."""
    return list(dict.fromkeys(one_line(answer) for answer in (question.key, *question.options)))


def answer_text(question: Question) -> str:
    """The key of any question but a matching one, in full."""
    if question.type == "multiple_choice":
        return f"{letter(question.answer)}. {question.key}"
    if question.type == "true_false":
        return question.key
    key, *others = accepted(question)
    return f"{key} (also accept: {'; '.join(others)})" if others else key


def match_rows(question: Question) -> list[tuple[str, str]]:
    """Each term with its definition, then each spare definition with an empty term."""
    used = {pair.option for pair in question.pairs}
    rows = [(pair.term, question.options[pair.option]) for pair in question.pairs]
    return rows + [("", option) for index, option in enumerate(question.options) if index not in used]


def prose(result: Summary | Biography) -> str:
    """The paragraph, or the reason that there is none."""
    if isinstance(result, Summary) and result.query and not result.sentences:
        return "The text does not address this question."
    return result.text


def sourced(result: Summary | Biography) -> list[tuple[str, list[str]]]:
    """Each sentence, with what it rests on."""
    return [(sentence.text, _sources(sentence)) for sentence in result.sentences]


def _sources(sentence: SummarySentence | BiographySentence) -> list[str]:
    if isinstance(sentence, SummarySentence):
        return [f"Evidence: {quotation}" for quotation in cite(sentence.evidence)]
    return [f"Fields: {', '.join(sentence.fields)}"] if sentence.fields else []
