"""The real readings and heads, over made-up states and weights."""

import zlib
from dataclasses import replace

import numpy as np
import pytest
from engine.quiz.scripted import BEES, HIGH, LOW, SOURCE, UNSOUND, ScriptedModels, draft_of, verified_of

from quizwright.quiz.checks import doubts, judge
from quizwright.quiz.checks.reading import draft_counts, read_drafts, read_options
from quizwright.quiz.checks.verifier import Verifier
from quizwright.quiz.records import Distractor, Verified

DRAFTS = [draft_of(fact) for fact in BEES]
CASES = [(draft, option) for draft in DRAFTS for option in draft.wrong]


@pytest.fixture
def reader():
    def states(begun, last, layers, monitor):
        seeds = (zlib.crc32(each.reply.encode()) for each in begun)
        return np.stack([np.random.default_rng(seed).normal(size=(last, len(layers), 8)) for seed in seeds])

    models = ScriptedModels()
    models.states = states
    return models


def read_our_drafts(drafts, models):
    return read_drafts(drafts, SOURCE, models)


@pytest.mark.parametrize(("read", "cases"), [(read_our_drafts, DRAFTS), (read_options, CASES)])
def test_a_reading_is_finite_and_does_not_depend_on_its_batch(reader, read, cases):
    vectors = np.stack([reading.vector for reading in read(cases, reader)])
    assert np.isfinite(vectors).all()
    assert len(np.unique(vectors, axis=0)) == len(cases)
    assert (read(cases[-1:], reader)[0].vector == vectors[-1]).all()
    assert read([], reader) == []


def test_an_option_is_read_with_the_key_in_view(reader):
    first, second = read_options([(DRAFTS[0], "Clay"), (replace(DRAFTS[0], key="Resin"), "Clay")], reader)
    assert (first.states != second.states).any()


def test_a_drafts_reading_has_the_checkers_opinion_of_its_key(reader):
    right, wrong = read_drafts([DRAFTS[0], draft_of(BEES[0], key="Clay")], SOURCE, reader)
    assert right.counts["checker"] > 0 > wrong.counts["checker"]


@pytest.mark.parametrize("opinion", [0.0, 1.0])
def test_a_checker_that_is_certain_gives_a_finite_reading(opinion):
    assert np.isfinite(list(draft_counts(DRAFTS[0], opinion, SOURCE).values())).all()


def test_each_head_fills_its_own_field(reader, monkeypatch):
    chances = {"sound": 0.9, "wrong_key": 0.1, "unclear": 0.2, "trivial": 0.3, "good": 0.6, "right": 0.4}
    monkeypatch.setattr(judge, "chances", lambda head, readings: [chances[head]] * len(readings))
    verifier, draft = Verifier(SOURCE, reader), DRAFTS[0]
    (verdict,), (distractor,) = verifier.verdicts([draft]), verifier.distractors([(draft, "Clay")])
    assert vars(verdict) | vars(distractor) == chances | {"text": "Clay", "good": pytest.approx(0.6 * (1 - 0.4))}
    assert verifier.rightness([(draft, "Clay"), (draft, draft.key)]) == pytest.approx([0.4, 0.9])


@pytest.mark.parametrize(("good", "is_asked"), [(HIGH, True), (LOW, False)], ids=["passed", "refused"])
def test_the_checker_looks_for_right_answers_among_the_options_that_the_judge_passes(
    reader, monkeypatch, good, is_asked
):
    monkeypatch.setattr(judge, "chances", lambda head, readings: [{"good": good, "right": LOW}[head]] * len(readings))
    draft = draft_of(BEES[0], key="Resin")
    wrong, right = Verifier(SOURCE, reader).distractors([(draft, "Clay"), (draft, BEES[0].key)])
    assert (doubts.may_serve(wrong), doubts.may_serve(right)) == (is_asked, False)
    assert (right.right > wrong.right) == is_asked


def test_the_reason_for_doubt_is_the_likeliest_fault():
    sound = verified_of(BEES[0])
    assert doubts.likeliest_fault(sound, sound.distractors) is None
    assert "minor point" in doubts.likeliest_fault(Verified(sound.draft, UNSOUND), sound.distractors)
    assert "“Resin” may be a right" in doubts.likeliest_fault(sound, [Distractor("Resin", LOW, HIGH)])
    assert "“Tuesday” may be too easy" in doubts.likeliest_fault(sound, [Distractor("Tuesday", LOW, LOW)])
