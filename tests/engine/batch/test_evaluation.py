from types import SimpleNamespace

import psutil
import pytest
from engine.batch.fakes import write_texts

from quizwright.core.errors import InputError
from quizwright.lab.evaluation.batch import evaluate_batch


def test_memory_is_sampled_after_the_named_files_and_the_last(fake, tmp_path, monkeypatch):
    write_texts(tmp_path / "texts", "book_of_rivers.txt", *(f"short_{number:02}_nile.txt" for number in range(1, 9)))
    monkeypatch.setattr(psutil.Process, "memory_info", lambda self: SimpleNamespace(rss=len(fake.calls) * 1e6))
    figures = evaluate_batch(tmp_path, fake, limit=6)
    assert figures == {"files": 6, "failed": 0, "resident_mb_after_5": 5, "resident_mb_after_6": 6}


def test_a_data_folder_without_texts_is_refused(fake, tmp_path):
    with pytest.raises(InputError, match="no numbered texts"):
        evaluate_batch(tmp_path, fake)
