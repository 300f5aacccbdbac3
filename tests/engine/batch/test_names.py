import os
import sys

import pypdfium2
import pytest
from engine.batch.fakes import statuses, write_texts

from quizwright.batch import BatchOptions, run_batch
from quizwright.core.errors import InputError, OutputError
from quizwright.core.options import BiographyOptions, SummaryOptions
from quizwright.core.results import Quiz
from quizwright.export import FORMATS, ExportOptions
from quizwright.saved import load

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs names and links that only Linux always allows")


def test_subfolders_are_mirrored(run, folder, out):
    write_texts(folder, "Year 9/Rivers/Nile.TXT")
    outputs = run(formats=("moodle", "pdf"))["Year 9/Rivers/Nile.TXT"].outputs
    assert outputs == ("Year 9/Rivers/Nile-txt-quiz-moodle.xml", "Year 9/Rivers/Nile-txt-quiz.pdf")
    assert "Nile.TXT here" in (out / outputs[0]).read_text(encoding="utf-8")
    assert (out / outputs[1]).read_bytes().startswith(b"%PDF")


def test_every_format_gets_a_file_of_its_own(run, folder, out):
    (folder / "b.txt").unlink()
    (folder / "c.txt").unlink()
    formats = [name for name, format in FORMATS.items() if Quiz in format.kinds]
    file = run(formats=(*formats, "moodle"))["a.txt"]
    assert file.status == "done"
    assert len({(out / name).read_bytes() for name in file.outputs}) == len(file.outputs) == len(formats)


@pytest.mark.parametrize(
    ("first", "added"),
    [
        ("n.txt", "n.md"),
        ("n" * 200 + "z.txt", "n" * 200 + "a.txt"),
        pytest.param("n.txt", "N.txt", marks=on_linux),
        pytest.param("n.txt", "n.TXT", marks=on_linux),
        pytest.param("bio/n.txt", "Bio/n.txt", marks=on_linux),
        pytest.param("caf\u00e9.txt", "cafe\u0301.txt", marks=on_linux),
        pytest.param("why_.txt", "why?.txt", marks=on_linux),
    ],
    ids=["type", "long", "case", "suffix case", "folder case", "accent", "forbidden character"],
)
def test_a_file_with_a_like_name_neither_replaces_nor_renames_an_output(run, folder, out, first, added):
    write_texts(folder, first)
    (name,) = run()[first].outputs
    content = (out / name).read_bytes()
    write_texts(folder, added)
    files = run()
    assert (files[first].status, files[first].outputs, (out / name).read_bytes()) == ("unchanged", (name,), content)
    assert files[added].status == "done"
    assert files[added].outputs[0].casefold().replace("e\u0301", "\u00e9") != name.casefold()


def test_tasks_can_share_an_output_folder(run):
    quiz = run()["a.txt"]
    assert run(task=SummaryOptions(), formats=("json",))["a.txt"].outputs == ("a-txt-summary.json",)
    assert run()["a.txt"].outputs == quiz.outputs
    assert set(statuses(run()).values()) == {"unchanged"}


def test_a_spreadsheet_gives_a_biography_for_each_person_and_redoes_only_changed_rows(run, fake, folder, out):
    sheet = "name,occupation,birth_place\nAnn Lee,chemist,Leeds\nAC/DC Jones,{},York\nAnn Lee,poet,Bath\n"
    (folder / "people.csv").write_text(sheet.format("singer"))
    outputs = run(task=BiographyOptions(), formats=("json",))["people.csv"].outputs
    assert outputs == (
        "people-csv-Ann Lee-biography.json",
        "people-csv-AC_DC Jones-biography.json",
        "people-csv-Ann Lee-biography-2.json",
    )
    assert all(job in load(out / name).text for job, name in zip(("chemist", "singer", "poet"), outputs, strict=True))
    (folder / "people.csv").write_text(sheet.format("drummer"))
    assert run(task=BiographyOptions(), formats=("json",))["people.csv"].outputs == outputs
    assert fake.calls == ["AC/DC Jones"]


def test_lock_and_hidden_files_are_passed_over_and_unsupported_ones_listed(run, folder):
    write_texts(folder, "~$a.docx", ".~lock.a.odt#", "._a.txt", ".git/x.txt", "Thumbs.db", "__MACOSX/a.txt", "song.mp3")
    assert statuses(run()) == {"a.txt": "done", "b.txt": "done", "c.txt": "done", "song.mp3": "skipped"}


def test_output_folders_among_the_documents_are_not_read(fake, folder):
    options = BatchOptions(formats=("gift",))
    run_batch(fake, folder, folder / "first", options)
    again = run_batch(fake, folder, folder / "first", options)
    assert [file.status for file in again.files] == ["unchanged"] * 3
    other = run_batch(fake, folder, folder / "second", options)
    assert [(file.source, file.status) for file in other.files[3:]] == [("first", "skipped")]


@on_linux
def test_links_pipes_and_undecodable_names_do_not_stop_the_batch(run, folder, out):
    (folder / "loop").symlink_to(folder)
    (folder / "gone.txt").symlink_to(folder / "nowhere")
    os.mkfifo(folder / "pipe.txt")
    (folder / os.fsdecode(b"caf\xe9.txt")).write_text("Coffee\n\nThe Nile flows north past the coffee farms.")
    files = run()
    assert [files[name].status for name in ("loop", "gone.txt", "pipe.txt", "c.txt")] == ["skipped"] * 3 + ["done"]
    assert "caf?.txt" in (out / "quiz-report.txt").read_text(encoding="utf-8")


def test_results_may_go_beside_the_folder_but_not_among_its_documents(fake, folder):
    options = BatchOptions(formats=("json",))
    with pytest.raises(OutputError, match="among the documents"):
        run_batch(fake, folder, folder, options)
    assert run_batch(fake, folder, folder.parent, options).files[0].status == "done"
    write_texts(folder, "notes/d.txt")
    with pytest.raises(OutputError, match="among the documents"):
        run_batch(fake, folder, folder.parent, options)


@pytest.mark.parametrize(
    ("name", "cause"), [("absent", "does not exist"), ("a.txt", "is a file"), ("empty", "no file")]
)
def test_an_unusable_folder_is_refused_before_anything_is_written(fake, folder, out, name, cause):
    (folder / "empty").mkdir()
    with pytest.raises(InputError, match=cause):
        run_batch(fake, folder / name, out)
    assert not out.exists()


def test_an_output_folder_that_is_a_file_is_refused(fake, folder):
    with pytest.raises(OutputError, match="cannot be the output folder"):
        run_batch(fake, folder, folder / "a.txt")
    assert not fake.calls


@pytest.mark.parametrize(
    "options", [{"formats": ()}, {"formats": ("xls",)}, {"task": SummaryOptions(), "formats": ("aiken",)}]
)
def test_formats_that_cannot_be_written_are_refused_at_once(options):
    with pytest.raises(InputError, match=r"Choose from .*pdf"):
        BatchOptions(**options)


def test_the_teachers_and_the_pupils_copies_are_two_files(run, out):
    names = [
        run(formats=("pdf", "moodle"), export=ExportOptions(copy=copy))["a.txt"].outputs
        for copy in ("pupil", "teacher", "both")
    ]
    assert [pdf for pdf, _ in names] == ["a-txt-quiz-pupil.pdf", "a-txt-quiz-teacher.pdf", "a-txt-quiz.pdf"]
    texts = [
        "".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(out / pdf)) for pdf, _ in names
    ]
    assert ["Answer:" in text for text in texts] == [False, True, True]
