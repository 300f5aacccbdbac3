from dataclasses import replace

import pytest
from engine.export.samples import PAPER, QUIZ

from quizwright import list_doubts, status_in_words, without_doubts


def test_each_item_that_is_not_ready_is_named_with_the_reason():
    lines = list_doubts(QUIZ)
    assert [line.split()[1] for line in lines] == ["2", "3", "4", "5", "6"]
    assert lines[0].endswith("is in doubt: A second option may be right.")
    assert lines[1] == "Question 3 (“Spring tides happen only in spring.”) is not checked against a source."


def test_a_status_is_ready_or_a_reason():
    shown = [status_in_words(question) for question in QUIZ.questions[:3]]
    assert shown == ["Ready", "A second option may be right.", "Not checked against a source."]


def test_items_in_doubt_can_be_left_out_with_or_without_the_unchecked():
    assert without_doubts(QUIZ).questions == QUIZ.questions[:1]
    assert without_doubts(QUIZ, keep_unchecked=True).questions == (QUIZ.questions[0], *QUIZ.questions[2:])


def test_a_paper_has_a_total_and_every_answer_shape():
    assert PAPER.total_marks == 11.5
    assert [question.shape for question in PAPER.questions] == [*["choice"] * 3, "typed", "typed", "pairs", "written"]


def test_there_is_no_question_of_an_unknown_type():
    with pytest.raises(ValueError, match="hotspot"):
        replace(QUIZ.questions[0], type="hotspot")
