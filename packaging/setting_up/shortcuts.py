"""Tells the user's desktop about Quizwright, so that the file manager can open a saved quiz with it."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

_WINDOWS_TYPE = "Quizwright.Saved"


def add_shortcut(root: Path, system: str) -> str:
    """Say what was done."""
    if system == "Windows":
        _register(windows_values(root))
        return "Quizwright is now offered under Open with for saved quizzes."
    if system == "Linux":
        return f"Quizwright is now in the menu, and under Open with for saved quizzes ({_write_desktop_entry(root)})."
    return "On macOS, double-click Quizwright.command. Only the packaged app can open a saved quiz from the Finder."


def windows_values(root: Path) -> list[tuple[str, str, str]]:
    """Each is a key below the user's Classes, a name and a value. The usual program for JSON files is not changed."""
    return [
        (_WINDOWS_TYPE, "", "Quizwright file"),
        (rf"{_WINDOWS_TYPE}\Application", "ApplicationName", "Quizwright"),
        (rf"{_WINDOWS_TYPE}\shell\open\command", "", f'"{sys.executable}" "{root / "run.py"}" "%1"'),
        (r".json\OpenWithProgids", _WINDOWS_TYPE, ""),
    ]


def _register(values: list[tuple[str, str, str]]) -> None:
    if sys.platform == "win32":
        import winreg

        for path, name, value in values:
            with winreg.CreateKey(winreg.HKEY_CURRENT_USER, rf"Software\Classes\{path}") as key:
                winreg.SetValueEx(key, name, 0, winreg.REG_SZ, value)


def _write_desktop_entry(root: Path) -> Path:
    folder = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share") / "applications"
    folder.mkdir(parents=True, exist_ok=True)
    fields = {
        "Type": "Application",
        "Name": "Quizwright",
        "Comment": "Checked quizzes from your own documents",
        "Exec": f"{_quoted(sys.executable)} {_quoted(str(root / 'run.py'))} %f",
        "Icon": str(root / "assets" / "icon.svg"),
        "Categories": "Education;",
        "MimeType": "application/json;",
    }
    lines = [f"{name}={value}".replace("\\", "\\\\") for name, value in fields.items()]
    entry = folder / "quizwright.desktop"
    entry.write_text("\n".join(["[Desktop Entry]", *lines, ""]), "utf-8")
    if updater := shutil.which("update-desktop-database"):
        subprocess.call([updater, "--quiet", str(folder)])
    return entry


def _quoted(argument: str) -> str:
    """As the Desktop Entry Specification has it, which is not as a shell does."""
    return '"' + re.sub(r'["`$\\]', r"\\\g<0>", argument).replace("%", "%%") + '"'
