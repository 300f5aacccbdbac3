"""Blackboard's question upload: one question a line, with tabs between its fields."""

from typing import assert_never

from quizwright.core.results import Quiz
from quizwright.export.job import ExportJob, NumberedQuestion, Unfit, convert
from quizwright.export.wording import answer_text, as_html, entity_first

_MOST_OPTIONS = 100
_MOST_ADVISED = 250


def write(job: ExportJob[Quiz]) -> bytes:
    rows = convert(job.result, _row, job.notices)
    if len(rows) > _MOST_ADVISED:
        job.notices.append(f"Blackboard advises at most {_MOST_ADVISED} questions a file. Split this one if it fails.")
    # Blackboard reports a blank line, even a last one, as a faulty question.
    return "\r\n".join("\t".join(row) for row in rows).encode()


def _row(item: NumberedQuestion) -> list[str]:
    question = item.question
    if len(question.options) > _MOST_OPTIONS:
        raise Unfit(f"it has {len(question.options)} options, and Blackboard takes {_MOST_OPTIONS}")
    stem = _html(question.stem)
    match question.shape:
        case "choice" if question.is_statement:
            return ["TF", stem, question.key.lower()]
        case "choice":
            row = ["MC", stem]
            for index, option in enumerate(question.options):
                row += [_html(option), "correct" if index == question.answer else "incorrect"]
            return row
        case "typed":
            return ["FIB", stem, *item.typed_answers[:_MOST_OPTIONS]]
        case "pairs":
            return ["MAT", stem, *_pairs(item)]
        case "written":
            return ["ESS", stem, _html(answer_text(question, item.labels))]
        case _:
            assert_never(question.shape)


def _pairs(item: NumberedQuestion) -> list[str]:
    pairs, options = item.question.pairs, item.question.options
    if len({pair.option for pair in pairs}) < len(pairs):
        raise Unfit("two terms share a definition, and Blackboard matches one to one")
    if len(options) > len(pairs):
        item.notes.append("Blackboard matches one to one, so the definitions that fit no term were left out")
    return [_html(text) for pair in pairs for text in (pair.term, options[pair.option])]


def _html(text: str) -> str:
    # A spreadsheet, the usual editor for these files, would take such a field for a formula or a quoted one.
    return entity_first(as_html(text), '=+-@"')
