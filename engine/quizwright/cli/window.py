"""Whether the window is asked for, and whether it can open. Qt ends the process if it cannot, so we ask first."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from quizwright.core.errors import QuizwrightError
from quizwright.models.libraries import can_load

ADVICE = "The command line does the same work: try `quizwright quiz FILE -o quiz.pdf`, or `quizwright --help`."
# What Qt's X11 plugin needs and a desktop may lack, with its package on Debian and on Fedora.
_X11_LIBRARIES = {
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11"),
}


def file_to_open(arguments: Sequence[str]) -> Path | None:
    """A file manager gives the file's name alone. It has a suffix, which no command has."""
    path = Path(arguments[0]) if len(arguments) == 1 else None
    return path.absolute() if path and path.suffix and os.path.isfile(path) else None  # noqa: PTH113


def require_display() -> None:
    if sys.platform in ("win32", "darwin"):
        return
    found = "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb" if os.environ.get("DISPLAY") else ""
    if not (plugin := os.environ.get("QT_QPA_PLATFORM") or found):
        raise QuizwrightError(f"There is no display to open the window on. {ADVICE}")
    if plugin == "xcb" and (missing := [names for library, names in _X11_LIBRARIES.items() if not can_load(library)]):
        on_debian, on_fedora = (" ".join(packages) for packages in zip(*missing, strict=True))
        raise QuizwrightError(
            f"The window needs system libraries that are missing. Install them with `sudo apt install {on_debian}`, "
            f"or on Fedora with `sudo dnf install {on_fedora}`. {ADVICE}"
        )
