"""Anki's text import: a Basic note for each question, and for each pair of a matching one."""

import csv
import io

from quizwright.core.results import Quiz
from quizwright.export.cards import Flashcard, flashcards
from quizwright.export.job import ExportJob, NumberedQuestion, convert, shorten
from quizwright.export.labels import Labels
from quizwright.export.wording import as_html, cite


def write(job: ExportJob[Quiz]) -> bytes:
    fronts: set[str] = set()

    def checked_cards(item: NumberedQuestion) -> list[tuple[str, str]]:
        cards = [_fields(card, item.labels) for card in flashcards(item)]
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


def _fields(card: Flashcard, labels: Labels) -> tuple[str, str]:
    back = filter(None, (card.answer, card.explanation, *cite([card.evidence], labels)))
    return _html(card.front), _html("\n\n".join(back))


def _html(text: str) -> str:
    # Anki acts on [sound:…] and [latex] in a field.
    return as_html(text).replace("[", "&#91;")
