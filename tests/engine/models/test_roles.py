"""The writer's shards, optional models, and what is kept on disk."""

import hashlib
import json
import shutil
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from engine.models.tiny_t5 import probe
from safetensors.numpy import save_file
from tokenizers import Tokenizer, models, pre_tokenizers

from quizwright import ModelError, Monitor
from quizwright.models.catalogue import WEIGHTS, ModelSource
from quizwright.models.chat import Chat
from quizwright.models.runtime import Models
from quizwright.models.store import ModelStore, moving, pack

WIDTH = 64
CHAT = Chat("the sea", (("moon", "sea"),), "the moon")
CONFIG = {"num_hidden_layers": 1, "num_attention_heads": 2, "num_key_value_heads": 2, "hidden_size": WIDTH}
CONFIG |= {"rope_theta": 1e4, "rms_norm_eps": 1e-5, "logits_scaling": 1}
CONFIG |= {f"{part}_multiplier": 1 for part in ("embedding", "attention", "residual")}


def publish_granite(folder):
    folder.mkdir(parents=True)
    words = ["?", "<|start_of_role|>", "<|end_of_role|>", "<|end_of_text|>", "the", "moon", "sea"]
    tokenizer = Tokenizer(models.WordLevel({word: number for number, word in enumerate(words)}, "?"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.save(str(folder / "tokenizer.json"))
    (folder / "config.json").write_text(json.dumps(CONFIG))
    parts = [*(f"self_attn.{part}" for part in "qkvo"), *(f"mlp.{part}" for part in ("gate", "up", "down"))]
    shapes = {f"layers.0.{part}_proj": (WIDTH, WIDTH) for part in parts}
    shapes |= dict.fromkeys(("norm", "layers.0.input_layernorm", "layers.0.post_attention_layernorm"), (WIDTH,))
    shards = {"model-1.safetensors": shapes, "model-2.safetensors": {"embed_tokens": (len(words), WIDTH)}}
    normal = np.random.default_rng(0).standard_normal
    for name, shard in shards.items():
        save_file({f"model.{key}.weight": normal(shape, np.float32) for key, shape in shard.items()}, folder / name)
    digests = {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in folder.iterdir()}
    sizes = {name: (folder / name).stat().st_size for name in shards}
    return ModelSource("test/granite", "0" * 40, sizes, digests, runtime="decoder")


@pytest.fixture(scope="module")
def writer_once(tmp_path_factory):
    folder = tmp_path_factory.mktemp("writer")
    store = ModelStore(folder, {"writer": publish_granite(folder / "original" / "granite-00000000")}, for_torch=True)
    store.install(Monitor())
    return store


@pytest.fixture
def with_writer(writer_once, hub, tmp_path):
    return ModelStore(shutil.copytree(writer_once.folder, tmp_path / "home"), writer_once.sources)


def reply(store):
    return Models(store, "cpu").writer.replies([CHAT], 3, Monitor())


def test_the_writer_keeps_no_published_weights_and_survives_repair_pack_and_move(with_writer, hub, tmp_path):
    assert list(with_writer.folder.rglob("*.safetensors")) == []
    expected = reply(with_writer)
    with_writer.repair(Monitor())
    pack.pack(with_writer, tmp_path / "pack.zip", Monitor())
    school = ModelStore(tmp_path / "school", with_writer.sources)
    pack.unpack(school, tmp_path / "pack.zip", Monitor())
    moving.move(school, tmp_path / "moved", Monitor())
    assert (reply(school), school.missing_download_bytes(), hub.requests) == (expected, 0, [])


def test_a_damaged_writer_is_a_model_error_and_repair_fetches_its_shards_again(with_writer, hub):
    (with_writer.converted("writer") / "block-01.onnx").write_bytes(b"damaged")
    with pytest.raises(ModelError, match="models repair"):
        reply(with_writer)
    with pytest.raises(ModelError, match="could not be downloaded"):
        with_writer.repair(Monitor())
    assert hub.requests[0] == ("model-1.safetensors", 0)
    assert with_writer.missing_download_bytes() == with_writer.sources["writer"].weights_bytes


def test_a_failure_while_the_writer_runs_is_a_model_error(with_writer):
    writer = Models(with_writer, "cpu").writer
    (with_writer.converted("writer") / "embeddings.npy").unlink()
    with pytest.raises(ModelError, match="models repair"):
        writer.replies([CHAT], 3, Monitor())


def test_an_optional_model_is_fetched_only_when_required_and_keeps_no_weights(with_writer, sources, hub):
    store = ModelStore(
        with_writer.folder, {**with_writer.sources, "t5-baseline": replace(sources["t5-baseline"], optional=True)}
    )
    store.install(Monitor())
    assert (store.roles, hub.requests) == (["writer"], [])
    loaded = Models(store, "cpu")
    loaded.require("t5-baseline")
    assert probe(loaded) < 0
    assert (store.roles, store.has_weights("t5-baseline")) == (["writer", "t5-baseline"], False)


@pytest.mark.parametrize("has_gpu", [False, True])
def test_an_update_removes_unused_models_and_nothing_else(installed_once, sources, hub, tmp_path, has_gpu):
    store = ModelStore(shutil.copytree(installed_once, tmp_path / "old"), sources, may_use_torch=lambda: has_gpu)
    shutil.copytree(store.converted("t5-baseline"), store.folder / "int8" / "tiny-00000000+12345678")
    (store.folder / "int8" / "mine").mkdir()
    (store.original("t5-baseline") / "config.json").unlink()
    store.install(Monitor())
    assert sorted(path.name for path in store.folder.glob("int8/*")) == ["mine", "tiny-00000000"]
    assert (store.is_installed("t5-baseline"), (store.original("t5-baseline") / WEIGHTS).exists()) == (True, has_gpu)


@pytest.mark.parametrize("from_a_pack", [False, True])
def test_an_update_removes_the_retired_checker_and_nothing_else(installed_once, sources, hub, tmp_path, from_a_pack):
    store = ModelStore(tmp_path / "old", sources)
    retired = ["original/flan-t5-large-0613663d", "int8/flan-t5-large-0613663d", "int8/flan-t5-large-0613663d.partial"]
    others = ["original/flan-t5-base-7bcac572", "int8/flan-t5-large-0613663d copy", "guests/flan-t5-large-0613663d"]
    for name in (*retired, *others):
        (store.folder / name).mkdir(parents=True)
        (store.folder / name / "config.json").touch()
    if from_a_pack:
        pack.pack(ModelStore(installed_once, sources), tmp_path / "pack.zip", Monitor())
        pack.unpack(store, tmp_path / "pack.zip", Monitor())
    else:
        store.install(Monitor())
    assert set(store.folder.glob("*/flan*/*")) == {store.folder / name / "config.json" for name in others}
    assert store.is_installed("t5-baseline")


def test_importing_the_package_and_making_an_engine_load_no_model_library():
    libraries = {"ctranslate2", "numpy", "onnxruntime", "tokenizers", "torch", "transformers", "xllamacpp"}
    code = "import sys, quizwright; quizwright.Engine(drafter='a.gguf').installed_models(); print(*sys.modules)"
    assert libraries.isdisjoint(subprocess.check_output([sys.executable, "-c", code], text=True).split())
