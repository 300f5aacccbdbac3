"""Turns published weights into the int8 form that a runtime reads."""

from pathlib import Path
from typing import assert_never

from quizwright.models.catalogue import Runtime
from quizwright.models.runtimes.entailment.layout import CLASSIFIER
from quizwright.models.runtimes.graphs import layout

MAIN_FILES: dict[Runtime, str] = {"ctranslate2": "model.bin", "decoder": layout.HEAD, "entailment": CLASSIFIER}


def convert(runtime: Runtime, source: Path, target: Path, adapter: Path | None) -> None:
    """Run this in a child process, which gives its memory back."""
    match runtime:
        case "ctranslate2":
            from quizwright.models.runtimes import ct2_convert

            ct2_convert.convert(source, target, adapter)
        case "decoder":
            from quizwright.models.runtimes.decoder.convert import convert as convert_decoder

            convert_decoder(source, target)
        case "entailment":
            from quizwright.models.runtimes.entailment.convert import convert as convert_checker

            convert_checker(source, target)
        case _:
            assert_never(runtime)
