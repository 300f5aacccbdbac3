import pytest
from engine.models.tiny_t5 import probe

from quizwright import Cancelled, ModelError, Monitor
from quizwright.models.catalogue import WEIGHTS
from quizwright.models.runtime import Models


def test_an_interrupted_install_is_incomplete_and_then_resumes(store, hub):
    notices = []
    hub.cut_at = 1000
    with pytest.raises(ModelError, match="goes on from where it stopped"):
        store.install(Monitor(notice=notices.append))
    assert "downloading" in notices[0]
    assert not store.is_installed("t5-baseline")
    assert store.missing_download_bytes() == store.sources["t5-baseline"].weights_bytes - 1000
    assert {name for name, _ in hub.requests} == set(store.sources["t5-baseline"].sha256)

    hub.cut_at, hub.requests = None, []
    steps = []
    stop_converting = Monitor(
        progress=lambda step, share: steps.append(step), should_stop=lambda: any("Preparing" in s for s in steps)
    )
    with pytest.raises(Cancelled):
        store.install(stop_converting)
    assert hub.requests == [(WEIGHTS, 1000)]
    assert not store.is_installed("t5-baseline")

    store.install(Monitor())
    assert store.is_installed("t5-baseline")
    assert len(hub.requests) == 1
    fast, reference = (Models(store, "cpu", name) for name in ("ctranslate2", "torch"))
    # On a CPU without VNNI, int8 moves the tiny random model's scores by up to 6%.
    assert probe(fast) == pytest.approx(probe(reference), rel=0.15)


def test_repair_leaves_whole_models_alone(ready, hub):
    notices = []
    ready.repair_models(Monitor(notice=notices.append))
    [model] = ready.installed_models()
    assert (notices, hub.requests) == ([], [])
    assert (model.role, model.name, model.installed) == ("t5-baseline", "test/tiny", True)
    assert model.size_bytes == sum(path.stat().st_size for path in ready.model_folder.glob("*/*/*"))


def test_repair_fetches_only_the_damaged_file_and_converts_again(ready, hub):
    paths = [next(ready.model_folder.rglob(name)) for name in ("tokenizer.json", "model.bin")]
    whole = [path.read_bytes() for path in paths]
    for path, data in zip(paths, whole, strict=True):
        path.write_bytes(bytes(len(data)))
    with pytest.raises(ModelError, match="models repair"):
        ready._models(Monitor()).generate("t5-baseline", ["sea"])
    ready.repair_models()
    assert hub.requests == [("tokenizer.json", 0)]
    assert [path.read_bytes() for path in paths] == whole


def test_a_damaged_download_is_thrown_away(store, hub):
    hub.damage = True
    with pytest.raises(ModelError, match="arrived damaged"):
        store.install(Monitor())
    assert store.missing_download_bytes() == store.sources["t5-baseline"].weights_bytes


def test_a_full_disk_is_reported_before_anything_is_fetched(store, hub, fill_disk):
    fill_disk()
    with pytest.raises(ModelError, match="Free some space"):
        store.install(Monitor())
    assert hub.requests == []
