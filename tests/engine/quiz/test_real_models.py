"""An item takes long to write, so one small quiz serves every test here."""

import subprocess
import sys
from itertools import combinations

import pytest
from engine.quiz.scripted import written

from quizwright import QuizOptions, export, read_document, read_text
from quizwright.core.assets import asset_path
from quizwright.languages.en.words import overlap, roots, share_in

pytestmark = pytest.mark.models

VOLCANOES = read_document(asset_path("samples/volcanoes.txt"))
BEES = read_text(
    "Honey bees collect nectar from clover, and also from lavender. "
    "Workers fan the hive with their wings because the moving air dries the honey. "
    "The only bee in the colony that lays eggs is called the queen. "
    "Bees build their combs from wax."
)
COMBS, COMB_OPTIONS = "What do bees build their combs from?", ("Wax", "Clay", "Silk", "Paper")


@pytest.fixture(scope="session")
def made(engine):
    streamed = []
    return engine.quiz(VOLCANOES, QuizOptions(count=4), on_question=streamed.append), streamed


@pytest.fixture
def quiz(made):
    return made[0]


def test_the_quiz_is_full_streamed_and_mostly_ready(made):
    quiz, streamed = made
    assert len(quiz.questions) == 4
    assert set(streamed) == set(quiz.questions)
    assert sum(question.status == "ready" for question in quiz.questions) >= 2


def test_evidence_is_the_sources_own_words_from_all_over_it(quiz):
    places = [VOLCANOES.text.index(question.evidence.text) for question in quiz.questions]
    assert places[-1] - places[0] > len(VOLCANOES.text) / 3
    assert all(share_in(f"{each.stem} {each.key}", each.evidence.text) for each in quiz.questions)


def test_options_differ_and_no_item_repeats_another(quiz):
    assert all(len(set(map(roots, question.options))) == 4 for question in quiz.questions if question.shape == "choice")
    for first, second in combinations(quiz.questions, 2):
        assert overlap(first.stem, second.stem) <= 0.8
        assert roots(first.key) != roots(second.key)


def test_the_independent_check_finds_no_flaw(shared_data, quiz, tmp_path):
    export(quiz, tmp_path / "quiz.xml")
    command = [sys.executable, shared_data.parent / "tools" / "check_quiz.py", tmp_path / "quiz.xml"]
    assert "0 import errors, 0 flaws" in subprocess.run(command, capture_output=True, text=True).stdout


def test_the_check_passes_a_sound_item_and_finds_a_wrong_key_and_a_second_answer(engine):
    two_answers = written("From which plant do honey bees collect nectar?", ("Clover", "Lavender", "Moss"))
    assert engine.check(BEES, written(COMBS, COMB_OPTIONS)).status == "ready"
    assert "does not seem to support “Clay”" in engine.check(BEES, written(COMBS, COMB_OPTIONS, 1)).warning
    assert "“Lavender” may be a right answer" in engine.check(BEES, two_answers).warning
