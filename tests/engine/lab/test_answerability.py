import subprocess
import sys

import pytest

from quizwright.lab.evaluation.answerability import Weights, answerability, class_scores, q_bleu, sentence_bleu

TITANIC = "Who was the director of Titanic ?"
# Reference, hypothesis, the four F scores, answerability, BLEU-1 and Q-BLEU1, from the authors' script.
WORKED = [
    (TITANIC, "director of Titanic ?", (1, 1, 0, 0.1925), 0.7758, 0.3679, 0.6371),
    (TITANIC, "Who was the director of ?", (0, 1, 1, 1), 0.5900, 0.8187, 0.6678),
    (
        "Which river flows through Paris ?",
        "What river flows through central Paris ?",
        (1, 0.4239, 0.5, 1),
        0.6926,
        0.6667,
        0.6838,
    ),
]


@pytest.mark.parametrize(("reference", "hypothesis", "classes", "answerable", "bleu", "mixed"), WORKED)
def test_worked_examples(reference, hypothesis, classes, answerable, bleu, mixed):
    assert class_scores(hypothesis, reference) == pytest.approx(classes, abs=1e-4)
    assert answerability(hypothesis, reference) == pytest.approx(answerable, abs=1e-4)
    assert answerability(reference, hypothesis) == pytest.approx(answerable, abs=1e-4)
    assert sentence_bleu(hypothesis, reference, 1) == pytest.approx(bleu, abs=1e-4)
    assert q_bleu(hypothesis, reference, 1) == pytest.approx(mixed, abs=1e-4)
    assert q_bleu(hypothesis, reference, 1, Weights(delta=0)) == pytest.approx(bleu, abs=1e-4)


def test_attached_punctuation_changes_nothing():
    assert q_bleu("Who was the director of?", "Who was the director of Titanic?", 1) == pytest.approx(0.6678, abs=1e-4)


@pytest.mark.parametrize("question", [TITANIC, "Why?", "What is 3.5 times pH?"])
def test_identical_questions_score_one(question):
    assert q_bleu(question, question) == pytest.approx(1)


@pytest.mark.parametrize("hypothesis", ["", "?", "what what what", "Paris"])
def test_poor_questions_score_low(hypothesis):
    assert 0 <= q_bleu(hypothesis, TITANIC) < 0.1


def test_the_reward_needs_no_library():
    code = (
        "import sys, quizwright.lab.evaluation.answerability\nprint({'nltk', 'sacrebleu', 'torch'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
