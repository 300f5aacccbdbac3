import errno
import os
import sys
from pathlib import Path

import pytest

from quizwright.core import files
from quizwright.core.errors import InputError, OutputError
from quizwright.core.files import decode_text, read_bytes, replacing, write_atomically

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX links, pipes and modes")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("gone.txt", "does not exist"),
        ("empty.txt", "is empty"),
        ("", "is a folder"),
        ("n" * 300, "could not be opened"),
    ],
    ids=["missing", "empty", "folder", "long name"],
)
def test_an_unreadable_input_is_named_with_its_cause(tmp_path, name, cause):
    (tmp_path / "empty.txt").touch()
    with pytest.raises(InputError, match=cause) as raised:
        read_bytes(tmp_path / name)
    assert str(tmp_path / name) in str(raised.value)


def test_only_a_file_over_the_limit_is_refused(tmp_path, monkeypatch):
    path = tmp_path / "big.txt"
    path.write_bytes(b"12345")
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 5)
    assert read_bytes(path) == b"12345"
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 4)
    with pytest.raises(InputError, match="over the limit"):
        read_bytes(path)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("x² ≥ 4", "utf-8"),
        ("Łucja Čermáková", "utf-8-sig"),
        ("Łucja Čermáková", "utf-16"),
        ("plain words here", "utf-16-le"),
        ("El Niño warms the Pacific Ocean every few years.", "cp1252"),
        ("The water boils at 100°C and the cell is 5 µm wide.", "cp1252"),
        ("Pupils’ work is marked every week – by “the teacher”.", "cp1252"),
        ("Name,Born,Occupation,Prize\nTom Reed,1950,Poet,£500\n", "cp1252"),
        ("Name,Born,Occupation\nZoë Brontë,1950,Poet\n", "cp1252"),
    ],
)
def test_text_is_read_in_its_own_encoding(text, encoding):
    assert decode_text(text.encode(encoding), "a.txt") == text


@pytest.mark.parametrize("text", ["São Paulo", "πr² and “CO₂” at 20 °C", "Łódź → ≥ 4"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_one_stray_byte_leaves_the_rest_of_a_utf8_file_as_it_is(text, encoding):
    assert decode_text(text.encode(encoding) + b"\x92", "a.txt") == text + "’"


@pytest.mark.parametrize(
    ("text", "encoding"), [("Приливы и отливы", "cp1251"), ("月の引力によって起こります。", "shift_jis")]
)
def test_a_code_page_of_another_alphabet_is_refused_with_the_cause(text, encoding):
    with pytest.raises(InputError, match="old encoding"):
        decode_text(text.encode(encoding), "a.txt")


def test_an_accent_late_in_a_long_file_is_read_right():
    text = "The tide comes in and goes out again. " * 8000 + "Łucja saw it."
    assert decode_text(text.encode(), "a.txt").endswith("Łucja saw it.")


def test_a_picture_is_not_text():
    with pytest.raises(InputError, match=r"a\.txt is not a text file"):
        decode_text(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "a.txt")


def test_a_write_replaces_the_file_and_leaves_no_other(tmp_path):
    path = tmp_path / "quiz.xml"
    write_atomically(path, b"old")
    write_atomically(path, b"new")
    assert path.read_bytes() == b"new"
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(("owner", "step"), [(os, "fsync"), (Path, "replace")])
@pytest.mark.parametrize(
    ("failure", "raised"), [(OSError(errno.ENOSPC, "Disk full"), OutputError), (KeyboardInterrupt(), KeyboardInterrupt)]
)
def test_a_failed_write_leaves_the_old_file_and_no_other(tmp_path, monkeypatch, owner, step, failure, raised):
    def fail(*_):
        raise failure

    path = tmp_path / "quiz.xml"
    path.write_bytes(b"old")
    monkeypatch.setattr(owner, step, fail)
    with pytest.raises(raised):
        write_atomically(path, b"new")
    assert path.read_bytes() == b"old"
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("name", "cause"),
    [("", "is a folder"), ("gone/a.pdf", "no folder"), ("file/a.pdf", "no folder"), ("n" * 300, "cannot be written")],
    ids=["folder", "missing folder", "file as folder", "long name"],
)
def test_an_unwritable_place_is_named_with_its_cause(tmp_path, name, cause):
    (tmp_path / "file").touch()
    with pytest.raises(OutputError, match=cause) as raised:
        write_atomically(tmp_path / name, b"new")
    assert str(tmp_path / name) in str(raised.value)


def test_a_read_only_file_is_not_replaced(tmp_path):
    path = tmp_path / "quiz.xml"
    path.write_bytes(b"old")
    path.chmod(0o444)
    if os.access(path, os.W_OK):
        pytest.skip("this user may write to any file")
    with pytest.raises(OutputError, match="read-only"):
        write_atomically(path, b"new")
    assert path.read_bytes() == b"old"


@posix_only
def test_a_write_goes_through_a_link_and_keeps_the_mode(tmp_path):
    real, link = tmp_path / "real.xml", tmp_path / "link.xml"
    real.touch(0o600)
    link.symlink_to(real)
    write_atomically(link, b"new")
    assert (link.is_symlink(), real.read_bytes(), real.stat().st_mode & 0o777) == (True, b"new", 0o600)


@posix_only
def test_a_pipe_is_never_replaced_by_a_file(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with pytest.raises(OutputError, match="pipe"):
        write_atomically(pipe, b"new")
    assert pipe.is_fifo()


def test_a_folder_appears_whole_or_not_at_all(tmp_path):
    with pytest.raises(KeyboardInterrupt), replacing(tmp_path / "model") as partial:
        partial.mkdir()
        (partial / "a").write_text("half")
        raise KeyboardInterrupt
    assert not list(tmp_path.iterdir())
    with replacing(tmp_path / "model") as partial:
        partial.mkdir()
        (partial / "a").write_text("whole")
    assert (tmp_path / "model" / "a").read_text() == "whole"


def test_a_named_partial_file_is_left_to_resume_from(tmp_path):
    with pytest.raises(KeyboardInterrupt), replacing(tmp_path / "a", partial=tmp_path / "a.partial") as partial:
        partial.write_text("half")
        raise KeyboardInterrupt
    assert [path.name for path in tmp_path.iterdir()] == ["a.partial"]
