import subprocess
import sys

import pytest

import quizwright
from quizwright.core.assets import asset_path

OFFLINE = """
import os, sys

def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.sendto"):
        os._exit(99)

sys.addaudithook(refuse)
from quizwright.cli import main
unused = ("torch", "PySide6", "spacy", "nltk", "quizwright.baselines", "quizwright.lab")
sys.exit(main(sys.argv[1:]) or " ".join(name for name in unused if name in sys.modules) or 0)
"""


@pytest.mark.models
@pytest.mark.parametrize("command", [["quiz", "-n", "1"], ["summary", "--query", "Why does magma rise?", "--rewrite"]])
def test_a_task_needs_no_network_no_torch_no_qt_and_no_other_method(engine, tmp_path, command):
    outputs = ["-o", "a.json", "-o", "a.xml", "-o", "a.pdf", "--device", "cpu"]
    arguments = [sys.executable, "-c", OFFLINE, *command, str(asset_path("samples/volcanoes.txt")), *outputs]
    result = subprocess.run(arguments, cwd=tmp_path, capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (0, ""), result.stderr
    assert "Running on the CPU (CTranslate2, int8)" in result.stderr
    assert quizwright.as_text(quizwright.load(tmp_path / "a.json"))
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")


def test_a_biography_loads_no_other_method():
    arguments = [sys.executable, "-c", OFFLINE, "bio", str(asset_path("samples/ada-lovelace.txt")), "--method", "eard"]
    result = subprocess.run(arguments, capture_output=True, text=True)
    assert result.returncode == 0 and "Lovelace" in result.stdout, result.stderr
