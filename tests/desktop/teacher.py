"""Uses the real window and its real dialogs as a teacher would."""

import json

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QPushButton, QToolButton

from quizwright_desktop.shell.window import MainWindow
from quizwright_desktop.widgets import theme

WAIT_MS = 120_000
TEXT = """# Tides

## Causes

The Moon 🌕 pulls on the oceans. It raises a bulge of water on the near side.

A second bulge forms on the <b>far</b> side. Most coasts so have two high tides a day.

## Kinds

Spring tides come at new and full Moon. The Sun and the Moon then pull along one line.

Neap tides come at the quarters. The two pulls then partly cancel.
"""
RAIN = "# Rain\n\nRain falls from clouds. Their drops have grown heavy.\n\nHail is ice. It falls in storms."


def texts(widget):
    """All that the widget's labels show."""
    return "\n".join(label.text() for label in widget.findChildren(QLabel) if label.isVisibleTo(widget))


def tool(parent, text):
    (found,) = (each for each in parent.findChildren(QToolButton) if each.text() == text)
    return found


def press(text):
    def answer(dialog):
        (button,) = (button for button in dialog.findChildren(QPushButton) if button.text() == text)
        button.click()

    return answer


def name_file(path):
    def answer(dialog):
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    return answer


def type_in(text):
    def answer(dialog):
        dialog.findChild(QLineEdit).setText(text)
        dialog.accept()

    return answer


def destination(label):
    def answer(dialog):
        dialog.destinations.setCurrentItem(dialog.destinations.findItems(label, Qt.MatchFlag.MatchExactly)[0])
        dialog.accept()

    return answer


class Teacher:
    """`answers` are used in turn on each dialog that opens. One that nobody expected fails the test."""

    def __init__(self, qtbot, worker, folder):
        self.qtbot, self.folder = qtbot, folder
        self._open_window(worker)
        self.answers, self.asked = [], []
        self._timer = QTimer(interval=5)
        self._timer.timeout.connect(self._notice_dialog)
        self._timer.start()

    @property
    def page(self):
        return self.window.workspace.page

    @property
    def menus(self):
        return self.window.menus

    @property
    def sources(self):
        return self.window.workspace.sources

    @property
    def told(self):
        return "\n".join(self.window.banner.messages) if self.window.banner.isVisible() else ""

    @property
    def highlighted(self):
        return self.marked(theme.HIGHLIGHT)

    @property
    def stems(self):
        return [card.item.stem for card in self.page.cards.cards]

    @property
    def editor(self):
        return self.page.cards.editor

    def marked(self, colour):
        selections = self.sources.document_view.text.extraSelections()
        return [each.cursor.selectedText() for each in selections if each.format.background().color() == colour]

    def given(self, job):
        """What the engine was last given for a kind of job."""
        return json.loads((self.folder / f"{job}.json").read_text())

    @property
    def options_given(self):
        return self.given("options")

    def switch(self, name, on=True):
        (self.folder / name).touch() if on else (self.folder / name).unlink()

    def will(self, *answers):
        self.answers += answers

    def wait(self, until=None, timeout_ms=WAIT_MS):
        self.qtbot.waitUntil(
            until or (lambda: self.window.runner.free and not self.window.installer.busy), timeout=timeout_ms
        )

    def wait_for_step(self, text):
        runner = self.window.runner
        self.wait(lambda: text in self.window.status.step.text() or not runner.busy)
        assert runner.busy, self.told

    def wait_for_download(self):
        self.wait(lambda: "Downloading the models" in self.window.set_up_status.step.text())

    def click(self, widget):
        QApplication.processEvents()  # A widget that has just appeared has no size yet.
        assert widget.isVisible() and widget.isEnabled(), self.told
        self.qtbot.mouseClick(widget, Qt.MouseButton.LeftButton, pos=QPoint(8, widget.height() // 2))

    def keys(self, sequence):
        self.window.activateWindow()
        self.wait(self.window.isActiveWindow)
        self.qtbot.keySequence(QApplication.focusWidget() or self.window, sequence)

    def type(self, field, text):
        field.setFocus()
        field.selectAll()
        self.keys("Del")
        self.qtbot.keyClicks(field, text)

    def choose(self, action, *answers):
        """Use an item of the menus."""
        assert action.isEnabled()
        self.will(*answers)
        action.trigger()
        self.wait()

    def reword(self, index, stem):
        self.click(self.page.cards.cards[index])
        self.keys("F2")
        self.type(self.editor.stem, stem)
        self.keys("Return")

    def paste(self, text=TEXT):
        QApplication.clipboard().setText(text)
        self.keys("Ctrl+V")
        self.wait()

    def open(self, path, *answers):
        self.will(name_file(path), *answers)
        self.keys("Ctrl+O")
        self.wait()

    def drop(self, *paths):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(path) for path in paths])
        how = (
            QPointF(50, 50),
            Qt.DropAction.CopyAction,
            data,
            Qt.MouseButton.LeftButton,
            Qt.KeyboardModifier.NoModifier,
        )
        for event in (QDragEnterEvent(*how), QDropEvent(*how)):
            QApplication.sendEvent(self.window, event)
        self.wait()

    def show_options(self):
        if not self.page.generate_button.isVisible():
            self.click(self.page.options_button)

    def generate(self, timeout_ms=WAIT_MS):
        self.show_options()
        self.click(self.page.generate_button)
        self.wait(timeout_ms=timeout_ms)

    def generate_two_and_hold(self):
        self.switch("hold")
        self.show_options()
        self.click(self.page.generate_button)
        self.wait_for_step("Checking question 3")

    def export(self, label, path, *about_doubts):
        self.will(*about_doubts, destination(label), name_file(path))
        self.click(self.page.export_button)
        self.wait()

    def start_again(self):
        """Close the window, and open another."""
        assert self.window.close()
        self.window.deleteLater()
        self._open_window(self._release_worker())
        self.window.autosave.recover()

    def leave(self):
        self._timer.stop()
        worker = self._release_worker()
        if worker.busy:
            worker.close()
        self.window.reserve.close()
        self.window.installer.close()
        self.window.autosave.close()
        self.window.hide()
        self.window.deleteLater()
        for path in self.folder.iterdir():
            path.unlink()
        assert not self.answers, "a dialog that was expected never opened"

    def _open_window(self, worker):
        self.window = MainWindow(worker)
        self.window.resize(1200, self.window.height())  # The offscreen display has room for one side only.
        self.window.show()

    def _release_worker(self):
        worker = self.window.worker
        worker.reported.disconnect()
        worker.ended.disconnect()
        return worker

    def _notice_dialog(self):
        dialog = QApplication.activeModalWidget()
        if dialog and not dialog.property("seen"):
            dialog.setProperty("seen", True)
            QTimer.singleShot(0, lambda: self._answer(dialog))

    def _answer(self, dialog):
        self.asked.append(texts(dialog))
        try:
            assert self.answers, f"an unexpected dialog opened: {self.asked[-1]}"
            self.answers.pop(0)(dialog)
        finally:
            if dialog.isVisible():
                dialog.reject()
