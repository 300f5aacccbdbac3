"""The teacher's sheet: each answer, with its explanation, its evidence and whether it is ready."""

from typing import assert_never

from quizwright.core.results import Evidence, Question, Quiz
from quizwright.export.labels import Labels
from quizwright.export.options import ExportOptions
from quizwright.export.paper.page import SheetBlock, SheetLine
from quizwright.export.paper.questions import openings, option_lines
from quizwright.export.wording import answer_text, cite, letter, shown_options


def marking_block(quiz: Quiz, labels: Labels) -> SheetBlock:
    """All the answers in a line, to mark by, with the total and the quiz's notices."""
    answers = "\u2003 ".join(f"{n}.\u00a0{_in_brief(question, labels)}" for n, question in enumerate(quiz.questions, 1))
    total = f"[{labels.worth(quiz.total_marks)}]"
    return [SheetLine("text", answers, note=total), *(SheetLine("hint", notice) for notice in quiz.notices)]


def key_blocks(quiz: Quiz, options: ExportOptions, labels: Labels) -> list[SheetBlock]:
    """Each question with its answer. The teacher's own copy stands alone, so it has the options too."""
    return [
        [
            *opening,
            *(option_lines(question, options, labels) if options.copy == "teacher" else []),
            *_answers(question, labels),
            _status(question, labels),
        ]
        for question, opening in openings(quiz, labels)
    ]


def _in_brief(question: Question, labels: Labels) -> str:
    match question.shape:
        case "choice":
            return (
                shown_options(question, labels)[question.answer] if question.is_statement else letter(question.answer)
            )
        case "typed":
            return question.key
        case "pairs":
            return ", ".join(letter(pair.option) for pair in question.pairs)
        case "written":
            return f"({labels.mark_scheme})"
        case _:
            assert_never(question.shape)


def _answers(question: Question, labels: Labels) -> SheetBlock:
    why = question.explanation_beside_evidence
    explanation = [SheetLine("source", why)] if why else []
    match question.shape:
        case "choice" | "typed":
            answer = f"{labels.answer}{labels.colon} {answer_text(question, labels)}"
        case "written":
            answer = (
                f"{labels.mark_scheme} ({labels.worth(question.marks)}){labels.colon}\n{answer_text(question, labels)}"
            )
        case "pairs":
            block: SheetBlock = []
            for pair in question.pairs:
                block.append(
                    SheetLine("answer", f"{pair.term}: {letter(pair.option)}. {question.options[pair.option]}")
                )
                block += _evidence(pair.evidence, labels)
            return [*block, *explanation]
        case _:
            assert_never(question.shape)
    return [SheetLine("answer", answer), *explanation, *_evidence(question.evidence, labels)]


def _evidence(evidence: Evidence, labels: Labels) -> SheetBlock:
    return [
        SheetLine("source", f"{labels.evidence}{labels.colon} {quotation}") for quotation in cite([evidence], labels)
    ]


def _status(question: Question, labels: Labels) -> SheetLine:
    if question.status == "doubt":
        return SheetLine("remark", f"{labels.in_doubt}{labels.colon} {question.warning}")
    return SheetLine("source", labels.ready if question.status == "ready" else labels.unchecked)
