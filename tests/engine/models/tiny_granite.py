"""A tiny random Granite, with chats and adapters for it."""

import json
from dataclasses import replace

import numpy as np
import torch
import transformers
from safetensors.numpy import save_file
from tokenizers import Tokenizer, decoders, models, pre_tokenizers

from quizwright.models.chat import Begun, Chat
from quizwright.models.runtimes.decoder.convert import convert

MARKERS = ["<|end_of_text|>", "<|start_of_role|>", "<|end_of_role|>"]
LAYERS, WIDTH, INNER_WIDTH = 3, 512, 768
CONFIG = {
    "hidden_size": WIDTH,
    "intermediate_size": INNER_WIDTH,
    "num_hidden_layers": LAYERS,
    "num_attention_heads": 4,
    "num_key_value_heads": 2,
    "rope_theta": 500.0,
    "rms_norm_eps": 1e-5,
    "embedding_multiplier": 9.0,
    "attention_multiplier": 0.07,
    "residual_multiplier": 0.6,
    "logits_scaling": 4.0,
    "tie_word_embeddings": True,
}
TIDES = Chat("Ask well.", (("Ice melts.", "What melts?"),), "The Moon pulls the sea.")
CHATS = [TIDES, replace(TIDES, request="The Moon is rock."), Chat("Be brief.", (), "Yeast makes gas.")]
# Two share a chat and part of a reply, and the third shares part of their chat.
BEGUN = [Begun(TIDES, "What pulls"), Begun(TIDES, "What is pulled"), *(Begun(chat, "Why is") for chat in CHATS[1:])]
LABELS = "abcdefghijklmnopqrstuvwxyz"
# As a share of the values' spread. Int8 costs 0.03. The order of a sum can move a few steps.
INT8_ERROR, ORDER_ERROR = 0.07, 0.02


def new_granite(vocabulary_size):
    torch.manual_seed(0)
    model = transformers.GraniteForCausalLM(transformers.GraniteConfig(vocab_size=vocabulary_size, **CONFIG))
    for weight in model.parameters():
        torch.nn.init.normal_(weight, *((1, 0.2) if weight.dim() == 1 else (0, WIDTH**-0.5)))
        weight.data = weight.data.bfloat16().float()
    model.model.norm.weight.data[::2] *= -1  # Or else tied embeddings make it repeat its last token for ever.
    return model.eval()


def publish_and_convert(source, target):
    """Its tokens are bytes, and its weights are published in bfloat16."""
    tokens = [*MARKERS, *sorted(pre_tokenizers.ByteLevel.alphabet())]
    tokenizer = Tokenizer(models.BPE({token: number for number, token in enumerate(tokens)}, []))
    tokenizer.pre_tokenizer, tokenizer.decoder = pre_tokenizers.ByteLevel(add_prefix_space=False), decoders.ByteLevel()
    tokenizer.add_special_tokens(MARKERS)
    tokenizer.save(str(source / "tokenizer.json"))
    new_granite(len(tokens)).bfloat16().save_pretrained(source, max_shard_size="5MB")
    (source / "config.json").write_text(json.dumps(CONFIG))
    convert(source, target)


def new_adapter(path, strength):
    normal = np.random.default_rng(0).standard_normal
    shapes = {"0.up": (WIDTH, INNER_WIDTH), "1.down": (INNER_WIDTH, WIDTH), "2.gate": (WIDTH, INNER_WIDTH)}
    halves = {
        name: (normal((inputs, 4), np.float32) / inputs**0.5, normal((4, outputs), np.float32) * strength)
        for name, (inputs, outputs) in shapes.items()
    }
    parts = ("down", "up")
    save_file({f"{name}.{part}": pair[n] for name, pair in halves.items() for n, part in enumerate(parts)}, path)
    return path, halves


def error(found, expected):
    return np.sqrt(np.mean((found - expected) ** 2)) / np.std(expected)
