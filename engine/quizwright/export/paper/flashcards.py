"""Flashcards to print on both sides and cut out."""

import math

from quizwright.core.results import Quiz
from quizwright.export.cards import flashcards
from quizwright.export.job import ExportJob, NumberedQuestion, Unfit, convert
from quizwright.export.paper.typesetting import printable, typeset

# What a side holds at the smallest size that the template sets, with room for wide letters.
_MOST_LINES, _CHARACTERS_A_LINE = 14, 48


def write(job: ExportJob[Quiz]) -> bytes:
    quiz = printable(job).result
    cards = [card for cards in convert(quiz, _cards, job.notices) for card in cards]
    job.notices.append("Print on both sides, turning on the long edge, and cut along the lines.")
    return typeset("flashcards.typ", job, {"title": quiz.title, "cards": cards})


def _cards(item: NumberedQuestion) -> list[dict[str, str]]:
    cards = []
    for card in flashcards(item):
        if not (_fits(card.front) and _fits(card.answer)):
            raise Unfit("it is too long for a card")
        has_room = _fits(f"{card.answer}\n\n{card.explanation}")
        if card.explanation and not has_room:
            item.notes.append("its card has no room for the explanation")
        cards.append({"front": card.front, "answer": card.answer, "explanation": card.explanation if has_room else ""})
    return cards


def _fits(text: str) -> bool:
    return sum(math.ceil(len(line) / _CHARACTERS_A_LINE) or 1 for line in text.split("\n")) <= _MOST_LINES
