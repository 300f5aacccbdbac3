"""Shows which models are installed, and looks after them."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QBoxLayout, QCheckBox, QFrame, QGridLayout, QWidget

from quizwright import ModelStatus
from quizwright_desktop import profile
from quizwright_desktop.pages.drafter import DrafterPanel
from quizwright_desktop.session.engine_choices import DRAFT_AHEAD_SETTING, EngineChoices
from quizwright_desktop.widgets.banner import Banner
from quizwright_desktop.widgets.basics import (
    STRETCH,
    Part,
    button,
    caption,
    column,
    combo_box,
    framed,
    label,
    row,
    scrolling,
)
from quizwright_desktop.widgets.dialogs import Dialogs, size_in_words
from quizwright_desktop.worker import jobs
from quizwright_desktop.worker.installer import Installer
from quizwright_desktop.worker.messages import Ending, Finished, WorkerJob
from quizwright_desktop.worker.runner import Request, Runner

_FOLDER_NAME = "Quizwright models"
_ROOM_FOR_TWO_COLUMNS = 800


class ModelsPage(QFrame):
    """Asks the worker for the facts whenever it is shown, so the window's own process never touches a model."""

    def __init__(self, runner: Runner, installer: Installer, banner: Banner, dialogs: Dialogs) -> None:
        super().__init__()
        self._runner, self._installer, self._banner, self._dialogs = runner, installer, banner, dialogs
        self._is_stale = False
        self.state, self.folder = label(self.tr("Looking for the models…"), "heading"), label(look="muted")
        self.folder.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._models, self._list = column(), QWidget()
        self.download_button = button(self.tr("Download…"), installer.install, "primary")
        self.repair_button = button(self.tr("Check and repair"), self._repair)
        self.move_button = button(self.tr("Move…"), self._move)
        self.pack_button = button(self.tr("Copy the models to a file…"), self._pack)
        self.unpack_button = button(self.tr("Install from a file…"), self._unpack)
        self.device = combo_box(
            {
                self.tr("The graphics card if it works (auto)"): "auto",
                self.tr("The processor only (cpu)"): "cpu",
                self.tr("An NVIDIA graphics card (cuda)"): "cuda",
            }
        )
        self.in_use = label(look="muted")
        self.draft_ahead = QCheckBox(self.tr("Write spare questions while I review"))
        self.draft_ahead.setChecked(True)
        self.draft_ahead.setToolTip(self.tr("Replace is then instant. Turn this off to save a laptop’s battery."))
        self.drafter = DrafterPanel(runner, installer, banner, dialogs)
        profile.remember(DRAFT_AHEAD_SETTING, self.draft_ahead)
        self.device.currentIndexChanged.connect(self._choose_device)
        self.drafter.chosen.connect(self._choose)
        runner.choices_changed.connect(self._show_choices)
        runner.device_changed.connect(self._show_device)
        runner.became_free.connect(self._catch_up)
        runner.busy_changed.connect(self._go_stale)
        installer.busy_changed.connect(self._look_again)
        self._lay_out()
        self._show_choices()
        self._show_device("")

    def showEvent(self, event: QShowEvent) -> None:
        self._look_again()

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_wide = self.width() >= _ROOM_FOR_TWO_COLUMNS
        self._sides.setDirection(QBoxLayout.Direction.LeftToRight if is_wide else QBoxLayout.Direction.TopToBottom)

    def _lay_out(self) -> None:
        no_internet = self.tr("Copy the models to a USB stick on a computer that has them, then install from it.")
        upkeep = row(self.download_button, self.repair_button, self.move_button, STRETCH)
        packs = row(self.pack_button, self.unpack_button, STRETCH)
        device = row(caption(self.tr("R&un on"), self.device), self.device, STRETCH)
        left = column(
            _panel(self.state, self._models, self.folder, upkeep),
            _panel(label(self.tr("No internet at school?"), "heading"), label(no_internet, "muted"), packs),
            STRETCH,
            spacing=12,
        )
        right = column(
            _panel(label(self.tr("Device"), "heading"), device, self.in_use, self.draft_ahead),
            _panel(label(self.tr("Another drafter"), "heading"), self.drafter),
            STRETCH,
            spacing=12,
        )
        sides = self._sides = row(left, right, spacing=12)
        sides.setStretch(0, 3)
        sides.setStretch(1, 2)
        self.setLayout(column(scrolling(framed(sides))))
        self.download_button.hide()

    def _choose_device(self) -> None:
        self._choose(replace(self._runner.choices, device=self.device.currentData()))

    def _choose(self, choices: EngineChoices) -> None:
        choices.keep()
        self._runner.choose_engine(choices)
        self._show_choices()
        self._look_again()

    def _show_choices(self) -> None:
        with QSignalBlocker(self.device):
            self.device.setCurrentIndex(self.device.findData(self._runner.choices.device))
        self.drafter.show_drafter(self._runner.choices.drafter)

    def _show_device(self, description: str) -> None:
        waiting = self.tr("The device in use is shown here once a task has loaded the models.")
        self.in_use.setText(self.tr("In use: {0}").format(description) if description else waiting)

    def _go_stale(self) -> None:
        self._is_stale = True

    def _look_again(self) -> None:
        self._go_stale()
        self._catch_up()

    def _catch_up(self) -> None:
        if self._is_stale and self.isVisible() and self._runner.claim():
            self._is_stale = False
            self._runner.run_quietly(jobs.list_models, self._show)

    def _show(self, ending: Ending) -> None:
        if not isinstance(ending, Finished):
            self.state.setText(self._runner.explain(ending)[0][0])
            return
        folder, models = ending.value
        is_ready = all(model.installed for model in models)
        self.state.setText(self.tr("The models are ready") if is_ready else self.tr("The models are not installed yet"))
        total = sum(model.size_bytes for model in models)
        place = self.tr("{0} in {1}") if total else self.tr("They will be kept in {1}")
        self.folder.setText(place.format(size_in_words(total), folder))
        self.download_button.setVisible(not is_ready)
        self.repair_button.setEnabled(total > 0)
        self.pack_button.setEnabled(is_ready)
        self._list.hide()
        self._list.deleteLater()
        self._list = self._listing(models)
        self._models.addWidget(self._list)
        self._list.show()

    def _listing(self, models: list[ModelStatus]) -> QWidget:
        uses = {
            "writer": self.tr("Writes questions"),
            "checker": self.tr("Checks answers"),
            "vectors": self.tr("Finds repeats"),
            "relevance": self.tr("Searches the text"),
            "multilingual-vectors": self.tr("For texts that are not in English"),
            "t5-baseline": self.tr("For the other methods"),
            "guest drafter": self.tr("Your drafter"),
        }
        grid = QGridLayout()
        grid.setHorizontalSpacing(16)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setColumnStretch(1, 1)
        for index, model in enumerate(models):
            lack = self.tr("Incomplete") if model.size_bytes else self.tr("Not installed")
            grid.addWidget(label(uses.get(model.role, model.role), wrap=False), index, 0)
            grid.addWidget(label(model.name, "muted"), index, 1)
            size = size_in_words(model.size_bytes) if model.size_bytes else ""
            grid.addWidget(label(size, wrap=False), index, 2, Qt.AlignmentFlag.AlignRight)
            state = (self.tr("✓ Installed"), "key") if model.installed else (lack, "strong")
            grid.addWidget(label(*state, wrap=False), index, 3)
        return framed(grid)

    def _run(self, job: WorkerJob, step: str, done: str) -> None:
        self._runner.run(Request(job, step, lambda _: self._banner.tell("good", [done, *self._banner.messages])))

    def _repair(self) -> None:
        self._run(jobs.repair_models, self.tr("Checking the models"), self.tr("Every model file is now sound."))

    def _move(self) -> None:
        if folder := self._dialogs.folder_to_use(self.tr("Move the models into")):
            folder = folder if folder.name == _FOLDER_NAME else folder / _FOLDER_NAME
            done = self.tr("The models are now kept in {0}").format(folder)
            self._run(partial(jobs.move_models, folder=folder), self.tr("Moving the models"), done)

    def _pack(self) -> None:
        title, kind = self.tr("Copy the models to a file"), self.tr("Quizwright models")
        if path := self._dialogs.file_to_write(title, "quizwright-models", kind, ".zip"):
            done = self.tr("Wrote {0}. On the other computer, choose Models, then Install from a file.").format(path)
            self._run(partial(jobs.pack_models, path=path), self.tr("Copying the models"), done)

    def _unpack(self) -> None:
        self._installer.install_from_file(self._installer.tell_ready)


def _panel(*parts: Part) -> QFrame:
    return framed(column(*parts, margin=14, spacing=12), "panel")
