"""Joins the summaries, the glossary and a few questions in one hand-out, and first writes any that are missing."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject

from quizwright import Glossary, Quiz, QuizOptions, Result, RevisionSheet, Summary
from quizwright_desktop.commands.editors import Editors
from quizwright_desktop.commands.exporting import Exporter
from quizwright_desktop.commands.generating import Generator
from quizwright_desktop.pages.revision_dialog import Part, RevisionDialog
from quizwright_desktop.pages.workspace import Workspace
from quizwright_desktop.widgets.dialogs import Dialogs


class Revision(QObject):
    """A part that is written for the sheet lands on its own page, where it can be reviewed and saved."""

    def __init__(
        self, workspace: Workspace, editors: Editors, generator: Generator, exporter: Exporter, dialogs: Dialogs
    ) -> None:
        super().__init__()
        self._editors = editors
        self._workspace, self._generator, self._exporter, self._dialogs = workspace, generator, exporter, dialogs

    def begin(self) -> None:
        replaced = self._workspace.summary.history.earlier_results()
        earlier = [each for each in replaced if isinstance(each, Summary) and each.sentences]
        parts = [*earlier, *filter(None, map(self._part, (Summary, Glossary, Quiz)))]
        # An answer to another question adds to the sheet. Another try at the same one does not.
        latest = {part.query: part for part in parts if isinstance(part, Summary)}
        spare = [each for each in earlier if each is not latest[each.query]]
        document = self._workspace.documents.current
        title = next((part.title for part in parts if not isinstance(part, type)), document.label if document else "")
        dialog = RevisionDialog(self._dialogs.window, title, parts, spare)
        if (dialog.ask() or dialog.chose_other) and (chosen := dialog.chosen()):
            hand_out = self._exporter.export_as_chosen if dialog.chose_other else self._exporter.show_pages
            count = dialog.count.value()
            # She can edit a page while the missing parts are written, so its result is taken only at the end.
            at_end = list(map(self._kind_if_on_its_page, chosen))
            finish = partial(self._finish, at_end, dialog.title.text().strip() or title, count, hand_out)
            self._write([part for part in chosen if isinstance(part, type)], count, finish)

    def _part(self, kind: type[Result]) -> Part | None:
        page = self._workspace.pages[kind]
        if page.items:
            return page.result
        return kind if self._workspace.documents.current else None

    def _kind_if_on_its_page(self, part: Part) -> Part:
        return next((kind for kind, page in self._workspace.pages.items() if page.result is part), part)

    def _write(self, missing: list[type[Result]], count: int, finish: Callable[[], None]) -> None:
        if not missing:
            finish()
            return
        page = self._workspace.pages[missing[0]]
        options = page.options()
        self._workspace.show_page(page)
        self._generator.generate_then(
            page,
            replace(options, count=count) if isinstance(options, QuizOptions) else options,
            partial(self._write, missing[1:], count, finish),
        )

    def _finish(self, chosen: list[Part], title: str, count: int, hand_out: Callable[[RevisionSheet], None]) -> None:
        if not self._editors.finish():
            return
        sheet = RevisionSheet(title=title)
        results = (self._workspace.pages[part].result if isinstance(part, type) else part for part in chosen)
        for result in filter(None, results):
            shortened = replace(result, questions=result.questions[:count]) if isinstance(result, Quiz) else result
            match self._exporter.screened(shortened):
                case Summary() as summary:
                    sheet = replace(sheet, summaries=(*sheet.summaries, summary))
                case Glossary() as glossary:
                    sheet = replace(sheet, glossary=glossary)
                case Quiz() as quiz:
                    sheet = replace(sheet, quiz=quiz)
                case None:
                    return
        hand_out(sheet)
