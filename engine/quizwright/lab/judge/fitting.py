"""Fits each head in two steps, probes of the states and then a logistic regression, and folds both into one vector."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from quizwright.core.files import replacing
from quizwright.lab.datasets import Figures
from quizwright.lab.judge.examples import Example, read_examples
from quizwright.lab.judge.probes import Probe, States
from quizwright.models.runtime import Models
from quizwright.quiz.checks.judge import Head, Reading
from quizwright.quiz.checks.sets import set_counts

_PROBE_PENALTY, _INVERSE_PENALTY = 1.5, 0.1
_LEAST_GOOD_GRADE = 2
_FAULTS: dict[Head, str] = {"wrong_key": "key", "unclear": "stem", "trivial": "trivial"}


@dataclass(frozen=True)
class Fitted:
    """A head. `held_out` has its chance for each row, from fits without the row's text. A NaN target has no label."""

    weights: np.ndarray
    bias: float
    targets: np.ndarray
    held_out: np.ndarray

    @property
    def auc(self) -> float:
        known = ~np.isnan(self.targets)
        return round(float(roc_auc_score(self.targets[known], self.held_out[known])), 3)


def fit_judge(labels: Path, texts: Path, output: Path, models: Models) -> Figures:
    examples = list(read_examples(labels, texts, models))
    heads = fit_heads(examples)
    save_heads(heads, output)
    sizes = {"Drafts": len(examples), "Options": sum(len(example.options) for example in examples)}
    return {**sizes, **{f"AUC on held-out texts: {name}": head.auc for name, head in heads.items()}}


def save_heads(heads: dict[Head, Fitted], output: Path) -> None:
    tensors: dict[str, np.ndarray] = {name: head.weights.astype(np.float32) for name, head in heads.items()}
    tensors |= {f"{name}.bias": np.array([head.bias], np.float32) for name, head in heads.items()}
    with replacing(output) as partial:
        save_file(tensors, partial)


def fit_heads(examples: Sequence[Example]) -> dict[Head, Fitted]:
    heads = _draft_heads(examples) | _option_heads(examples)
    return heads | {"fair": _set_head(examples, heads)}


def _set_head(examples: Sequence[Example], heads: dict[Head, Fitted]) -> Fitted:
    chances = iter(heads["good"].held_out * (1 - heads["right"].held_out))
    readings, targets, texts = [], [], []
    for each in examples:
        goods = {option: next(chances) for option in each.options}
        for wrong, is_fair in each.sets.items():
            counts = set_counts(each.draft, wrong, [goods[option] for option in wrong])
            readings.append(Reading.of_counts(counts))
            targets.append(is_fair)
            texts.append(each.text)
    return _head([], readings, np.array(targets, float), texts)


def _option_heads(examples: Sequence[Example]) -> dict[Head, Fitted]:
    options = [(example.text, *option) for example in examples for option in example.options.values()]
    texts, readings = [text for text, _, _ in options], [reading for _, reading, _ in options]
    is_second = np.array([label == "second" for _, _, label in options], float)
    grades = np.array([np.nan if label == "second" else label for _, _, label in options], float)
    is_good = np.where(is_second, np.nan, grades >= _LEAST_GOOD_GRADE)
    states = States([reading.states for reading in readings], texts)
    probes = [states.probe(targets, _PROBE_PENALTY) for targets in (is_second, grades)]
    return {"right": _head(probes, readings, is_second, texts), "good": _head(probes, readings, is_good, texts)}


def _draft_heads(examples: Sequence[Example]) -> dict[Head, Fitted]:
    """Planted drafts teach the probes. Only our writer's own set the chances, and are measured."""
    texts, readings = [each.text for each in examples], [each.reading for each in examples]
    targets = {head: np.array([fault in each.faults for each in examples], float) for head, fault in _FAULTS.items()}
    targets["sound"] = np.array([not each.faults for each in examples], float)
    states, is_planted = States([each.states for each in readings], texts), [each.is_planted for each in examples]
    probes = [states.probe(each, _PROBE_PENALTY) for each in targets.values()]
    return {head: _head(probes, readings, np.where(is_planted, np.nan, own), texts) for head, own in targets.items()}


def _head(probes: Sequence[Probe], readings: Sequence[Reading], targets: np.ndarray, texts: Sequence[str]) -> Fitted:
    counts = np.array([list(reading.counts.values()) for reading in readings], float)
    inputs = np.column_stack([*(probe.held_out for probe in probes), counts])
    known, names = ~np.isnan(targets), np.array(texts)
    mean, scale = inputs[known].mean(axis=0), inputs[known].std(axis=0) + 1e-6
    inputs = (inputs - mean) / scale

    def fitted_on(rows: np.ndarray) -> LogisticRegression:
        return LogisticRegression(C=_INVERSE_PENALTY).fit(inputs[rows], targets[rows])

    held_out = np.empty(len(targets))
    for text in set(texts):
        held_out[names == text] = fitted_on(known & (names != text)).predict_proba(inputs[names == text])[:, 1]
    model = fitted_on(known)
    slopes = model.coef_[0] / scale
    of_probes, of_counts = slopes[: len(probes)], slopes[len(probes) :]
    of_states = of_probes @ np.array([probe.weights for probe in probes]) if probes else []
    weights = np.append(of_states, of_counts)
    bias = model.intercept_[0] - slopes @ mean + of_probes @ [probe.bias for probe in probes]
    return Fitted(weights, float(bias), targets, held_out)
