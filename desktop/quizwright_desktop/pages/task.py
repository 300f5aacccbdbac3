"""The right side, for one task: its options and its result."""

from collections.abc import Collection, Hashable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QMenu, QPlainTextEdit, QToolBar, QToolButton, QWidget

from quizwright import Glossary, Quiz, Result, Summary
from quizwright_desktop.pages.forms import GlossaryForm, QuizForm, SummaryForm, TaskForm, TaskOptions
from quizwright_desktop.review.cards import QuestionWords
from quizwright_desktop.review.editor_frame import EditorFrame
from quizwright_desktop.review.item_views import ItemViews
from quizwright_desktop.session.history import History
from quizwright_desktop.session.items import ResultItem, items_of, not_ready
from quizwright_desktop.widgets.banner import Banner
from quizwright_desktop.widgets.basics import FACT_GAP, action_button, button, column, framed, one_line, row
from quizwright_desktop.widgets.menus import Menus

_ROOM_FOR_EDITOR = 500
_ROOM_FOR_RESULT = 340


class TaskPage(QWidget):
    """Shows `history`, through which every change to the result goes. It stays still around an open editor."""

    changed = Signal()
    selection_changed = Signal()
    edit_requested = Signal(object)
    reordered = Signal(list, list)

    def __init__(self, form: TaskForm, menus: Menus, noun: str, promise: str) -> None:
        super().__init__()
        self.form, self.noun, self._promise = form, noun, promise
        self.history = History()
        self._is_quiz = isinstance(form, QuizForm)
        self._notices_shown: tuple[str, ...] = ()
        self.generate_button = action_button(menus.generate, "primary")
        self.save_button, self.export_button = action_button(menus.save), action_button(menus.export, "primary")
        self.options_button = button(self.tr("Options"), self._fit)
        self.options_button.setCheckable(True)
        self.title, self.facts, self.instructions = one_line("heading"), one_line("muted"), one_line("quote")
        self.notices, self.views = Banner(), ItemViews(noun, menus, is_quiz=self._is_quiz)
        self.cards = self.views.cards
        self._lay_out(menus)
        menus.generate.triggered.connect(self._fold_options)
        form.submitted.connect(menus.generate.trigger)
        self.cards.selection_changed.connect(self.selection_changed)
        self.views.edit_requested.connect(self.edit_requested)
        self.views.reordered.connect(self.reordered)
        self.history.changed.connect(self._show)
        self._show()

    @property
    def result(self) -> Result | None:
        return self.history.result

    @property
    def name(self) -> str:
        return (self.result and self.result.title) or self.tr("Untitled")

    @property
    def items(self) -> tuple[ResultItem, ...]:
        return items_of(self.result)

    @property
    def index(self) -> int | None:
        return self.cards.index

    @property
    def selected(self) -> ResultItem | None:
        return self.cards.selected.item if self.cards.selected else None

    @property
    def selected_places(self) -> list[int]:
        """The compact list can select several."""
        return self.views.selected_places

    @property
    def editor(self) -> EditorFrame | None:
        return self.cards.editor

    @property
    def unsaved(self) -> bool:
        """Whether closing now would lose something that cannot be opened again."""
        return bool(self.items) and self.result != self.history.work.saved

    def options(self) -> TaskOptions:
        return self.form.options()

    def select(self, index: int, *, focus: bool = True) -> None:
        self.views.select(index, focus=focus)

    def present(self, index: int) -> None:
        """Select something that has just arrived, without taking the keyboard from a teacher who is typing."""
        if not self.editor:
            is_typing = isinstance(QApplication.focusWidget(), QLineEdit | QPlainTextEdit)
            self.select(index, focus=self.isVisible() and not is_typing)

    def take_focus(self) -> None:
        self.generate_button.setFocus()
        self.select(self.index or 0)

    def show_editor(self, editor: EditorFrame | None) -> None:
        self.cards.show_editor(editor)
        self._fit()
        self._show()

    def close_editor(self) -> None:
        """Drop what is in it, if one is open."""
        if self.editor:
            self.show_editor(None)
            self.select(self.index or 0)

    def show_being_checked(self, wordings: Collection[Hashable]) -> None:
        self.cards.show_being_checked(wordings)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if not self.editor:
            self._fit()

    def _lay_out(self, menus: Menus) -> None:
        names = column(self.title, self.facts, spacing=2)
        heading = row(names, self.options_button, self.save_button, self.export_button, margin=2, grow=names)
        self._header, self._tools = framed(heading), self._tool_bar(menus)
        options = row(self.form, self.generate_button, margin=12, spacing=14, grow=self.form)
        options.setAlignment(self.generate_button, Qt.AlignmentFlag.AlignTop)
        self._options = framed(options, "panel")
        parts = self._header, self._options, self._tools, self.instructions, self.notices, self.views
        self.setLayout(column(*parts, spacing=6, grow=self.views))

    def _fit(self) -> None:
        """The options fold away behind a button once there is a quiz, or any result on a low screen."""
        has_result, is_editing = self.result is not None, self.editor is not None
        is_low = self.height() < _ROOM_FOR_RESULT
        can_fold = has_result and (is_low or (self._is_quiz and bool(self.items)))
        is_folded = can_fold and not self.options_button.isChecked()
        hides_options = is_folded or (is_editing and self.height() < _ROOM_FOR_EDITOR)
        # Or the divider would jump.
        self.setMinimumWidth(self._options.minimumSizeHint().width() if hides_options else 0)
        self._options.setVisible(not hides_options)
        self.options_button.setVisible(can_fold)
        self._header.setVisible(has_result and not (is_low and is_editing))
        self._tools.setVisible(not is_low and (self._is_quiz or has_result or self.history.count() > 0))
        self.instructions.setVisible(bool(self.instructions.text()) and not is_low)

    def _fold_options(self) -> None:
        self.options_button.setChecked(False)
        self._fit()

    def _tool_bar(self, menus: Menus) -> QToolBar:
        bar = QToolBar()
        if self._is_quiz:
            more = QMenu(self.tr("Add questions"), self)
            more.addActions([menus.add_one, menus.add_five, menus.add_from_document])
            more.addSeparator()
            more.addActions([menus.own_questions, menus.import_bank, menus.search_saved])
            _add_group(bar, more.menuAction(), menus.write)
            _add_group(bar, menus.outline, menus.rename)
        elif isinstance(self.form, GlossaryForm):
            _add_group(bar, menus.write, menus.matching)
        else:
            _add_group(bar, menus.write)
        _add_group(bar, menus.undo, menus.redo)
        _add_group(bar, menus.preview, *([menus.take] if self._is_quiz else []))
        if isinstance(self.form, GlossaryForm | SummaryForm):
            _add_group(bar, menus.revision)
        elif not self._is_quiz:
            _add_group(bar, menus.display)
        return bar

    def _show(self) -> None:
        result = self.result
        self.views.show_items(self.items, self._instead_of_items())
        self.title.setText(self.name)
        self.facts.setText(self._facts(result) if result else "")
        self.instructions.setText(" ".join(result.instructions.split()) if isinstance(result, Quiz) else "")
        if not self.editor:
            if (notices := result.notices if result else ()) != self._notices_shown:
                self._notices_shown = notices
                self.notices.tell("warn", notices)
            self._fit()
        self.changed.emit()

    def _instead_of_items(self) -> str:
        match self.result:
            case None:
                return self._promise
            case Summary(query=query) if query:
                return self.tr("The text does not answer “{0}”.\nTry other words, or another question.").format(query)
        return self.tr("There is nothing here. Change the options or the source, and generate again.")

    def _facts(self, result: Result) -> str:
        count = len(self.items)
        if isinstance(result, Quiz):
            facts = [self.tr("1 question") if count == 1 else self.tr("{0} questions").format(count)]
            if result.total_marks != count:
                facts.append(QuestionWords().marks(result.total_marks))
        elif isinstance(result, Glossary):
            facts = [self.tr("1 term") if count == 1 else self.tr("{0} terms").format(count)]
        else:
            facts = [self.tr("1 sentence") if count == 1 else self.tr("{0} sentences").format(count)]
        if to_check := not_ready(self.items):
            facts.append(self.tr("{0} to check").format(len(to_check)))
        if isinstance(result, Summary) and result.query:
            facts.append(f"“{result.query}”")
        return FACT_GAP.join(facts)


def _add_group(bar: QToolBar, *actions: QAction) -> None:
    if bar.actions():
        bar.addSeparator()
    for action in actions:
        bar.addAction(action)
        widget = bar.widgetForAction(action)
        assert isinstance(widget, QToolButton)
        widget.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
