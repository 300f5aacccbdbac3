"""Which build of PyTorch suits a computer, and where pip can find it.

PyPI's build has no CUDA on Windows, and on Linux brings gigabytes of CUDA whether or not there is a GPU.
"""

import re
import subprocess

from setting_up.computers import Computer

PipArguments = list[str]
_INDEX = "https://download.pytorch.org/whl"
# For each build: the oldest NVIDIA driver, and the lowest and highest compute capability.
_CUDA_BUILDS = {"cu130": (580, 7.5, float("inf")), "cu126": (528, 5.0, 9.0)}
_BUILD_OF_PYPI_ON_LINUX = "cu130"
_ASK_DRIVER = ["nvidia-smi", "--query-gpu=driver_version,compute_cap", "--format=csv,noheader"]
_DRIVER_TIMEOUT_S = 20


def requirement(computer: Computer) -> str:
    # A path in 2.13.0's wheel is too long for an ordinary folder on Windows.
    return "torch==2.14.1" if computer.system == "Windows" else "torch==2.13.0"


def gpu_sources(computer: Computer) -> list[PipArguments]:
    """Ways to get a build for this computer's GPU, best first. There are none if no build suits it."""
    if computer.system == "macOS":  # PyPI's build is for Apple silicon alone, and has Metal.
        return [[requirement(computer)]] if computer.platform().has_torch else []
    build = _cuda_build()
    if (computer.system, build) == ("Linux", _BUILD_OF_PYPI_ON_LINUX):
        return [[requirement(computer).replace("==", "===")]]  # With two signs, a CPU build would pass for it.
    return _sources(computer, build) if build else []


def cpu_sources(computer: Computer) -> list[PipArguments]:
    """Ways to get a build with no CUDA. There are none if PyPI's is that already."""
    return _sources(computer, "cpu") if computer.system == "Linux" else []


def _sources(computer: Computer, build: str) -> list[PipArguments]:
    """A school may keep the wheel where its pip looks already."""
    wanted = f"{requirement(computer)}+{build}"
    return [[wanted], [wanted, "--index-url", f"{_INDEX}/{build}"]]


def _cuda_build() -> str | None:
    try:
        answer = subprocess.check_output(_ASK_DRIVER, stderr=subprocess.DEVNULL, timeout=_DRIVER_TIMEOUT_S)
    except (OSError, subprocess.SubprocessError):
        return None
    if not (first_gpu := re.match(rb"(\d+)[\d.]*, *(\d+\.\d+)", answer)):
        return None
    driver, capability = int(first_gpu[1]), float(first_gpu[2])
    for build, (oldest_driver, lowest, highest) in _CUDA_BUILDS.items():
        if driver >= oldest_driver and lowest <= capability <= highest:
            return build
    return None
