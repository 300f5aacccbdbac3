"""The real networks, in their own process."""

import pytest

from quizwright import BiographyOptions, Engine, ModelError, read_infoboxes
from quizwright.core.assets import asset_path


def test_a_networks_own_message_reaches_the_teacher(tmp_path, monkeypatch):
    (tmp_path / "biography-rnn.safetensors").write_bytes(b"not weights")
    monkeypatch.setenv("QUIZWRIGHT_NETWORKS", str(tmp_path))
    [ada] = read_infoboxes(asset_path("samples/ada-lovelace.txt"))
    with pytest.raises(ModelError, match=r"biography-rnn\.safetensors is damaged.*quizwright train"):
        Engine().biography(ada, BiographyOptions(method="eard-rnn"))
