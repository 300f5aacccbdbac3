from desktop.teacher import press, texts, tool
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QRadioButton,
    QTextEdit,
)

from quizwright import QUESTION_TYPES, SummaryOptions

PEOPLE = "Name,Occupation,Nationality\nMarie Curie,Physicist,Polish\nAlan Turing,Mathematician,British\n"


def highlighted_fields(table):
    cells = (table.item(index, 0) for index in range(table.rowCount()))
    return [cell.text() for cell in cells if cell.background().style() != Qt.BrushStyle.NoBrush]


def test_questions_arrive_one_by_one_and_the_final_quiz_replaces_them(teacher):
    teacher.paste()
    teacher.generate_two_and_hold()
    assert [card.item.stem[-6] for card in teacher.page.cards.cards] == ["1", "2"]
    assert teacher.window.status.device.text() == "Running on the test bench"
    assert not teacher.page.generate_button.isEnabled() and not teacher.window.menus.open.isEnabled()
    teacher.click(teacher.page.cards.cards[1])
    teacher.switch("hold", False)
    teacher.wait()
    assert [card.item.stem[-6] for card in teacher.page.cards.cards] == ["4", "3", "2", "1"]
    assert teacher.page.cards.selected.number == 3
    assert "This text gave 4 questions." in texts(teacher.page)


def test_the_options_reach_the_engine_and_every_kind_shows_its_key(teacher):
    teacher.paste("\n\n".join(f"The tide comes in on day {day}. Then it goes out." for day in range(6)))
    form = teacher.page.form
    form.count.setValue(6)
    form.demand.setCurrentText("Understanding")
    form.choices.setCurrentText("3 options")
    form.focus.setText(" Moon, neap tide;, ")
    for box in form.types.values():
        box.setChecked(True)
    teacher.generate()
    assert teacher.options_given == {
        "count": 6,
        "types": [*QUESTION_TYPES],
        "focus": ["Moon", "neap tide"],
        "demand": "understanding",
        "choices": 3,
        "seed": 0,
        "method": "eard",
    }
    shown = {card.item.type: texts(card) for card in teacher.page.cards.cards}
    for kind, expected in {
        "multiple_choice": [
            "<b>Granite</b>\n",
            "Pumice & ash  ✓",
            "Ready",
            "Why: It says so.",
            "“The tide comes in on day 0”",
        ],
        "true_false": ["False  ✓", "In doubt", "It may be a matter of opinion."],
        "fill_blank": ["called _____.", "✓\nmagma"],
        "short_answer": ["✓\nthe crust", "Also accepted: crust"],
        "essay": ["4 marks", "Model answer: The Moon pulls the water."],
        "matching": ["magma  →  rock below ground", "lava  →  rock above ground"],
    }.items():
        assert all(text in shown[kind] for text in expected), shown[kind]


def test_selecting_highlights_the_evidence_and_delete_removes_the_question(with_quiz):
    teacher, cards = with_quiz, with_quiz.page.cards
    teacher.click(cards.cards[1])
    assert teacher.highlighted == ["Spring tides come at new and full Moon"]
    teacher.keys("Down")
    assert teacher.highlighted == ["A second bulge forms on the <b>far</b> side"]
    teacher.keys("Del")
    assert teacher.highlighted == ["The Moon 🌕 pulls on the oceans"]
    teacher.click(cards.cards[0])
    teacher.click(tool(cards.selected, "Remove"))
    assert [(card.number, card.item.stem[-6]) for card in cards.cards] == [(1, "3"), (2, "1")]
    assert len(teacher.page.result.questions) == 2


def test_all_labels_are_plain_text_and_all_controls_are_named(with_quiz):
    window = with_quiz.window
    with_quiz.keys("F2")
    assert {label.textFormat() for label in window.findChildren(QLabel)} == {Qt.TextFormat.PlainText}
    for kind in (QLineEdit, QTextEdit, QRadioButton, QComboBox, QAbstractSpinBox, QAbstractItemView):
        controls = [each for each in window.findChildren(kind) if each.focusPolicy() & Qt.FocusPolicy.TabFocus]
        inner = (QAbstractSpinBox, QComboBox)
        assert all(
            each.accessibleName() or (kind is QRadioButton and each.text())
            for each in controls
            if each.window() is window and not isinstance(each.parent(), inner)
        )


def test_a_summary_is_written_until_another_wording_is_chosen(teacher):
    teacher.keys("Ctrl+2")
    form = teacher.page.form
    assert form.options() == SummaryOptions(rewrite=True)
    form.wording.setCurrentText("The source’s own sentences")
    assert form.options() == SummaryOptions(rewrite=False)
    form.wording.setCurrentText("Easy to read")
    form.method.setCurrentIndex(form.method.findData("eard-rnn"))
    assert (form.options().method, form.options().level) == ("eard-rnn", "standard")


def test_a_summary_shows_its_evidence_and_a_declined_query_says_so(with_quiz):
    teacher = with_quiz
    teacher.keys("Ctrl+2")
    form = teacher.page.form
    form.query.setText("neap")
    form.wording.setCurrentText("Easy to read")
    form.arrangement.setCurrentText("As key points")
    teacher.generate()
    assert teacher.options_given == {
        "query": "neap",
        "sentences": 5,
        "rewrite": True,
        "layout": "points",
        "level": "easy",
        "method": "eard",
    }
    teacher.click(teacher.page.cards.cards[0])
    assert (
        texts(teacher.page.cards)
        == "Ready\n1  ·  Based on the words quoted\nIn short.\n“Neap tides come at the quarters”"
    )
    assert teacher.highlighted == ["Neap tides come at the quarters"]
    teacher.keys("Ctrl+Shift+C")
    assert "• In short." in QApplication.clipboard().text()

    form.query.setText("football")
    teacher.generate()
    assert "does not answer “football”" in texts(teacher.page)
    assert not teacher.page.export_button.isEnabled() and not teacher.page.unsaved
    assert len(teacher.window.workspace.quiz.items) == 4


def test_a_biography_is_written_from_the_edited_fields_of_the_chosen_person(teacher, tmp_path):
    teacher.switch("fresh")  # A biography needs no models, so there is no question about a download.
    (tmp_path / "people.csv").write_text(PEOPLE)
    teacher.drop(tmp_path / "people.csv")
    assert teacher.window.tabs.currentIndex() == 2
    view = teacher.sources.infobox_view
    view.person.setCurrentText("Alan Turing")
    view.table.setCurrentCell(2, 0)
    teacher.click(view.remove_button)
    view.person.setCurrentIndex(0)
    view.person.setCurrentIndex(1)
    teacher.click(view.add_button)
    teacher.qtbot.keyClicks(view.table.focusWidget(), "Known for")
    view.table.setCurrentCell(2, 1)
    view.table.edit(view.table.currentIndex())
    teacher.qtbot.keyClicks(view.table.focusWidget(), "Codes")
    teacher.page.form.pronoun.setCurrentText("he")
    teacher.keys("Ctrl+G")
    teacher.wait()
    assert teacher.options_given == {"length": "paragraph", "pronoun": "he", "fluent": False, "method": "eard"}
    assert (
        teacher.page.result.text == "The Name is Alan Turing. The Occupation is Mathematician. The Known for is Codes."
    )
    teacher.click(teacher.page.cards.cards[1])
    assert "From: Occupation" in texts(teacher.page.cards.selected)
    assert highlighted_fields(view.table) == ["Occupation"]
    view.person.setCurrentIndex(0)
    assert highlighted_fields(view.table) == []

    teacher.will(press("Cancel"))
    teacher.paste("Name: Grace Hopper\nOccupation: Programmer")
    assert "Replace the fields?" in teacher.asked[0] and len(view.people) == 2


def test_the_sample_infobox_opens_and_fields_without_a_name_are_refused(teacher):
    teacher.keys("Ctrl+3")
    teacher.click(teacher.sources.infobox_welcome.samples[0])
    teacher.wait()
    view = teacher.sources.infobox_view
    assert "Lovelace" in view.infobox().name and not view.edited
    view.table.selectAll()
    teacher.click(view.remove_button)
    teacher.generate()
    assert "has no name" in teacher.told and teacher.page.result is None


def test_changes_to_the_fields_can_be_undone_and_are_not_lost_unasked(teacher, tmp_path):
    (tmp_path / "people.csv").write_text(PEOPLE)
    teacher.drop(tmp_path / "people.csv")
    view = teacher.sources.infobox_view
    view.table.item(1, 1).setText("Chemist")
    view.person.setCurrentIndex(1)
    teacher.keys("Ctrl+Z")
    assert (view.person.currentText(), view.table.item(1, 1).text(), view.edited) == ("Marie Curie", "Physicist", False)
    teacher.keys("Ctrl+Shift+Z")
    assert view.table.item(1, 1).text() == "Chemist"
    teacher.will(press("Cancel"))
    assert not teacher.window.close() and "changed the fields" in teacher.asked[0]
