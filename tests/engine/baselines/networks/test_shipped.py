"""The weights in assets/networks, through the writers that the tasks use."""

from functools import partial

import pytest
import torch

from quizwright.baselines.networks.settings import SHIPPED
from quizwright.baselines.networks.writers import BiographyWriter, QuestionWriter, SummaryWriter
from quizwright.core.assets import asset_path
from quizwright.core.monitor import SILENT

SENTENCE = "Marie Curie discovered radium in 1898."
CASES = [(SENTENCE, SENTENCE, "1898"), (SENTENCE, SENTENCE, "Marie Curie")]


@pytest.fixture(autouse=True)
def no_own_weights(tmp_path, monkeypatch):
    monkeypatch.setenv("QUIZWRIGHT_NETWORKS", str(tmp_path))


@pytest.mark.parametrize("name", SHIPPED)
def test_each_network_is_small_and_has_a_card(name):
    assert asset_path(f"networks/{name}.safetensors").stat().st_size < 8e6
    assert f"`{name}.safetensors`" in asset_path("networks/README.md").read_text("utf-8")


@pytest.mark.parametrize("method", ["eard-rnn", pytest.param("bert-sqg", marks=pytest.mark.models)])
def test_the_question_follows_the_answer(method):
    when, who = QuestionWriter(method, "cpu", SILENT).write(CASES)
    assert when.startswith(("When", "In what year", "What year")) and "Curie" in when
    assert who.startswith("Who") and who.endswith("?") and "radium" in who


def test_a_biography_copies_the_name_and_dates_as_written():
    fields = [
        ("Name", "Zofia Łada"),
        ("Date of birth", "7 November 1867"),
        ("Date of death", "4 July 1934"),
        ("Nationality", "Polish"),
        ("Occupation", "painter"),
    ]
    [text] = BiographyWriter("cpu", SILENT).write([fields])
    assert text.startswith("Zofia Łada (") and text.endswith(".")
    assert all(part in text for part in ("1867", "1934", "was a Polish painter"))


@pytest.mark.skipif(not torch.cuda.is_available(), reason="this computer has no CUDA GPU")
@pytest.mark.parametrize(
    ("writer", "cases"),
    [
        (partial(QuestionWriter, "eard-rnn"), CASES),
        (partial(QuestionWriter, "seq2seq-paragraph"), CASES),
        (SummaryWriter, [("Who discovered radium?", SENTENCE)]),
        (BiographyWriter, [[("Name", "Marie Curie"), ("Occupation", "chemist")]]),
    ],
)
def test_a_gpu_writes_what_the_cpu_does(writer, cases):
    assert writer("cuda", SILENT).write(cases) == writer("cpu", SILENT).write(cases)


def test_empty_input_is_no_error():
    summaries = SummaryWriter("cpu", SILENT)
    assert summaries.write([]) == []
    assert len(summaries.write([("", "")])) == len(BiographyWriter("cpu", SILENT).write([[]])) == 1
    assert len(QuestionWriter("seq2seq", "cpu", SILENT).write([("", "", "")])) == 1
