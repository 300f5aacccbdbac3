"""The default methods need neither the extras nor what the packaged app leaves out."""

import re
import subprocess
import sys
from pathlib import Path

SPEC = Path(__file__).parents[1] / "packaging" / "quizwright.spec"
IMPORT_ALL = """
import importlib, pkgutil, sys
sys.modules.update(dict.fromkeys(sys.argv[1:]))
import quizwright, xllamacpp
of_extras = (".lab", ".baselines", ".wordnet", ".runtimes.adapter", ".torch_backend", ".transformers_model")
of_extras += (".cuda_memory", ".on_gpu", ".torch_graph", ".graphs.products")
for module in pkgutil.walk_packages(quizwright.__path__, "quizwright."):
    if not any(f"{part}." in f"{module.name}." for part in of_extras):
        importlib.import_module(module.name)
"""


def test_the_engine_imports_without_them():
    left_out = re.search(r'UNUSED_MODULES = """(.*?)"""', SPEC.read_text("utf-8"), re.DOTALL)[1].split()
    command = [sys.executable, "-c", IMPORT_ALL, "torch", "transformers", "jinja2", *left_out]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
