"""Fits the ranker's logistic models to the model-labelled examples in `assets/ranker/`."""

import json
from pathlib import Path
from typing import Any, get_args

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from quizwright.core.assets import asset_path
from quizwright.core.files import write_atomically
from quizwright.lab.datasets import Figures, Row
from quizwright.quiz.ranker import Stage

# scikit-learn's C. These two models have few features, so they need less shrinking.
_USUAL_STRENGTH, _STRENGTHS = 0.1, {"question": 1.0, "item": 1.0}
_FOLDS = 5


def train_ranker(output: Path) -> Figures:
    """Write the weights, and return each stage's AUC on texts that were left out of its fit."""
    weights, figures = {}, {}
    for stage in get_args(Stage):
        rows = [json.loads(line) for line in asset_path(f"ranker/{stage}.jsonl").read_bytes().splitlines()]
        weights[stage], auc = fit(stage, rows)
        figures[f"{stage}: rows, good, AUC"] = f"{len(rows)}, {sum(row['good'] for row in rows)}, {auc:.2f}"
    write_atomically(output, json.dumps(weights, indent=1).encode() + b"\n")
    return dict(figures)


def fit(stage: Stage, rows: list[Row]) -> tuple[dict[str, float], float]:
    """Weights by feature name, and the cross-validated AUC. Each row has `text`, `features` and `good`."""
    names = sorted({name for row in rows for name in row["features"]})
    features = np.array([[row["features"].get(name, 0) for name in names] for row in rows], dtype=float)
    good, texts = [row["good"] for row in rows], [row["text"] for row in rows]
    strength = _STRENGTHS.get(stage, _USUAL_STRENGTH)
    model: Any = make_pipeline(StandardScaler(), LogisticRegression(C=strength))
    held_out = cross_val_predict(model, features, good, groups=texts, cv=GroupKFold(_FOLDS), method="decision_function")
    scaler, regression = model.fit(features, good)
    slopes = regression.coef_[0] / scaler.scale_
    weights = {"bias": regression.intercept_[0] - slopes @ scaler.mean_, **dict(zip(names, slopes, strict=True))}
    return {name: round(float(weight), 4) for name, weight in weights.items()}, roc_auc_score(good, held_out)
