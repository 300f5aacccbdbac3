"""Brightspace's question import: a CSV file with a block of rows for each question."""

import csv
import io
import re

from quizwright.core.results import Quiz
from quizwright.export.job import Item, Job, convert
from quizwright.export.wording import accepted, as_html, entity_first, feedback

_COLUMNS = 5
_FORMULA = re.compile(r"[=@]|[+-](?![\d.,]+$)")
Row = list[str | int]


def write(job: Job[Quiz]) -> bytes:
    text = io.StringIO()
    for block in convert(job.result, _block, job.notices):
        csv.writer(text).writerows(row + [""] * (_COLUMNS - len(row)) for row in block)
    return text.getvalue().encode("utf-8-sig")


def _block(item: Item) -> list[Row]:
    kind, answers = _answers(item)
    evidence = feedback(item.question)
    return [
        ["NewQuestion", kind],
        ["Title", item.name],
        ["QuestionText", *_html(item.question.stem)],
        ["Points", 1],
        *answers,
        ["Feedback", evidence, "HTML" if evidence else ""],
        [],
    ]


def _answers(item: Item) -> tuple[str, list[Row]]:
    question = item.question
    weighted = [(100 if index == question.answer else 0, text) for index, text in enumerate(question.options)]
    if question.type == "multiple_choice":
        return "MC", [["Option", weight, *_html(text)] for weight, text in weighted]
    if question.type == "true_false":
        return "TF", [[text.upper(), weight] for weight, text in weighted]
    if question.type == "matching":
        choices: list[Row] = [["Choice", number, *_html(text)] for number, text in enumerate(question.options, 1)]
        matches: list[Row] = [["Match", pair.option + 1, *_html(pair.term)] for pair in question.pairs]
        return "M", [["Scoring", "EquallyWeighted"], *choices, *matches]
    answers = accepted(question)
    if any(_FORMULA.match(answer) for answer in answers):
        item.notes.append("a spreadsheet would take its answer for a formula. Import the file without opening it")
    rows: list[Row] = [["Answer", 100, answer] for answer in answers]
    return "SA", [["InputBox", 1, 40], *rows]


def _html(text: str) -> list[str]:
    # With its first sign as an entity, the cell is no formula to a spreadsheet that opens the file.
    return [entity_first(as_html(text), "=+-@"), "HTML"]
