from dataclasses import replace

import pytest

from quizwright import Evidence, Question, Quiz, export

EVIDENCE = Evidence("However, magma rises because it is light.")
QUESTION = Question(stem="Why does magma rise?", options=("It is light", "It is wet"), answer=0, evidence=EVIDENCE)


@pytest.mark.parametrize("explanation", ["Magma rises because it is light.", "Light magma floats."])
def test_feedback_says_each_sentence_once(tmp_path, explanation):
    export(Quiz(title="Magma", questions=(replace(QUESTION, explanation=explanation),)), tmp_path / "quiz.xml")
    written = (tmp_path / "quiz.xml").read_text("utf-8").casefold()
    assert written.count(explanation.casefold()) == written.count(EVIDENCE.text.casefold()) == 1
