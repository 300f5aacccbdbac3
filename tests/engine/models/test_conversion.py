"""Our conversion for CTranslate2 against its own, which needs PyTorch."""

import shutil
import subprocess
import sys

import numpy as np
import pytest
import torch
import transformers
from ctranslate2.converters import TransformersConverter
from safetensors.numpy import save_file

from quizwright.models.runtimes.adapter import merge_adapter
from quizwright.models.runtimes.ct2_convert import convert

WORDS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "the", "moon", "sea"]


def assert_converts_as_ctranslate2_does(ours, theirs, tmp_path, adapter=None):
    convert(ours, tmp_path / "ours", adapter)
    TransformersConverter(str(theirs)).convert(str(tmp_path / "theirs"), quantization="int8_float32")
    made, expected = (
        {path.name: path.read_bytes() for path in (tmp_path / name).iterdir()} for name in ("ours", "theirs")
    )
    expected["config.json"] = b"".join(
        line for line in expected["config.json"].splitlines(True) if b"oader" not in line
    )
    assert made == expected


def test_t5(published, tmp_path):
    assert_converts_as_ctranslate2_does(published, published, tmp_path)


def test_t5_with_an_adapter(published, tmp_path):
    # Whole numbers multiply exactly, in whatever order a library adds them.
    module, whole = "decoder.block.1.layer.1.EncDecAttention.k", np.random.default_rng(0).integers
    halves = {f"{module}.lora_A": whole(-2, 3, (2, 32)), f"{module}.lora_B": whole(-2, 3, (32, 2))}
    save_file({name: half.astype(np.float16) for name, half in halves.items()}, adapter := tmp_path / "adapter")
    model = transformers.T5ForConditionalGeneration.from_pretrained(published)
    merge_adapter(model, adapter)
    model.save_pretrained(merged := shutil.copytree(published, tmp_path / "merged"))
    assert_converts_as_ctranslate2_does(published, merged, tmp_path, adapter)


@pytest.mark.parametrize("kind", ["BertModel", "BertForSequenceClassification"])
def test_bert(tmp_path, kind):
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "intermediate_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2}
    model = getattr(transformers, kind)(transformers.BertConfig(vocab_size=len(WORDS), **sizes))
    for weight in model.parameters():
        torch.nn.init.normal_(weight)
    model.get_input_embeddings().weight.data[0] = 0
    model.save_pretrained(folder := tmp_path / "bert")
    transformers.BertTokenizer({word: number for number, word in enumerate(WORDS)}).save_pretrained(folder)
    assert_converts_as_ctranslate2_does(folder, folder, tmp_path)


def test_a_model_is_converted_and_run_where_pytorch_is_absent(published, tmp_path):
    code = """
import pathlib, sys
sys.modules.update(torch=None, transformers=None)
import ctranslate2
from quizwright.models.runtimes.conversion import convert
convert("ctranslate2", *map(pathlib.Path, sys.argv[1:]), None)
print(ctranslate2.Translator(sys.argv[2]).score_batch([["▁sea"]], [["▁yes"]])[0].log_probs[0])
"""
    assert float(subprocess.check_output([sys.executable, "-c", code, published, tmp_path / "int8"])) < 0
