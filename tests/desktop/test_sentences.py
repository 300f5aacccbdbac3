import shutil

import pytest
from desktop.teacher import RAIN, name_file, press, texts, tool
from PySide6.QtWidgets import QApplication

import quizwright

PERSON = "Name: Jo Hill\nOccupation: Poet\nBirthplace: Leeds"


@pytest.fixture
def with_summary(teacher):
    teacher.paste()
    teacher.keys("Ctrl+2")
    teacher.generate()
    return teacher


@pytest.fixture
def with_biography(teacher):
    teacher.switch("fresh")
    teacher.keys("Ctrl+3")
    teacher.paste(PERSON)
    teacher.generate()
    return teacher


def retype(teacher, index, text, key="Return"):
    teacher.click(teacher.page.cards.cards[index])
    teacher.click(tool(teacher.page.cards.selected, "Edit"))
    teacher.type(teacher.editor.field, text)
    if key:
        teacher.keys(key)


def add(teacher, text):
    teacher.click(tool(teacher.page, "Add a sentence"))
    teacher.type(teacher.editor.field, text)
    teacher.keys("Return")
    teacher.wait()


def test_an_edit_is_checked_shows_its_new_evidence_and_is_one_step_to_undo(with_summary):
    teacher, before = with_summary, with_summary.page.result
    teacher.switch("hold")
    retype(teacher, 0, "Weak tides fall at the quarters.")
    assert "Checking…" in texts(teacher.page.cards.selected)
    teacher.switch("hold", False)
    teacher.wait()
    assert texts(teacher.page.cards.selected).startswith("Ready\n1  ·  Based on the words quoted\nWeak tides")
    assert teacher.highlighted == ["Neap tides come at the quarters"]
    teacher.keys("Ctrl+Z")
    assert teacher.page.result == before
    teacher.keys("Ctrl+Shift+Z")
    assert teacher.page.items[0].status == "ready" and teacher.page.items[0].text.startswith("Weak")


def test_a_late_verdict_does_not_mark_a_newer_edit(with_summary):
    teacher = with_summary
    teacher.switch("hold")
    retype(teacher, 0, "It is about the oceans.")
    retype(teacher, 0, "It is about cheese.")
    teacher.switch("hold", False)
    teacher.wait()
    assert teacher.page.items[0].warning == "The text lacks that."
    teacher.keys("Ctrl+Z")
    assert teacher.page.items[0].status == "ready"


def test_a_new_sentence_can_be_moved_and_its_doubt_is_named_before_it_is_handed_out(with_summary):
    teacher, clean = with_summary, with_summary.page.result.text
    add(teacher, "Tides are made of <b>cheese</b>.")
    teacher.keys("Ctrl+Up")
    assert teacher.page.items[3].text == "Tides are made of <b>cheese</b>."
    assert all(words in texts(teacher.page) for words in ("In doubt", "The text lacks that.", "1 to check"))
    teacher.choose(teacher.menus.copy, press("Leave them out"))
    assert "1 of 5 sentences is not ready" in teacher.asked[0]
    assert QApplication.clipboard().text().split() == ["Tides", *clean.split()]
    teacher.click(tool(teacher.page.cards.selected, "It’s fine"))
    teacher.choose(teacher.menus.copy)
    assert QApplication.clipboard().text().count("cheese") == 1


def test_escape_drops_an_edit_and_an_emptied_sentence_is_removed(with_summary):
    teacher, before = with_summary, with_summary.page.items
    retype(teacher, 1, "Never mind", key="Esc")
    teacher.keys("Ctrl+N")
    teacher.keys("Return")
    assert teacher.page.items == before and teacher.editor is None
    retype(teacher, 1, "")
    assert teacher.page.items == (before[0], *before[2:]) and "Remove" in teacher.menus.undo.text()


def test_an_edit_starts_no_download_and_is_checked_when_she_asks(with_summary):
    teacher = with_summary
    teacher.switch("fresh")
    add(teacher, "It is about the oceans.")
    assert "Not checked" in texts(teacher.page.cards.selected)
    teacher.choose(teacher.menus.check_all, press("Download"))
    assert teacher.page.items[-1].status == "ready"


def test_save_takes_what_is_being_typed(with_summary, tmp_path):
    retype(with_summary, 0, "Half typed", key="")
    with_summary.choose(with_summary.menus.save, name_file(tmp_path / "tides.json"))
    assert quizwright.load(tmp_path / "tides.json").sentences[0].text == "Half typed"


def test_a_sentence_that_was_being_typed_outlives_a_crash(with_biography, profile):
    teacher, folder = with_biography, profile / "autosave"
    retype(teacher, 1, "Hill was a poet", key="")
    teacher.wait(lambda: any("was a poet" in path.read_text() for path in folder.glob("*/biography.json")))
    shutil.copytree(next(folder.glob("*/biography.json")).parent, folder / "crashed")
    teacher.keys("Esc")
    teacher.page.history.begin(None)
    teacher.start_again()
    assert [(item.text, item.status) for item in teacher.page.items][1] == ("Hill was a poet", "unchecked")
    teacher.choose(teacher.menus.check_all)
    assert teacher.page.items[1].status == "ready"


def test_a_biography_is_checked_against_the_table_as_it_stands_with_no_models(with_biography):
    teacher = with_biography
    add(teacher, "Hill was born in York.")
    assert "The fields do not have “York”." in texts(teacher.page.cards.selected)
    teacher.sources.infobox_view.table.item(2, 1).setText("York")
    teacher.choose(teacher.menus.check)
    assert texts(teacher.page.cards.selected) == "Ready\n4  ·  From: Birthplace\nHill was born in York."


def test_without_its_source_a_sentence_stays_unchecked_and_she_is_told_why(teacher, tmp_path):
    sentence = quizwright.SummarySentence("Rain falls.", (quizwright.Evidence("Rain falls from clouds."),))
    quizwright.save(quizwright.Summary(title="Rain", query="", sentences=(sentence,)), tmp_path / "rain.json")
    teacher.paste()
    teacher.open(tmp_path / "rain.json")
    add(teacher, "It is about the oceans.")
    teacher.choose(teacher.menus.check)
    assert teacher.page.items[1].status == "unchecked" and "Open the source of this summary" in teacher.told


def test_only_the_fluent_wording_of_a_biography_asks_for_the_models(with_biography):
    teacher = with_biography
    teacher.page.form.wording.setCurrentText("Fluent, with the language model")
    teacher.will(press("Download"))
    teacher.generate()
    assert teacher.options_given["fluent"] is True and "Download the language models" in teacher.asked[0]


def test_a_row_that_bears_a_sentence_out_is_saved_with_the_biography(with_biography, tmp_path):
    teacher, path = with_biography, tmp_path / "jo.json"
    teacher.choose(teacher.menus.save, name_file(path))
    teacher.sources.infobox_view.table.item(1, 1).setText("Poet; Chemist")
    teacher.page.select(1)
    teacher.choose(teacher.menus.check)
    assert teacher.page.unsaved
    teacher.choose(teacher.menus.save)
    assert ("Occupation", "Poet; Chemist") in quizwright.load_with_source(path)[1].fields


def test_a_sentence_that_is_typed_while_a_file_is_read_can_be_saved_first(with_summary, tmp_path):
    teacher = with_summary
    (tmp_path / "rain.txt").write_text(RAIN)
    retype(teacher, 0, "Typed meanwhile", key="")
    teacher.will(press("Save"), name_file(tmp_path / "tides.json"))
    teacher.window.opener.open(tmp_path / "rain.txt")
    teacher.wait()
    assert quizwright.load(tmp_path / "tides.json").sentences[0].text == "Typed meanwhile"
    assert teacher.page.result is None and teacher.editor is None
