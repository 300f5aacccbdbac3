"""What the window keeps between runs: settings, the log and autosaved work, all in one folder."""

import logging
import os
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

import platformdirs
from PySide6.QtCore import QSettings
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCheckBox, QComboBox, QSpinBox

log = logging.getLogger("quizwright")


def folder() -> Path:
    return Path(os.environ.get("QUIZWRIGHT_PROFILE") or platformdirs.user_data_path("Quizwright", False))


def settings() -> QSettings:
    return QSettings(str(folder() / "settings.ini"), QSettings.Format.IniFormat)


def text_setting(key: str, default: str = "") -> str:
    value = settings().value(key)
    return value if isinstance(value, str) else default


def remember(key: str, control: QSpinBox | QCheckBox | QComboBox | QAction) -> None:
    """Give a control the value that it had last time, and keep each change."""
    kept = text_setting(key)
    number = int(kept) if kept.isdecimal() and len(kept) < 6 else None

    def keep(value: int) -> None:
        settings().setValue(key, str(int(value)))

    match control:
        case QSpinBox():
            control.setValue(control.value() if number is None else number)
            control.valueChanged.connect(keep)
        case QCheckBox() | QAction():
            control.setChecked(control.isChecked() if number is None else bool(number))
            control.toggled.connect(lambda: keep(control.isChecked()))
        case QComboBox():
            if number is not None and number < control.count():
                control.setCurrentIndex(number)
            control.currentIndexChanged.connect(keep)


def log_path() -> Path:
    return folder() / "quizwright.log"


def start_log() -> None:
    """A folder that cannot be written costs the log, and does not stop the window."""
    for handler in log.handlers[:]:
        log.removeHandler(handler)
        handler.close()
    log.setLevel(logging.INFO)
    with suppress(OSError):
        folder().mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(log_path(), "a", 500_000, 1, "utf-8", errors="backslashreplace")
        handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
        log.addHandler(handler)
