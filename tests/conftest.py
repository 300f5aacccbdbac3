from pathlib import Path

import pytest

import quizwright

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="session")
def shared_data():
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the public data folder ../shared/data is absent")
    return folder


@pytest.fixture(scope="session")
def engine():
    engine = quizwright.Engine(device="cpu")
    engine.install()
    return engine


@pytest.fixture(scope="session")
def models(engine):
    return engine._models(quizwright.Monitor())
