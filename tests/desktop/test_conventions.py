"""What any desktop program owes: translatable words, keys that do one thing, and a fit on a small screen."""

import re
from collections import Counter

from desktop.teacher import TEXT
from PySide6.QtCore import QTranslator
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QMenu

import quizwright
from quizwright_desktop.shell.window import MainWindow
from quizwright_desktop.worker.connection import Worker


class Bracketing(QTranslator):
    def translate(self, context, text, disambiguation=None, n=-1):
        return text if context == "QShortcut" else f"«{text}»"

    def isEmpty(self):
        return False


def repeated(keys):
    return [key for key, count in Counter(keys).items() if key and count > 1]


def mnemonics(widgets):
    return [QKeySequence.mnemonic(each.text()).toString() for each in widgets]


def test_the_windows_words_can_be_translated(app):
    translator = Bracketing()
    app.installTranslator(translator)
    try:
        window = MainWindow(Worker(quizwright.Engine))
    finally:
        app.removeTranslator(translator)
    widgets = *window.findChildren(QLabel), *window.findChildren(QAbstractButton)
    actions = (action for menu in window.findChildren(QMenu) for action in menu.actions())
    plain = {each.text() for each in (*widgets, *actions) if re.match(r"[^«]*[a-z][^«]*$", each.text())}
    samples = {path.stem.replace("-", " ").title() for path in quizwright.sample_paths()}
    assert plain - {format.label for format in quizwright.FORMATS.values()} == samples
    assert window.close()


def test_no_key_has_two_meanings(with_quiz):
    window = with_quiz.window
    bar = window.menuBar()
    menus = [menu.actions() for menu in bar.findChildren(QMenu)]
    assert not repeated(keys.toString() for menu in menus for action in menu for keys in action.shortcuts())
    assert not [key for menu in menus for key in repeated(mnemonics(menu))]
    for tab in range(window.tabs.count()):
        window.tabs.setCurrentIndex(tab)
        captions = [each for each in window.findChildren(QLabel) if each.isVisible() and each.buddy()]
        assert not repeated(mnemonics([*bar.actions(), *captions])), window.tabs.tabText(tab)
    with_quiz.wait()


def test_tab_reaches_the_options_the_source_and_the_questions(with_quiz):
    page, reached = with_quiz.page, set()
    with_quiz.show_options()
    for _ in range(60):
        with_quiz.keys("Tab")
        reached.add(QApplication.focusWidget())
    source = with_quiz.sources.document_view.text
    assert reached >= {source, page.form.count, page.generate_button, page.export_button, *page.cards.cards}


def test_the_evidence_stays_in_view_in_a_small_window(teacher):
    teacher.paste(TEXT.replace("Spring tides", "Spring tides " + "rise high and " * 200 + "they"))
    teacher.generate()
    text = teacher.sources.document_view.text
    teacher.window.resize(960, 480)  # A 1920 by 1080 screen at 200%.
    QApplication.processEvents()
    sides = teacher.window.workspace.sizes()
    teacher.keys("F2")
    QApplication.processEvents()
    assert teacher.window.size().toTuple() == (960, 480) and teacher.window.workspace.sizes() == sides
    assert text.viewport().rect().contains(text.cursorRect(text.cursor_at(text.highlighted[0])))
    teacher.keys("Ctrl+N")
    assert not teacher.highlighted
