"""Which reader takes which file, and what to say about a file that none takes."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from quizwright.core.errors import InputError
from quizwright.documents.blocks import InputFile, Reading
from quizwright.documents.pdf import ocr
from quizwright.documents.pdf import reader as pdf
from quizwright.documents.readers import epub, markdown, opendocument, plain, powerpoint, rtf, subtitles, web, word
from quizwright.documents.readers.archive import open_archive


@dataclass(frozen=True)
class Format:
    """A kind of file. `signature` matches its first bytes, and `member` the name of a file in its zip."""

    label: str
    suffixes: tuple[str, ...]
    read: Callable[[InputFile], Reading]
    signature: bytes | None = None
    member: str | None = None


_PICTURE = rb"\x89PNG|\xff\xd8\xff|II\*\x00|MM\x00\*|RIFF[\x00-\xff]{4}WEBP|BM[\x00-\xff]{4}\x00{4}"
_FORMATS = (
    Format("a PDF", (".pdf",), pdf.read, signature=rb"[\s\xef\xbb\xbf]*%PDF-"),
    Format("a Word document", (".docx",), word.read, member=r"word/document\d*\.xml"),
    Format("a PowerPoint presentation", (".pptx",), powerpoint.read, member=r"ppt/presentation\.xml"),
    Format("an OpenDocument text", (".odt",), opendocument.read, member=r"content\.xml|encrypted-package"),
    Format("an EPUB book", (".epub",), epub.read, member=r"META-INF/container\.xml"),
    Format("a Rich Text file", (".rtf",), rtf.read, signature=rb"[\s\xef\xbb\xbf]*\{\\rtf"),
    Format("a text file", (".txt",), plain.read),
    Format("a Markdown file", (".md", ".markdown"), markdown.read),
    Format("a web page", (".html", ".htm", ".xhtml"), web.read),
    Format("a transcript", (".srt", ".vtt"), subtitles.read),
    Format("a picture", (".jpg", ".jpeg", ".png", ".tif", ".tiff", ".webp", ".bmp"), ocr.read, signature=_PICTURE),
)
SUFFIXES = tuple(suffix for format in _FORMATS for suffix in format.suffixes)

_SAVE_AS = {
    ".doc": "is in Word's old format. Open it, and save it as .docx",
    ".ppt": "is in PowerPoint's old format. Open it, and save it as .pptx",
    ".pps": "is in PowerPoint's old format. Open it, and save it as .pptx",
    ".odp": "is an Impress presentation. Open it, and save it as .pptx",
    ".pages": "is a Pages document. Open it, and export it as Word or PDF",
    ".key": "is a Keynote presentation. Open it, and export it as PowerPoint or PDF",
    ".gdoc": "is only a link to Google Docs. Download the document as .docx",
    ".gslides": "is only a link to Google Slides. Download the slides as .pptx",
    ".heic": "is a HEIC photo. Export it as JPEG",
}
_OFFICE_CONTAINER = b"\xd0\xcf\x11\xe0"


def format_for(suffix: str, file: InputFile) -> Format:
    """The format that a file's name promises, once its contents are seen to agree."""
    if suffix in _SAVE_AS:
        raise InputError(f"{file.name} {_SAVE_AS[suffix]}.")
    if file.data.startswith(_OFFICE_CONTAINER) and suffix in SUFFIXES:
        raise InputError(
            f"{file.name} is locked with a password, or is in an old Office format. "
            "Open it, and save a copy as .docx or .pptx with no password."
        )
    named = next((format for format in _FORMATS if suffix in format.suffixes), None)
    found = _by_contents(file)
    if found is not None and found is not named and suffix not in (".ods", ".odg"):
        raise InputError(f"{file.name} is {found.label}, but is not named so. Rename it to end in {found.suffixes[0]}.")
    if named is None:
        raise InputError(f"{file.name} is not a type of file that can be read. Choose one of: {' '.join(SUFFIXES)}.")
    if found is None and (named.signature or named.member or file.data.startswith(b"PK\x03\x04")):
        raise InputError(f"{file.name} is not {named.label}, or is damaged. Save or download it again.")
    return named


def _by_contents(file: InputFile) -> Format | None:
    if file.data.startswith(b"PK\x03\x04"):
        members = "\n".join(open_archive(file).namelist())
        return next((f for f in _FORMATS if f.member and re.search(f"(?m)^(?:{f.member})$", members)), None)
    return next((format for format in _FORMATS if format.signature and re.match(format.signature, file.data)), None)
