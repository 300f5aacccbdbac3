import shutil
from statistics import fmean

import pytest
import torch
import transformers
from engine.models.tiny_t5 import ONE_TOKEN, probe

from quizwright import Cancelled, ModelError, Monitor
from quizwright.models import runtime
from quizwright.models.backend import BatchMemoryError, Decoding
from quizwright.models.runtime import Models
from quizwright.models.runtimes import cuda_memory
from quizwright.models.runtimes.torch_backend import TorchBackend
from quizwright.models.store import ModelStore

without_gpu = pytest.mark.skipif(torch.cuda.is_available(), reason="this computer has a working GPU")


@pytest.fixture
def downloaded(store, published):
    shutil.copytree(published, store.original("t5-baseline"))
    return store


@without_gpu
def test_auto_takes_the_cpu_and_says_why_when_the_gpu_fails(downloaded, with_gpu):
    notices = []
    assert "CPU" in Models(downloaded, monitor=Monitor(notice=notices.append)).backend.description
    assert "The GPU cannot be used" in notices[0]


@without_gpu
def test_asking_for_a_missing_gpu_is_an_error(downloaded):
    with pytest.raises(ModelError, match="Choose the device cpu or auto"):
        Models(downloaded, "cuda")


@pytest.mark.skipif(not torch.cuda.is_available(), reason="this computer has no CUDA GPU")
def test_auto_takes_a_working_gpu(downloaded):
    on_gpu, on_cpu = Models(downloaded), Models(downloaded, "cpu", "torch")
    assert "GPU" in on_gpu.backend.description
    assert probe(on_gpu) == pytest.approx(probe(on_cpu), abs=0.1)


def test_running_out_of_gpu_memory_goes_on_with_the_cpu(downloaded, monkeypatch):
    def run_out(*arguments):
        raise torch.OutOfMemoryError

    notices = []
    models = Models(downloaded, "cpu", "torch", Monitor(notice=notices.append))
    expected = Models(downloaded, "cpu", "torch").generate("t5-baseline", ["the moon", "sea"], ONE_TOKEN)
    monkeypatch.setattr(models.backend, "_model", run_out)
    monkeypatch.setattr(runtime, "cpu_backend", lambda store, name: TorchBackend(store, "cpu"))
    assert models.generate("t5-baseline", ["the moon", "sea"], ONE_TOKEN) == expected
    assert "ran out of memory" in notices[0]


@pytest.mark.parametrize("chosen", ["auto", "cuda"])
def test_any_gpu_error_goes_on_with_the_cpu_unless_the_gpu_was_asked_for(downloaded, monkeypatch, chosen):
    def fail(*arguments):
        raise RuntimeError("CUDA error: CUBLAS_STATUS_ALLOC_FAILED when calling `cublasCreate(handle)`")

    failing, notices = TorchBackend(downloaded, "cpu"), []
    failing.on_gpu = True
    monkeypatch.setattr(failing, "_model", fail)
    monkeypatch.setattr(runtime, "choose_backend", lambda *arguments: failing)
    monkeypatch.setattr(runtime, "cpu_backend", lambda store, name: TorchBackend(store, "cpu"))
    models = Models(downloaded, chosen, monitor=Monitor(notice=notices.append))
    if chosen == "cuda":
        with pytest.raises(ModelError, match=r"CUBLAS.*Choose the device cpu"):
            probe(models)
    else:
        assert probe(models) < 0
        assert "CUBLAS_STATUS_ALLOC_FAILED" in notices[0]


def test_a_batch_too_large_for_the_gpu_is_made_smaller(downloaded, monkeypatch):
    def fits_two(role, inputs, prefix, decoding):
        if len(inputs) > 2:
            raise BatchMemoryError
        return [[([], float(len(row)))] for row in inputs]

    models = Models(downloaded, "cpu", "torch")
    backend = models.backend
    monkeypatch.setattr(backend, "generate", fits_two)
    outputs = models.generate("t5-baseline", ["sea " * n + "sea" for n in range(5)])
    assert [output.log_probability for [output] in outputs] == [2, 3, 4, 5, 6]
    assert models.backend is backend


def test_a_model_is_loaded_once_however_often_its_batch_is_halved(downloaded, monkeypatch):
    def fits_one(rows):
        if len(rows) > 1:
            raise torch.OutOfMemoryError
        return batch(rows)

    models, loads = Models(downloaded, "cpu", "torch"), []
    batch = models.backend._batch
    monkeypatch.setattr(models.backend, "_batch", fits_one)
    monkeypatch.setattr(models.backend, "_placed", lambda model: loads.append(model) or model)
    assert len(models.generate("t5-baseline", ["sea", "the sea"], ONE_TOKEN)) == 2
    assert len(loads) == 1


def test_a_model_that_would_fill_the_gpu_goes_straight_to_the_cpu_and_leaves_it_to_the_writer(downloaded, monkeypatch):
    nearly_full, looks, notices = TorchBackend(downloaded, "cpu"), [], []
    nearly_full.on_gpu = True
    monkeypatch.setattr(cuda_memory, "_free_bytes", lambda: looks.append("free") or 100 * 2**20)
    monkeypatch.setattr(runtime, "choose_backend", lambda *arguments: nearly_full)
    monkeypatch.setattr(runtime, "cpu_backend", lambda store, name: TorchBackend(store, "cpu"))
    models = Models(downloaded, "cuda", monitor=Monitor(notice=notices.append))
    assert len(models.generate("t5-baseline", ["sea", "the sea"], ONE_TOKEN)) == 2
    assert len(looks) == 1
    assert ["memory, so every model but the writer and the checker goes on" in notice for notice in notices] == [True]
    assert "writer on the GPU" in models.description


def test_only_new_cases_are_run_and_the_oldest_are_forgotten(downloaded, monkeypatch):
    def run(cases):
        asked.extend(cases)
        return [case.upper() for case in cases]

    asked, models = [], Models(downloaded, "cpu", "torch")
    monkeypatch.setattr(runtime, "_RESULTS_KEPT", 2)
    assert [models.remembered("job", list(cases), run) for cases in ("aba", "ca", "b")] == [
        ["A", "B", "A"],
        ["C", "A"],
        ["B"],
    ]
    assert asked == ["a", "b", "c", "b"]


def test_a_cancel_is_noticed_before_the_next_batch(downloaded):
    with pytest.raises(Cancelled):
        Models(downloaded, "cpu", "torch", Monitor(should_stop=lambda: True)).generate("t5-baseline", ["sea"])


@pytest.mark.models
def test_the_fast_path_agrees_with_the_reference(models):
    reference = Models(ModelStore(for_torch=True), "cpu", "torch")
    reference.require("vectors", "relevance")
    texts = ["The Moon causes the tides.", "Bread rises because yeast makes gas."]
    assert (models.embed(texts) * reference.embed(texts)).sum(axis=1).min() > 0.98
    query = "What causes tides?"
    assert models.relevance(query, texts) == pytest.approx(reference.relevance(query, texts), abs=0.5)


@pytest.mark.parametrize(("beams", "prefix"), [(1, []), (1, [3]), (3, []), (3, [3, 4])])
def test_pytorch_scores_an_output_as_it_writes_it(downloaded, published, beams, prefix):
    model = transformers.T5ForConditionalGeneration.from_pretrained(published)
    backend, inputs = TorchBackend(downloaded, "cpu"), [[3, 4, 5, 1], [6, 1]]
    found = backend.generate("t5-baseline", inputs, prefix, Decoding(beams=beams, max_tokens=6))
    for row, outputs in zip(inputs, found, strict=True):
        assert len(outputs) == beams
        for ids, score in outputs:
            labels = torch.tensor([[*ids, 1][:6]])
            afresh = model(torch.tensor([row]), labels=labels).logits.log_softmax(-1).gather(-1, labels[..., None])
            assert score == pytest.approx(fmean(afresh.flatten().tolist()[len(prefix) :]), abs=1e-4)
