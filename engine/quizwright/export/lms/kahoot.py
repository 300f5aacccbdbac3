"""Kahoot's spreadsheet import: headings in row 8, and a question in each row below."""

import io

from quizwright.core.results import Question, Quiz
from quizwright.export.job import ExportJob, NumberedQuestion, Unfit, convert, one_line, require_choices

_Cells = list[str | int | None]

_HEADING_ROW = 8
_MOST_OPTIONS = 4
_SECONDS = 30
# Kahoot's templates have given both pairs of limits, as (question, answer).
_LIMITS = (120, 75)
_LOWER_LIMITS = (95, 60)
_HEADINGS: _Cells = [
    None,
    f"Question - max {_LIMITS[0]} characters",
    *(f"Answer {number} - max {_LIMITS[1]} characters" for number in range(1, _MOST_OPTIONS + 1)),
    "Time limit (sec)",
    "Correct answer(s)",
]
_WIDTHS = {"B": 60, "C": 30, "D": 30, "E": 30, "F": 30, "G": 16, "H": 18}


def write(job: ExportJob[Quiz]) -> bytes:
    from openpyxl import Workbook

    rows = convert(job.result, _row, job.notices)
    book = Workbook()
    sheet = book.worksheets[0]
    top: dict[int, _Cells] = {2: [None, job.result.title], _HEADING_ROW: _HEADINGS}
    for number, row in [*top.items(), *enumerate(rows, _HEADING_ROW + 1)]:
        for column, value in enumerate(row, 1):
            cell = sheet.cell(number, column, value)
            if isinstance(value, str):
                # Otherwise a text that starts with = is saved as a formula, and #N/A as an error.
                cell.data_type, cell.quotePrefix = "s", True
    for name, width in _WIDTHS.items():
        sheet.column_dimensions[name].width = width
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _row(item: NumberedQuestion) -> _Cells:
    question = item.question
    require_choices(question, "Kahoot's spreadsheet", _MOST_OPTIONS)
    if excess := _excess(question, _LIMITS):
        raise Unfit(f"{excess} that Kahoot takes. Shorten it and export again")
    if excess := _excess(question, _LOWER_LIMITS):
        item.notes.append(f"{excess} that some versions of Kahoot's import take. Shorten it if Kahoot objects")
    unused = [None] * (_MOST_OPTIONS - len(question.options))
    texts = [one_line(text, "Kahoot") for text in (question.stem, *item.shown_options)]
    return [item.number, *texts, *unused, _SECONDS, question.answer + 1]


def _excess(question: Question, limits: tuple[int, int]) -> str | None:
    lengths = {"its question": len(question.stem), "an option": max(map(len, question.options))}
    for (part, length), limit in zip(lengths.items(), limits, strict=True):
        if length > limit:
            return f"{part} has {length} characters, over the {limit}"
    return None
