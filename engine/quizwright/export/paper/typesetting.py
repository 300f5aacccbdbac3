"""Sets PDFs with Typst. A template gets the text as data, so nothing in it is ever read as markup."""

import json
import unicodedata
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, TypeVar

from quizwright.core.assets import asset_path
from quizwright.core.results import Exportable
from quizwright.export.characters import all_text, found_by_item, listed, map_text
from quizwright.export.job import ExportJob

if TYPE_CHECKING:
    import typst

R = TypeVar("R", bound=Exportable)
_PAPERS = {"a4": "a4", "letter": "us-letter"}
_STAND_IN = "□"


def printable(job: ExportJob[R]) -> ExportJob[R]:
    """The job with a stand-in for each character that no font has, and a notice for each item that has one."""
    result = job.result
    missing = _unprintable(sorted({symbol for symbol in _symbols(all_text(result)) if not symbol.isascii()}))
    for name, found in found_by_item(result, lambda text: (symbol for symbol in _symbols(text) if symbol in missing)):
        job.notices.append(
            f"{name}: no font on this computer has {listed(found)}, so the PDF shows {_STAND_IN} there. "
            "Install a font for that script, such as Noto, or export to Word."
        )
    result = map_text(result, lambda text: "".join(_STAND_IN if s in missing else s for s in _symbols(text)))
    return replace(job, result=result)


def typeset(template: str, job: ExportJob[Exportable], content: dict[str, object]) -> bytes:
    """The PDF that a template of `assets/print` makes of `content`, on the job's paper."""
    return _compile(template, _settings(job) | content)


def reported(template: str, job: ExportJob[Exportable], content: dict[str, object]) -> list[int]:
    """The numbers that the template marks with the label `<report>` as it sets `content`."""
    import typst

    path, data = str(asset_path("print") / template), json.dumps(_settings(job) | content)
    return list(
        json.loads(typst.query(path, "<report>", field="value", font_paths=_fonts(), sys_inputs={"data": data}))
    )


def _settings(job: ExportJob[Exportable]) -> dict[str, object]:
    return {"paper": _PAPERS[job.options.paper], "language": job.labels.language, "large": job.options.large_print}


def _symbols(text: str) -> list[str]:
    """The characters, each with its combining marks: one font must hold them all."""
    symbols: list[str] = []
    for character in text:
        if symbols and unicodedata.category(character).startswith("M"):
            symbols[-1] += character
        else:
            symbols.append(character)
    return symbols


def _unprintable(symbols: list[str]) -> set[str]:
    """The symbols that no font has. Typst drops them in silence from a plain PDF, but refuses to make a PDF/A."""
    import typst

    if not symbols:
        return set()
    try:
        _compile("symbols.typ", symbols, standard="a-2b")
    except typst.TypstError:
        half = len(symbols) // 2
        return _unprintable(symbols[:half]) | _unprintable(symbols[half:]) if half else set(symbols)
    return set()


def _compile(template: str, data: object, standard: "typst.PDFStandard" = "1.7") -> bytes:
    import typst

    path = str(asset_path("print") / template)
    return typst.compile(path, font_paths=_fonts(), sys_inputs={"data": json.dumps(data)}, pdf_standards=[standard])


@cache
def _fonts() -> "typst.Fonts":
    """Typst's own fonts, which cover Latin, Greek, Cyrillic and maths, and this computer's for other scripts."""
    import typst

    return typst.Fonts()
