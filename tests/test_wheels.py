"""Every computer that set-up accepts can install Quizwright with no compiler."""

import os
import shutil
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from setting_up import torch_builds
from setting_up.computers import OLDEST_PYTHON, PLATFORMS, Computer, dotted

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
UV = shutil.which("uv", path=os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")]))
# docopt is plain Python, and mwparserfromhell's C part is optional.
NEED_NO_WHEEL = ("docopt", "mwparserfromhell")
COMPUTERS = [
    Computer(row.system, row.processor, row.version, (3, minor))
    for row in PLATFORMS
    for minor in range(OLDEST_PYTHON[1], row.newest_python[1] + 1)
]


def resolve(computer):
    wanted = PROJECT["dependencies"]
    if computer.platform().has_torch:
        wanted = [*wanted, *PROJECT["optional-dependencies"]["torch"], torch_builds.requirement(computer)]
    processor = {"x86-64": "x86_64", "ARM64": "aarch64"}[computer.processor]
    glibc = dotted(computer.version).replace(".", "_")
    system = {"Windows": "pc-windows-msvc", "macOS": "apple-darwin", "Linux": f"manylinux_{glibc}"}[computer.system]
    command = [UV, "pip", "compile", "-", "--quiet", "--python", sys.executable, "--only-binary", ":all:"]
    command += [f"--no-binary={name}" for name in NEED_NO_WHEEL]
    command += ["--python-version", dotted(computer.python), "--python-platform", f"{processor}-{system}"]
    variables = os.environ | {"MACOSX_DEPLOYMENT_TARGET": f"{computer.version[0]}.0", "WITH_EXTENSION": "optional"}
    return subprocess.run(command, input="\n".join(wanted), env=variables, capture_output=True, text=True)


@pytest.fixture(scope="module")
def resolutions():
    """Several at once, since each mostly waits for PyPI."""
    with ThreadPoolExecutor(4) as threads:
        return dict(zip(COMPUTERS, threads.map(resolve, COMPUTERS), strict=True))


@pytest.mark.network
@pytest.mark.skipif(not UV, reason="uv is not installed")
@pytest.mark.parametrize("computer", COMPUTERS, ids=lambda computer: f"{computer}, {dotted(computer.python)}")
def test_every_library_has_a_wheel(resolutions, computer):
    result = resolutions[computer]
    assert result.returncode == 0, result.stderr
    assert ("\ntorch==" in result.stdout) == computer.platform().has_torch
