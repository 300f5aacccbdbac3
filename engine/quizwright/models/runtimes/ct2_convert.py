"""Converts a published T5 or BERT model to CTranslate2 int8, one matrix at a time.

CTranslate2's own converter needs PyTorch, and holds the whole model in memory.
"""

import json
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2 import specs
from safetensors import safe_open
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from quizwright.models.catalogue import WEIGHTS

_INT8_MAX = np.float32(127)


def convert(source: Path, target: Path, adapter: Path | None) -> None:
    """Write the int8 form of the model in `source`, with `adapter` merged in, to `target`."""
    published = _Published(source, adapter)
    spec = {"t5": _t5, "bert": _bert}[published.config["model_type"]](published)
    spec.validate()
    spec.optimize()  # A matrix that is used twice is kept once.
    target.mkdir(parents=True, exist_ok=True)
    spec.save(str(target))


class _Published:
    """The published weights, read as they are needed. A module is named as in transformers."""

    def __init__(self, folder: Path, adapter: Path | None) -> None:
        self.config = json.loads((folder / "config.json").read_bytes())
        self._folder, self._adapter = folder, load_file(adapter) if adapter else {}
        with safe_open(folder / WEIGHTS, "numpy") as tensors:
            self._names = {name.removeprefix("bert."): name for name in tensors.keys()}  # noqa: SIM118

    def vocabulary(self) -> list[str]:
        """A name for each row of the embeddings, which may outnumber the tokens."""
        tokenizer = Tokenizer.from_str((self._folder / "tokenizer.json").read_text("utf-8"))
        return [tokenizer.id_to_token(row) or f"<unused {row}>" for row in range(self.config["vocab_size"])]

    def has(self, name: str) -> bool:
        return name in self._names

    def weight(self, module: str) -> np.ndarray:
        weight = self._tensor(f"{module}.weight")
        if f"{module}.lora_A" in self._adapter:
            down, up = (self._adapter[f"{module}.lora_{half}"].astype(np.float32) for half in "AB")
            weight += up @ down
        return weight

    def fill_matrix(self, spec: Any, *modules: str) -> None:
        """Several modules that read the same input become one matrix. Each row has a scale of its own."""
        matrix = np.concatenate([self.weight(module) for module in modules])
        largest = np.abs(matrix).max(axis=1)
        spec.weight_scale = _INT8_MAX / np.where(largest > 0, largest, _INT8_MAX)
        spec.weight = np.rint(matrix * spec.weight_scale[:, None]).astype(np.int8)
        if self.has(f"{modules[0]}.bias"):
            spec.bias = np.concatenate([self._tensor(f"{module}.bias") for module in modules])

    def fill_norm(self, spec: Any, module: str) -> None:
        spec.gamma = self.weight(module)
        if self.has(f"{module}.bias"):
            spec.beta = self._tensor(f"{module}.bias")

    def _tensor(self, name: str) -> np.ndarray:
        # The file is closed again to free its pages.
        with safe_open(self._folder / WEIGHTS, "numpy") as tensors:
            return tensors.get_tensor(self._names[name]).astype(np.float32)


def _t5(published: _Published) -> Any:
    """T5 version 1.1, which Flan-T5 is: gated GELU, and an output matrix of its own."""
    config = published.config
    spec = specs.TransformerSpec.from_config(
        (config["num_layers"], config["num_decoder_layers"]),
        config["num_heads"],
        pre_norm=True,
        activation=specs.Activation.GELUTanh,
        ffn_glu=True,
        relative_attention_bias=True,
        rms_norm=True,
    )
    published.fill_matrix(spec.decoder.embeddings, "shared")
    spec.encoder.embeddings[0].weight = spec.decoder.embeddings.weight  # A shared matrix brings its scales along.
    published.fill_matrix(spec.decoder.projection, "lm_head")
    _t5_stack(published, spec.encoder, "encoder")
    _t5_stack(published, spec.decoder, "decoder")
    tokens = published.vocabulary()
    spec.register_source_vocabulary(tokens)
    spec.register_target_vocabulary(tokens)
    spec.config.bos_token = spec.config.decoder_start_token = tokens[config["decoder_start_token_id"]]
    spec.config.eos_token = tokens[config["eos_token_id"]]
    return spec


def _t5_stack(published: _Published, stack: Any, name: str) -> None:
    stack.scale_embeddings = False
    published.fill_norm(stack.layer_norm, f"{name}.final_layer_norm")
    position_bias = published.weight(f"{name}.block.0.layer.0.SelfAttention.relative_attention_bias")
    for number, layer in enumerate(stack.layer):
        parts = (f"{name}.block.{number}.layer.{part}" for part in range(3))
        _t5_attention(published, layer.self_attention, next(parts), "SelfAttention", ("qkv", "o"))
        layer.self_attention.relative_attention_bias = position_bias
        layer.self_attention.relative_attention_max_distance = np.int32(
            published.config["relative_attention_max_distance"]
        )
        if name == "decoder":
            _t5_attention(published, layer.attention, next(parts), "EncDecAttention", ("q", "kv", "o"))
        _t5_feed_forward(published, layer.ffn, next(parts))


def _t5_attention(published: _Published, spec: Any, part: str, kind: str, matrices: tuple[str, ...]) -> None:
    spec.queries_scale = 1.0
    published.fill_norm(spec.layer_norm, f"{part}.layer_norm")
    for linear, letters in zip(spec.linear, matrices, strict=True):
        published.fill_matrix(linear, *(f"{part}.{kind}.{letter}" for letter in letters))


def _t5_feed_forward(published: _Published, spec: Any, part: str) -> None:
    published.fill_norm(spec.layer_norm, f"{part}.layer_norm")
    published.fill_matrix(spec.linear_0, f"{part}.DenseReluDense.wi_0")
    published.fill_matrix(spec.linear_0_noact, f"{part}.DenseReluDense.wi_1")
    published.fill_matrix(spec.linear_1, f"{part}.DenseReluDense.wo")


def _bert(published: _Published) -> Any:
    config = published.config
    encoder = specs.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=specs.Activation.GELU,
        layernorm_embedding=True,
        num_source_embeddings=2,
        embeddings_merge=specs.EmbeddingsMerge.ADD,
    )
    encoder.scale_embeddings = False
    published.fill_matrix(encoder.embeddings[0], "embeddings.word_embeddings")
    published.fill_matrix(encoder.embeddings[1], "embeddings.token_type_embeddings")
    encoder.position_encodings.encodings = published.weight("embeddings.position_embeddings")
    published.fill_norm(encoder.layernorm_embedding, "embeddings.LayerNorm")
    for number, layer in enumerate(encoder.layer):
        _bert_layer(published, layer, f"encoder.layer.{number}")
    spec = specs.TransformerEncoderModelSpec(encoder, pooling_layer=True, pooling_activation=specs.Activation.Tanh)
    published.fill_matrix(spec.pooler_dense, "pooler.dense")
    tokens = published.vocabulary()
    spec.register_vocabulary(tokens)
    spec.config.unk_token = "[UNK]" if "[UNK]" in tokens else "<unk>"
    spec.config.layer_norm_epsilon = config["layer_norm_eps"]
    return spec


def _bert_layer(published: _Published, layer: Any, name: str) -> None:
    inputs, output = layer.self_attention.linear
    published.fill_matrix(inputs, *(f"{name}.attention.self.{part}" for part in ("query", "key", "value")))
    published.fill_matrix(output, f"{name}.attention.output.dense")
    published.fill_norm(layer.self_attention.layer_norm, f"{name}.attention.output.LayerNorm")
    published.fill_matrix(layer.ffn.linear_0, f"{name}.intermediate.dense")
    published.fill_matrix(layer.ffn.linear_1, f"{name}.output.dense")
    published.fill_norm(layer.ffn.layer_norm, f"{name}.output.LayerNorm")
