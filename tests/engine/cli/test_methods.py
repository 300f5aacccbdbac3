import sys

import pytest

import quizwright
from quizwright.baselines.classic import requirements
from quizwright.core.assets import asset_path
from quizwright.models.store import ModelStore

VOLCANOES, ADA = asset_path("samples/volcanoes.txt"), asset_path("samples/ada-lovelace.txt")


@pytest.fixture(autouse=True)
def no_models(monkeypatch):
    """Each of these mistakes must be reported before gigabytes are downloaded."""
    monkeypatch.delattr(ModelStore, "install")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["summary", VOLCANOES, "--method", "bert-qg"], "Choose from eard, eard-rnn."),
        (["bio", ADA, "--method", "cloze-wordnet"], "Choose from eard, eard-rnn."),
        (["batch", ".", "-o", "out", "--task", "bio", "--method", "seq2seq"], "Choose from eard, eard-rnn."),
        (["quiz", VOLCANOES, "--method", "t5-entities", "--types", "matching"], "only multiple-choice"),
        (["quiz", VOLCANOES, "--method", "t5-entities", "--focus", "magma"], "on the whole text"),
        (["quiz", VOLCANOES, "--method", "bert-qg", "--types", "matching"], "only the types multiple_choice"),
        (["evaluate", "stems", ".", "--method", "bert-qg"], "only the methods eard, t5-neighbours"),
        (["evaluate", "distractors", ".", "--method", "t5-entities"], "only the method eard"),
    ],
)
def test_a_method_that_does_not_suit_the_task_is_refused(run, arguments, message):
    result = run(*arguments)
    assert result.status == 1 and message in result.err


def test_an_unknown_method_is_refused_from_python():
    with pytest.raises(quizwright.InputError, match="bert-sqg, cloze-wordnet"):
        quizwright.QuizOptions(method="bert")


@pytest.mark.parametrize(("absent", "advice"), [("spacy", ".[classic]"), ("en_core_web_sm", "-m spacy download")])
def test_a_missing_part_of_the_classic_extra_says_how_to_get_it(run, monkeypatch, absent, advice):
    monkeypatch.setattr(requirements, "find_spec", lambda name: name != absent)
    result = run("quiz", VOLCANOES, "--method", "cloze-wordnet")
    assert result.status == 1 and advice in result.err


def test_missing_wordnet_says_how_to_get_it(run, monkeypatch, tmp_path):
    from quizwright.languages.en import wordnet

    monkeypatch.setattr(requirements, "find_spec", bool)
    monkeypatch.setattr(wordnet, "load_wordnet", wordnet.load_wordnet.__wrapped__)
    monkeypatch.setattr(wordnet.nltk.data, "path", [])
    monkeypatch.setenv("WNSEARCHDIR", str(tmp_path))
    result = run("quiz", VOLCANOES, "--method", "cloze-wordnet")
    assert result.status == 1 and "-m nltk.downloader wordnet" in result.err


def test_the_packaged_app_says_that_it_lacks_the_classic_methods(run, monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    result = run("quiz", VOLCANOES, "--method", "t5-neighbours")
    assert result.status == 1 and "not part of the packaged app" in result.err
