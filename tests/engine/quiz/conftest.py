import pytest
from engine.quiz.scripted import ScriptedEngine

from quizwright.quiz.checks.verifier import Verifier


@pytest.fixture
def scripted_judge(monkeypatch):
    monkeypatch.setattr(Verifier, "verdicts", lambda self, drafts: list(map(self._models.verdict, drafts)))
    monkeypatch.setattr(Verifier, "distractors", lambda self, rows: [self._models.distractor(*c) for c in rows])


@pytest.fixture
def scripted(scripted_judge):
    return ScriptedEngine()
