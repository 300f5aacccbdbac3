"""Recognises the text in scans and photos, with models that come inside the RapidOCR package."""

import math
import os
from functools import cache
from io import BytesIO
from pathlib import Path
from statistics import mean, median
from typing import Any

from quizwright.core.errors import InputError
from quizwright.documents.blocks import InputFile, Reading
from quizwright.documents.cleaning import clean_line
from quizwright.documents.pdf.flow import page_blocks
from quizwright.documents.pdf.layout import Line, Page
from quizwright.documents.selection import parse_pages

LONGER_SIDE = 2000
_BODY_SIZE = 10.0
_SURE = 0.9
_LEGIBLE = 0.6

Picture = Any  # A Pillow image.
_Found = tuple[str, list[list[float]], float]  # Text, its corners clockwise from the top left, and the confidence.


def read(file: InputFile) -> Reading:
    """Read a photo or a scan. Only a TIFF has several pages."""
    from PIL import Image, ImageOps

    try:
        image = Image.open(BytesIO(file.data))
    except Image.DecompressionBombError as error:
        raise InputError(f"{file.name} has too many pixels. Save a smaller copy, at about 300 dpi.") from error
    count = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
    chosen = parse_pages(file.pages, count, file.name) if file.pages else range(1, count + 1)
    pages = []
    for done, number in enumerate(chosen):
        announce(file, number, done / len(chosen))
        image.seek(number - 1)
        picture = ImageOps.contain(ImageOps.exif_transpose(image).convert("RGBA"), (LONGER_SIDE, LONGER_SIDE))
        pages.append(recognise(Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture), number))
    if not any(page.lines for page in pages):
        raise InputError(f"{file.name} shows no text that can be read. Use a sharp, well-lit picture of one page.")
    return Reading(page_blocks(pages), page_count=count, notices=(notice(len(pages)),), marks_headings=True)


def announce(file: InputFile, number: int, share: float) -> None:
    """Report the page that is about to be recognised, or stop if asked to."""
    file.monitor.check()
    file.monitor.progress(f"Recognising the text on page {number}", share)


def notice(page_count: int) -> str:
    """What the teacher should know about recognised text."""
    pages = "1 page is a picture" if page_count == 1 else f"{page_count} pages are pictures"
    return f"{pages}, read by text recognition (OCR). It can misread, so check names and numbers."


def recognise(picture: Picture, number: int) -> Page:
    """The lines in a picture of a page, whichever way up it is."""
    attempts = []
    for degrees in (0, 90, 270, 180):
        turned = picture.convert("RGB").rotate(degrees, expand=True)
        result = _engine()(turned)
        texts = getattr(result, "txts", None) or ()
        found = [(text, result.boxes[i].tolist(), result.scores[i]) for i, text in enumerate(texts) if text.strip()]
        quality = mean([score * (_width(box) > _height(box) or len(text) < 3) for text, box, score in found] or [0])
        attempts.append((quality, found, turned.size))
        if quality >= _SURE or not found:
            break
    _, found, (width, height) = max(attempts, key=lambda attempt: attempt[0])
    return _page([entry for entry in found if entry[2] >= _LEGIBLE], number, width, height)


@cache
def _engine() -> Any:
    # ONNX Runtime reports its use to Microsoft unless this is set before it loads.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime
    import rapidocr

    onnxruntime.disable_telemetry_events()
    # Given no paths, RapidOCR would download a model that it found missing or changed.
    models = Path(rapidocr.__file__).with_name("models")
    paths = {f"{step}.model_path": str(models / f"PP-OCRv6_{step.lower()}_small.onnx") for step in ("Det", "Rec")}
    return rapidocr.RapidOCR(
        params={"Global.log_level": "critical", "Global.use_cls": False, "Global.text_score": 0.0, **paths}
    )


def _width(box: list[list[float]]) -> float:
    return math.dist(box[0], box[1])


def _height(box: list[list[float]]) -> float:
    return math.dist(box[0], box[3])


def _page(found: list[_Found], number: int, width: int, height: int) -> Page:
    """Straighten the lines, and scale them so that every page's body text has one size."""
    if not found:
        return Page(number, width, height, [])
    boxes = sorted((box for _, box, _ in found), key=_width)[len(found) // 2 :]
    tilt = median(math.atan2(box[1][1] - box[0][1], box[1][0] - box[0][0]) for box in boxes)
    usual_height = median(map(_height, boxes))
    usual_letter = median(_width(box) / len(text) for text, box, _ in found if box in boxes)
    scale = _BODY_SIZE / (0.8 * usual_height)
    lines = []
    for text, box, _ in found:
        xs = [(x * math.cos(tilt) + y * math.sin(tilt)) * scale for x, y in box]
        ys = [(y * math.cos(tilt) - x * math.sin(tilt)) * scale for x, y in box]
        # A box's height varies with its letters, so only a clear difference in both directions is another size.
        tall, wide = _height(box) / usual_height, _width(box) / len(text) / usual_letter
        ratio = wide if min(tall, wide) > 1.15 or max(tall, wide) < 0.82 else 1.0
        if cleaned := clean_line(text):
            left, right = min(xs) + 1, max(xs) - 1
            lines.append(Line(text=cleaned, left=left, right=right, baseline=mean(ys), size=_BODY_SIZE * ratio))
    return Page(number, width * scale, height * scale, lines)
