"""Computers that lack a library."""

from types import SimpleNamespace

import pytest
from engine.models.tiny_t5 import probe

from quizwright import ModelError, Monitor
from quizwright.baselines.process import MethodProcess
from quizwright.models import device, libraries


def test_a_missing_visual_cpp_runtime_is_named_before_any_download(store, hub, monkeypatch):
    monkeypatch.setattr(libraries, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(libraries, "can_load", lambda name: name != "msvcp140.dll")
    with pytest.raises(ModelError, match=r"Visual C\+\+.*vc_redist"):
        store.install(Monitor())
    assert hub.requests == []


@pytest.mark.parametrize("choice", [{"device": "cuda"}, {"backend": "torch"}, {"drafter": "test/tiny"}])
def test_what_needs_pytorch_says_how_to_get_it_before_any_download(new_engine, without_torch, choice):
    engine = new_engine(**choice)
    with pytest.raises(ModelError, match=r"needs PyTorch.*run\.py add torch"):
        engine.install()
    assert not engine.model_folder.exists()


def test_a_network_says_how_to_get_pytorch(without_torch):
    with pytest.raises(ModelError, match=r"eard-rnn needs PyTorch.*run\.py add torch"):
        MethodProcess("auto").summaries(Monitor(), [("tides", "The Moon pulls the sea.")])


@pytest.mark.parametrize("file", ["libtorch_cpu.so", "torch_cpu.dll", "libtorch_cuda.so", "torch_cuda.dll"])
def test_the_gpu_is_tried_only_with_a_pytorch_that_was_built_for_it(tmp_path, monkeypatch, file):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib" / file).touch()
    monkeypatch.setattr(libraries, "find_spec", lambda name: SimpleNamespace(origin=tmp_path / "__init__.py"))
    monkeypatch.setattr(device, "_driver_sees_gpu", lambda: True)
    assert device.will_try_gpu("auto", "auto") == ("cuda" in file)


def test_with_a_gpu_and_no_pytorch_auto_takes_the_cpu_with_no_trial(ready, without_torch, monkeypatch):
    monkeypatch.setattr(device, "_driver_sees_gpu", lambda: True)
    notices = []
    assert probe(ready._models(Monitor(notice=notices.append))) < 0
    assert [notice.partition(" (")[0] for notice in notices] == ["Running on the CPU"]


def test_the_device_cuda_is_refused_before_any_download_if_pytorch_has_no_cuda(new_engine, hub, monkeypatch):
    monkeypatch.setattr(device, "torch_has_cuda", lambda: False)
    with pytest.raises(ModelError, match="has no CUDA"):
        new_engine(device="cuda").install()
    assert hub.requests == []
