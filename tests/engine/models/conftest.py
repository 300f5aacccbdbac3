"""Tiny random models, and a hub on this computer that serves them."""

import hashlib
import json
import shutil
import threading
from contextlib import suppress
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import platformdirs
import pytest

import quizwright
from quizwright import Monitor
from quizwright.models import device, libraries, manager
from quizwright.models.catalogue import WEIGHTS, ModelSource
from quizwright.models.store import ModelStore, retrying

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
    sizes = {"vocab_size": len(WORDS), "d_model": 32, "d_kv": 8, "d_ff": 64, "num_layers": 2, "num_heads": 4}
    as_flan = {"feed_forward_proj": "gated-gelu", "tie_word_embeddings": False, "decoder_start_token_id": 0}
    model = transformers.T5ForConditionalGeneration(transformers.T5Config(**sizes, **as_flan))
    model.lm_head.weight = torch.nn.Parameter(torch.randn(len(WORDS), sizes["d_model"]) / 4)
    model.save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def granite(tmp_path_factory):
    """The folder of a tiny converted writer."""
    from engine.models.tiny_granite import publish_and_convert

    target = tmp_path_factory.mktemp("int8")
    publish_and_convert(tmp_path_factory.mktemp("granite"), target)
    return target


@pytest.fixture
def hub(published, monkeypatch):
    """Serves `folder` as test/tiny. `requests` records (file, first byte).

    `cut_at` ends the weights early, and `damage` changes their last byte. Each of `faults` answers one request for
    them: it is given the file and the first byte wanted, and returns a status, headers and a body.
    """

    def answer(name):
        files = [{"path": path.name, "size": path.stat().st_size} for path in server.folder.iterdir()]
        files += [{"path": unwanted, "size": 1} for unwanted in ("modeling.py", "pytorch_model.bin", "../config.json")]
        return json.dumps({"sha": "0" * 40} if name == "tiny" else files).encode()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            name = self.path.rpartition("/")[2]
            start = int(self.headers.get("Range", "bytes=0-")[6:-1])
            server.requests.append((name, start))
            if "/test/tiny" not in self.path:
                return self.send_error(401)
            data = answer(name) if self.path.startswith("/api/") else (server.folder / name).read_bytes()
            if name == WEIGHTS and server.damage:
                data = data[:-1] + bytes([data[-1] ^ 1])
            if name == WEIGHTS and server.faults:
                return self.reply(*server.faults.pop(0)(data, start))
            headers = {"Content-Length": len(data) - start, "Content-Range": f"bytes {start}-{len(data) - 1}/*"}
            self.reply(206 if start else 200, headers, data[start : server.cut_at if name == WEIGHTS else None])

        def reply(self, status, headers, body):
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, str(value))
            self.end_headers()
            with suppress(ConnectionError):
                self.wfile.write(body)

        def log_message(self, *arguments):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.requests, server.cut_at, server.damage = [], None, False
    server.folder, server.faults = published, []
    monkeypatch.setattr(retrying, "WAITS_S", (0.001, 0.002))
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield server
    server.shutdown()
    server.server_close()


@pytest.fixture(scope="session")
def sources(published):
    digests = {name: hashlib.sha256((published / name).read_bytes()).hexdigest() for name in FILES}
    return {"t5-baseline": ModelSource("test/tiny", "0" * 40, {WEIGHTS: (published / WEIGHTS).stat().st_size}, digests)}


@pytest.fixture
def store(sources, hub, tmp_path):
    return ModelStore(tmp_path / "models", sources, for_torch=True)


@pytest.fixture(scope="session")
def installed_once(published, sources, tmp_path_factory):
    store = ModelStore(tmp_path_factory.mktemp("installed"), sources, for_torch=True)
    shutil.copytree(published, store.original("t5-baseline"))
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
def with_gpu(monkeypatch):
    """A driver that sees a GPU, and a PyTorch that was built for one. Any real use of it fails."""
    monkeypatch.setattr(device, "_driver_sees_gpu", lambda: True)
    monkeypatch.setattr(device, "torch_has_cuda", lambda: True)


@pytest.fixture
def without_torch(monkeypatch):
    monkeypatch.setattr(libraries, "find_spec", lambda name: None)


@pytest.fixture
def fill_disk(monkeypatch):
    return lambda: monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=10))
