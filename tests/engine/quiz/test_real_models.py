"""An item takes long to write, so one small quiz serves most tests here. It is made offline, by the command line.

Another CPU gives other items, and a sound quiz may be one or two short, or have written answers in their place.
"""

import subprocess
import sys
from itertools import combinations

import pytest
from engine.cli.offline import on_volcanoes
from engine.quiz.scripted import written

from quizwright import QuizOptions, export, read_document, read_text
from quizwright.core.assets import asset_path
from quizwright.languages.words import overlap, roots, share_in

pytestmark = pytest.mark.models

COUNT = 5
VOLCANOES = read_document(asset_path("samples/volcanoes.txt"))
BEES = read_text(
    "Honey bees collect nectar from clover, and also from lavender. "
    "Workers fan the hive with their wings because the moving air dries the honey. "
    "The only bee in the colony that lays eggs is called the queen. "
    "Bees build their combs from wax."
)
COMBS, COMB_OPTIONS = "What do bees build their combs from?", ("Wax", "Clay", "Silk", "Paper")


@pytest.fixture(scope="session")
def made(engine, tmp_path_factory):
    """Asking for `engine` installs the models."""
    return on_volcanoes(tmp_path_factory.mktemp("quiz"), "quiz", "-n", str(COUNT))


@pytest.fixture
def quiz(made):
    return made[0]


def test_the_quiz_is_full_or_says_why_not(quiz):
    kinds, notices = [question.type for question in quiz.questions], " ".join(quiz.notices)
    assert COUNT - 2 <= len(kinds) <= COUNT
    assert "multiple_choice" in kinds and set(kinds) <= {"multiple_choice", "essay"}
    assert (len(kinds) < COUNT) == ("that you asked for" in notices)
    assert ("essay" in kinds) == ("written answer" in notices)


def test_every_item_is_streamed_and_checked_and_some_are_ready(made):
    quiz, log = made
    streamed = [line.removeprefix("Written: ") for line in log.splitlines() if line.startswith("Written: ")]
    assert sorted(streamed) == sorted(question.stem for question in quiz.questions)
    assert all(question.checked for question in quiz.questions)
    assert any(question.status == "ready" for question in quiz.questions)


def test_the_seed_gives_the_same_quiz_after_work_on_another_text(quiz, engine):
    engine.quiz(BEES, QuizOptions(count=1))
    again = engine.quiz(VOLCANOES, QuizOptions(count=COUNT))
    assert [(each.stem, each.options, each.confidence) for each in again.questions] == [
        (each.stem, each.options, each.confidence) for each in quiz.questions
    ]


def test_evidence_is_the_sources_own_words_from_more_than_one_paragraph(quiz):
    places = [VOLCANOES.text.index(question.evidence.text) for question in quiz.questions]
    assert "\n" in VOLCANOES.text[min(places) : max(places)]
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
