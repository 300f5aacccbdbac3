"""The writer in PyTorch, against ONNX Runtime. The CPU device stands in for a GPU, and any real one is used too."""

import itertools
import os
import platform
import shutil
import sys
from contextlib import contextmanager, suppress
from functools import partial
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from engine.models.tiny_granite import BEGUN, CHATS, LABELS, LAYERS, ORDER_ERROR, error, new_adapter

from quizwright import ModelError, Monitor
from quizwright.core.child import call_once
from quizwright.core.monitor import SILENT
from quizwright.models import device, runtime
from quizwright.models.backend import GpuError
from quizwright.models.runtime import Models
from quizwright.models.runtimes import cuda_memory
from quizwright.models.runtimes.decoder.model import Decoder
from quizwright.models.runtimes.graphs import layout, on_gpu, products, trial
from quizwright.models.runtimes.graphs.on_cpu import OnnxProcessor
from quizwright.models.runtimes.graphs.on_gpu import TorchProcessor
from quizwright.models.runtimes.graphs.torch_graph import TorchGraph
from quizwright.models.store import ModelStore

PRODUCTS = [products.in_integers, products.widened_in_the_kernel, products.widened_in_slices]
needs_cuda = pytest.mark.skipif(not torch.cuda.is_available(), reason="this computer has no CUDA GPU")
needs_metal = pytest.mark.skipif(not torch.backends.mps.is_available(), reason="this computer has no Metal GPU")
GPUS = [pytest.param("cuda", marks=needs_cuda), pytest.param("mps", marks=needs_metal)]


@pytest.fixture
def adapter(tmp_path):
    return new_adapter(tmp_path / "adapter.safetensors", 0.4)[0]


@pytest.fixture
def new_models(granite, monkeypatch):
    """Makes `Models` whose writer takes PyTorch's CPU device for a GPU. Gives them with their notices."""

    def new_models(chosen="auto"):
        notices, store = [], SimpleNamespace(converted=lambda role: granite, tokenizer=lambda role: None)
        return Models(store, chosen, monitor=Monitor(notice=notices.append)), notices

    monkeypatch.setattr(runtime, "choose_backend", lambda *arguments: SimpleNamespace(description="the CPU"))
    monkeypatch.setattr(runtime, "graph_gpu", lambda *arguments: "cpu")
    monkeypatch.setattr(trial, "call_once", lambda monitor, function, *arguments: None)
    return new_models


def results(decoder, adapter):
    """What the judge reads, and what the writer chooses from."""
    logits = np.log(decoder.chances(BEGUN, LABELS, adapter, SILENT))
    return decoder.states(BEGUN, 3, [1, LAYERS], SILENT), logits - logits.mean(axis=1, keepdims=True)


def assert_agrees_with_the_cpu(decoder, granite, adapter):
    assert max(map(error, results(decoder, adapter), results(Decoder(granite, 1), adapter))) < ORDER_ERROR


def fail_from(monkeypatch, step, failure):
    def run(self, inputs):
        if next(steps) >= step:
            raise failure
        return sound(self, inputs)

    steps, sound = itertools.count(), TorchGraph.run
    monkeypatch.setattr(TorchGraph, "run", run)


@contextmanager
def full_gpu():
    """PyTorch may take no more memory, and what it has in hand is used up."""
    torch.cuda.empty_cache()
    torch.cuda.set_per_process_memory_fraction(0.0)
    held = []
    for size in (2**21, 2**12):  # Large and small tensors have separate pools.
        with suppress(torch.OutOfMemoryError):
            while True:
                held.append(torch.empty(size, dtype=torch.uint8, device="cuda"))
    try:
        yield
    finally:
        torch.cuda.set_per_process_memory_fraction(1.0)


@pytest.mark.parametrize("product", PRODUCTS)
def test_each_product_gives_the_states_and_chances_of_the_cpu(granite, adapter, monkeypatch, product):
    monkeypatch.setattr(on_gpu, "best_product", lambda device: product)
    monkeypatch.setattr(products, "_WEIGHTS_WIDENED_AT_ONCE", 100_000)
    decoder = Decoder(granite, processor=TorchProcessor(granite, "cpu"))
    assert_agrees_with_the_cpu(decoder, granite, adapter)
    assert_agrees_with_the_cpu(decoder, granite, None)


@pytest.mark.parametrize("gpu", GPUS)
def test_a_real_gpu_passes_its_trial_and_agrees_with_the_cpu(granite, adapter, gpu):
    assert_agrees_with_the_cpu(Decoder(granite, processor=trial.proven_gpu(granite, gpu, SILENT)), granite, adapter)


@needs_cuda
def test_a_gpu_that_really_runs_out_of_memory_loses_nothing(granite, adapter, new_models, monkeypatch):
    monkeypatch.setattr(runtime, "graph_gpu", lambda *arguments: "cuda")
    models, notices = new_models()
    models.decoder.replies(CHATS, 2, SILENT)
    with full_gpu():
        assert_agrees_with_the_cpu(models.decoder, granite, adapter)
    assert ["ran out of memory" in notice for notice in notices] == [True]


def test_weights_with_a_second_hard_link_are_read(granite, adapter, tmp_path):
    linked = shutil.copytree(granite, tmp_path / "linked", copy_function=os.link)
    assert_agrees_with_the_cpu(Decoder(linked, processor=TorchProcessor(linked, "cpu")), granite, adapter)


def test_the_weights_take_one_byte_each_on_the_device(granite):
    name = layout.block_name(1)
    constants = TorchGraph(granite / name, torch.device("cpu"), products.in_integers)._constants.values()
    held = sum(each.nbytes for each in constants if isinstance(each, torch.Tensor))
    assert held == pytest.approx((granite / name).with_suffix(".weights").stat().st_size, rel=0.1)


def test_a_kernel_that_is_missing_or_wrong_is_passed_over(monkeypatch):
    def missing(rows, weights):
        raise NotImplementedError

    cpu, right = torch.device("cpu"), lambda rows, weights: rows.int() @ weights.int()
    for kernel, expected in [
        (right, products.in_integers),
        (missing, products.widened_in_slices),
        (lambda rows, weights: right(rows, weights).clamp(-(2**15), 2**15), products.widened_in_slices),
    ]:
        monkeypatch.setattr(torch, "_int_mm", kernel)
        assert products.best_product(cpu) is expected


def test_the_trial_refuses_a_gpu_with_wrong_results(granite, monkeypatch):
    trial.compare_with_cpu(granite, "cpu")
    monkeypatch.setattr(on_gpu, "best_product", lambda device: lambda *pair: 0.9 * products.widened_in_slices(*pair))
    with pytest.raises(GpuError, match="differ from the CPU's"):
        trial.compare_with_cpu(granite, "cpu")


def test_a_gpu_that_fails_its_trial_leaves_the_writer_on_the_cpu(granite, new_models, monkeypatch):
    monkeypatch.setattr(trial, "call_once", call_once)
    monkeypatch.setattr(runtime, "graph_gpu", lambda *arguments: "cuda" if sys.platform == "darwin" else "mps")
    models, notices = new_models()
    assert models.decoder.replies(CHATS, 4, SILENT) == Decoder(granite, 1).replies(CHATS, 4, SILENT)
    assert [notice.startswith("The GPU failed") for notice in notices] == [True]


@pytest.mark.parametrize("step", [0, 2, 7])
@pytest.mark.parametrize(
    ("chosen", "failure", "words"),
    [
        ("auto", RuntimeError("CUDA error: CUBLAS_STATUS_ALLOC_FAILED"), "CUBLAS_STATUS_ALLOC_FAILED"),
        ("auto", RuntimeError("MPS backend out of memory (MPS allocated: 5 GB)"), "ran out of memory"),
        ("cuda", torch.OutOfMemoryError(), "ran out of memory"),
    ],
)
def test_a_failure_in_the_middle_of_a_pass_loses_nothing(
    granite, adapter, new_models, monkeypatch, step, chosen, failure, words
):
    fail_from(monkeypatch, step, failure)
    models, notices = new_models(chosen)
    assert "writer on the GPU" in models.description
    assert_agrees_with_the_cpu(models.decoder, granite, adapter)
    assert [words in notice for notice in notices] == [True]
    assert "writer on the CPU" in models.description


def test_a_card_too_small_for_the_weights_is_not_loaded(granite, adapter, new_models, monkeypatch):
    monkeypatch.setattr(runtime, "graph_gpu", lambda *arguments: "cuda")
    monkeypatch.setattr(cuda_memory, "_free_bytes", lambda: 2**20)
    models, notices = new_models("cuda")
    assert_agrees_with_the_cpu(models.decoder, granite, adapter)
    assert ["ran out of memory" in notice for notice in notices] == [True]


def test_a_result_that_is_not_a_number_is_a_failure(granite, adapter, new_models, monkeypatch):
    monkeypatch.setattr(torch, "sigmoid", lambda rows: rows * torch.nan)
    models, notices = new_models()
    assert_agrees_with_the_cpu(models.decoder, granite, adapter)
    assert "not a number" in notices[0]


def test_a_gpu_that_was_asked_for_reports_its_failure_and_can_be_tried_again(granite, adapter, new_models):
    models, notices = new_models("cuda")
    with pytest.MonkeyPatch.context() as patch:
        fail_from(patch, 2, RuntimeError("CUDA error: launch timed out"))
        with pytest.raises(ModelError, match=r"timed out.*Choose the device cpu"):
            models.decoder.replies(CHATS, 4, SILENT)
    assert_agrees_with_the_cpu(models.decoder, granite, adapter)
    assert notices == []


@pytest.mark.parametrize(
    ("system", "machine", "chosen", "has_torch", "has_cuda", "expected"),
    [
        ("linux", "x86_64", "auto", True, True, "cuda"),
        ("linux", "x86_64", "auto", True, False, None),
        ("darwin", "arm64", "auto", True, False, "mps"),
        ("darwin", "arm64", "cpu", True, False, None),
        ("darwin", "arm64", "auto", False, False, None),
        ("darwin", "x86_64", "auto", True, False, None),
    ],
)
def test_the_writer_tries_the_gpu_that_the_computer_has(
    monkeypatch, system, machine, chosen, has_torch, has_cuda, expected
):
    monkeypatch.setattr(device, "sys", SimpleNamespace(platform=system))
    monkeypatch.setattr(platform, "machine", lambda: machine)
    monkeypatch.setattr(device, "has_torch", lambda: has_torch)
    assert device.graph_gpu(chosen, "auto", SimpleNamespace(on_gpu=has_cuda)) == expected


@pytest.mark.models
@pytest.mark.parametrize("place", ["cpu", *GPUS])
def test_the_real_model_passes_the_trial_and_its_head_agrees(engine, place):
    folder = ModelStore().converted("writer")
    trial.compare_with_cpu(folder, place)
    inputs = {"states": np.random.default_rng(0).standard_normal((3, 2048), np.float32)}
    opens = partial(TorchProcessor, folder, place), partial(OnnxProcessor, folder, 1)
    assert error(*(each([layout.HEAD]).run(layout.HEAD, inputs)[0] for each in opens)) < ORDER_ERROR
