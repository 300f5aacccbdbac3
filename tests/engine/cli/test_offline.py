"""The quiz is run in the same way in tests/engine/quiz/test_real_models.py."""

import pytest
from engine.cli.offline import on_volcanoes, run_offline

from quizwright.core.assets import asset_path


@pytest.mark.models
def test_a_summary_needs_no_network_no_torch_no_qt_and_no_other_method(engine, tmp_path):
    summary, _ = on_volcanoes(tmp_path, "summary", "--query", "Why does magma rise?", "--sentences", "2", "--rewrite")
    assert "magma" in summary.text.lower()


def test_a_biography_loads_no_other_method():
    assert "Lovelace" in run_offline("bio", str(asset_path("samples/ada-lovelace.txt")), "--method", "eard").stdout
