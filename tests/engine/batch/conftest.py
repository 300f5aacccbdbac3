import pytest
from engine.batch.fakes import FakeEngine, write_texts

from quizwright.batch import BatchOptions, run_batch


@pytest.fixture
def folder(tmp_path):
    return write_texts(tmp_path / "notes", "a.txt", "b.txt", "c.txt")


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def fake():
    return FakeEngine()


@pytest.fixture
def run(fake, folder, out):
    """Runs the batch, as Moodle XML unless told otherwise, and gives each file's report by its name."""

    def run(formats=("moodle",), **options):
        fake.calls.clear()
        return {
            file.source: file for file in run_batch(fake, folder, out, BatchOptions(formats=formats, **options)).files
        }

    return run
