"""The virtual environment that Quizwright runs in."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

from setting_up import torch_builds
from setting_up.computers import OLDEST_PYTHON, Computer

EXTRAS_WITH_TORCH = ("torch", "evaluate", "test", "package")
# Windows refuses a longer path, and no library that we install has a longer one below site-packages.
_LONGEST_PATH, _LONGEST_IN_A_LIBRARY = 259, 126
# mwparserfromhell lacks wheels for some Pythons. With this, it installs without a C compiler.
_PIP_VARIABLES = {"WITH_EXTENSION": "optional"}
_PIP_ADVICE = (
    "pip gives the cause above. Check the internet connection and free disk space, then run the same command again. "
    "If your school has a proxy, put its address in the variable HTTPS_PROXY."
)


class Environment:
    def __init__(self, root: Path, computer: Computer) -> None:
        self._root, self._computer, self._folder = root, computer, root / ".venv"
        self.python = self._folder / ("Scripts/python.exe" if computer.system == "Windows" else "bin/python")

    def ensure(self, extra: str) -> None:
        """Install Quizwright with an extra, unless that has been done since its requirements or its folder changed."""
        enough = {"": ["*"], "torch": EXTRAS_WITH_TORCH, "evaluate": ["evaluate", "test"]}.get(extra, [extra])
        stamps = [stamp for name in enough for stamp in self._folder.glob(f"installed-{name}")]
        if not (self.python.exists() and self._stamp_text() in map(Path.read_text, stamps)):
            self.install(extra)

    def install(self, extra: str) -> None:
        needs_torch = extra in EXTRAS_WITH_TORCH
        self._refuse_what_cannot_work(needs_torch)
        print("Setting Quizwright up. This takes a few minutes, once.", file=sys.stderr)
        if not self._is_usable():
            self._computer.require_python()
            if self._call([sys.executable, "-m", "venv", "--clear", str(self._folder)]):
                sys.exit("Set-up failed. On Debian or Ubuntu, install python3-venv first.")
        extras, pins = [extra] if extra else [], []
        if self._place_torch(needs_torch):
            extras += [] if needs_torch else ["torch"]
            pins = [torch_builds.requirement(self._computer)]
        if self._pip([*pins, "--editable", f".[{','.join(extras)}]" if extras else "."]):
            sys.exit(f"Set-up failed. {_PIP_ADVICE}")
        for name in extras or ["app"]:
            (self._folder / f"installed-{name}").write_text(self._stamp_text())

    def _refuse_what_cannot_work(self, needs_torch: bool) -> None:
        if not self._computer.platform().has_torch and needs_torch:
            sys.exit(f"This needs PyTorch, which is not built for {self._computer}. The default methods do without.")
        excess = len(str(self._folder / "Lib" / "site-packages")) + 1 + _LONGEST_IN_A_LIBRARY - _LONGEST_PATH
        if self._computer.system == "Windows" and excess > 0 and not _allows_long_paths():
            sys.exit(
                f"The path {self._root} is {excess} characters too long for Windows to hold Quizwright's libraries. "
                "Move the folder to a shorter one, such as Quizwright in your own user folder."
            )

    def _is_usable(self) -> bool:
        """A set-up that failed may have left it with no pip, or with a Python that has no wheels."""
        newest = self._computer.platform().newest_python
        check = f"import pip, sys; sys.exit(not {OLDEST_PYTHON} <= sys.version_info[:2] <= {newest})"
        return self.python.exists() and not self._call([str(self.python), "-c", check], may_fail=True)

    def _place_torch(self, is_needed: bool) -> bool:
        """Install the best build that can be had, and say if PyTorch is wanted. Failing these, pip takes PyPI's."""
        if gpu_sources := torch_builds.gpu_sources(self._computer):
            size = "" if self._computer.system == "macOS" else " That is several GB."
            print(f"There is a GPU, so PyTorch is fetched for it.{size}", file=sys.stderr)
            if self._install_first(gpu_sources):
                return True
            print(
                "PyTorch for this GPU could not be fetched, so the processor will do the work. "
                "To try again later, run `python3 run.py add torch`.",
                file=sys.stderr,
            )
        if is_needed:
            self._install_first(torch_builds.cpu_sources(self._computer))
        return is_needed

    def _install_first(self, sources: list[torch_builds.PipArguments]) -> bool:
        """What PyTorch depends on comes later, with the other libraries."""
        return any(not self._pip(["--no-deps", "--retries", "1", *source], may_fail=True) for source in sources)

    def _pip(self, arguments: list[str], *, may_fail: bool = False) -> int:
        # The newest release of a library may have dropped this computer, and a teacher has no compiler.
        options = ["--disable-pip-version-check", "--quiet", "--prefer-binary"]
        return self._call([str(self.python), "-m", "pip", "install", *options, *arguments], may_fail=may_fail)

    def _call(self, command: list[str], *, may_fail: bool = False) -> int:
        # Standard input and output belong to the command that the user asked for.
        output = subprocess.DEVNULL if may_fail else sys.stderr
        variables = _PIP_VARIABLES | os.environ
        return subprocess.call(
            command, cwd=self._root, env=variables, stdin=subprocess.DEVNULL, stdout=output, stderr=output
        )

    def _stamp_text(self) -> str:
        choices = f"{self._root} {torch_builds.requirement(self._computer)}"
        return hashlib.sha256((self._root / "pyproject.toml").read_bytes() + choices.encode()).hexdigest()


def _allows_long_paths() -> bool:
    if sys.platform == "win32":
        import ctypes

        ask = ctypes.WinDLL("ntdll").RtlAreLongPathsEnabled
        ask.restype = ctypes.c_bool
        return bool(ask())
    return False
