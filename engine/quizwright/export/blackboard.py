"""Blackboard's question upload: one question a line, with tabs between its fields."""

from quizwright.core.results import Quiz
from quizwright.export.job import Item, Job, Unfit, convert
from quizwright.export.wording import accepted, as_html, entity_first

_MOST_OPTIONS = 100
_MOST_ADVISED = 250


def write(job: Job[Quiz]) -> bytes:
    rows = convert(job.result, _row, job.notices)
    job.notices.append("Blackboard's upload has no place for the evidence. The PDF's answer key has it.")
    if len(rows) > _MOST_ADVISED:
        job.notices.append(f"Blackboard advises at most {_MOST_ADVISED} questions a file. Split this one if it fails.")
    # Blackboard reports a blank line, even a last one, as a faulty question.
    return "\r\n".join("\t".join(row) for row in rows).encode()


def _row(item: Item) -> list[str]:
    question = item.question
    if len(question.options) > _MOST_OPTIONS:
        raise Unfit(f"it has {len(question.options)} options, and Blackboard takes {_MOST_OPTIONS}")
    stem = _html(question.stem)
    if question.type == "multiple_choice":
        row = ["MC", stem]
        for index, option in enumerate(question.options):
            row += [_html(option), "correct" if index == question.answer else "incorrect"]
        return row
    if question.type == "true_false":
        return ["TF", stem, question.key.lower()]
    if question.type == "matching":
        return ["MAT", stem, *_pairs(item)]
    return ["FIB", stem, *accepted(question)]


def _pairs(item: Item) -> list[str]:
    pairs, options = item.question.pairs, item.question.options
    if len({pair.option for pair in pairs}) < len(pairs):
        raise Unfit("two terms share a definition, and Blackboard matches one to one")
    if len(options) > len(pairs):
        item.notes.append("Blackboard matches one to one, so the definitions that fit no term were left out")
    return [_html(text) for pair in pairs for text in (pair.term, options[pair.option])]


def _html(text: str) -> str:
    # A spreadsheet, the usual editor for these files, would take such a field for a formula or a quoted one.
    return entity_first(as_html(text), '=+-@"')
