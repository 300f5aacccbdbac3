"""GIFT, Moodle's plain-text format."""

import re
from typing import assert_never

from quizwright.core.results import Quiz
from quizwright.export.job import ExportJob, NumberedQuestion, Unfit, bank_name, convert
from quizwright.export.lms import moodle
from quizwright.export.typed import written_answers
from quizwright.export.wording import as_html, entity_first

_SPECIAL = re.compile(r"[\\:#={}~]")
# GIFT has no escape for these. `&&` and three digits is how Moodle's importer marks an escaped character to itself.
_MISREAD_IN_DEFINITION = re.compile(r"&&\d{3}")
_MISREAD_IN_ANSWER = re.compile(r"&&\d{3}|->|^\[(?:html|plain|markdown|moodle)\]")


def write(job: ExportJob[Quiz]) -> bytes:
    # A category is never unescaped, so a backslash in it could not be told from the start of an escape.
    category = moodle.category_path([job.result.title.replace("\\", "∖")])
    blocks = [f"$CATEGORY: {category}"]
    if job.result.instructions:
        blocks.append(_named(bank_name(job.result, 0, job.labels.instructions), job.result.instructions))
    blocks += convert(job.result, _question, job.notices)
    return ("\n\n".join(blocks) + "\n").encode()


def _question(item: NumberedQuestion) -> str:
    lines = _answers(item)
    if feedback := item.feedback_with_model_answer:
        lines.append(f"####{_html(feedback)}")
    body = "".join(f"\t{line}\n" for line in lines)
    return f"{_named(item.name, item.question.stem)}{{\n{body}}}"


def _named(name: str, text: str) -> str:
    return f"::{_escaped(moodle.label(name))}::[html]{_html(text)}"


def _answers(item: NumberedQuestion) -> list[str]:
    question = item.question
    match question.shape:
        case "choice" if question.is_statement:
            return [question.key.upper()]
        case "choice":
            moodle.note_lost_order(item)
            return [("=" if i == question.answer else "~") + _html(text) for i, text in enumerate(question.options)]
        case "typed":
            return _typed(item)
        case "pairs":
            rows = moodle.match_rows(item)
            return [f"={_html(term)} -> {_bare(definition, _MISREAD_IN_DEFINITION)}" for term, definition in rows]
        case "written":
            return []
        case _:
            assert_never(question.shape)


def _typed(item: NumberedQuestion) -> list[str]:
    written = written_answers(item.question)
    answers = [answer for answer in item.typed_answers if answer in written or not _MISREAD_IN_ANSWER.search(answer)]
    if len(answers) < len(item.typed_answers):
        item.notes.append("GIFT cannot accept -> for an arrow, though Moodle XML can")
    # A weight is read only once, so a real one shields an answer that starts like one.
    return [
        ("=%100%" if answer.startswith("%") else "=") + _bare(moodle.literal(answer), _MISREAD_IN_ANSWER)
        for answer in answers
    ]


def _html(text: str) -> str:
    # A leading % would be read as a weight, and a leading [ as the name of a text format.
    return _escaped(entity_first(as_html(text), "%["))


def _bare(text: str, misread: re.Pattern[str]) -> str:
    if found := misread.search(text):
        raise Unfit(f"GIFT cannot hold {found[0]} in an answer, though Moodle XML can")
    return _escaped(text)


def _escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)
