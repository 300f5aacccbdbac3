"""Flashcards to print on both sides and cut out."""

import math
from dataclasses import replace

from quizwright.core.results import Glossary, Quiz
from quizwright.export.cards import Flashcard, convert_cards
from quizwright.export.job import ExportJob, Unfit
from quizwright.export.paper.spacing import unbreakable
from quizwright.export.paper.typesetting import printable, typeset

# What a side holds at the smallest size that the template sets, with room for wide letters.
_MOST_LINES, _CHARACTERS_A_LINE = 14, 48


def write(job: ExportJob[Quiz | Glossary]) -> bytes:
    job = printable(replace(job, result=unbreakable(job.result, job.labels)))
    cards = convert_cards(job, _sides)
    job.notices.append("Print on both sides, turning on the long edge, and cut along the lines.")
    return typeset("flashcards.typ", job, {"title": job.result.title, "cards": cards})


def _sides(card: Flashcard, notes: list[str]) -> dict[str, str]:
    if not (_fits(card.front) and _fits(card.answer)):
        raise Unfit("it is too long for a card")
    has_room = _fits(f"{card.answer}\n\n{card.explanation}")
    if card.explanation and not has_room:
        notes.append("its card has no room for the explanation")
    return {"front": card.front, "answer": card.answer, "explanation": card.explanation if has_room else ""}


def _fits(text: str) -> bool:
    return sum(math.ceil(len(line) / _CHARACTERS_A_LINE) or 1 for line in text.split("\n")) <= _MOST_LINES
