import pptx
from desktop.teacher import name_file


def test_speaker_notes_are_marked_and_used_only_if_she_asks(teacher, tmp_path):
    deck, view = pptx.Presentation(), teacher.sources.document_view
    slide = deck.slides.add_slide(deck.slide_layouts[1])
    slide.shapes.title.text = "Gears"
    slide.placeholders[1].text = "Gears change a force"
    slide.notes_slide.notes_text_frame.text = "A large gear turns slowly. Sam finds this hard."
    deck.save(tmp_path / "gears.pptx")
    teacher.drop(tmp_path / "gears.pptx")
    assert "Speaker notes: A large gear" in view.text.toPlainText() and not view.notices.isVisible()
    teacher.generate()
    assert [item.evidence.text for item in teacher.page.items] == ["Gears change a force"]

    teacher.click(view.notes)
    teacher.choose(teacher.menus.add_one)
    assert teacher.highlighted == ["A large gear turns slowly"]
    teacher.choose(teacher.menus.save, name_file(tmp_path / "gears.json"))
    teacher.start_again()
    teacher.open(tmp_path / "gears.json")
    assert teacher.sources.document_view.notes.isChecked()
    teacher.page.history.begin(None)
    teacher.paste()
    assert not teacher.sources.document_view.notes.isVisible()


def test_a_batch_uses_them_only_if_she_asks(teacher):
    form = teacher.window.batch.form
    teacher.keys("Ctrl+5")
    assert not form.options().notes
    teacher.click(form.notes)
    assert form.options().notes
