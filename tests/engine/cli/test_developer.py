"""`train` and `evaluate`, with stand-ins for the models."""

import gzip
import json
import sys
from types import SimpleNamespace

import numpy as np
import pytest

from quizwright import Engine, Evidence, Monitor, Question, Quiz, load_with_source
from quizwright.lab import datasets
from quizwright.lab.evaluation import distractors
from quizwright.lab.evaluation import quiz as quiz_evaluation
from quizwright.models.runtime import Generated
from quizwright.models.store import ModelStore
from quizwright.quiz.records import Distractor, Verdict

SENTENCE = "The pull of the Moon raises two tides on the Earth in the course of each day."
TEXT = f"{SENTENCE} They are highest when the Sun and the Moon stand in a line, and lowest a week later."
STEM = "What raises two tides on the Earth?"
LESSON = f"# Tides\n1 {SENTENCE}\n1 recall | {STEM} | The Moon | Mars | Venus\n"


@pytest.fixture(autouse=True)
def installed(monkeypatch):
    """Each role that a command installs, and whether its published weights are kept."""
    roles = {}

    def install(store, monitor, wanted=()):
        roles.update({role: store.sources[role].keeps_weights for role in wanted or store.default_roles})

    monkeypatch.setattr(ModelStore, "install", install)
    return roles


def figures(result):
    assert result.status == 0, result.err
    return {name.strip(): value for name, value in (line.rsplit("  ", 1) for line in result.out.splitlines())}


def test_train_writer_reads_its_lessons_and_keeps_the_published_weights(run, tmp_path, monkeypatch, installed):
    calls = []
    monkeypatch.setattr("quizwright.lab.adapters.training.train_adapter", lambda *arguments: calls.append(arguments))
    monkeypatch.setattr("quizwright.lab.writer.network.Network", lambda published: published)
    (tmp_path / "lessons.txt").write_text(LESSON)
    assert figures(run("train", "writer", "--lessons", "lessons.txt", "--seed", 3)) == {"Lessons": "1", "Items": "1"}
    [(published, [[lesson]], output, seed, _)] = calls
    assert (published, output.name, seed) == (ModelStore().original("writer"), "adapter.safetensors", 3)
    assert STEM in lesson.replies[0] and installed == {"writer": True}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["train", "writer", "--lessons", "absent.txt"], "absent.txt is not a file"),
        (["train", "writer", "-o", "absent/adapter.safetensors"], "there is no folder"),
        (["train", "writer"], "comes only with Quizwright's source"),
        (["train", "checker", "--data", ".", "--lessons", "absent.txt"], "absent.txt is not a file"),
        (["train", "judge", "--data", "."], "comes only with Quizwright's source"),
        (["train", "drafter", "--data", ".", "--share", "2"], "--share must be"),
        (["evaluate", "quiz", "absent"], "absent is not a folder"),
        (["evaluate", "stems", ".", "--limit", "0"], "--limit must be"),
    ],
)
def test_a_mistake_is_reported_before_any_download(run, tmp_path, monkeypatch, installed, arguments, message):
    monkeypatch.setattr(datasets, "asset_path", tmp_path.joinpath)
    result = run(*arguments)
    assert (result.status, installed) == (1, {}) and message in result.err


def test_the_packaged_app_says_that_it_has_no_lab(run, monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    assert "not part of the packaged app" in run("evaluate", "biography", ".").err


@pytest.mark.parametrize(("method", "role"), [("eard", "writer"), ("t5-entities", "t5-baseline")])
def test_evaluate_stems_scores_the_chosen_models_questions(run, tmp_path, monkeypatch, method, role):
    asked, roles = [], []
    models = SimpleNamespace(
        monitor=Monitor(),
        writer=SimpleNamespace(replies=lambda chats, *_: asked.append(chats[0].request) or [STEM]),
        generate=lambda _, prompts, __: asked.extend(prompts) or [[Generated(STEM, 0)]],
    )
    monkeypatch.setattr(Engine, "_models", lambda engine, monitor, *wanted: roles.extend(wanted) or models)
    row = {"title": "Tide", "context": TEXT, "question": STEM, "answer": "Moon", "answer_start": TEXT.index("Moon")}
    (tmp_path / "squad").mkdir()
    (tmp_path / "squad" / "dev.jsonl.gz").write_bytes(gzip.compress(json.dumps(row).encode()))
    assert figures(run("evaluate", "stems", ".", "--method", method))["BLEU-4"] == "100.0"
    assert roles == [role] and asked[0].endswith(": Moon") and "highest" not in asked[0]


def test_evaluate_quiz_keeps_each_methods_quizzes_apart_and_reuses_them(run, tmp_path, monkeypatch):
    made = []

    def quiz(engine, document, options, monitor):
        made.append(options.method)
        options = ("The Moon", "Mars", "Venus", "Saturn")
        choice = Question(stem=STEM, options=options, answer=0, evidence=Evidence(SENTENCE), checked=True)
        essay = Question(type="essay", stem="Why do seas vary?", options=("The Sun",), answer=0, evidence=Evidence(""))
        return Quiz(title="Tides", questions=(choice, essay))

    monkeypatch.setattr(Engine, "quiz", quiz)
    monkeypatch.setattr(quiz_evaluation, "IndependentReader", lambda: SimpleNamespace(choice=lambda *_: 0))
    (tmp_path / "texts").mkdir()
    (tmp_path / "texts" / "short_02_tides.txt").write_text(TEXT)
    for method in ("eard", "bert-qg", "eard"):
        found = figures(run("evaluate", "quiz", ".", "-o", "kept", "--method", method))
    assert made == ["eard", "bert-qg"]
    assert (found["Questions"], found["Flaws"], found["Ready (%)"]) == ("2", "0", "50.0")
    assert (found["Why, how or effect (%)"], found["Independent reader chose the key (%)"]) == ("50.0", "100.0")
    assert load_with_source(tmp_path / "kept" / "bert-qg" / "short_02_tides.json")[1].text == TEXT


def test_evaluate_distractors_compares_the_judges_best_three_with_sciqs(run, tmp_path, monkeypatch):
    goodness = {"Jupiter": 0.6, "Mars": 0.9, "Venus": 0.8, "Saturn": 0.7}
    writer = SimpleNamespace(wrong_options=lambda drafts: [tuple(goodness)])
    verifier = SimpleNamespace(
        verdicts=lambda drafts: [Verdict(1, 0, 0, 0)],
        distractors=lambda cases: [Distractor(text, goodness.get(text, 0), 0) for _, text in cases],
        best_distractors=lambda draft, judged: sorted(judged, key=lambda each: -each.good),
    )
    models = SimpleNamespace(monitor=Monitor(), embed=lambda texts: np.eye(len(texts)))
    monkeypatch.setattr(Engine, "_models", lambda *_: models)
    monkeypatch.setattr(distractors, "writer_for", lambda models, seed: writer)
    monkeypatch.setattr(distractors, "Verifier", lambda *_: verifier)
    row = {"question": STEM, "correct_answer": "the moon", "support": TEXT}
    row |= {"distractor1": "mars", "distractor2": "venus", "distractor3": "jupiter"}
    (tmp_path / "sciq").mkdir()
    (tmp_path / "sciq" / "test.jsonl.gz").write_bytes(gzip.compress(json.dumps(row).encode()))
    assert figures(run("evaluate", "distractors", ".")) == {"SciQ rows": "1", "SciQ F1@3": "66.7"}
