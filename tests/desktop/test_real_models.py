import xml.etree.ElementTree as ElementTree

import pytest
from desktop.teacher import press

import quizwright
from quizwright import FORMATS
from quizwright_desktop.worker.connection import Worker

MOODLE_TYPES = {"multiple_choice": "multichoice", "essay": "essay"}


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
    teacher.page.form.count.setValue(3)
    teacher.generate(timeout_ms=1_800_000)
    items = teacher.page.items
    assert 1 <= len(items) <= 3, teacher.told
    assert (len(items) < 3) == ("that you asked for" in " ".join(teacher.page.result.notices))
    assert teacher.window.status.device.text().startswith("Running on")
    for index, question in enumerate(items):
        teacher.page.cards.select(index)
        assert teacher.highlighted == [question.evidence.text]
    about_doubts = [press("Include them")] if any(item.status != "ready" for item in items) else []
    teacher.export(FORMATS["moodle"].label, tmp_path / "quiz.xml", *about_doubts)
    teacher.export(FORMATS["pdf"].label, tmp_path / "quiz.pdf", *about_doubts)
    exported = ElementTree.parse(tmp_path / "quiz.xml").findall("question[questiontext]")
    assert [each.get("type") for each in exported] == [MOODLE_TYPES[item.type] for item in items]
    assert (tmp_path / "quiz.pdf").read_bytes().startswith(b"%PDF")
