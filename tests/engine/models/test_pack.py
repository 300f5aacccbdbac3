import errno
import json
import os
import random
import zipfile

import pytest
from engine.models.tiny_t5 import probe

from quizwright import Cancelled, InputError, ModelError, Monitor, OutputError
from quizwright.cli import main
from quizwright.models.catalogue import WEIGHTS


@pytest.fixture
def pack(ready, tmp_path):
    path = tmp_path / "clé USB 模型.zip"
    ready.pack_models(path)
    return path


@pytest.fixture
def school(new_engine, tmp_path):
    return new_engine(model_folder=tmp_path / "école 学校")


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.glob("*/*/*") if path.is_file()}


def rewrite(pack, change):
    with zipfile.ZipFile(pack) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(pack, "w") as archive:
        for name, data in change(members).items():
            archive.writestr(name, data)


def test_a_pack_installs_working_models_with_no_network(ready, hub, school, tmp_path, monkeypatch):
    assert main(["models", "pack", str(tmp_path / "pack.zip")]) == 0
    expected = probe(ready._models(Monitor()))
    monkeypatch.setenv("QUIZWRIGHT_MODELS", str(school.model_folder))
    assert main(["models", "unpack", str(tmp_path / "pack.zip")]) == 0
    school.repair_models()
    assert probe(school._models(Monitor())) == expected
    assert hub.requests == []


def test_after_a_pack_the_gpu_needs_a_download(pack, school, new_engine, hub, with_gpu):
    school.unpack_models(pack)
    notices = []
    assert "CPU" in school._models(Monitor(notice=notices.append)).backend.description
    assert "choose the device cuda once" in notices[0]
    new_engine(device="cuda", model_folder=school.model_folder).install()
    assert hub.requests == [(WEIGHTS, 0)]


def test_any_damage_is_refused_or_harmless(pack, ready):
    whole, before, rng = pack.read_bytes(), contents(ready.model_folder), random.Random(0)
    places = [*rng.sample(range(len(whole)), 30), *range(0, 100, 3), *range(len(whole) - 700, len(whole), 3)]
    refused = 0
    for place in places:
        pack.write_bytes(whole[:place] + bytes([whole[place] ^ 1 << rng.randrange(8)]) + whole[place + 1 :])
        try:
            ready.unpack_models(pack)
        except InputError as error:
            assert pack.name in str(error)
            refused += 1
        assert contents(ready.model_folder) == before
    assert refused > 30


@pytest.mark.parametrize("share", [0, 0.5, 0.999])
def test_a_truncated_pack_installs_nothing(pack, school, share):
    os.truncate(pack, int(pack.stat().st_size * share))
    with pytest.raises(InputError, match="cut short"):
        school.unpack_models(pack)
    assert not school.model_folder.exists()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda members: {n: data[:-1] if n.endswith(".bin") else data for n, data in members.items()}, "checksum"),
        (lambda members: {n: data for n, data in members.items() if not n.endswith(".bin")}, "damaged"),
        (lambda members: {n.replace("tiny-0", "tiny-1"): data for n, data in members.items()}, "same version"),
        (lambda members: members | {"pack-version.txt": b"2"}, "not a pack for this version"),
        (lambda members: {n: data for n, data in members.items() if "/" in n}, "not a pack for this version"),
    ],
)
def test_a_well_formed_zip_with_the_wrong_files_installs_nothing(pack, school, change, cause):
    rewrite(pack, change)
    with pytest.raises(InputError, match=cause):
        school.unpack_models(pack)
    assert contents(school.model_folder) == {}


@pytest.mark.parametrize("separator", ["/", "\\"])
def test_a_pack_that_was_opened_and_zipped_again_installs(pack, ready, school, separator):
    def zipped_again(members):
        inside = {f"models/{name}".replace("/", separator): data for name, data in members.items()}
        return inside | {"models/": b"", "__MACOSX/models/._int8": b"x", "models/.DS_Store": b"x"}

    rewrite(pack, zipped_again)
    school.unpack_models(pack)
    assert school.is_installed()
    assert contents(school.model_folder).items() <= contents(ready.model_folder).items()


def test_names_that_leave_the_folder_are_never_written(pack, school, tmp_path):
    strays = {"../stray": b"x", "int8/tiny-00000000/../../../../stray": b"x", str(tmp_path / "stray"): b"x"}
    rewrite(pack, lambda members: members | strays)
    school.unpack_models(pack)
    listing = "int8/tiny-00000000/checksums.json"
    listed = {"../../../../stray": "0"}
    rewrite(pack, lambda members: members | {listing: json.dumps(json.loads(members[listing]) | listed)})
    with pytest.raises(InputError, match="damaged"):
        school.unpack_models(pack)
    assert school.is_installed()
    assert list(tmp_path.rglob("stray")) == []


@pytest.mark.parametrize(("name", "cause"), [("absent.zip", "does not exist"), ("", "could not be read")])
def test_a_wrong_path_is_named(school, tmp_path, name, cause):
    with pytest.raises(InputError, match=cause):
        school.unpack_models(tmp_path / name)


def test_a_cancelled_unpack_leaves_nothing(pack, school, stop_at):
    with pytest.raises(Cancelled):
        school.unpack_models(pack, stop_at(5))
    assert [path.name for path in school.model_folder.iterdir() if path.is_dir()] == []


def test_what_a_killed_unpack_left_is_incomplete_and_is_cleared(pack, school):
    with zipfile.ZipFile(pack) as archive:
        archive.extractall(school.model_folder / "unpacking")
    assert not school.is_installed()
    school.unpack_models(pack)
    assert school.is_installed()
    assert not (school.model_folder / "unpacking").exists()


def test_a_full_disk_is_reported_first(pack, ready, school, fill_disk):
    fill_disk()
    for work in (school.unpack_models, ready.pack_models):
        with pytest.raises(ModelError, match="Free some space"):
            work(pack)


def test_a_disk_that_fills_on_the_way_leaves_the_old_pack_and_no_models(pack, ready, school, monkeypatch):
    def fail(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    whole = pack.read_bytes()
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(ModelError, match="No space left"):
        school.unpack_models(pack)
    with pytest.raises(OutputError, match="No space left"):
        ready.pack_models(pack)
    assert not school.is_installed()
    assert [path.read_bytes() for path in pack.parent.glob("clé*")] == [whole]


def test_absent_or_damaged_models_are_not_packed(ready, school, tmp_path):
    with pytest.raises(ModelError, match="not installed"):
        school.pack_models(tmp_path / "pack.zip")
    for name in ("model.bin", "checksums.json"):
        next(ready.model_folder.rglob(name)).write_bytes(b"damaged")
        with pytest.raises(ModelError, match="models repair"):
            ready.pack_models(tmp_path / "pack.zip")
    assert list(tmp_path.glob("pack*")) == []
