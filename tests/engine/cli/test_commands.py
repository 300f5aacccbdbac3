import sys
import tempfile
from pathlib import Path

import pytest

import quizwright
from quizwright.cli import outputs
from quizwright.core.assets import asset_path

ADA = asset_path("samples/ada-lovelace.txt")
SAVED = Path(__file__).parents[1] / "export" / "version_1" / "full-quiz.json"
SWEDISH = "Sverige är ett land i norra Europa som har många sjöar och stora skogar. " * 4


@pytest.fixture(autouse=True)
def no_models(monkeypatch, tmp_path):
    """Nothing here may wait for a model: bad input is refused first."""
    monkeypatch.setenv("QUIZWRIGHT_MODELS", str(tmp_path / "models"))
    monkeypatch.setattr(quizwright.Engine, "install", lambda *arguments: pytest.fail("the models were asked for"))


@pytest.mark.parametrize("command", ["quiz", "summary"])
@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("absent.txt", None, "does not exist"),
        ("empty.txt", b"", "is empty"),
        ("broken.pdf", b"%PDF-1.7 and no more", "damaged"),
        ("song.mp3", b"ID3\x00\x01\x02", "mp3"),
        ("short.txt", b"Tides rise and fall.", "too short"),
        ("sverige.txt", SWEDISH.encode(), "in Swedish"),
    ],
)
def test_bad_input_is_named_and_the_old_output_stays(run, command, name, content, cause):
    if content is not None:
        Path(name).write_bytes(content)
    Path("old.pdf").write_text("last week's")
    result = run(command, name, "-o", "old.pdf")
    assert (result.status, result.out) == (1, "")
    assert name in result.err
    assert cause in result.err
    assert Path("old.pdf").read_text() == "last week's"


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["-o", "nowhere/quiz.pdf"], "no folder"),
        (["-o", "quiz.txt"], "does not say which format"),
        (["--format", "gift"], "Add -o"),
        (["-o", "quiz.pdf", "--format", "gift"], "stands for PDF"),
        (["-n", "0"], "1 or more"),
        (["--types", "hotspot"], "multiple_choice"),
        (["--versions", "9"], "1 to 4"),
        (["--pages", "2"], "no fixed pages"),
    ],
)
def test_a_wrong_flag_is_refused_before_the_work(run, flags, cause):
    result = run("quiz", asset_path("samples/volcanoes.txt"), *flags)
    assert result.status == 1
    assert cause in result.err


def test_the_input_is_never_overwritten(run):
    Path("ada.json").write_text('{"name": "Ada Lovelace", "occupation": "Mathematician"}')
    assert "would be lost" in run("bio", "ada.json", "-o", "./ada.json").err
    assert "occupation" in Path("ada.json").read_text()


def test_export_writes_each_output_and_format_names_only_the_unnamed(run):
    assert run("export", SAVED, "-o", "a.pdf", "-o", "a.xml", "-o", "a.txt", "--format", "gift").status == 0
    assert Path("a.pdf").read_bytes().startswith(b"%PDF")
    assert "<quiz>" in Path("a.xml").read_text("utf-8")
    assert "::" in Path("a.txt").read_text("utf-8")


def test_a_result_that_cannot_be_written_is_kept(run, monkeypatch, tmp_path):
    def fail(path, data, **options):
        raise quizwright.OutputError(f"{path} is open in another program.")

    monkeypatch.setattr(outputs, "write_keeping", fail)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    result = run("bio", ADA, "-o", "ada.pdf")
    (kept,) = tmp_path.glob("quizwright-*.json")
    assert result.status == 1
    assert str(kept) in result.err
    assert quizwright.load(kept).title == "Ada Lovelace"


def test_standard_input_reads_like_a_file(run):
    assert run("bio", "-", stdin=ADA.read_text("utf-8").encode("utf-16")).out == run("bio", ADA).out
    assert run("text", "-", stdin="Łódź has x² µm.".encode()).out == "Łódź has x² µm.\n"
    assert "Standard input is empty" in run("text", "-").err


def test_one_person_is_chosen_from_a_table(run):
    Path("people.csv").write_text("Name,Occupation\nMia Holm,Painter\nOmar Said,Engineer\n")
    assert "1 Mia Holm, 2 Omar Said" in run("bio", "people.csv").err
    assert "engineer" in run("bio", "people.csv", "--person", "2").out
    assert "painter" in run("bio", "people.csv", "--person", "mia holm").out


def test_sections_are_listed_and_chosen_by_number(run):
    Path("notes.md").write_text("# Tides\n\nThe sea rises.\n\n# Winds\n\nThe air moves.\n")
    assert run("text", "notes.md", "--list-sections").out.split() == ["0", "Tides", "1", "Winds"]
    assert run("text", "notes.md", "--sections", "1").out == "Winds\n\nThe air moves.\n"


def test_a_locked_pdf_says_how_to_give_the_password(run, shared_data):
    path = shared_data / "documents" / "password-1234.pdf"
    assert "--password" in run("text", path).err
    assert run("text", path, "--password", "1234").status == 0


def test_a_batch_reports_a_bad_file_and_does_the_rest(run):
    Path("in").mkdir()
    Path("in/ada.txt").write_bytes(ADA.read_bytes())
    Path("in/bad.json").write_text("{")
    result = run("batch", "in", "-o", "out", "--task", "bio", "--format", "json,moodle")
    assert result.status == 1
    assert "1 done, 1 failed" in result.out


def test_status_gives_the_size_still_to_download(run):
    assert "6.1 GB is left" in run("models", "status").out


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_the_bare_command_points_to_the_command_line(run, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    result = run()
    assert result.status == 1
    assert "no display" in result.err
    assert "quizwright quiz FILE" in result.err
