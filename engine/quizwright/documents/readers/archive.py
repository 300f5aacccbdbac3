"""Opens zipped formats and their XML within limits, and without following anything that they point to."""

from io import BytesIO
from typing import Any
from zipfile import BadZipFile, ZipFile

from quizwright.core.errors import InputError
from quizwright.documents.blocks import InputFile

MAX_UNPACKED_BYTES = 500_000_000
MAX_MARKUP_BYTES = 150_000_000
_MARKUP = (".xml", ".rels", ".xhtml", ".html", ".htm", ".opf")

Element = Any  # lxml has no annotations of its own.


def open_archive(file: InputFile) -> ZipFile:
    """The file as a zip. `zipfile` never unpacks more than a member declares, so the declared sizes can be trusted."""
    try:
        archive = ZipFile(BytesIO(file.data))
    except (BadZipFile, NotImplementedError, ValueError) as error:
        raise InputError(f"{file.name} is damaged or incomplete. Save or download it again.") from error
    members = archive.infolist()
    markup = [member for member in members if member.filename.lower().endswith(_MARKUP)]
    for counted, limit in ((members, MAX_UNPACKED_BYTES), (markup, MAX_MARKUP_BYTES)):
        if (size := sum(member.file_size for member in counted)) > limit:
            raise InputError(
                f"{file.name} unpacks to {size / 1e6:,.0f} MB, over the limit of {limit / 1e6:,.0f} MB. "
                "Save the chapters that you need as a smaller file."
            )
    return archive


def parse_xml(data: bytes) -> Element:
    """The root element. Entities are left unexpanded."""
    from lxml import etree

    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    return etree.fromstring(data, parser)


def tag_of(element: Element) -> str:
    """An element's name without its namespace, or "" for a comment or an entity."""
    return element.tag.rpartition("}")[2].rpartition(":")[2] if isinstance(element.tag, str) else ""


def attribute(element: Element | None, name: str) -> str:
    """An attribute's value whatever its namespace, or ""."""
    pairs = () if element is None else element.items()
    return next((value for key, value in pairs if key.rpartition("}")[2] == name), "")
