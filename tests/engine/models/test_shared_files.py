"""Two roles that are made from one published model, as the drafter and the screener are."""

import shutil
from dataclasses import replace

import pytest
import torch
from safetensors.torch import save_file

from quizwright import Monitor
from quizwright.models import moving, pack, store
from quizwright.models.catalogue import WEIGHTS
from quizwright.models.runtime import Models
from quizwright.models.store import ModelStore


@pytest.fixture
def both(sources, tmp_path, monkeypatch):
    module = "encoder.block.0.layer.0.SelfAttention.q"
    save_file({f"{module}.lora_A": torch.ones(1, 32), f"{module}.lora_B": torch.ones(32, 1)}, tmp_path / "adapter")
    monkeypatch.setattr(store, "asset_path", lambda name: tmp_path / name)
    return {"relevance": sources["drafter"], "judge": replace(sources["drafter"], adapter="adapter")}


@pytest.fixture
def screened(both):
    return {"drafter": both["relevance"], "screener": both["judge"]}


def test_the_files_are_counted_once(both, tmp_path):
    assert ModelStore(tmp_path / "none", both).missing_download_bytes() == both["judge"].weights_bytes


def pack_of(sources, installed_once, tmp_path):
    home = ModelStore(shutil.copytree(installed_once, tmp_path / "home"), sources)
    home.install(Monitor())
    pack.pack(home, tmp_path / "pack.zip", Monitor())
    return tmp_path / "pack.zip"


def test_a_pack_from_before_the_judge_installs_both_with_no_network(both, installed_once, hub, tmp_path):
    school = ModelStore(tmp_path / "school", both, for_torch=False)
    pack.unpack(school, pack_of({"relevance": both["relevance"]}, installed_once, tmp_path), Monitor())
    assert [school.is_installed(role) for role in both] == [True, True]
    assert hub.requests == []


def test_a_pack_from_before_the_screener_works_without_it_and_with_no_network(screened, installed_once, hub, tmp_path):
    school = ModelStore(tmp_path / "school", screened, for_torch=False)
    assert school.roles == ["drafter", "screener"]
    pack.unpack(school, pack_of({"drafter": screened["drafter"]}, installed_once, tmp_path), Monitor())
    school.repair(Monitor())
    pack.pack(school, tmp_path / "passed on.zip", Monitor())
    models = Models(school, "cpu")
    models.load()
    assert (models.roles, school.missing_download_bytes(), hub.requests) == (["drafter"], 0, [])
    ModelStore(school.folder, screened, for_torch=True).install(Monitor())
    assert (school.roles, school.is_installed("screener")) == (["drafter", "screener"], True)


def test_a_damaged_screener_from_a_pack_is_repaired(screened, installed_once, hub, tmp_path):
    school = ModelStore(tmp_path / "school", screened, for_torch=False)
    pack.unpack(school, pack_of(screened, installed_once, tmp_path), Monitor())
    (school.converted("screener") / "model.bin").write_bytes(b"damaged")
    school.repair(Monitor())
    assert (school.is_installed("screener"), hub.requests) == (True, [(WEIGHTS, 0)])


@pytest.mark.parametrize("first", ["relevance", "drafter"])
def test_a_pack_installs_both_with_no_network(both, first, installed_once, hub, tmp_path):
    both = {first: both["relevance"], "judge": both["judge"]}
    school = ModelStore(tmp_path / "school", both, for_torch=False)
    pack.unpack(school, pack_of(both, installed_once, tmp_path), Monitor())
    moving.move(school, tmp_path / "moved", Monitor())
    assert [school.is_installed(role) for role in both] == [True, True]
    assert school.status("judge").size_bytes < both["judge"].weights_bytes
    assert hub.requests == []
