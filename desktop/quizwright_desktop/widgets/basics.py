"""Small parts that every pane is built from. Text is always plain: a document's `<b>` must never become markup."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QGridLayout,
    QHeaderView,
    QLabel,
    QLayout,
    QLineEdit,
    QListWidget,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QSpinBox,
    QTableWidget,
    QToolButton,
    QWidget,
)

STRETCH = None
FACT_GAP = "  ·  "
Part = QWidget | QLayout | None


def label(text: str = "", look: str = "", *, wrap: bool = True) -> QLabel:
    widget = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    widget.setProperty("look", look)
    if wrap:
        widget.setMinimumWidth(1)  # Or one long word would widen the window.
    return widget


def one_line(look: str = "") -> QLabel:
    """A label whose text changes neither its height nor the width of the window."""
    widget = label(look=look, wrap=False)
    widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return widget


class ClickLabel(QLabel):
    """Wrapping plain text that reports clicks."""

    clicked = Signal()

    def __init__(self, text: str) -> None:
        super().__init__(text, textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.setMinimumWidth(1)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()


class Wrapping(QWidget):
    """Widgets in a row, which becomes two rows where there is no room for one."""

    def __init__(self, widgets: Iterable[QWidget]) -> None:
        super().__init__()
        self._widgets, self._columns = list(widgets), 0
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setColumnStretch(len(self._widgets), 1)
        self._arrange(len(self._widgets))
        self.setMinimumWidth(self._row_width() * 2 // 3)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange(len(self._widgets) if self.width() >= self._row_width() else (len(self._widgets) + 1) // 2)

    def _row_width(self) -> int:
        gaps = self._grid.horizontalSpacing() * (len(self._widgets) - 1)
        return gaps + sum(widget.sizeHint().width() for widget in self._widgets)

    def _arrange(self, columns: int) -> None:
        if columns != self._columns:
            self._columns = columns
            for place, widget in enumerate(self._widgets):
                self._grid.removeWidget(widget)
                self._grid.addWidget(widget, *divmod(place, columns))


def menu_text(text: str) -> str:
    """Text that a menu or a button shows as it is: they would take `&` for a shortcut."""
    return text.replace("\t", " ").replace("&", "&&")


def caption(text: str, buddy: QWidget) -> QLabel:
    """A control's label, which also names it to a screen reader."""
    widget = label(text, wrap=False)
    widget.setBuddy(buddy)
    buddy.setAccessibleName(text.replace("&", ""))
    return widget


def button(text: str, on_click: Callable[[], object], look: str = "") -> QPushButton:
    widget = QPushButton(text, autoDefault=True)  # Enter presses it, as Space does.
    widget.setProperty("look", look)
    widget.clicked.connect(lambda: on_click())
    return widget


def action_button(action: QAction, look: str = "") -> QPushButton:
    """A button that does what a menu's action does, and is enabled when that is."""
    widget = button(action.iconText(), action.trigger, look)
    widget.setToolTip(action.toolTip())
    widget.setEnabled(action.isEnabled())
    action.enabledChanged.connect(widget.setEnabled)
    return widget


def tool_button(action: QAction) -> QToolButton:
    """A small button for the mouse. From the keyboard, the action has a shortcut."""
    widget = QToolButton()
    widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    widget.setDefaultAction(action)
    widget.setAccessibleName(action.text().replace("&", ""))
    if not action.isVisible():
        widget.hide()
    action.visibleChanged.connect(lambda: widget.setVisible(action.isVisible()))
    return widget


def line_edit(placeholder: str = "") -> QLineEdit:
    widget = QLineEdit(placeholderText=placeholder)
    widget.setProperty("look", "field")
    return widget


def spin_box(value: int, maximum: int) -> QSpinBox:
    widget = QSpinBox(minimum=1, maximum=maximum, value=value)
    widget.setMinimumSize(64, 26)
    return widget


def combo_box(choices: Mapping[str, object]) -> QComboBox:
    """A choice between values, by their labels. `currentData()` is the value."""
    widget = QComboBox()
    widget.setMinimumHeight(26)
    for text, value in choices.items():
        widget.addItem(text, value)
    return widget


def choice_list() -> QListWidget:
    widget = QListWidget()
    widget.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    widget.ensurePolished()  # Rows are measured as they are added, and would otherwise lack the style's padding.
    return widget


def check_state(ticked: bool) -> Qt.CheckState:
    return Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked


def table(name: str, headings: Sequence[str]) -> QTableWidget:
    """A table whose last column takes the spare width, and whose rows grow to fit their text."""
    widget = QTableWidget(0, len(headings))
    widget.setAccessibleName(name)
    widget.setFrameShape(QFrame.Shape.NoFrame)
    widget.setTabKeyNavigation(False)
    widget.setVerticalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
    widget.setHorizontalHeaderLabels(headings)
    columns, rows = widget.horizontalHeader(), widget.verticalHeader()
    columns.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
    columns.setHighlightSections(False)
    columns.setDefaultSectionSize(150)
    columns.setSectionResizeMode(len(headings) - 1, QHeaderView.ResizeMode.Stretch)
    rows.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
    rows.hide()
    return widget


def row(*parts: Part, margin: int = 0, spacing: int = 8, grow: Part = None) -> QBoxLayout:
    """Parts side by side. `grow` is the part that takes the spare room."""
    return _box(QBoxLayout.Direction.LeftToRight, parts, margin, spacing, grow)


def column(*parts: Part, margin: int = 0, spacing: int = 8, grow: Part = None) -> QBoxLayout:
    """Parts one above another. `grow` is the part that takes the spare room."""
    return _box(QBoxLayout.Direction.TopToBottom, parts, margin, spacing, grow)


def framed(layout: QLayout, look: str = "") -> QFrame:
    frame = QFrame()
    frame.setProperty("look", look)
    frame.setLayout(layout)
    return frame


def scrolling(content: QWidget) -> QScrollArea:
    """Lets a page scroll on a screen that is too small for it."""
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    content.setAutoFillBackground(False)
    area.viewport().setAutoFillBackground(False)
    return area


def fit_screen(window: QWidget, width: int, height: int) -> None:
    """Take this size, or as much of it as the screen has room for beside a title bar."""
    window.resize(QSize(width, height).boundedTo(window.screen().availableSize() - QSize(24, 56)))


def claims_escape(event: QEvent) -> bool:
    """Keep Esc for the widget that has this event, or it would also be the window's shortcut that cancels a job."""
    is_escape = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape
    if is_escape and event.type() == QEvent.Type.ShortcutOverride:
        event.accept()
        return True
    return False


def restyle(widget: QWidget, name: str, value: object) -> None:
    """Change a property that the style sheet reads."""
    widget.setProperty(name, value)
    widget.style().unpolish(widget)
    widget.style().polish(widget)
    widget.update()


def _box(direction: QBoxLayout.Direction, parts: Iterable[Part], margin: int, spacing: int, grow: Part) -> QBoxLayout:
    box = QBoxLayout(direction)
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(spacing)
    for part in parts:
        if part is STRETCH:
            box.addStretch(1)
        elif isinstance(part, QLayout):
            box.addLayout(part, int(part is grow))
        else:
            box.addWidget(part, int(part is grow))
    return box
