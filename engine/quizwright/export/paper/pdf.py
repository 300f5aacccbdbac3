"""The sheets as a PDF."""

from dataclasses import asdict

from quizwright.core.results import Exportable
from quizwright.export.job import ExportJob
from quizwright.export.paper.sheets import sheets
from quizwright.export.paper.spacing import unbreakable
from quizwright.export.paper.typesetting import printable, typeset


def write(job: ExportJob[Exportable]) -> bytes:
    pages = [asdict(sheet) for sheet in unbreakable(sheets(printable(job)), job.labels)]
    return typeset("sheets.typ", job, {"sheets": pages, "page": job.labels.page, "page_of": job.labels.page_of})
