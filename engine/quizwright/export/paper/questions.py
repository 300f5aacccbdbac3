"""The pupils' sheet: the questions, with room to answer them."""

import math
import unicodedata
from collections.abc import Iterator
from itertools import zip_longest
from typing import assert_never

from quizwright.core.results import BLANK, Question, Quiz
from quizwright.export.labels import Labels
from quizwright.export.options import ExportOptions
from quizwright.export.paper.page import Columns, SheetBlock, SheetLine
from quizwright.export.wording import letter, shown_options

_ROOM_TO_WRITE = "_" * 22
_ROOM_FOR_A_LETTER = "___"
_TERMS_SHARE = 0.38
# The most characters that fit one line of half the page.
_SHORT_OPTION, _SHORT_LARGE_OPTION = 38, 22
_LINES_A_MARK = 2
# Further ruled lines may run on to the next page, which saves a half-empty one.
_LINES_KEPT_WITH_QUESTION = 8
_MOST_LINES = 150
# With fewer words, the bank would be the answer.
LEAST_BANK_WORDS = 3


def question_blocks(quiz: Quiz, options: ExportOptions, labels: Labels) -> list[SheetBlock]:
    """The lines to fill in, what the pupils are told, and each question."""
    fields = SheetLine(
        "fields",
        "\t".join(f"{label}{labels.colon}" for label in (labels.name, labels.group, labels.date)),
        note=f"{labels.marks}{labels.colon} ____ / {labels.number(quiz.total_marks)}",
    )
    top: SheetBlock = [fields]
    if quiz.instructions:
        top.append(SheetLine("text", quiz.instructions))
    top.append(SheetLine("hint", " ".join(dict.fromkeys(_how_to_answer(each, labels) for each in quiz.questions))))
    if options.word_bank and len(words := bank_words(quiz)) >= LEAST_BANK_WORDS:
        top.append(SheetLine("box", f"{labels.word_bank}{labels.colon}  {'  ·  '.join(words)}"))
    blocks = [top]
    for question, opening in openings(quiz, labels, blank=_ROOM_TO_WRITE):
        room = _room_to_answer(question, options, labels)
        kept = _LINES_KEPT_WITH_QUESTION if question.shape == "written" else len(room)
        blocks += [[*opening, *room[:kept]], *([line] for line in room[kept:])]
    return blocks


def openings(quiz: Quiz, labels: Labels, *, blank: str = BLANK) -> Iterator[tuple[Question, SheetBlock]]:
    """Each question with its numbered stem, under a heading if it starts a section. Marks show unless all are 1."""
    shows_marks, section = any(question.marks != 1 for question in quiz.questions), ""
    for number, question in enumerate(quiz.questions, 1):
        stem = question.stem.replace(BLANK, blank) if question.has_blank else question.stem
        marks = f"[{labels.worth(question.marks)}]" if shows_marks or question.shape == "written" else ""
        heading = [SheetLine("heading", question.section)] if question.section not in ("", section) else []
        section = question.section
        yield question, [*heading, SheetLine("stem", stem, f"{number}.", marks)]


def option_lines(question: Question, options: ExportOptions, labels: Labels) -> SheetBlock:
    """The options to choose from, in two columns if they are short, or the terms beside the definitions."""
    lines = [SheetLine("option", text, f"{letter(i)}.") for i, text in enumerate(shown_options(question, labels))]
    match question.shape:
        case "choice":
            longest = _SHORT_LARGE_OPTION if options.large_print else _SHORT_OPTION
            if all(len(line.text) <= longest and "\n" not in line.text for line in lines):
                return [Columns(list(zip_longest(lines[::2], lines[1::2])), 0.5)]
            return [*lines]
        case "pairs":
            terms = [SheetLine("term", pair.term, _ROOM_FOR_A_LETTER) for pair in question.pairs]
            return [Columns(list(zip_longest(terms, lines)), _TERMS_SHARE)]
        case "typed" | "written":
            return []
        case _:
            assert_never(question.shape)


def bank_words(quiz: Quiz) -> list[str]:
    """The missing words and a spare for each, in the alphabet's order, which gives nothing away."""
    blanks = [question for question in quiz.questions if question.has_blank]
    return sorted({word for question in blanks for word in (question.key, *question.spares[:1])}, key=_alphabetical)


def _alphabetical(word: str) -> tuple[str, str]:
    """An accented letter stands with its plain one, and not after z."""
    letters = unicodedata.normalize("NFD", word.casefold())
    return "".join(each for each in letters if not unicodedata.combining(each)), word


def _room_to_answer(question: Question, options: ExportOptions, labels: Labels) -> SheetBlock:
    match question.shape:
        case "choice" | "pairs":
            return option_lines(question, options, labels)
        case "typed":
            return [] if question.has_blank else [SheetLine("writing")]
        case "written":
            return [SheetLine("writing")] * min(math.ceil(question.marks * _LINES_A_MARK), _MOST_LINES)
        case _:
            assert_never(question.shape)


def _how_to_answer(question: Question, labels: Labels) -> str:
    match question.shape:
        case "choice":
            return labels.how_to_choose
        case "typed" | "written":
            return labels.how_to_type
        case "pairs":
            return labels.how_to_match
        case _:
            assert_never(question.shape)
