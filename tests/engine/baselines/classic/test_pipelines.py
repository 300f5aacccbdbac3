import pytest

import quizwright
from quizwright import BLANK, CLASSIC_METHODS, QuizOptions, read_text

pytestmark = [pytest.mark.models, pytest.mark.usefixtures("classic_data")]

TEXT = read_text(
    "Lions hunt zebras on the plains of Kenya. A lion sleeps in the grass for most of the day. "
    "Leopards drag antelopes into trees in Tanzania. Rangers from Uganda count the elephants and the zebras. "
    "Farmers near the park grow maize and keep goats."
)


@pytest.mark.parametrize("method", CLASSIC_METHODS)
def test_items_have_evidence_say_that_they_are_unchecked_and_are_exported(engine, method, tmp_path):
    heard = []
    quiz = engine.quiz(TEXT, QuizOptions(count=1, method=method), on_question=heard.append)
    [question] = quiz.questions
    assert heard == [question] and question.status == "unchecked" and "unchecked" in quiz.notices[0]
    assert question.evidence.text in TEXT.text and question.key.lower() in question.evidence.text.lower()
    assert len({option.lower() for option in question.options}) == len(question.options) >= 2
    assert (BLANK in question.stem) == (method == "cloze-wordnet")
    for name in ("quiz.json", "quiz.xml"):
        quizwright.export(quiz, tmp_path / name)
    assert quizwright.load(tmp_path / "quiz.json") == quiz
    assert question.key in (tmp_path / "quiz.xml").read_text(encoding="utf-8")


def test_the_seed_decides_the_quiz_and_more_questions_have_new_keys(engine):
    options = QuizOptions(count=2, method="cloze-wordnet")
    first = engine.quiz(TEXT, options)
    assert engine.quiz(TEXT, options) == first
    more = engine.quiz(TEXT, options, besides=first.questions)
    assert more.questions and not {q.key for q in more.questions} & {q.key for q in first.questions}


def test_a_text_with_no_entities_gives_a_notice(engine):
    text = read_text(
        "Water soaks into the soil and the roots take it up. It rises through the stem to the leaves. "
        "There it turns into vapour and escapes into the air."
    )
    quiz = engine.quiz(text, QuizOptions(method="t5-entities"))
    assert not quiz.questions and "gave 0 of the 10" in quiz.notices[0]
