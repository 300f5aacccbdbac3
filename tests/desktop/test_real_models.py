import xml.etree.ElementTree as ElementTree

import pytest

import quizwright
from quizwright import FORMATS
from quizwright_desktop.worker.connection import Worker


@pytest.fixture
def worker(app, engine):
    """Asking for `engine` installs the models. The worker loads its own copy of them."""
    worker = Worker(quizwright.Engine)
    yield worker
    worker.close()


@pytest.mark.models
def test_a_sample_becomes_a_quiz_for_moodle_and_for_print(engine, teacher, tmp_path):
    teacher.click(teacher.sources.document_welcome.samples[0])
    teacher.wait()
    teacher.page.form.count.setValue(2)
    teacher.generate(timeout_ms=1_800_000)
    assert len(teacher.page.items) == 2, teacher.told
    assert teacher.window.status.device.text().startswith("Running on")
    for index, question in enumerate(teacher.page.items):
        teacher.page.cards.select(index)
        assert teacher.highlighted == [question.evidence.text]
    teacher.export(FORMATS["moodle"].label, tmp_path / "quiz.xml")
    teacher.export(FORMATS["pdf"].label, tmp_path / "quiz.pdf")
    assert len(ElementTree.parse(tmp_path / "quiz.xml").findall("question[@type='multichoice']")) == 2
    assert (tmp_path / "quiz.pdf").read_bytes().startswith(b"%PDF")
