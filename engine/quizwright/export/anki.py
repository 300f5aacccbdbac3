"""Anki's text import: a Basic note for each question, and for each pair of a matching one."""

import csv
import io

from quizwright.core.results import Evidence, Question, Quiz
from quizwright.export.job import Item, Job, convert, shorten
from quizwright.export.wording import answer_text, as_html, cite, letter


def write(job: Job[Quiz]) -> bytes:
    fronts: set[str] = set()

    def checked_cards(item: Item) -> list[tuple[str, str]]:
        cards = _cards(item.question)
        for front, _ in cards:
            if front in fronts:
                item.notes.append("an earlier card has the same front, and Anki keeps only one of them by default")
            fronts.add(front)
        return cards

    text = io.StringIO()
    deck = shorten(job.result.title, 100) or "Quizwright"
    text.write(f"#separator:Tab\n#html:true\n#notetype:Basic\n#deck:{deck}\n")
    # Anki drops a row that starts with # unless it is quoted.
    rows = csv.writer(text, delimiter="\t", quoting=csv.QUOTE_ALL, lineterminator="\n")
    for cards in convert(job.result, checked_cards, job.notices):
        rows.writerows(cards)
    return text.getvalue().encode()


def _cards(question: Question) -> list[tuple[str, str]]:
    if question.type == "matching":
        return [_card(pair.term, question.options[pair.option], pair.evidence) for pair in question.pairs]
    front = question.stem
    if question.type == "multiple_choice":
        front += "\n" + "".join(f"\n{letter(index)}. {option}" for index, option in enumerate(question.options))
    if question.type == "true_false":
        front += "\n\nTrue or false?"
    return [_card(front, answer_text(question), question.evidence)]


def _card(front: str, answer: str, evidence: Evidence) -> tuple[str, str]:
    return _html(front), _html("\n\n".join([answer, *cite([evidence])]))


def _html(text: str) -> str:
    # Anki acts on [sound:…] and [latex] in a field.
    return as_html(text).replace("[", "&#91;")
