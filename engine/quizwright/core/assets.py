"""Finds the files that ship with Quizwright."""

from pathlib import Path


def asset_path(name: str) -> Path:
    """The path of `assets/<name>`, in an installed package or in a checkout."""
    package = Path(__file__).parents[1]
    installed = package / "_assets"
    return (installed if installed.is_dir() else package.parents[1] / "assets") / name


def sample_paths() -> list[Path]:
    """The sample texts and the sample infobox, to try Quizwright on."""
    return sorted(asset_path("samples").iterdir())
