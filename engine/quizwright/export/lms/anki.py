"""Anki's text import: a Basic note for each question, each pair of a matching one, or each term."""

import csv
import io

from quizwright.core.results import Glossary, Quiz
from quizwright.export.cards import Flashcard, convert_cards
from quizwright.export.job import ExportJob, shorten
from quizwright.export.labels import Labels
from quizwright.export.wording import as_html, cite


def write(job: ExportJob[Quiz | Glossary]) -> bytes:
    fronts: set[str] = set()

    def row(card: Flashcard, notes: list[str]) -> tuple[str, str]:
        front, back = _fields(card, job.labels)
        if front in fronts:
            notes.append("an earlier card has the same front, and Anki keeps only one of them by default")
        fronts.add(front)
        return front, back

    text = io.StringIO()
    deck = shorten(job.result.title, 100) or "Quizwright"
    text.write(f"#separator:Tab\n#html:true\n#notetype:Basic\n#deck:{deck}\n")
    # Anki drops a row that starts with # unless it is quoted.
    rows = csv.writer(text, delimiter="\t", quoting=csv.QUOTE_ALL, lineterminator="\n")
    rows.writerows(convert_cards(job, row))
    return text.getvalue().encode()


def _fields(card: Flashcard, labels: Labels) -> tuple[str, str]:
    back = filter(None, (card.answer, card.explanation, *cite([card.evidence], labels)))
    return _html(card.front), _html("\n\n".join(back))


def _html(text: str) -> str:
    # Anki acts on [sound:…] and [latex] in a field.
    return as_html(text).replace("[", "&#91;")
