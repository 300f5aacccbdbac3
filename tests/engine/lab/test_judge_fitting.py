"""The judge's fitting, on made-up readings in which a few directions tell the labels."""

from typing import get_args

import numpy as np
import pytest
from engine.quiz.scripted import BEES, draft_of
from safetensors.numpy import load_file
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.preprocessing import StandardScaler

from quizwright.lab.judge import fitting
from quizwright.lab.judge.examples import Example
from quizwright.lab.judge.probes import States
from quizwright.quiz.checks import judge
from quizwright.quiz.checks.judge import Reading

TEXTS = np.repeat(["ants", "bees", "clay", "dams"], 20)
FAULTS = ("key", "stem", "trivial")
OPTIONS = {"Clay": 3, "Silk": 2, "Beeswax": "second", "Paper": 1}
PENALTY = 0.7


def reading(dice, *signs):
    states = dice.normal(2, 1, size=(2, 3, 4))
    states[0, 0, : len(signs)] += 5 * np.array(signs)
    return Reading(states.astype(np.float16), {"short": dice.normal(), "long": dice.normal(10, 3)})


def example(dice, text):
    faults = frozenset(fault for fault in FAULTS if dice.random() < 0.3)
    options = {name: (reading(dice, label != "second", label in (2, 3)), label) for name, label in OPTIONS.items()}
    is_planted = dice.random() < 0.2
    sets = {("Clay", "Silk"): True, ("Clay", "Paper"): False}
    own = reading(dice, *(fault in faults for fault in FAULTS), not faults)
    return Example(text, draft_of(BEES[0]), own, faults, is_planted, options, sets)


@pytest.fixture(scope="module")
def examples():
    dice = np.random.default_rng(0)
    return [example(dice, text) for text in TEXTS]


@pytest.fixture(scope="module")
def heads(examples):
    return fitting.fit_heads(examples)


@pytest.fixture
def rows(examples):
    return np.array([each.reading.states.ravel() for each in examples], float)


@pytest.fixture
def targets(examples):
    return np.array([np.nan if each.is_planted else "key" in each.faults for each in examples])


def ridge_scores(rows, targets, learnt):
    inputs = np.column_stack([StandardScaler().fit_transform(rows) / np.sqrt(rows.shape[1]), np.ones(len(rows))])
    learnt = learnt & ~np.isnan(targets)
    return Ridge(PENALTY, fit_intercept=False).fit(inputs[learnt], targets[learnt]).predict(inputs)


def test_a_probes_weights_score_raw_states_as_a_ridge_regression_does(rows, targets):
    probe = States(rows, TEXTS).probe(targets, PENALTY)
    assert rows @ probe.weights + probe.bias == pytest.approx(ridge_scores(rows, targets, True), abs=1e-4)


def test_held_out_scores_equal_a_refit_without_that_text(rows, targets):
    targets[np.equal(TEXTS, "dams")] = np.nan
    probe = States(rows, TEXTS).probe(targets, PENALTY)
    for text in set(TEXTS):
        own = np.equal(TEXTS, text)
        assert probe.held_out[own] == pytest.approx(ridge_scores(rows, targets, ~own)[own], abs=1e-4)


def test_the_folded_weights_give_the_same_chance_as_the_two_steps(examples, rows, targets):
    readings, known = [each.reading for each in examples], ~np.isnan(targets)
    probes = [States(rows, TEXTS).probe(each, PENALTY) for each in (targets, rows[:, 1])]
    counts = [list(each.counts.values()) for each in readings]
    learnt = np.column_stack([*(probe.held_out for probe in probes), counts])[known]
    scaler = StandardScaler().fit(learnt)
    second_step = LogisticRegression(C=fitting._INVERSE_PENALTY).fit(scaler.transform(learnt), targets[known])
    first_step = np.column_stack([*(rows @ probe.weights + probe.bias for probe in probes), counts])

    head = fitting._head(probes, readings, targets, TEXTS)
    folded = [1 / (1 + np.exp(-(each.vector @ head.weights + head.bias))) for each in readings]
    assert folded == pytest.approx(second_step.predict_proba(scaler.transform(first_step))[:, 1], abs=1e-3)


def test_every_head_learns_its_label_and_planted_drafts_are_not_measured(examples, heads):
    assert set(heads) == set(get_args(judge.Head))
    assert min(head.auc for head in heads.values()) > 0.85
    assert list(np.isnan(heads["sound"].targets)) == [each.is_planted for each in examples]


def test_the_judge_reads_the_saved_heads(heads, tmp_path, monkeypatch):
    fitting.save_heads(heads, tmp_path / "heads.safetensors")
    monkeypatch.setattr(judge, "_heads", lambda: load_file(tmp_path / "heads.safetensors"))
    dice = np.random.default_rng(1)
    sound, miskeyed = judge.chances("wrong_key", [reading(dice, 0, 0, 0), reading(dice, 1, 0, 0)])
    right, wrong = judge.chances("right", [reading(dice, 0, 0), reading(dice, 1, 0)])
    assert 0 < sound < miskeyed < 1
    assert 0 < wrong < right < 1
