import errno
import shutil
from pathlib import Path

import pytest
from engine.models.tiny_t5 import probe

from quizwright import Cancelled, ModelError, Monitor
from quizwright.cli import main


@pytest.fixture(params=["one drive", "two drives"])
def drives(request, monkeypatch):
    def refuse(*arguments):
        raise OSError(errno.EXDEV, "Invalid cross-device link")

    if request.param == "two drives":
        monkeypatch.setattr(Path, "hardlink_to", refuse)


def test_every_engine_finds_the_moved_models_and_other_files_stay(ready, new_engine, hub, drives, tmp_path):
    old, new = ready.model_folder, tmp_path / "mes modèles 模型"
    (old / "original" / "notes.txt").write_text("mine")
    assert main(["models", "move", str(new)]) == 0
    assert ready.model_folder == new_engine().model_folder == new
    ready.repair_models()
    assert probe(ready._models(Monitor())) < 0
    assert hub.requests == []
    assert [path.name for path in old.glob("*/*")] == ["notes.txt"]


@pytest.mark.parametrize("steps", [1, 6])
def test_a_cancelled_move_leaves_the_models_where_they_were(ready, new_engine, drives, stop_at, tmp_path, steps):
    old, new = ready.model_folder, tmp_path / "new"
    with pytest.raises(Cancelled):
        ready.move_models(new, stop_at(steps))
    assert (new_engine().model_folder, new_engine().is_installed()) == (old, True)
    assert not new_engine(model_folder=new).is_installed()
    ready.move_models(new)
    assert (new_engine().model_folder, new_engine().is_installed()) == (new, True)


def test_an_engine_with_its_own_folder_leaves_the_users_setting_alone(ready, new_engine, tmp_path):
    engine = new_engine(model_folder=shutil.copytree(ready.model_folder, tmp_path / "own"))
    engine.move_models(tmp_path / "new")
    assert (engine.model_folder, engine.is_installed()) == (tmp_path / "new", True)
    assert new_engine().model_folder == tmp_path / "data" / "models"


def test_an_unplugged_drive_starts_no_download_and_another_folder_can_be_chosen(ready, hub, tmp_path):
    ready.move_models(tmp_path / "stick")
    (tmp_path / "stick").rename(tmp_path / "other letter")
    with pytest.raises(ModelError, match="Connect its drive"):
        ready.install()
    ready.move_models(tmp_path / "other letter")
    assert ready.is_installed()
    assert hub.requests == []


def test_a_move_that_would_lose_the_models_is_refused(ready, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    with pytest.raises(ModelError, match="cannot be kept in"):
        ready.move_models(tmp_path / "file")
    with pytest.raises(ModelError, match="inside one of the models"):
        ready.move_models(next(ready.model_folder.glob("int8/*")) / "new")
    ready.move_models(ready.model_folder)
    monkeypatch.setenv("QUIZWRIGHT_MODELS", str(ready.model_folder))
    with pytest.raises(ModelError, match="QUIZWRIGHT_MODELS"):
        ready.move_models(tmp_path / "new")
    assert ready.is_installed()
