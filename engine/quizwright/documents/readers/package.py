"""The parts of a Word or PowerPoint file, and the links between them. Strict and ordinary files read alike."""

import posixpath
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import unquote
from zipfile import ZipFile

from quizwright.documents.readers.archive import Element, parse_xml


@dataclass(frozen=True)
class Part:
    """A member of the zip. A link to a part that is missing, or outside the file, leads to None."""

    archive: ZipFile
    name: str

    @property
    def data(self) -> bytes:
        """The part's bytes."""
        return self.archive.read(self.name)

    @cached_property
    def root(self) -> Element:
        """The part's XML."""
        return parse_xml(self.data)

    def linked(self, link_id: str) -> "Part | None":
        """The part that a link leads to."""
        return Part(self.archive, self._links[link_id][1]) if link_id in self._links else None

    def related(self, relation: str) -> "Part | None":
        """The first linked part of a type, such as "styles"."""
        return next((Part(self.archive, name) for kind, name in self._links.values() if kind == relation), None)

    @cached_property
    def _links(self) -> dict[str, tuple[str, str]]:
        folder, name = posixpath.split(self.name)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        links = {}
        for link in parse_xml(self.archive.read(listing)) if self._exists(listing) else ():
            target = posixpath.normpath(posixpath.join(folder, unquote(link.get("Target", "")))).lstrip("/")
            if link.get("TargetMode") != "External" and self._exists(target):
                links[link.get("Id")] = (link.get("Type", "").rpartition("/")[2], target)
        return links

    def _exists(self, name: str) -> bool:
        return name in self.archive.NameToInfo


def main_part(archive: ZipFile, usual_name: str) -> Part:
    """The part that holds the document, or lists the slides."""
    return Part(archive, "").related("officeDocument") or Part(archive, usual_name)


def link_id(element: Element, name: str = "id") -> str:
    """The link that an element names in an attribute."""
    return next((value for key, value in element.items() if key.endswith(f"relationships}}{name}")), "")
