"""Fits the linear head that tells whether a text bears a claim out. `assets/support` describes the labels."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import save_file
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from quizwright.core.errors import InputError
from quizwright.core.files import replacing
from quizwright.documents import read_document
from quizwright.documents.source import Source
from quizwright.lab.datasets import Figures
from quizwright.lab.judge.probes import States
from quizwright.models import checker
from quizwright.models.runtime import Models

_PROBE_PENALTY, _INVERSE_PENALTY = 0.3, 10


@dataclass(frozen=True)
class Claim:
    passage: str
    text: str
    is_supported: bool


def read_claims(labels: Path, texts: Path) -> list[Claim]:
    try:
        rows = [json.loads(line) for line in labels.read_text("utf-8").splitlines()]
        return [claim for row in rows for claim in _claims(row, texts)]
    except (ValueError, LookupError, TypeError) as error:
        raise InputError(f"{labels} is not laid out as assets/support/README.md describes ({error}).") from error


def _claims(row: dict[str, Any], texts: Path) -> Iterator[Claim]:
    if "passage" in row:
        passage = row["passage"]
    else:
        sentences = Source(read_document(texts / f"{row['text']}.txt")).sentences
        passage = " ".join(sentences[index].text for index in row["sentences"])
    for label in ("supported", "unsupported"):
        yield from (Claim(passage, text, label == "supported") for text in row[label])


def fit_support(claims: Sequence[Claim], output: Path, models: Models) -> Figures:
    """Each figure comes from fits that did not see the claim's passage."""
    states = checker.claim_states(models, [(claim.passage, claim.text) for claim in claims])
    truths = np.array([claim.is_supported for claim in claims])
    probe = States(states, [claim.passage for claim in claims]).probe(truths * 2.0 - 1, _PROBE_PENALTY)
    scale = LogisticRegression(C=_INVERSE_PENALTY, class_weight="balanced").fit(probe.held_out[:, None], truths)
    slope, intercept = scale.coef_[0, 0], scale.intercept_[0]
    head = {"weights": probe.weights * slope, "bias": np.array([probe.bias * slope + intercept])}
    with replacing(output) as partial:
        save_file({name: tensor.astype(np.float32) for name, tensor in head.items()}, partial)
    passes = probe.held_out * slope + intercept > 0
    return {
        "AUC": round(float(roc_auc_score(truths, probe.held_out)), 3),
        "Supported claims that pass": f"{passes[truths].sum()} of {truths.sum()}",
        "Unsupported claims that pass": f"{passes[~truths].sum()} of {(~truths).sum()}",
    }
