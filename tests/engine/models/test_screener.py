import json

import pytest

from quizwright import Monitor
from quizwright.lab.training import screener, verdicts
from quizwright.lab.training.verdicts import Case
from quizwright.models.store import ModelStore
from quizwright.quiz.rightness import Doubt

VERDICTS = {"the moon " * count: 0.95 for count in range(1, 41)} | {"Hello sea " * n: 0.01 for n in range(1, 41)}


def test_the_screener_learns_the_verdicts_that_were_kept(installed_once, sources, tmp_path, monkeypatch):
    cases = [Case(Doubt(prompt, 0.25), chance > 0.5, True, True) for prompt, chance in VERDICTS.items()]
    monkeypatch.setattr(screener, "cases", lambda *_: (cases[::2], cases[1::2]))
    monkeypatch.setattr(screener, "_RATES", [(2e-2, 1e-2)] * 10)
    (tmp_path / "verdicts.json").write_text(json.dumps(VERDICTS))
    figures = screener.train_screener(ModelStore(installed_once, sources), tmp_path, tmp_path, 40, 0, Monitor())
    assert figures["Verdicts that the screener alone gets (%)"] == 100
    assert (tmp_path / "adapter.safetensors").is_file()


@pytest.mark.models
def test_no_case_is_both_taught_and_held_out(shared_data):
    taught, held_out = verdicts.cases(shared_data, 70, 0)
    assert (len(taught), len(held_out)) == (70, 10)
    assert {case.doubt.prompt for case in taught}.isdisjoint(case.doubt.prompt for case in held_out)
