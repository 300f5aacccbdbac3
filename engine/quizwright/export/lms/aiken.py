"""Aiken, the simplest format that Moodle imports."""

import re
from string import ascii_uppercase

from quizwright.core.results import Quiz
from quizwright.export.job import ExportJob, NumberedQuestion, convert, one_line, require_choices
from quizwright.export.lms.moodle import note_lost_order
from quizwright.export.wording import letter

# The importer takes such a line for an option or a key, and skips one of a single character.
_MISREAD_STEM = re.compile(r"[A-Z][.)]|ANSWER:|.$")
_WORD_JOINER = "\u2060"


def write(job: ExportJob[Quiz]) -> bytes:
    blocks = convert(job.result, _question, job.notices)
    return "\n".join(blocks).encode()


def _question(item: NumberedQuestion) -> str:
    question = item.question
    require_choices(question, "Aiken", len(ascii_uppercase))
    note_lost_order(item)
    stem, *options = (one_line(text, "Aiken") for text in (question.stem, *item.shown_options))
    if found := _MISREAD_STEM.match(stem):
        stem = _WORD_JOINER + stem
        item.notes.append(f"Aiken would misread a question that starts “{found[0]}”, so an invisible mark precedes it")
    if any(sign in option for option in question.options for sign in "<>&"):
        item.notes.append("some Moodle releases show <, > and & in an Aiken option as codes. Moodle XML avoids this")
    lines = "".join(f"{letter(index)}. {option}\n" for index, option in enumerate(options))
    return f"{stem}\n{lines}ANSWER: {letter(question.answer)}\n"
