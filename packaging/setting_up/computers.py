"""The computers for which every library has a wheel. tests/test_wheels.py resolves each row of `PLATFORMS`."""

import platform
import sys
import sysconfig
from dataclasses import dataclass

Version = tuple[int, ...]
OLDEST_PYTHON = (3, 11)
_PROCESSORS = {"amd64": "x86-64", "x86_64": "x86-64", "aarch64": "ARM64", "arm64": "ARM64", "win32": "32-bit x86"}
_DARWIN_AHEAD_OF_MACOS = 9


@dataclass(frozen=True)
class Platform:
    """A system from `version` on. On Linux that is the version of glibc."""

    system: str
    processor: str
    version: Version
    newest_python: Version
    has_torch: bool = True


# Qt sets the limits on Linux, ONNX Runtime on macOS, and sentencex and PyStemmer the newest Python.
PLATFORMS = (
    Platform("Windows", "x86-64", (10,), (3, 14)),
    Platform("macOS", "ARM64", (14,), (3, 14)),
    Platform("macOS", "ARM64", (13,), (3, 13), has_torch=False),
    Platform("macOS", "x86-64", (13,), (3, 13), has_torch=False),
    Platform("Linux", "x86-64", (2, 34), (3, 14)),
    Platform("Linux", "x86-64", (2, 28), (3, 13)),
    Platform("Linux", "ARM64", (2, 39), (3, 14)),
    Platform("Linux", "ARM64", (2, 31), (3, 13)),
)


@dataclass(frozen=True)
class Computer:
    """`processor` is what Python was built for, which may be emulated. `python_kind` is CPython if it is ordinary."""

    system: str
    processor: str
    version: Version
    python: Version
    python_kind: str = "CPython"

    def __str__(self) -> str:
        return f"{_named(self.system, self.version)} on {self.processor}"

    def platform(self) -> Platform:
        """The best row that fits. If there is none, set-up ends."""
        rows = [row for row in PLATFORMS if (row.system, row.processor) == (self.system, self.processor)]
        if fitting := [row for row in rows if self.version >= row.version]:
            return fitting[0]
        if rows:
            advice = f"It needs {_named(self.system, rows[-1].version)} or newer."
        elif self.system == "Windows":
            advice = "Install Python's 64-bit (x86-64) build from python.org, and run this with that."
        else:
            advice = "It needs Windows, macOS or Linux, and a 64-bit Python for x86-64 or ARM64."
        sys.exit(f"Quizwright cannot run on {self}, for which its libraries are not built. {advice}")

    def require_python(self) -> None:
        newest = self.platform().newest_python
        if self.python > newest or self.python_kind != "CPython":
            sys.exit(
                f"Quizwright's libraries are not built for {self.python_kind} {dotted(self.python)} on {self}. "
                f"Install an ordinary Python from {dotted(OLDEST_PYTHON)} to {dotted(newest)}, and run this with that."
            )


def this_computer() -> Computer:
    system, processor = platform.system(), platform.machine()
    if system == "Windows":
        version, processor = _numbers(platform.version())[:1], sysconfig.get_platform().removeprefix("win-")
    elif system == "Darwin":  # macOS tells some builds of Python that it is 10.16, but its kernel does not.
        system, version = "macOS", (_numbers(platform.release())[0] - _DARWIN_AHEAD_OF_MACOS,)
    else:
        library, library_version = platform.libc_ver()
        version = _numbers(library_version)[:2] if library == "glibc" else ()
    processor = _PROCESSORS.get(processor.lower(), processor)
    if sys.maxsize < 2**32 and processor.endswith("64"):
        processor = "a 32-bit Python"
    kind = "free-threaded " * bool(sysconfig.get_config_var("Py_GIL_DISABLED")) + platform.python_implementation()
    return Computer(system, processor, version, sys.version_info[:2], kind)


def dotted(version: Version) -> str:
    return ".".join(map(str, version))


def _named(system: str, version: Version) -> str:
    if system == "Linux":
        return f"Linux with glibc {dotted(version)}" if version else "Linux without glibc"
    return f"{system} {dotted(version)}".strip()


def _numbers(text: str) -> Version:
    return tuple(int(part) for part in text.split(".") if part.isdecimal())
