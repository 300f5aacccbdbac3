"""Text stays text: each question comes back as it went in, or a notice says that it was left out."""

import pytest
from engine.export.readers import READERS, flat
from engine.export.samples import QUIZ
from engine.export.strategies import EVERY_TRAP, quizzes, seeded
from hypothesis import example, given


def meant(question):
    options = [flat(option) for option in question.options]
    if question.type == "matching":
        return flat(question.stem), [], {(flat(pair.term), options[pair.option]) for pair in question.pairs}
    if question.type in ("fill_blank", "short_answer"):
        return flat(question.stem), [], set(options)
    return flat(question.stem), options, {options[question.answer]}


def may_be_left_out(question, format):
    if question.type in ("multiple_choice", "true_false"):
        return False
    unescapable = any(sign in option for option in question.options for sign in ("->", "&&", "[html]"))
    return format in ("aiken", "kahoot") or (format == "gift" and unescapable)


@pytest.mark.parametrize("format", READERS)
@seeded
@given(quiz=quizzes)
@example(quiz=QUIZ)
@example(quiz=EVERY_TRAP)
def test_questions_come_back_whole_or_are_reported(write, format, quiz):
    written = write(quiz, format)
    kept = []
    for number, question in enumerate(quiz.questions, 1):
        if any(notice.startswith(f"Question {number} was left out") for notice in written.notices):
            assert may_be_left_out(question, format)
        else:
            kept.append(question)
    for question, seen in zip(kept, READERS[format](written.data), strict=True):
        right = loosely(seen.right)
        if question.shape == "typed":
            # Other ways to type the answers are accepted too.
            right &= meant(question)[2]
        assert (flat(seen.stem), [flat(option) for option in seen.options], right) == meant(question)
        if seen.feedback is None:
            assert "no place for the evidence" in written.notices[-1]
        else:
            assert flat(question.evidence.text) in seen.feedback


def loosely(right):
    return {flat(answer) if isinstance(answer, str) else tuple(map(flat, answer)) for answer in right}
