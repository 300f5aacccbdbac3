import os
import subprocess
import sys
from pathlib import Path

import pytest
from engine.batch.fakes import raising, statuses, write_texts

from quizwright.batch import BatchOptions, run_batch
from quizwright.batch.state import choices
from quizwright.core.errors import Cancelled, ModelError
from quizwright.core.files import PARTIAL_SUFFIX
from quizwright.core.options import QuizOptions
from quizwright.export import ExportOptions

A_XML = "a-txt-quiz-moodle.xml"

# Stops dead just before or just after b.txt's output is renamed into place, and waits to be killed.
VICTIM = """
import pathlib, sys
from engine.batch.fakes import FakeEngine
from quizwright.batch import BatchOptions, run_batch

folder, out, moment = sys.argv[1:]
rename = pathlib.Path.replace

def hang(partial, target):
    if target != pathlib.Path(out, "sub", "b-txt-quiz-moodle.xml").resolve():
        return rename(partial, target)
    if moment == "after":
        rename(partial, target)
    print("now", flush=True)
    sys.stdin.read()

pathlib.Path.replace = hang
run_batch(FakeEngine(), folder, out, BatchOptions(formats=("moodle",)))
"""


@pytest.mark.parametrize("earlier_run", [False, True])
@pytest.mark.parametrize("moment", ["before", "after"])
def test_after_a_kill_the_same_call_finishes_the_rest(run, fake, folder, out, moment, earlier_run):
    write_texts(folder, "sub/b.txt", "z.txt")
    if earlier_run:
        run(task=QuizOptions(seed=7))
    command = [sys.executable, "-c", VICTIM, str(folder), str(out), moment]
    environment = {**os.environ, "PYTHONPATH": str(Path(__file__).parents[2])}
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment) as victim:
        assert victim.stdout.readline().strip() == b"now"
        victim.kill()
        victim.wait()
    assert bool(list(out.rglob(f"*{PARTIAL_SUFFIX}"))) == (moment == "before")

    files = run()
    assert fake.calls == ["z.txt"]
    assert [file.status for file in files.values()] == [
        *["unchanged"] * 3,
        "done" if moment == "before" else "unchanged",
        "done",
    ]
    assert all("seed 0" in (out / file.outputs[0]).read_text(encoding="utf-8") for file in files.values())
    assert not list(out.rglob(f"*{PARTIAL_SUFFIX}"))


def test_only_changed_content_is_redone(run, fake, folder, out):
    run()
    (folder / "a.txt").write_text("The Nile ends in a wide delta.")
    os.utime(folder / "b.txt", (0, 0))
    assert statuses(run()) == {"a.txt": "done", "b.txt": "unchanged", "c.txt": "unchanged"}
    assert fake.calls == ["a.txt"]
    assert "wide delta" in (out / A_XML).read_text(encoding="utf-8")


def test_new_task_options_redo_every_file(run, fake, out):
    run()
    run(task=QuizOptions(seed=7))
    assert len(fake.calls) == 3
    assert "seed 7" in (out / A_XML).read_text(encoding="utf-8")


def test_a_new_format_a_new_paper_size_or_a_missing_output_needs_no_model(run, fake, out):
    run()
    (out / A_XML).unlink()
    assert (run()["a.txt"].status, fake.calls, (out / A_XML).exists()) == ("done", [], True)
    assert (run(formats=("pdf",))["a.txt"].status, fake.calls) == ("done", [])
    a4 = (out / "a-txt-quiz.pdf").read_bytes()
    assert (run(formats=("pdf",), export=ExportOptions(paper="letter"))["a.txt"].status, fake.calls) == ("done", [])
    assert b"612 792" in (out / "a-txt-quiz.pdf").read_bytes()
    assert b"612 792" not in a4


def test_both_folders_can_be_moved(run, fake, folder, out):
    run()
    moved = [path.rename(path.with_name(f"old {path.name}")) for path in (folder, out)]
    assert {file.status for file in run_batch(fake, *moved, BatchOptions(formats=("moodle",))).files} == {"unchanged"}


def test_a_damaged_saved_result_is_made_again(run, fake, out):
    run()
    next((out / ".quizwright-batch" / "results").iterdir()).write_text("{")
    assert "failed" not in statuses(run()).values()
    assert len(fake.calls) == 1


@pytest.mark.parametrize("error", [ModelError("No model."), Cancelled()])
def test_a_model_error_or_a_cancel_stops_the_run_and_keeps_what_was_done(run, fake, out, error):
    fake.before = raising(error, at="b.txt")
    with pytest.raises(type(error)):
        run()
    assert fake.calls == ["a.txt"]
    assert "stopped after 1 of 3 files" in (out / "quiz-report.txt").read_text(encoding="utf-8")
    fake.before = lambda name: None
    run()
    assert fake.calls == ["b.txt", "c.txt"]


def test_a_file_that_the_batch_did_not_write_is_kept_and_reported(run, fake, out):
    write_texts(out, A_XML, "quiz-report.txt")
    file = run(formats=("moodle", "json"))["a.txt"]
    assert (file.status, file.outputs) == ("failed", ("a-txt-quiz.json",))
    assert "not a file that the batch wrote" in file.messages[0]
    assert all("says the file" in (out / name).read_text() for name in (A_XML, "quiz-report.txt"))
    assert file.messages[0] in (out / "quiz-report-2.txt").read_text(encoding="utf-8")
    (out / A_XML).unlink()
    assert (run()["a.txt"].status, fake.calls) == ("done", [])


def test_an_edited_output_is_kept_and_fails_only_once_it_is_out_of_date(run, out):
    run()
    (out / A_XML).write_text("My edits")
    current = run()["a.txt"]
    assert (current.status, "has been edited" in current.messages[0]) == ("unchanged", True)
    stale = run(task=QuizOptions(seed=7))["a.txt"]
    assert (stale.status, "has been edited" in stale.messages[0]) == ("failed", True)
    assert (out / A_XML).read_text() == "My edits"


def test_an_option_that_is_left_alone_changes_no_fingerprint_in_an_older_output_folder():
    assert choices(ExportOptions()) == {"paper": "a4", "copy": "both", "versions": 1}
    assert choices(QuizOptions()).keys() == {"count", "types", "focus", "seed"}
    assert choices(ExportOptions(large_print=True))["large_print"]
