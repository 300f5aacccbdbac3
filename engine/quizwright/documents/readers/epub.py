"""Reads an EPUB's chapters in the order of its spine."""

import posixpath
from collections.abc import Iterator
from urllib.parse import unquote, urldefrag

from quizwright.core.errors import InputError
from quizwright.core.files import decode_text
from quizwright.documents.blocks import Block, InputFile, Reading, section_break
from quizwright.documents.readers.archive import Element, open_archive, parse_xml
from quizwright.documents.readers.html_tree import parse_html
from quizwright.documents.readers.web import html_blocks

_OTHER_MATTER = ("cover", "title-page", "toc", "copyright-page", "index", "bibliography", "colophon", "dedication")
_ENCRYPTION = "META-INF/encryption.xml"


def read(file: InputFile) -> Reading:
    """Read an EPUB file."""
    archive = open_archive(file)
    package_path = parse_xml(archive.read("META-INF/container.xml")).find(".//{*}rootfile").get("full-path")
    package = parse_xml(archive.read(package_path))

    def member(element: Element) -> str:
        link = unquote(urldefrag(element.get("href")).url)
        return posixpath.normpath(posixpath.join(posixpath.dirname(package_path), link))

    items = {item.get("id"): item for item in package.iterfind("{*}manifest/{*}item")}
    spine = [items[entry.get("idref")] for entry in package.iterfind("{*}spine/{*}itemref")]
    chapters = dict.fromkeys(member(item) for item in spine if "html" in item.get("media-type", ""))
    if _ENCRYPTION in archive.namelist():
        locked = parse_xml(archive.read(_ENCRYPTION)).iter("{*}CipherReference")
        if any(unquote(entry.get("URI", "")) in chapters for entry in locked):
            raise InputError(f"{file.name} is copy-protected (DRM). Choose a copy that is not.")
    guide = [entry for entry in package.iterfind("{*}guide/{*}reference") if entry.get("type") in _OTHER_MATTER]
    # A link with a fragment names a place in a file that may hold chapters too.
    other_matter = {member(entry) for entry in guide if "#" not in entry.get("href")}
    other_matter |= {member(item) for item in spine if "nav" in item.get("properties", "").split()}

    def sheets(chapter: str, root: Element) -> Iterator[str]:
        for link in root.iterfind(".//link[@href]"):
            name = posixpath.normpath(posixpath.join(posixpath.dirname(chapter), unquote(link.get("href"))))
            if name.endswith(".css") and name in archive.NameToInfo:
                yield archive.read(name).decode(errors="replace")

    def blocks() -> Iterator[Block]:
        for chapter in chapters:
            yield section_break()
            root = parse_html(decode_text(archive.read(chapter), file.name))
            for block in html_blocks(root, sheets(chapter, root)):
                block.teaching &= chapter not in other_matter
                yield block

    return Reading(blocks(), package.findtext("{*}metadata/{*}title") or "")
