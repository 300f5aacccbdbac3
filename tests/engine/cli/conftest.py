import io
import sys
from types import SimpleNamespace

import platformdirs
import pytest

from quizwright.cli import main


@pytest.fixture
def run(capsys, monkeypatch, tmp_path, tmp_path_factory):
    """Runs a command in an empty folder."""
    monkeypatch.chdir(tmp_path)
    cache = tmp_path_factory.mktemp("cache")
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda *names: cache)

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        status = main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return run
