"""Tiny random models, and a hub on this computer that serves them."""

import hashlib
import json
import shutil
import threading
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import platformdirs
import pytest

import quizwright
from quizwright import Monitor
from quizwright.models import manager
from quizwright.models.catalogue import WEIGHTS, ModelSource
from quizwright.models.store import ModelStore

FILES = ("config.json", "tokenizer.json", "tokenizer_config.json", WEIGHTS)
WORDS = ["<pad>", "</s>", "<unk>", "the", "moon", "pulls", "sea", "yes", "no", "Hello"]


@pytest.fixture(scope="session")
def published(tmp_path_factory):
    import torch
    import transformers
    from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors

    folder = tmp_path_factory.mktemp("published")
    tokenizer = Tokenizer(models.Unigram([(w if w[0] == "<" else f"▁{w}", -1.0) for w in WORDS], unk_id=2))
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    tokenizer.decoder = decoders.Metaspace()
    tokenizer.post_processor = processors.TemplateProcessing(single="$A </s>", special_tokens=[("</s>", 1)])
    special = {"pad_token": "<pad>", "eos_token": "</s>", "unk_token": "<unk>"}
    transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer, **special).save_pretrained(folder)
    torch.manual_seed(0)
    config = transformers.T5Config(
        vocab_size=len(WORDS), d_model=32, d_kv=8, d_ff=64, num_layers=1, num_heads=4, decoder_start_token_id=0
    )
    transformers.T5ForConditionalGeneration(config).save_pretrained(folder)
    return folder


@pytest.fixture
def hub(published, monkeypatch):
    """`requests` records (file, first byte). `cut_at` ends the weights early, and `damage` changes their last byte."""

    def answer(name):
        files = [{"path": path.name, "size": path.stat().st_size} for path in published.iterdir()]
        files += [{"path": unwanted, "size": 1} for unwanted in ("modeling.py", "pytorch_model.bin", "../config.json")]
        return json.dumps({"sha": "0" * 40} if name == "tiny" else files).encode()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            name = self.path.rpartition("/")[2]
            start = int(self.headers.get("Range", "bytes=0-")[6:-1])
            server.requests.append((name, start))
            if "/test/tiny" not in self.path:
                return self.send_error(401)
            data = answer(name) if self.path.startswith("/api/") else (published / name).read_bytes()
            if name == WEIGHTS and server.damage:
                data = data[:-1] + bytes([data[-1] ^ 1])
            self.send_response(206 if start else 200)
            self.send_header("Content-Length", str(len(data) - start))
            self.end_headers()
            self.wfile.write(data[start : server.cut_at if name == WEIGHTS else None])

        def log_message(self, *arguments):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.requests, server.cut_at, server.damage = [], None, False
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield server
    server.shutdown()
    server.server_close()


@pytest.fixture(scope="session")
def sources(published):
    digests = {name: hashlib.sha256((published / name).read_bytes()).hexdigest() for name in FILES}
    return {"checker": ModelSource("test/tiny", "0" * 40, {WEIGHTS: (published / WEIGHTS).stat().st_size}, digests)}


@pytest.fixture
def store(sources, hub, tmp_path):
    return ModelStore(tmp_path / "models", sources, for_torch=True)


@pytest.fixture(scope="session")
def installed_once(published, sources, tmp_path_factory):
    store = ModelStore(tmp_path_factory.mktemp("installed"), sources, for_torch=True)
    shutil.copytree(published, store.original("checker"))
    store.install(Monitor())
    return store.folder


@pytest.fixture
def new_engine(sources, hub, tmp_path, monkeypatch):
    """Makes engines with the tiny model, for a user whose settings and data are in `tmp_path`."""
    monkeypatch.delenv("QUIZWRIGHT_MODELS", raising=False)
    monkeypatch.setattr(platformdirs, "user_config_path", lambda *arguments: tmp_path / "settings")
    monkeypatch.setattr(platformdirs, "user_data_path", lambda *arguments: tmp_path / "data")
    monkeypatch.setattr(manager, "ModelStore", partial(ModelStore, sources=sources))
    return quizwright.Engine


@pytest.fixture
def ready(new_engine, installed_once):
    """An engine whose model is installed in the user's data folder."""
    engine = new_engine()
    shutil.copytree(installed_once, engine.model_folder)
    return engine


@pytest.fixture
def stop_at():
    """Makes a monitor that cancels once it has heard of progress so many times."""

    def stop_at(count):
        steps = []
        return Monitor(progress=lambda *step: steps.append(step), should_stop=lambda: len(steps) >= count)

    return stop_at


@pytest.fixture
def fill_disk(monkeypatch):
    return lambda: monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=10))
