import subprocess
import sys
from collections import Counter

import pytest

from quizwright import BLANK, QUESTION_TYPES, Cancelled, Monitor, QuizOptions, export, read_document, read_text
from quizwright.core.assets import asset_path

pytestmark = pytest.mark.models

VOLCANOES = read_document(asset_path("samples/volcanoes.txt"))
SHORT = read_text(
    "The first paraffin lamp was built by Ignacy Łukasiewicz, a chemist who worked in a pharmacy. "
    "Surgeons soon used the lamp because it gave a bright and steady light at night."
)
TERMS = read_text(
    "A glacier is a slow river of ice that flows down a valley. "
    "A moraine is a ridge of broken rock left behind by moving ice. "
    "A crevasse is a deep crack that opens in the surface of the ice. "
    "Snow turns into ice because the layers above squeeze out the air. "
    "The largest ice sheet on Earth covers Antarctica. "
    "Meltwater from the Himalayas feeds the Ganges during the dry season. "
    "Most glaciers in the Alps have been shrinking since 1850. "
    "Scientists drill ice cores to study the climate of the past. "
    "Louis Agassiz proposed the idea of an ice age in 1837. "
    "Norway has many fjords, which glaciers carved long ago. "
    "Blocks of ice that break off into the sea are called icebergs."
)


@pytest.fixture(scope="module")
def made(engine):
    streamed, shares = [], []
    monitor = Monitor(progress=lambda step, share: shares.append(share))
    return engine.quiz(VOLCANOES, QuizOptions(count=8), monitor=monitor, on_question=streamed.append), streamed, shares


def test_each_item_is_streamed_and_has_the_sources_own_words(made):
    quiz, streamed, shares = made
    places = [VOLCANOES.text.index(question.evidence.text) for question in quiz.questions]
    assert (len(quiz.questions), quiz.notices) == (8, ())
    assert set(streamed) == set(quiz.questions)
    assert shares == sorted(shares)
    assert places == sorted(places)
    assert places[0] < len(VOLCANOES.text) / 3 < 2 * len(VOLCANOES.text) / 3 < places[-1]


def test_keys_are_spread_over_the_positions(made):
    positions = Counter(question.answer for question in made[0].questions)
    assert len(positions) == 4
    assert max(positions.values()) <= 3


def test_the_independent_check_finds_no_flaw(made, shared_data, tmp_path):
    export(made[0], tmp_path / "quiz.xml")
    command = [sys.executable, shared_data.parent / "tools" / "check_quiz.py", tmp_path / "quiz.xml"]
    assert "0 import errors, 0 flaws" in subprocess.run(command, capture_output=True, text=True).stdout


def test_a_short_text_says_what_it_gave_keeps_its_letters_and_repeats_with_the_seed(engine):
    quiz = engine.quiz(SHORT, QuizOptions(count=10, seed=3))
    written = " ".join(text for question in quiz.questions for text in (question.stem, *question.options))
    assert f"gave {len(quiz.questions)} of the 10" in quiz.notices[0]
    assert "Łukasiewicz" in written
    assert "Lukasiewicz" not in written
    engine._models(Monitor())._results.clear()
    assert engine.quiz(SHORT, QuizOptions(count=10, seed=3)) == quiz


def test_a_quiz_with_no_sound_draft_says_so(engine, monkeypatch):
    monkeypatch.setattr("quizwright.quiz.drafting.Drafter.rounds", lambda *_: [list])
    quiz = engine.quiz(SHORT, QuizOptions(count=3))
    assert quiz.questions == ()
    assert "It has 2 sentences to ask about, and no draft was sound." in quiz.notices[0]


def test_every_kind_of_item(engine):
    by_type = {q.type: q for q in engine.quiz(TERMS, QuizOptions(count=5, types=QUESTION_TYPES)).questions}
    assert set(by_type) == set(QUESTION_TYPES)
    blank, statement, matching = (by_type[kind] for kind in ("fill_blank", "true_false", "matching"))
    assert blank.stem.replace(BLANK, blank.key).lower().split()[-3:] == blank.evidence.text.lower().split()[-3:]
    assert (statement.stem == statement.evidence.text) == (statement.key == "True")
    for pair in matching.pairs:
        assert pair.term.lower() in pair.evidence.text.lower()
        assert matching.options[pair.option].lower() in pair.evidence.text.lower()


def test_half_of_the_statements_are_false(engine):
    quiz = engine.quiz(TERMS, QuizOptions(count=4, types=("true_false",)))
    assert sorted(question.key for question in quiz.questions) == ["False", "False", "True", "True"]


def test_a_focus_narrows_the_quiz_and_one_that_is_absent_is_said(engine):
    (question,) = engine.quiz(TERMS, QuizOptions(count=1, focus=("Ganges",))).questions
    assert "Ganges" in question.evidence.text
    absent = engine.quiz(TERMS, QuizOptions(focus=("income tax",)))
    assert absent.questions == ()
    assert "does not seem to cover income tax" in absent.notices[0]


def test_cancel_stops_the_work(engine):
    with pytest.raises(Cancelled):
        engine.quiz(VOLCANOES, monitor=Monitor(should_stop=lambda: True))
