import xml.etree.ElementTree as ElementTree

import pypdfium2
from desktop.teacher import destination, name_file, press
from PIL import Image

import quizwright
from quizwright import FORMATS, Biography, BiographySentence, ExportOptions, Summary, SummarySentence
from quizwright_desktop.pages.export_dialog import ExportDialog


def test_a_quiz_is_exported_for_moodle_and_the_format_is_remembered(with_quiz, tmp_path):
    with_quiz.export(FORMATS["moodle"].label, tmp_path / "Unit 4.2")
    assert len(ElementTree.parse(tmp_path / "Unit 4.2.xml").findall("question[@type='multichoice']")) == 4
    assert "Exported to" in with_quiz.told
    offered = []
    with_quiz.will(lambda dialog: offered.append(dialog.format))
    with_quiz.keys("Ctrl+E")
    assert offered == ["moodle"] and with_quiz.page.unsaved


def test_a_printed_form_follows_the_paper_and_copy_chosen(with_quiz, tmp_path):
    def choose(dialog):
        dialog.print_form.paper.setCurrentText("Letter")
        dialog.print_form.copy.setCurrentText("Pupil’s copy only")
        dialog.print_form.versions.setCurrentIndex(2)
        destination(FORMATS["pdf"].label)(dialog)

    with_quiz.will(choose, name_file(tmp_path / "tides"))
    with_quiz.keys("Ctrl+E")
    with_quiz.wait()
    with pypdfium2.PdfDocument(tmp_path / "tides.pdf") as pdf:
        assert [tuple(map(round, page.get_size())) for page in pdf] == [(612, 792)] * 3


def test_a_biography_goes_to_a_display_sheet_with_her_picture(teacher, tmp_path):
    Image.new("RGB", (30, 40), "red").save(tmp_path / "ada.png")
    quizwright.save(Biography(title="Ada", sentences=(BiographySentence("Ada wrote.", ()),)), tmp_path / "ada.json")
    teacher.open(tmp_path / "ada.json")

    def choose(dialog):
        dialog.picture.setChecked(True)
        destination(FORMATS["display"].label)(dialog)

    teacher.will(choose, name_file(tmp_path / "ada.png"), name_file(tmp_path / "wall"))
    teacher.keys("Ctrl+E")
    teacher.wait()
    with pypdfium2.PdfDocument(tmp_path / "wall.pdf") as pdf:
        assert [each.get_px_size() for each in pdf[0].get_objects() if isinstance(each, pypdfium2.PdfImage)] == [
            (30, 40)
        ]


def test_only_formats_that_can_hold_the_result_are_offered(teacher):
    summary = Summary(title="Tides", query="", sentences=(SummarySentence("They turn.", ()),))
    dialog = ExportDialog(teacher.window, summary, "kahoot")
    offered = {dialog.destinations.item(index).text() for index in range(dialog.destinations.count())}
    assert offered == {FORMATS[name].label for name in ("pdf", "docx", "moodle")}
    assert not dialog.print_form.copy.isVisibleTo(dialog)


def test_an_export_that_leaves_items_out_says_so_and_one_that_fails_leaves_the_old_file(teacher, tmp_path):
    teacher.paste()
    kinds = teacher.page.form.types
    kinds["matching"].setChecked(True)
    teacher.generate()
    teacher.export(FORMATS["aiken"].label, tmp_path / "tides.txt")
    assert "Question 1" in teacher.told

    before = (tmp_path / "tides.txt").read_bytes()
    for index in (3, 1):
        teacher.page.cards.select(index)
        teacher.keys("Del")
    teacher.will(destination(FORMATS["aiken"].label), name_file(tmp_path / "tides.txt"), press("&Yes"))
    teacher.click(teacher.page.export_button)
    teacher.wait()
    assert "tides.txt was not written" in teacher.told
    assert (tmp_path / "tides.txt").read_bytes() == before


def test_saved_work_opens_again_beside_its_source(with_quiz, tmp_path):
    teacher, quiz = with_quiz, with_quiz.page.result
    assert teacher.window.isWindowModified()
    teacher.will(name_file(tmp_path / "tides"))
    teacher.keys("Ctrl+S")
    assert quizwright.load(tmp_path / "tides.json") == quiz and not teacher.window.isWindowModified()
    teacher.page.cards.select(0)
    teacher.keys("Del")
    teacher.keys("Ctrl+3")
    teacher.open(tmp_path / "tides.json", press("Don’t save"))
    assert teacher.page.result == quiz and teacher.window.tabs.currentIndex() == 0
    teacher.click(teacher.page.cards.cards[0])
    assert teacher.highlighted == [quiz.questions[0].evidence.text]


def test_closing_waits_until_unsaved_work_is_safe(with_quiz, tmp_path):
    teacher, window = with_quiz, with_quiz.window
    teacher.keys("Ctrl+2")
    teacher.will(press("Cancel"))
    assert not window.close() and "Save the quiz “Tides” first?" in teacher.asked[0]
    teacher.will(press("Save"), name_file(tmp_path / "gone" / "tides.json"))
    assert not window.close() and "tides.json cannot be written" in teacher.told
    teacher.will(press("Save"), name_file(tmp_path / "tides.json"))
    assert window.close() and window.worker.pid is None
    assert len(quizwright.load(tmp_path / "tides.json").questions) == 4


def test_closing_during_a_task_asks_about_the_task_and_its_questions(teacher):
    teacher.paste()
    teacher.generate_two_and_hold()
    teacher.will(press("Cancel"), press("Stop and quit"), press("Don’t save"))
    assert not teacher.window.close() and teacher.window.runner.busy
    assert teacher.window.close() and teacher.window.worker.pid is None


def test_print_options_apply_only_to_the_formats_that_have_them(with_quiz):
    dialog = ExportDialog(with_quiz.window, with_quiz.page.result, "pdf")
    form = dialog.print_form
    form.paper.setCurrentText("Letter")
    form.copy.setCurrentText("Pupil’s copy only")
    form.large_print.setChecked(True)
    form.word_bank.setChecked(True)
    assert form.options() == ExportOptions(paper="letter", copy="pupil", large_print=True, word_bank=True)
    destination(FORMATS["flashcards"].label)(dialog)
    assert form.options() == ExportOptions(paper="letter")
    destination(FORMATS["html"].label)(dialog)
    assert form.options() == ExportOptions() and not form.copy.isEnabled()
