"""The right side, for one task: its options and its result."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QMenu, QStackedWidget, QToolBar, QToolButton, QWidget

from quizwright import Quiz, Result, Summary
from quizwright_desktop.pages.forms import QuizForm, TaskForm
from quizwright_desktop.review.card_list import CardList
from quizwright_desktop.review.editor import QuestionEditor
from quizwright_desktop.session.history import History
from quizwright_desktop.session.items import ResultItem, items_of
from quizwright_desktop.widgets.banner import Banner
from quizwright_desktop.widgets.basics import action_button, button, column, framed, label, row, tool_button
from quizwright_desktop.widgets.menus import Menus

_ROOM_FOR_EDITOR = 500
_ROOM_FOR_RESULT = 340


class TaskPage(QWidget):
    """Shows `history`, through which every change to the result goes."""

    changed = Signal()

    def __init__(self, form: TaskForm, menus: Menus, noun: str, promise: str) -> None:
        super().__init__()
        self.form, self.noun, self._promise = form, noun, promise
        self.history = History()
        self._notices_shown: tuple[str, ...] = ()
        self.generate_button = action_button(menus.generate, "primary")
        self.save_button, self.export_button = action_button(menus.save), action_button(menus.export, "primary")
        self.options_button = button(self.tr("Options"), self._fit)
        self.options_button.setCheckable(True)
        self.title, self.facts, self.notices = label(look="heading"), label(look="muted"), Banner()
        self.placeholder = label(promise, "muted")
        self.placeholder.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.placeholder.setMargin(20)
        is_quiz = isinstance(form, QuizForm)
        on_card = [*([menus.approve, menus.edit, menus.replace] if is_quiz else []), menus.up, menus.down, menus.remove]
        self.cards = CardList(noun, framed(row(*map(tool_button, on_card), spacing=0)))
        self.cards.addActions([*on_card, *([menus.check] if is_quiz else [])])
        self.cards.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self._body = QStackedWidget()
        self._body.addWidget(self.placeholder)
        self._body.addWidget(self.cards)
        names = column(self.title, self.facts, spacing=2)
        heading = row(names, self.options_button, self.save_button, self.export_button, margin=2, grow=names)
        self._header, self._tools = framed(heading), self._tool_bar(menus, is_quiz)
        options = row(form, self.generate_button, margin=12, spacing=14, grow=form)
        options.setAlignment(self.generate_button, Qt.AlignmentFlag.AlignTop)
        self._options = framed(options, "panel")
        parts = self._options, self._header, self._tools, self.notices, self._body
        self.setLayout(column(*parts, spacing=6, grow=self._body))
        self._body.setMinimumHeight(1)
        menus.generate.triggered.connect(self._fold_options)
        form.submitted.connect(menus.generate.trigger)
        self.history.changed.connect(self._show)
        self._show()

    @property
    def result(self) -> Result | None:
        return self.history.result

    @property
    def items(self) -> tuple[ResultItem, ...]:
        return items_of(self.result)

    @property
    def selected(self) -> ResultItem | None:
        return self.cards.selected.item if self.cards.selected else None

    @property
    def unsaved(self) -> bool:
        """Whether closing now would lose something that cannot be opened again."""
        return bool(self.items) and self.result != self.history.work.saved

    def show_editor(self, editor: QuestionEditor | None) -> None:
        self.cards.show_editor(editor)
        self._show()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """On a low screen the options fold away behind a button, and the tools are left to the menus."""
        has_result, is_editing = self.result is not None, self.cards.editor is not None
        is_low = self.height() < _ROOM_FOR_RESULT
        is_folded = is_low and has_result and not self.options_button.isChecked()
        hides_options = is_folded or (is_editing and self.height() < _ROOM_FOR_EDITOR)
        # Or the divider would jump.
        self.setMinimumWidth(self._options.minimumSizeHint().width() if hides_options else 0)
        self._options.setVisible(not hides_options)
        self.options_button.setVisible(is_low)
        self._header.setVisible(has_result and not (is_low and is_editing))
        self._tools.setVisible(not is_low and (has_result or self.history.count() > 0))

    def _fold_options(self) -> None:
        self.options_button.setChecked(False)
        self._fit()

    def _tool_bar(self, menus: Menus, is_quiz: bool) -> QToolBar:
        bar = QToolBar()
        if is_quiz:
            more = QMenu(self.tr("Add more"), self)
            more.addActions([menus.add_one, menus.add_five])
            menus.add_one.enabledChanged.connect(more.menuAction().setEnabled)
            _add_group(bar, more.menuAction(), menus.write)
        _add_group(bar, menus.undo, menus.redo)
        _add_group(bar, *([menus.take] if is_quiz else []), menus.preview)
        return bar

    def _show(self) -> None:
        result = self.result
        self.cards.show_items(self.items)
        if (notices := result.notices if result else ()) != self._notices_shown:
            self._notices_shown = notices
            self.notices.tell("warn", notices)
        self._body.setCurrentWidget(self.cards if self.items or self.cards.editor else self.placeholder)
        self.placeholder.setText(self._instead_of_items())
        if result:
            self.title.setText(result.title or self.tr("Untitled"))
            self.facts.setText(self._facts(result))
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
            if weak := sum(bool(question.warning) for question in result.questions):
                facts.append(self.tr("{0} to check").format(weak))
        else:
            facts = [self.tr("1 sentence") if count == 1 else self.tr("{0} sentences").format(count)]
        if isinstance(result, Summary) and result.query:
            facts.append(f"“{result.query}”")
        return "  ·  ".join(facts)


def _add_group(bar: QToolBar, *actions: QAction) -> None:
    if bar.actions():
        bar.addSeparator()
    for action in actions:
        bar.addAction(action)
        widget = bar.widgetForAction(action)
        assert isinstance(widget, QToolButton)
        widget.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
