"""Runs a command in a process that fails if it uses the network, or loads what the default methods do not need."""

import subprocess
import sys

import quizwright
from quizwright.core.assets import asset_path

_PROGRAM = """
import os, sys

def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.sendto"):
        os._exit(99)

sys.addaudithook(refuse)
from quizwright.cli import main
unused = ("torch", "PySide6", "spacy", "nltk", "quizwright.baselines", "quizwright.lab")
sys.exit(main(sys.argv[1:]) or " ".join(name for name in unused if name in sys.modules) or 0)
"""


def run_offline(*arguments):
    result = subprocess.run([sys.executable, "-c", _PROGRAM, *arguments], capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stderr
    return result


def on_volcanoes(folder, *command):
    """The result of a task on the real models, and its log. It is left in the folder as a.json, a.xml and a.pdf."""
    outputs = [f"--output={folder / name}" for name in ("a.json", "a.xml", "a.pdf")]
    run = run_offline(*command, str(asset_path("samples/volcanoes.txt")), *outputs, "--device", "cpu")
    assert run.stdout == ""
    assert "Running on the CPU (CTranslate2, int8)" in run.stderr
    assert (folder / "a.pdf").read_bytes().startswith(b"%PDF")
    return quizwright.load(folder / "a.json"), run.stderr
