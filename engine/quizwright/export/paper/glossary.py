"""A glossary's entries, as they are printed."""

from quizwright.core.results import Glossary, GlossaryEntry
from quizwright.export.labels import Labels
from quizwright.export.paper.page import SheetBlock, SheetLine
from quizwright.export.wording import entry_sources, page_note


def entry_blocks(glossary: Glossary, labels: Labels, *, with_sources: bool) -> list[SheetBlock]:
    """Each term with its definition and page. The teacher also gets its evidence, and any reason for doubt."""
    return [
        [
            SheetLine("entry", entry.definition, entry.term, page_note(entry, labels)),
            *(_for_teacher(entry, labels) if with_sources else []),
        ]
        for entry in glossary.entries
    ]


def _for_teacher(entry: GlossaryEntry, labels: Labels) -> SheetBlock:
    lines: SheetBlock = [SheetLine("source", source) for source in entry_sources(entry, labels)]
    return [*lines, SheetLine("remark", f"{labels.in_doubt}{labels.colon} {entry.warning}")] if entry.warning else lines
