"""Brightspace's question import: a CSV file with a block of rows for each question."""

import csv
import io
import re
from typing import assert_never

from quizwright.core.results import Quiz
from quizwright.export.job import ExportJob, NumberedQuestion, convert
from quizwright.export.versions import version
from quizwright.export.wording import answer_text, as_html, entity_first

_COLUMNS = 5
_FORMULA = re.compile(r"[=@]|[+-](?![\d.,]+$)")
_ANSWER_BOX = ["InputBox", "1", "40"]
_Cells = list[str | int]


def write(job: ExportJob[Quiz]) -> bytes:
    text = io.StringIO()
    for block in convert(version(job.result, 0), _block, job.notices):
        csv.writer(text).writerows(row + [""] * (_COLUMNS - len(row)) for row in block)
    return text.getvalue().encode("utf-8-sig")


def _block(item: NumberedQuestion) -> list[_Cells]:
    code, answers = _answers(item)
    return [
        ["NewQuestion", code],
        ["Title", item.name],
        ["QuestionText", *_html(item.question.stem)],
        ["Points", f"{item.question.marks:g}"],
        *answers,
        ["Feedback", *_html(item.feedback)] if item.feedback else ["Feedback"],
        [],
    ]


def _answers(item: NumberedQuestion) -> tuple[str, list[_Cells]]:
    question = item.question
    weighted = [(100 if index == question.answer else 0, text) for index, text in enumerate(question.options)]
    match question.shape:
        case "choice" if question.is_statement:
            return "TF", [[text.upper(), weight] for weight, text in weighted]
        case "choice":
            return "MC", [["Option", weight, *_html(text)] for weight, text in weighted]
        case "typed":
            if any(map(_FORMULA.match, item.typed_answers)):
                item.notes.append("a spreadsheet would take its answer for a formula. Import the file unopened")
            answers: list[_Cells] = [["Answer", 100, answer] for answer in item.typed_answers]
            return "SA", [[*_ANSWER_BOX], *answers]
        case "pairs":
            choices: list[_Cells] = [["Choice", n, *_html(text)] for n, text in enumerate(question.options, 1)]
            matches: list[_Cells] = [["Match", pair.option + 1, *_html(pair.term)] for pair in question.pairs]
            return "M", [["Scoring", "EquallyWeighted"], *choices, *matches]
        case "written":
            return "WR", [["AnswerKey", *_html(answer_text(question, item.labels))]]
        case _:
            assert_never(question.shape)


def _html(text: str) -> list[str]:
    # With its first sign as an entity, the cell is no formula to a spreadsheet that opens the file.
    return [entity_first(as_html(text), "=+-@"), "HTML"]
