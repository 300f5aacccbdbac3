"""PyInstaller's recipe for the folder app. build.py runs it."""

import os
import re
import sys
import tomllib
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, copy_metadata

ROOT = Path(SPECPATH).parent
ICON = str(ROOT / "build" / "icon.png") if sys.platform != "linux" else None

# Tools for tests, evaluation and the classic methods, and optional parts of our libraries.
UNUSED_MODULES = """
    anki gguf hf_xet hypothesis joblib mypy narwhals nltk orjson pydantic.mypy pypdf pytest _pytest
    rouge_score sacrebleu scipy sklearn tkinter PIL.AvifImagePlugin en_core_web_sm rapidfuzz spacy thinc
""".split()
UNUSED_FILES = re.compile(
    r"""
    torch/(test|include|share)/ | torch/bin/(?!torch_shm_manager)
    | torch/lib/lib(torchbind_test|jitbackend_test|backend_with_compiler|aoti_custom_ops)
    | (onnxruntime/capi/)?libonnxruntime\.   # The C API. The Python extension has its own copy.
    | spellchecker/resources/(?!(en|es|fr|de|pt|it)\.)
    | PySide6/(Qt/)?plugins/(egldeviceintegrations|generic)/
    | PySide6/(Qt/)?plugins/platforms/libq(eglfs|linuxfb|minimal|vkkhrdisplay|vnc)
    """,
    re.VERBOSE,
)


def modules_of(package):
    """Every module of a package that imports its parts by name, found without importing any."""
    folder = Path(find_spec(package).origin).parent
    paths = (path.relative_to(folder.parent).with_suffix("") for path in folder.rglob("*.py"))
    return sorted(".".join(path.parts).removesuffix(".__init__") for path in paths)


def is_used(entry):
    return not UNUSED_FILES.match(Path(entry[0]).as_posix())


def with_current_runtime(entry):
    """An old Visual C++ runtime from one wheel can keep another wheel's library from loading."""
    name, _, kind = entry
    current = Path(os.environ["SYSTEMROOT"], "System32", Path(name).name)
    is_runtime = re.fullmatch(r"(msvcp|vcruntime)140(_\w+)?\.dll", current.name, re.IGNORECASE)
    return (name, str(current), kind) if is_runtime and current.exists() else entry


def shipped_assets():
    """The files that the wheel has."""
    wheel = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["hatch"]["build"]["targets"]["wheel"]
    left_out = {path for pattern in wheel["exclude"] for path in ROOT.glob(pattern)}
    paths = sorted(path for path in (ROOT / "assets").rglob("*") if path.is_file() and path not in left_out)
    return [(str(path), str("quizwright/_assets" / path.parent.relative_to(ROOT / "assets"))) for path in paths]


datas = [*shipped_assets(), *copy_metadata("quizwright")]
datas.append((str(ROOT / "docs" / "guide"), "quizwright/_assets/guide"))
for package in ("anyascii", "kernels", "latex2mathml", "py3langid", "rapidocr", "spellchecker"):
    datas += collect_data_files(package)

app = Analysis(
    [str(ROOT / "packaging" / "entry.py")],
    pathex=[str(ROOT / "engine"), str(ROOT / "desktop")],
    datas=datas,
    hiddenimports=[
        name for package in ("anyascii", "ctranslate2", "rapidocr", "transformers") for name in modules_of(package)
    ],
    excludes=[*UNUSED_MODULES, "quizwright.lab"],
    # docx reaches its templates through paths such as docx/parts/../templates, and inflect reads its own source.
    module_collection_mode={"docx": "pyz+py", "inflect": "pyz+py"},
)
binaries, datas = list(filter(is_used, app.binaries)), list(filter(is_used, app.datas))
if sys.platform == "win32":
    binaries = list(map(with_current_runtime, binaries))

# This hook would load Qt into every process. entry.py runs it for the window alone.
[qt_hook] = [script for script in app.scripts if script[0] == "pyi_rth_pyside6"]
datas.append(("start_qt.py", qt_hook[1], "DATA"))
scripts = [script for script in app.scripts if script != qt_hook]

# On Windows a program either has a console or does not, so there is one of each.
programs = {"quizwright": sys.platform != "darwin"} | ({"quizwright-window": False} if sys.platform == "win32" else {})
modules, options = PYZ(app.pure), [("X utf8", None, "OPTION")]
executables = [
    EXE(modules, scripts, options, exclude_binaries=True, name=name, console=console, icon=ICON, upx=False)
    for name, console in programs.items()
]
folder = COLLECT(*executables, binaries, datas, name="quizwright", upx=False)
if sys.platform == "darwin":
    saved_work = {"CFBundleTypeRole": "Editor", "LSItemContentTypes": ["public.json"], "LSHandlerRank": "Alternate"}
    BUNDLE(
        folder,
        name="Quizwright.app",
        icon=ICON,
        bundle_identifier="app.quizwright",
        version=version("quizwright"),
        info_plist={"CFBundleDocumentTypes": [saved_work]},
    )
