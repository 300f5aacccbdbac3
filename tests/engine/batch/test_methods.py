from dataclasses import replace

import pytest

from quizwright import BiographyOptions, QuizOptions, SummaryOptions
from quizwright.batch.jobs import list_jobs


def test_another_method_redoes_every_file_and_the_first_is_still_saved(run, fake):
    run()
    run(task=QuizOptions(method="t5-entities"))
    assert fake.calls == ["a.txt", "b.txt", "c.txt"]
    run(task=QuizOptions(method="eard"))
    assert fake.calls == []


@pytest.mark.parametrize(
    ("task", "text", "key"),
    [
        (QuizOptions(), b"The Nile flows north.\n", "35813bf650928a8559bec024091dba8e"),
        (SummaryOptions(rewrite=False), b"The Nile flows north.\n", "59125fa53a2dbdb7a4e4d4d482c80a59"),
        (BiographyOptions(), b"Name: Ada Lovelace\nBorn: 1815\n", "60a5870179ff287b58f06bedb04ce25b"),
    ],
)
def test_results_saved_before_there_were_methods_are_still_found(fake, tmp_path, task, text, key):
    (tmp_path / "a.txt").write_bytes(text)
    assert [job.key for job in list_jobs(fake, tmp_path, "a.txt", task, notes=False)] == [key]
    other = replace(task, method="eard-rnn")
    assert [job.key for job in list_jobs(fake, tmp_path, "a.txt", other, notes=False)] != [key]
