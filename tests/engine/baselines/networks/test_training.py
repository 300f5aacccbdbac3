from itertools import count

import pytest
from engine.baselines.networks.tiny import SIZES, TEXTS, settings_of
from safetensors.torch import load_file

from quizwright.baselines.networks import weights
from quizwright.baselines.networks.settings import PUBLISHED, SHIPPED
from quizwright.baselines.networks.writers import QuestionWriter
from quizwright.cli import main
from quizwright.cli.developer.networks import NETWORKS
from quizwright.core.errors import Cancelled, ModelError
from quizwright.core.monitor import SILENT, Monitor
from quizwright.lab.evaluation.networks import repeats
from quizwright.lab.training.corpora import split_rows
from quizwright.lab.training.networks import train_network

TINY = [f"--set={change}" for change in (*SIZES, "least_count=1", "epochs=1", "target_tokens=8")]


def test_every_command_has_both_kinds_of_settings():
    assert list(NETWORKS) == list(SHIPPED) == list(PUBLISHED)


@pytest.mark.parametrize("name", NETWORKS)
def test_each_network_trains_and_is_evaluated_from_the_command_line(name, data, tmp_path, capsys):
    path = str(tmp_path / "trained.safetensors")
    assert main(["train", name, "--data", str(data), "-o", path, *TINY]) == 0
    assert main(["evaluate", name, str(data), "--weights", path, "--beams", "2", "--limit", "2"]) == 0
    printed = capsys.readouterr().out
    assert "Beam 2: BLEU-4" in printed
    assert ("Q-BLEU" in printed, "draft" in printed) == (not name.endswith("-rnn"), name == "refnet")


def test_installed_weights_are_the_ones_that_write(data, tmp_path):
    learning = ["--set=epochs=40", "--set=rate=0.05", "--set=decoder=24", "--set=layers=1", "--install"]
    assert main(["train", "seq2seq", str(data), "-o", str(tmp_path / "own.safetensors"), *TINY, *learning]) == 0
    written = QuestionWriter("seq2seq", "cpu", SILENT).write([(text, text, answer) for text, answer, _ in TEXTS])
    assert written == [question for _, _, question in TEXTS]


@pytest.mark.parametrize("reward", ["fluency", "answerability"])
def test_a_reward_trains_a_trained_refnet_further(reward, data, tmp_path, capsys):
    first, second = tmp_path / "first.safetensors", tmp_path / "second.safetensors"
    command = ["train", "refnet", str(data), f"--set=reward={reward}"]
    assert main([*command, "-o", str(second)]) == 1
    assert "--start-from" in capsys.readouterr().err
    assert main(["train", "refnet", str(data), "-o", str(first), *TINY]) == 0
    assert main([*command, "-o", str(second), "--start-from", str(first)]) == 0
    assert not load_file(first)["output.weight"].equal(load_file(second)["output.weight"])


def test_a_stopped_run_resumes_to_the_same_weights(data, tmp_path):
    settings = settings_of("summary-rnn", "least_count=1", "batch=1", "epochs=3", "dropout=0.2")
    whole, resumed = tmp_path / "whole.safetensors", tmp_path / "resumed.safetensors"
    train_network("summary-rnn", settings, data, whole, monitor=SILENT)
    checks, notices = count(), []
    with pytest.raises(Cancelled):
        train_network("summary-rnn", settings, data, resumed, monitor=Monitor(should_stop=lambda: next(checks) == 3))
    train_network("summary-rnn", settings, data, resumed, monitor=Monitor(notice=notices.append))
    assert notices[0].startswith("Going on from step 3")
    assert all(tensor.equal(load_file(resumed)[name]) for name, tensor in load_file(whole).items())
    assert not list(tmp_path.glob("*.checkpoint"))


def test_the_best_weights_are_kept_and_not_the_last(data, tmp_path):
    wild = ("least_count=1", "optimizer=sgd", "rate=30", "schedule=constant")
    long, short = tmp_path / "long.safetensors", tmp_path / "short.safetensors"
    best = train_network("seq2seq", settings_of("seq2seq", *wild, "epochs=8"), data, long, monitor=SILENT)["Best step"]
    assert best < 8
    train_network("seq2seq", settings_of("seq2seq", *wild, f"epochs={best}"), data, short, monitor=SILENT)
    assert load_file(long)["output.weight"].equal(load_file(short)["output.weight"])


def test_validation_articles_are_not_trained_on(data):
    train, valid = ({row["title"] for row in split_rows("refnet", data, split)} for split in ("train", "valid"))
    assert (train, valid) == ({"B", "C", "D"}, {"A"})


def test_absent_or_damaged_weights_say_how_to_train_them(tiny_bert, tmp_path, monkeypatch):
    monkeypatch.setattr(weights, "asset_path", lambda name: tmp_path / name)
    with pytest.raises(ModelError, match=r"no weights.*quizwright train refnet"):
        QuestionWriter("eard-rnn", "cpu", SILENT)
    weights.own_path("refnet").parent.mkdir()
    weights.own_path("refnet").write_bytes(b"not weights")
    with pytest.raises(ModelError, match=r"damaged.*quizwright train refnet"):
        QuestionWriter("eard-rnn", "cpu", SILENT)


def test_a_repeat_is_a_pair_said_twice_or_a_doubled_word():
    texts = ("Gay marriage is gay marriage.", "It is is so.", "The sun and the moon.")
    assert list(map(repeats, texts)) == [True, True, False]
