"""Narrows a document to the pages or sections that the teacher chose."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from quizwright.core.errors import InputError
from quizwright.documents.document import Document, Paragraph, Section
from quizwright.documents.language import with_language
from quizwright.languages.current import in_language
from quizwright.languages.sentences import sentence_spans

NOTES_LEFT_OUT = "The slides’ speaker notes are not used unless you choose them (--notes on the command line)."
_RANGE = re.compile(r"([0-9]{1,9})(?:(-)([0-9]{1,9})?)?")


def parse_pages(pages: str, page_count: int | None, name: str) -> list[int]:
    """The page numbers in a choice such as "3-9,12" or "40-", in order."""
    if page_count is None:
        raise InputError(f"{name} has no fixed pages: only PDFs, slides and photos do. Choose sections, or use it all.")
    chosen: set[int] = set()
    tidy = re.sub(r"\s*(?:[-–—−]|\bto\b)\s*", "-", pages.strip())
    for part in re.split(r"[,;\s]+", tidy.rstrip(",;")):
        if not (match := _RANGE.fullmatch(part)):
            raise InputError(f'"{pages}" is not a choice of pages for {name}. Write it like 3-9,12.')
        first = int(match[1])
        last = int(match[3] or max(first, page_count)) if match[2] else first
        if first > last:
            raise InputError(f"The pages {part} of {name} run backwards. Write {last}-{first}.")
        if first < 1 or last > page_count:
            missing = first if first < 1 else last
            raise InputError(f"{name} has no page {missing}. Choose pages from 1 to {page_count}.")
        chosen.update(range(first, last + 1))
    return sorted(chosen)


def select(
    document: Document, *, pages: str | None = None, sections: Iterable[int] | None = None, notes: bool | None = None
) -> Document:
    """The part of `document` that is on `pages` ("3-9,12") and in `sections` (indexes into `document.sections`).

    Sections that are not teaching stay so, unless the teacher chose no others. `notes` says whether tasks use the
    speaker notes of slides; None leaves that as it was.
    """
    kept = document.sections if sections is None else _chosen_sections(document, sorted(set(sections)))
    if pages is not None and pages.strip():
        with in_language(document.language):
            kept = tuple(_on_pages(kept, set(parse_pages(pages, document.page_count, document.name))))
        if not kept:
            raise InputError(f"{document.name} has no text on pages {pages}. Choose other pages.")
    chosen = replace(document, sections=kept, uses_notes=document.uses_notes if notes is None else notes)
    if chosen != document:
        chosen = with_language(chosen)
    left_out = (NOTES_LEFT_OUT,) if chosen.has_notes and not chosen.uses_notes else ()
    return replace(chosen, notices=(*(notice for notice in chosen.notices if notice != NOTES_LEFT_OUT), *left_out))


def _chosen_sections(document: Document, indexes: list[int]) -> tuple[Section, ...]:
    if not indexes:
        raise InputError(f"No section of {document.name} is chosen. Choose at least one.")
    last = len(document.sections) - 1
    if wrong := [index for index in indexes if not 0 <= index <= last]:
        raise InputError(f"{document.name} has no section {wrong[0]}. Choose sections from 0 to {last}.")
    chosen = tuple(document.sections[index] for index in indexes)
    if any(section.teaching for section in chosen):
        return chosen
    return tuple(replace(section, teaching=True) for section in chosen)


def _on_pages(sections: Iterable[Section], pages: Collection[int]) -> Iterator[Section]:
    bare: list[Section] = []  # Headings with another straight below: they are on the page of the text that follows.
    for section in sections:
        if not section.paragraphs:
            bare.append(section)
            continue
        if section.paragraphs[0].page in pages:
            yield from bare
        bare = []
        if paragraphs := tuple(part for paragraph in section.paragraphs for part in _parts(paragraph, pages)):
            yield replace(section, paragraphs=paragraphs)


def _parts(paragraph: Paragraph, pages: Collection[int]) -> Iterator[Paragraph]:
    """The stretches of a paragraph whose sentences start on the pages. No sentence is cut at a page's end."""
    spans = sentence_spans(paragraph.text) if paragraph.page_breaks else [(0, len(paragraph.text))]
    for wanted, group in groupby(spans, lambda span: paragraph.page_at(span[0]) in pages):
        if wanted:
            sentences = list(group)
            start, end = sentences[0][0], sentences[-1][1]
            breaks = tuple((offset - start, page) for offset, page in paragraph.page_breaks if start < offset < end)
            yield Paragraph(
                paragraph.text[start:end], paragraph.page_at(start), paragraph.role, breaks, paragraph.depth
            )
