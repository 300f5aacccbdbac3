"""GIFT, Moodle's plain-text format."""

import re

from quizwright.core.results import Quiz
from quizwright.export import moodle
from quizwright.export.job import Item, Job, Unfit, convert
from quizwright.export.wording import as_html, entity_first, feedback

_SPECIAL = re.compile(r"[\\:#={}~]")
# GIFT has no escape for these. `&&` and three digits is how Moodle's importer marks an escaped character to itself.
_MISREAD_IN_DEFINITION = re.compile(r"&&\d{3}")
_MISREAD_IN_ANSWER = re.compile(r"&&\d{3}|->|^\[(?:html|plain|markdown|moodle)\]")


def write(job: Job[Quiz]) -> bytes:
    # A category is never unescaped, so a backslash in it could not be told from the start of an escape.
    category = moodle.category_path([job.result.title.replace("\\", "∖")])
    blocks = [f"$CATEGORY: {category}", *convert(job.result, _question, job.notices)]
    return ("\n\n".join(blocks) + "\n").encode()


def _question(item: Item) -> str:
    lines = _answers(item)
    if evidence := feedback(item.question):
        lines.append(f"####{_escaped(evidence)}")
    body = "".join(f"\t{line}\n" for line in lines)
    return f"::{_escaped(moodle.label(item.name))}::[html]{_html(item.question.stem)}{{\n{body}}}"


def _answers(item: Item) -> list[str]:
    question = item.question
    if question.type == "multiple_choice":
        moodle.note_lost_order(item)
        return [("=" if index == question.answer else "~") + _html(text) for index, text in enumerate(question.options)]
    if question.type == "true_false":
        return [question.key.upper()]
    if question.type == "matching":
        rows = moodle.checked_match_rows(item)
        return [f"={_html(term)} -> {_bare(definition, _MISREAD_IN_DEFINITION)}" for term, definition in rows]
    # A weight is read only once, so a real one shields an answer that starts like one.
    return [
        ("=%100%" if answer.startswith("%") else "=") + _bare(answer, _MISREAD_IN_ANSWER)
        for answer in moodle.typed_answers(question)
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
