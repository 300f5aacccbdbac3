"""Two roles that are made from one published model, as the drafter and the screener are."""

import shutil
from dataclasses import replace

import pytest
import torch
from safetensors.torch import save_file

from quizwright import Monitor
from quizwright.models import moving, pack, store
from quizwright.models.catalogue import WEIGHTS
from quizwright.models.store import ModelStore


@pytest.fixture
def both(sources, tmp_path, monkeypatch):
    module = "encoder.block.0.layer.0.SelfAttention.q"
    save_file({f"{module}.lora_A": torch.ones(1, 32), f"{module}.lora_B": torch.ones(32, 1)}, tmp_path / "adapter")
    monkeypatch.setattr(store, "asset_path", lambda name: tmp_path / name)
    return {"relevance": sources["drafter"], "judge": replace(sources["drafter"], adapter="adapter")}


def test_the_files_are_counted_once(both, tmp_path):
    assert ModelStore(tmp_path / "none", both).missing_download_bytes() == both["judge"].weights_bytes


@pytest.mark.parametrize("first", ["relevance", "drafter"])
def test_a_pack_installs_both_with_no_network(both, first, installed_once, hub, tmp_path):
    both = {first: both["relevance"], "judge": both["judge"]}
    home = ModelStore(shutil.copytree(installed_once, tmp_path / "home"), both)
    home.install(Monitor())
    pack.pack(home, tmp_path / "pack.zip", Monitor())
    school = ModelStore(tmp_path / "school", both, for_torch=False)
    pack.unpack(school, tmp_path / "pack.zip", Monitor())
    moving.move(school, tmp_path / "moved", Monitor())
    assert [school.is_installed(role) for role in both] == [True, True]
    assert school.status("judge").size_bytes < (home.original("judge") / WEIGHTS).stat().st_size
    assert hub.requests == []
