"""The window's colours, in light and dark."""

from dataclasses import asdict, dataclass
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from quizwright_desktop import profile

# These are drawn inside documents and tables, so each must suit both schemes.
HIGHLIGHT = QColor(255, 196, 0, 90)
COVERED = QColor(90, 145, 235, 48)
FADED = QColor(124, 131, 143)


@dataclass(frozen=True)
class Colours:
    window: str
    panel: str
    line: str
    edge: str
    text: str
    muted: str
    disabled: str
    accent: str
    on_accent: str
    accent_tint: str
    good: str
    good_tint: str
    warn: str
    warn_tint: str
    bad: str
    bad_tint: str


LIGHT = Colours(
    window="#f3f4f6",
    panel="#ffffff",
    line="#dde1e6",
    edge="#b9c0ca",
    text="#1d232b",
    muted="#5b6573",
    disabled="#9ba3ae",
    accent="#2a5db0",
    on_accent="#ffffff",
    accent_tint="#e9f0fb",
    good="#17693a",
    good_tint="#e5f4ea",
    warn="#7a4f00",
    warn_tint="#fdf3dc",
    bad="#a3261c",
    bad_tint="#fdebe9",
)
DARK = Colours(
    window="#1a1d22",
    panel="#24282f",
    line="#363c46",
    edge="#596272",
    text="#e5e8ed",
    muted="#a3acb9",
    disabled="#6b7380",
    accent="#86b1f7",
    on_accent="#101722",
    accent_tint="#27344a",
    good="#86d9a4",
    good_tint="#21392c",
    warn="#f0c674",
    warn_tint="#3b3220",
    bad="#f7a59d",
    bad_tint="#442828",
)

# Widgets choose a look through their `look` property.
_STYLE = Template("""
QFrame[look="panel"], QFrame[look="card"] { background: $panel; border: 1px solid $line; border-radius: 8px; }
QFrame[look="card"][selected="true"] { background: $accent_tint; border-color: $edge; }
QFrame[look="card"]:focus, QFrame[look="card"][selected="true"]:focus { border-color: $accent; }
QFrame[look="editor"] { background: $panel; border: 2px solid $accent; border-radius: 8px; }
QFrame[look="desk"] { background: $edge; }
QFrame[look="welcome"] { background: $panel; border: 1px dashed $edge; border-radius: 8px; }
QFrame[look="info"] { background: $accent_tint; border-radius: 6px; }
QFrame[look="good"] { background: $good_tint; border-radius: 6px; }
QFrame[look="warn"] { background: $warn_tint; border-radius: 6px; }
QFrame[look="bad"] { background: $bad_tint; border: 1px solid $bad; border-radius: 6px; }
QLabel[look="title"] { font-size: ${title}pt; font-weight: 600; }
QLabel[look="heading"] { font-size: ${heading}pt; font-weight: 600; }
QLabel[look="strong"] { font-weight: 600; }
QLabel[look="muted"] { color: $muted; }
QLabel[look="key"] { color: $good; font-weight: 600; }
QLabel[look="doubt"] { color: $warn; font-weight: 600; }
QLabel[look="quote"] { color: $muted; border: 0 solid $edge; border-left: 2px solid $edge; padding-left: 4px; }
QLabel[look="weak"] { color: $warn; background: $warn_tint; border-radius: 4px; padding: 5px; }
QPushButton { background: $panel; border: 1px solid $edge; border-radius: 6px; padding: 6px 14px; outline: 0; }
QPushButton:hover, QPushButton:focus, QPushButton:checked { background: $accent_tint; border-color: $accent; }
QPushButton:disabled { background: transparent; border-color: $line; color: $disabled; }
QPushButton[look="primary"] { font-weight: 600; }
QPushButton[look="primary"]:enabled { background: $accent; border-color: $accent; color: $on_accent; }
QPushButton[look="primary"]:enabled:hover, QPushButton[look="primary"]:enabled:focus { border-color: $text; }
QPushButton[look="link"] { background: transparent; border-color: transparent; padding: 2px 6px; }
QPushButton[look="link"][drops="true"] { padding-right: 14px; }
QPushButton[look="link"]:enabled { color: $accent; }
QPushButton[look="link"]:hover, QPushButton[look="link"]:focus { border-color: $accent; }
QLineEdit[look="field"] { background: $panel; border: 1px solid $edge; border-radius: 4px; padding: 4px; }
QTextEdit[look="field"] { background: $panel; border: 1px solid $edge; border-radius: 4px; }
QToolBar { background: transparent; border: 0; padding: 0; spacing: 2px; }
QToolBar::separator { background: $line; width: 1px; margin: 5px 6px; }
QToolButton { background: transparent; border: 1px solid transparent; border-radius: 6px; padding: 2px; }
QToolButton:enabled { color: $accent; }
QToolButton:checked { background: $accent_tint; border-color: $edge; }
QToolButton:enabled:hover, QToolButton:focus { border-color: $accent; }
QToolButton#qt_toolbar_ext_button { background: $edge; padding: 0; }
QToolButton[popupMode="2"] { padding-right: 12px; }
QToolButton::menu-indicator, QPushButton::menu-indicator { subcontrol-position: right center; right: 3px; }
QLineEdit[look="field"]:focus, QTextEdit[look="field"]:focus { border-color: $accent; }
QTabBar { outline: 0; font-size: ${heading}pt; }
QTabBar::tab { color: $muted; border-bottom: 3px solid transparent; padding: 7px 18px; }
QTabBar::tab:selected { color: $text; border-color: $accent; }
QTabBar::tab:hover, QTabBar::tab:focus { color: $accent; }
QProgressBar { background: $line; border: 0; border-radius: 3px; max-height: 6px; }
QProgressBar::chunk { background: $accent; border-radius: 3px; }
QHeaderView::section { background: $panel; color: $muted; border: 0; border-bottom: 1px solid $line; padding: 6px; }
QTableView { gridline-color: $line; }
QTableView::item { padding: 5px; }
QListWidget::item { padding: 5px; }
QScrollBar:vertical { background: transparent; width: 12px; }
QScrollBar::handle:vertical { background: $edge; border-radius: 4px; min-height: 32px; margin-left: 4px; }
QScrollBar::handle:vertical:disabled { background: transparent; }
QScrollBar::add-line:vertical, QScrollBar::sub-line:vertical { height: 0; }
QScrollBar::add-page:vertical, QScrollBar::sub-page:vertical { background: transparent; }
QSplitter::handle { background: transparent; }
QStatusBar::item { border: 0; }
""")


def start(app: QApplication) -> None:
    """Use the teacher's scheme, or else the system's, now and whenever it changes."""
    app.setStyle("Fusion")
    app.styleHints().colorSchemeChanged.connect(lambda: _update(app))
    _update(app)


def chosen() -> str:
    """`light`, `dark`, or nothing for the system's scheme."""
    return profile.text_setting("colours")


def choose(name: str) -> None:
    profile.settings().setValue("colours", name)
    if isinstance(app := QApplication.instance(), QApplication):
        _update(app)


def _update(app: QApplication) -> None:
    system = DARK if app.styleHints().colorScheme() == Qt.ColorScheme.Dark else LIGHT
    _apply(app, {"light": LIGHT, "dark": DARK}.get(chosen(), system))


def _apply(app: QApplication, colours: Colours) -> None:
    role = QPalette.ColorRole
    texts = (role.WindowText, role.Text, role.ButtonText)
    palette = QPalette(QColor(colours.panel), QColor(colours.window))
    for colour, roles in (
        (colours.text, texts),
        (colours.panel, (role.Base,)),
        (colours.muted, (role.PlaceholderText,)),
        (colours.accent, (role.Highlight, role.Accent, role.Link)),
        (colours.on_accent, (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(colours.disabled))
    app.setPalette(palette)
    if colours is DARK:
        # Fusion draws these outlines in a darker shade of the window, which cannot be seen on a dark one.
        palette.setColor(role.Window, QColor(colours.muted))
        for name in ("QCheckBox", "QRadioButton", "QAbstractSpinBox", "QListWidget"):
            app.setPalette(palette, name)  # type: ignore[arg-type]  # The stub says bytes.
    points = app.font().pointSizeF()
    app.setStyleSheet(_STYLE.substitute(asdict(colours), title=round(points * 1.7), heading=round(points * 1.2)))
