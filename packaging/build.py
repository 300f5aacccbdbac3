"""Builds the app that needs no Python, in dist/. `python3 run.py package` runs this, with any PyInstaller flags."""

import subprocess
import sys
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

ROOT = Path(__file__).resolve().parents[1]


def draw_icon(path: Path) -> None:
    """PyInstaller makes the Windows and macOS icons from a PNG."""
    path.parent.mkdir(exist_ok=True)
    reader = QImageReader(str(ROOT / "assets" / "icon.svg"))
    reader.setScaledSize(QSize(1024, 1024))
    if not reader.read().save(str(path)):
        sys.exit(f"{path} could not be drawn ({reader.errorString()}).")


def main(arguments: list[str]) -> None:
    draw_icon(ROOT / "build" / "icon.png")
    command = [sys.executable, "-P", "-m", "PyInstaller", "--noconfirm", *arguments, "packaging/quizwright.spec"]
    if subprocess.call(command, cwd=ROOT):
        sys.exit("The build failed. PyInstaller gives the cause above.")
    folder = ROOT / "dist" / "quizwright"
    if subprocess.call([folder / "quizwright", "--version"]):
        sys.exit(f"The app in {folder} does not start.")
    print(f"Built {folder}: {sum(path.lstat().st_size for path in folder.rglob('*')) / 1e6:,.0f} MB.")


if __name__ == "__main__":
    main(sys.argv[1:])
