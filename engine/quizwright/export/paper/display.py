"""A sheet for the classroom wall: one or more people to a page, in large type, with key facts and a picture."""

import base64
import io
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from quizwright.core.errors import InputError, OutputError
from quizwright.core.files import StrPath, read_bytes
from quizwright.core.options import BiographyLength
from quizwright.core.results import Biography
from quizwright.export.characters import cleaned, cleaning_notices
from quizwright.export.job import ExportJob
from quizwright.export.options import ExportOptions
from quizwright.export.paper.typesetting import printable, reported, typeset

PER_PAGE = (1, 2, 4)
# Enough for 300 dots an inch at the largest size that the template sets.
_MOST_PIXELS = 1400


@dataclass(frozen=True)
class DisplayCard:
    """One person on a display sheet, and the file of their picture."""

    biography: Biography
    picture: StrPath | None = None


def length_for(per_page: int | None) -> BiographyLength:
    """The length of biography that suits a card."""
    return "sentence" if per_page == max(PER_PAGE) else "short"


def write(job: ExportJob[Biography]) -> bytes:
    return display_pdf([DisplayCard(job.result, job.options.picture)], 1, job.options, job.notices)


def display_pdf(cards: Sequence[DisplayCard], per_page: int, options: ExportOptions, notices: list[str]) -> bytes:
    """The PDF. No text is cut: a card that is too full at the smallest type is an `OutputError`."""
    if per_page not in PER_PAGE:
        raise InputError(f"A display sheet cannot have {per_page!r} people on a page. Choose 1, 2 or 4.")
    if not cards:
        raise InputError("A display sheet needs at least one person.")
    content = {"per_page": per_page, "cards": [_card(card, options, notices) for card in cards]}
    job = ExportJob(cards[0].biography, options)
    if crowded := reported("display.typ", job, content):
        names = ", ".join(cards[index].biography.title for index in crowded)
        fewer = ", or put fewer people on a page" * (per_page > 1)
        raise OutputError(f"The text on {names} is too long for a display sheet. Choose a shorter length{fewer}.")
    return typeset("display.typ", job, content)


def _card(card: DisplayCard, options: ExportOptions, notices: list[str]) -> dict[str, object]:
    shown = replace(card.biography, notices=())
    job = printable(ExportJob(cleaned(shown), options, cleaning_notices(shown)))
    notices += (f"{job.result.title}: {notice}" for notice in job.notices)
    return {
        "name": job.result.title,
        "text": job.result.text,
        "facts": [(fact.label, fact.value) for fact in job.result.key_facts],
        "picture": _picture(Path(card.picture)) if card.picture else None,
    }


def _picture(path: Path) -> str:
    """The picture upright and without its metadata, such as a place. It is SVG, since a template gets only text."""
    from PIL import Image, ImageOps

    try:
        with Image.open(io.BytesIO(read_bytes(path)), formats=("JPEG", "PNG", "GIF", "WEBP", "BMP", "TIFF")) as opened:
            opened.thumbnail((_MOST_PIXELS, _MOST_PIXELS))
            upright = ImageOps.exif_transpose(opened).convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise InputError(f"{path} cannot be read as a picture. Save it as JPEG or PNG, or choose another.") from error
    on_white = Image.new("RGB", upright.size, "white")
    on_white.paste(upright, mask=upright)
    on_white.save(jpeg := io.BytesIO(), "JPEG", quality=90)
    size = f'width="{upright.width}" height="{upright.height}"'
    address = f"data:image/jpeg;base64,{base64.b64encode(jpeg.getvalue()).decode()}"
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}><image {size} href="{address}"/></svg>'
