import json
import shutil

import pytest
import transformers

from quizwright import ModelError, Monitor
from quizwright.models import guest
from quizwright.models.backend import Decoding
from quizwright.models.catalogue import WEIGHTS
from quizwright.models.guest_model import GuestModel
from quizwright.quiz import prompts

WINDOW = prompts.Window("Tides", "", "The Moon pulls the sea.")
TEMPLATE = "{% for message in messages %}{{ message.content }} </s> {% endfor %}"


@pytest.fixture
def chat_model(published, tmp_path):
    folder = shutil.copytree(published, tmp_path / "chat")
    transformers.set_seed(0)
    config = transformers.LlamaConfig(
        vocab_size=10, hidden_size=16, intermediate_size=32, num_hidden_layers=1, num_attention_heads=2, eos_token_id=1
    )
    transformers.LlamaForCausalLM(config).save_pretrained(folder)
    (folder / "chat_template.jinja").write_text(TEMPLATE)
    return folder


def test_a_guest_is_fetched_once_and_writes_while_our_drafter_scores(ready, new_engine, hub, tmp_path):
    hub.cut_at = 1000
    with pytest.raises(ModelError, match="goes on from where it stopped"):
        new_engine(drafter="test/tiny").install()
    assert not new_engine(drafter="test/tiny").is_installed()
    hub.cut_at = None
    new_engine(drafter="test/tiny").install()
    assert (WEIGHTS, 1000) in hub.requests
    assert not any(name.endswith((".py", ".bin")) for name, _ in hub.requests)

    hub.requests = []
    ready.move_models(tmp_path / "moved")
    models = new_engine(drafter="test/tiny")._models(Monitor())
    [beams] = models.generate("drafter", [prompts.write_prompt(WINDOW)], Decoding(beams=2, max_tokens=4), "the moon")
    assert [beam.text.startswith("the moon") for beam in beams] == [True, True]
    case = ("drafter", ["the moon"], ["yes"])
    assert models.score(*case) == ready._models(Monitor()).score(*case)
    assert hub.requests == []


@pytest.mark.parametrize(
    ("name", "cause"),
    [("nobody/nothing", "Check its spelling"), ("no such folder", "Give a folder"), (".", "holds config.json")],
)
def test_a_wrong_name_is_refused_before_any_download(new_engine, name, cause):
    engine = new_engine(drafter=name)
    with pytest.raises(ModelError, match=cause):
        engine.install()
    assert not engine.model_folder.exists()


def test_a_chat_model_gives_only_its_reply_whatever_else_is_in_the_batch(chat_model):
    model, examples = GuestModel(chat_model, "cpu"), [("yes " * 9, "no")]
    alone = model.generate(examples, ["sea"], "Hello", 3)
    assert alone[0].startswith("Hello") and len(alone[0].split()) <= 4
    assert model.generate(examples, ["sea", "the moon pulls the sea"], "Hello", 3)[:1] == alone


def test_a_model_that_cannot_follow_instructions_is_refused(chat_model):
    (chat_model / "chat_template.jinja").unlink()
    with pytest.raises(ValueError, match="no chat template"):
        GuestModel(chat_model, "cpu")


def test_a_models_own_code_is_never_run(chat_model, tmp_path):
    (chat_model / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    (chat_model / "config.json").write_text(json.dumps({"model_type": "own", "auto_map": {"AutoConfig": "own.Config"}}))
    with pytest.raises(ValueError, match="custom code"):
        GuestModel(chat_model, "cpu")
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("prompt", "mark"),
    [
        (prompts.write_prompt(WINDOW), prompts.ANSWER_MARK),
        (prompts.ask_prompt(WINDOW, "The Moon"), "?"),
        (prompts.refine_prompt(WINDOW, "The Moon", "What pulls?"), "?"),
        (prompts.distractor_prompt("What pulls the sea?", "The Moon"), prompts.OPTION_MARK),
    ],
)
def test_each_prompt_gets_examples_of_its_own_kind(prompt, mark):
    examples = guest._examples_like(prompt)
    assert [example.partition(".")[0] for example, _ in examples] == [prompt.partition(".")[0]] * 3
    assert all(mark in target for _, target in examples)


def test_chatter_is_cut_from_a_reply():
    assert guest._first_line(" What pulls?\n\nAnswer: the Moon\nI hope this helps!") == "What pulls? Answer: the Moon"
