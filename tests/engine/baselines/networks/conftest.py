import gzip
import json
import string

import pytest
import torch
from engine.baselines.networks.tiny import TEXTS, WORDS
from safetensors.torch import save_file
from tokenizers import BertWordPieceTokenizer

from quizwright.baselines.networks.pretrained import word_pieces
from quizwright.models.store import ModelStore

SIZE = 24


@pytest.fixture
def tiny_bert(tmp_path, monkeypatch):
    """A random two-layer BERT in the place of the installed MiniLM."""
    monkeypatch.setenv("QUIZWRIGHT_MODELS", str(tmp_path / "models"))
    monkeypatch.setenv("QUIZWRIGHT_NETWORKS", str(tmp_path / "own"))
    letters = string.ascii_lowercase + string.digits
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", ",", *WORDS, *letters, *(f"##{each}" for each in letters)]
    shapes = {"embeddings.LayerNorm": (SIZE,)}
    for number in range(2):
        square = ("attention.self.query", "attention.self.key", "attention.self.value", "attention.output.dense")
        layer = dict.fromkeys(square, (SIZE, SIZE)) | {"intermediate.dense": (48, SIZE), "output.dense": (SIZE, 48)}
        layer |= {"attention.output.LayerNorm": (SIZE,), "output.LayerNorm": (SIZE,)}
        shapes |= {f"encoder.layer.{number}.{part}": shape for part, shape in layer.items()}
    torch.manual_seed(0)
    tensors = {f"{name}.weight": torch.randn(shape) / 5 + (len(shape) == 1) for name, shape in shapes.items()}
    tensors |= {f"{name}.bias": torch.randn(shape[0]) / 5 for name, shape in shapes.items()}
    for table, rows in (("word", len(pieces)), ("position", 128), ("token_type", 2)):
        tensors[f"embeddings.{table}_embeddings.weight"] = torch.randn(rows, SIZE) / 5

    folder = ModelStore().original("relevance")
    folder.mkdir(parents=True)
    save_file({f"bert.{name}": tensor for name, tensor in tensors.items()}, folder / "model.safetensors")
    BertWordPieceTokenizer({piece: number for number, piece in enumerate(pieces)}).save(str(folder / "tokenizer.json"))
    word_pieces.cache_clear()
    yield tensors
    word_pieces.cache_clear()


@pytest.fixture
def data(tmp_path, tiny_bert):
    """A data folder of a few rows."""
    sets = {
        "squad": [
            {"title": title, "context": text, "question": question, "answer": key, "answer_start": text.index(key)}
            for title in "ABCD"
            for text, key, question in TEXTS
        ],
        "debatepedia": [{"query": question, "document": text.lower(), "summary": key} for text, key, question in TEXTS],
        "wikibio": [
            {
                "fields": [["name", "ada king"], ["birth_date", year]],
                "text": f"ada king -lrb- born {year} -rrb- wrote .",
            }
            for year in ("1815", "1816")
        ],
    }
    for name, rows in sets.items():
        (tmp_path / "data" / name).mkdir(parents=True)
        for split in ("train", "valid", "dev", "test"):
            lines = "".join(f"{json.dumps(row)}\n" for row in rows)
            (tmp_path / "data" / name / f"{split}.jsonl.gz").write_bytes(gzip.compress(lines.encode()))
    return tmp_path / "data"
