"""Puts the people of the table, the biography in view and any saved ones on a sheet for the wall."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject

from quizwright import Biography, ExportOptions, Infobox
from quizwright_desktop.commands.exporting import Exporter
from quizwright_desktop.pages.display_dialog import Candidate, DisplayDialog
from quizwright_desktop.pages.workspace import Workspace
from quizwright_desktop.widgets.dialogs import Dialogs
from quizwright_desktop.worker import jobs


class Display(QObject):
    """The pictures stay chosen while the window is open, for a second try with fewer people on a page."""

    def __init__(self, workspace: Workspace, exporter: Exporter, dialogs: Dialogs) -> None:
        super().__init__()
        self._workspace, self._exporter, self._dialogs = workspace, exporter, dialogs
        self._pictures: dict[str, Path] = {}

    def begin(self) -> None:
        dialog = DisplayDialog(self._dialogs.window, self._candidates(), self._pictures)
        if not dialog.ask():
            return
        # The dialog is deleted as soon as another opens.
        chosen, per_page = dialog.chosen(), dialog.per_page.currentData()
        options = ExportOptions(paper=dialog.paper.currentData())
        people: list[tuple[Biography | Infobox, Path | None]] = []
        for each in chosen:
            person = self._exporter.screened(each.person) if isinstance(each.person, Biography) else each.person
            if not isinstance(person, Biography | Infobox):
                return
            people.append((person, self._pictures.get(each.name)))
        job = partial(jobs.export_display, people=people, per_page=per_page, options=options)
        self._exporter.to_file(self.tr("Display sheet"), "display", job)

    def _candidates(self) -> list[Candidate]:
        """The biography in view takes the place of its person's fields, unless she ticks those."""
        page = self._workspace.biography
        shown = [page.result] if isinstance(page.result, Biography) and page.items else []
        written_from = page.history.work.infobox
        has_biography = (written_from.name if written_from else page.name) if shown else None
        return [
            *(Candidate(biography, self.tr("as in the window")) for biography in shown),
            *(
                Candidate(infobox, self.tr("from the fields"), is_ticked=infobox.name != has_biography)
                for infobox in self._workspace.fields.everyone()
            ),
        ]
