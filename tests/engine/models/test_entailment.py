"""The checker's runtime, against transformers. PyTorch's CPU device stands in for a GPU, and a real one is used too."""

import shutil
from dataclasses import replace

import numpy as np
import pytest
import torch
from engine.models.tiny_deberta import BUCKETS, MARKERS, MOST_TOKENS, PIECES, WIDTH, WORDS, new_deberta, publish
from safetensors.numpy import save_file
from threadpoolctl import threadpool_info, threadpool_limits

from quizwright import Cancelled, ModelError, Monitor
from quizwright.core.monitor import SILENT
from quizwright.models import checker, runtime
from quizwright.models.backend import GpuMemoryError
from quizwright.models.catalogue import WEIGHTS
from quizwright.models.runtime import Models
from quizwright.models.runtimes.entailment.model import Entailment
from quizwright.models.runtimes.graphs import trial
from quizwright.models.runtimes.graphs.on_cpu import OnnxProcessor
from quizwright.models.runtimes.graphs.on_gpu import TorchProcessor
from quizwright.models.store import ModelStore, pack

CASES = [("the moon pulls the sea", "the moon pulls"), ("yeast makes gas", "ice melts"), ("", "not ice")]
# Near distances only, then far ones that share rows, then those beyond the last row. They fill more than one pass.
LENGTHS = [3, 5, BUCKETS // 2, BUCKETS // 2 + 2, BUCKETS + 1, *[MOST_TOKENS // 2, MOST_TOKENS, 2 * MOST_TOKENS] * 3]
PAIRS = [np.random.default_rng(seed).integers(4, 14, length).tolist() for seed, length in enumerate(LENGTHS)]
# Of a chance. The order of a sum can move a few roundings.
INT8_ERROR, ORDER_ERROR = 0.02, 0.01
needs_cuda = pytest.mark.skipif(not torch.cuda.is_available(), reason="this computer has no CUDA GPU")
needs_metal = pytest.mark.skipif(not torch.backends.mps.is_available(), reason="this computer has no Metal GPU")


@pytest.fixture(scope="module")
def deberta(tmp_path_factory):
    """The published folder, and its entry for a catalogue."""
    folder = tmp_path_factory.mktemp("deberta") / "published"
    return folder, {"checker": publish(folder)}


@pytest.fixture(scope="module")
def installed(deberta, tmp_path_factory):
    published, sources = deberta
    store = ModelStore(tmp_path_factory.mktemp("checker"), sources, for_torch=True)
    shutil.copytree(published, store.original("checker"))
    store.install(Monitor())
    return store


@pytest.fixture
def own_copy(installed, deberta, hub, tmp_path):
    """An install that a test may damage. The hub serves its files."""
    hub.folder = deberta[0]
    return ModelStore(shutil.copytree(installed.folder, tmp_path / "home"), installed.sources)


@pytest.fixture(scope="module")
def on_cpu(installed):
    folder = installed.converted("checker")
    return Entailment(folder, OnnxProcessor(folder, 1))


@pytest.fixture
def pieces_read(installed, monkeypatch):
    """Gives the pieces that reach the model for a text and a claim."""
    monkeypatch.setattr(Entailment, "chances", lambda self, pairs, *_: pairs)
    return lambda *case: [PIECES[token] for token in Models(installed, "cpu").entailment([case])[0]]


def chances(store):
    return Models(store, "cpu").entailment(CASES)


def test_the_chances_are_those_of_transformers(on_cpu):
    model = new_deberta()
    expected = [model(torch.tensor([pair])).logits.softmax(-1)[0, 0].item() for pair in PAIRS]
    assert np.ptp(expected) > 10 * INT8_ERROR
    assert on_cpu.chances(PAIRS, SILENT) == pytest.approx(expected, abs=INT8_ERROR)


def test_a_chance_does_not_depend_on_the_rest_of_its_batch(on_cpu):
    alone = [on_cpu.chances([pair], SILENT)[0] for pair in PAIRS]
    assert on_cpu.chances(PAIRS, SILENT) == pytest.approx(alone, abs=ORDER_ERROR)
    assert on_cpu.chances(PAIRS[::-1], SILENT) == pytest.approx(alone[::-1], abs=ORDER_ERROR)


def test_no_cases_give_no_chances_and_empty_texts_give_one(installed, on_cpu):
    models = Models(installed, "cpu")
    assert (models.entailment([]), on_cpu.chances([], SILENT)) == ([], [])
    assert 0 < models.entailment([("", "")])[0] < 1


def test_chances_under_an_adapter_are_not_mistaken_for_those_without(installed, tmp_path):
    rng, adapter, models = np.random.default_rng(0), tmp_path / "adapter.safetensors", Models(installed, "cpu")
    down, up = rng.normal(0, 0.3, (2, WIDTH, WIDTH)).astype(np.float32)
    save_file({"0.output.down": down, "0.output.up": up}, adapter)
    assert models.entailment(CASES, adapter) != pytest.approx(models.entailment(CASES), abs=INT8_ERROR)
    assert models.entailment(CASES) == chances(installed)


def test_numpy_has_one_thread_while_the_model_runs_and_gets_the_others_back(on_cpu):
    def threads():
        return {pool["num_threads"] for pool in threadpool_info() if "numpy" in pool["filepath"]}

    if not threads():
        pytest.skip("this NumPy has no pool of threads of its own")
    during = set()
    with threadpool_limits(2, "blas"):
        on_cpu.chances(PAIRS[:1], Monitor(should_stop=lambda: during.update(threads())))
        assert (during, threads()) == ({1}, {2})


def test_a_cancel_is_noticed_between_layers_and_spoils_nothing(installed):
    models = Models(installed, "cpu")
    models.monitor = Monitor(should_stop=iter([False, True]).__next__)
    with pytest.raises(Cancelled):
        models.entailment(CASES)
    models.monitor = SILENT
    assert models.entailment(CASES) == chances(installed)


def test_a_model_converted_in_another_form_is_converted_again_and_removed(own_copy):
    sources = {"checker": replace(own_copy.sources["checker"], form="new")}
    renewed, expected = ModelStore(own_copy.folder, sources), chances(own_copy)
    renewed.install(Monitor())
    assert (
        list((renewed.folder / "int8").iterdir()) == [renewed.converted("checker")] != [own_copy.converted("checker")]
    )
    assert chances(renewed) == expected


def test_a_text_that_is_too_long_is_cut_and_its_claim_is_not(pieces_read):
    claim = WORDS * 20
    pieces = pieces_read("ice " + "sea " * 2000, " ".join(claim))
    assert pieces == ["[CLS]", "▁ice", *["▁sea"] * 308, "[SEP]", *(f"▁{word}" for word in claim), "[SEP]"]


def test_a_claim_that_is_too_long_by_itself_is_cut(pieces_read):
    assert pieces_read("ice", "sea " * 2000) == ["[CLS]", "▁ice", "[SEP]", *["▁sea"] * 508, "[SEP]"]


@pytest.mark.parametrize("marker", [*MARKERS, "［SEP］"])
def test_a_marker_in_a_text_stays_text(pieces_read, marker):
    pieces = pieces_read(f"ice {marker} melts", f"sea{marker}")
    assert [piece for piece in pieces if piece in MARKERS] == ["[CLS]", "[SEP]", "[SEP]"]
    assert "".join(pieces).replace("▁", "") == "[CLS]ice[{0}]melts[SEP]sea[{0}][SEP]".format(marker[1:-1])


@pytest.mark.parametrize(
    ("question", "claim"),
    [("What pulls the sea?", "What pulls the sea? The Moon."), ("_____ pulls the sea.", "The Moon pulls the sea.")],
)
def test_an_option_is_judged_with_its_question_as_one_claim(installed, monkeypatch, question, claim):
    models = Models(installed, "cpu")
    monkeypatch.setattr(models, "entailment", lambda cases, adapter: cases)
    assert checker.rightness(models, [("Tides.", question, "The Moon")]) == [("Tides.", claim)]


@pytest.mark.parametrize(
    "place", ["cpu", pytest.param("cuda", marks=needs_cuda), pytest.param("mps", marks=needs_metal)]
)
def test_pytorch_passes_the_trial_and_agrees_with_the_cpu(installed, on_cpu, place):
    folder = installed.converted("checker")
    trial.compare_with_cpu(folder, place)
    in_torch = Entailment(folder, TorchProcessor(folder, place))
    for pairs in (PAIRS, PAIRS[:1]):
        assert in_torch.chances(pairs, SILENT) == pytest.approx(on_cpu.chances(pairs, SILENT), abs=ORDER_ERROR)


@pytest.mark.parametrize(
    ("failing", "places"),
    [
        ([], "the checker and the writer on the GPU (PyTorch, int8)"),
        (["checker"], "the checker on the CPU (ONNX Runtime, int8) and the writer on the GPU (PyTorch, int8)"),
        (["writer"], "the checker on the GPU (PyTorch, int8) and the writer on the CPU (ONNX Runtime, int8)"),
        (["writer", "checker"], "the checker and the writer on the CPU (ONNX Runtime, int8)"),
    ],
)
def test_a_gpu_with_room_for_only_one_model_keeps_it_and_says_which(installed, granite, monkeypatch, failing, places):
    def open_gpu(folder, device, monitor):
        if folder in map(folders.get, failing):
            raise GpuMemoryError
        return TorchProcessor(folder, device)

    expected, notices = chances(installed), []
    folders = {"writer": granite, "checker": installed.converted("checker")}
    monkeypatch.setattr(installed, "converted", folders.get)
    monkeypatch.setattr(runtime, "graph_gpu", lambda *arguments: "cpu")
    monkeypatch.setattr(trial, "proven_gpu", open_gpu)
    models = Models(installed, "cpu", monitor=Monitor(notice=notices.append))
    _ = models.decoder
    assert models.entailment(CASES) == pytest.approx(expected, abs=ORDER_ERROR)
    assert models.description.endswith(f", with {places}")
    assert notices == [
        f"The GPU ran out of memory, so the {role} goes on with the CPU (ONNX Runtime, int8)." for role in failing
    ]


def test_an_install_keeps_no_published_weights_and_survives_repair_and_a_pack(own_copy, hub, tmp_path):
    assert list(own_copy.folder.rglob("*.safetensors")) == []
    own_copy.repair(Monitor())
    pack.pack(own_copy, tmp_path / "pack.zip", Monitor())
    school = ModelStore(tmp_path / "school", own_copy.sources, for_torch=True)
    pack.unpack(school, tmp_path / "pack.zip", Monitor())
    assert (chances(school), school.is_installed("checker"), hub.requests) == (chances(own_copy), True, [])


@pytest.mark.parametrize(
    "name",
    [
        "original/*/tokenizer.json",
        *(f"int8/*/{name}" for name in ("config.json", "block-01.onnx", "classifier.npz")),
        *(f"int8/*/{name}.npy" for name in ("embeddings", "scales", "positions")),
    ],
)
def test_a_damaged_file_is_a_model_error(own_copy, name):
    [path] = own_copy.folder.glob(name)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    with pytest.raises(ModelError, match="models repair"):
        chances(own_copy)


def test_repair_fetches_the_weights_and_converts_again(own_copy, installed, hub):
    (own_copy.converted("checker") / "positions.npy").write_bytes(b"damaged")
    own_copy.repair(Monitor())
    assert (chances(own_copy), hub.requests) == (chances(installed), [(WEIGHTS, 0)])
    assert not own_copy.has_weights("checker")
