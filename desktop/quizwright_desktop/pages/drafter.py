"""Lets the teacher name another model to draft the questions: a file, a Hugging Face name or a server."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from urllib.parse import quote

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from quizwright import InputError, is_remote
from quizwright.models.guests.address import is_address, tidied
from quizwright_desktop.session.engine_choices import EngineChoices
from quizwright_desktop.widgets.banner import Banner
from quizwright_desktop.widgets.basics import (
    STRETCH,
    button,
    caption,
    choice_list,
    column,
    combo_box,
    fit_screen,
    label,
    line_edit,
    row,
)
from quizwright_desktop.widgets.dialogs import Dialog, Dialogs, file_filter
from quizwright_desktop.worker import jobs
from quizwright_desktop.worker.installer import Installer
from quizwright_desktop.worker.runner import Request, Runner

_USUAL_ADDRESSES = {
    "Ollama": "http://localhost:11434",
    "LM Studio": "http://localhost:1234",
    "llama.cpp": "http://localhost:8080",
}


class ServerDialog(Dialog):
    """Nothing is asked of a server until the teacher has confirmed its address."""

    def __init__(self, parent: QWidget, address: str) -> None:
        super().__init__(parent)
        self.program, self.address = combo_box(_USUAL_ADDRESSES), line_edit()
        self.address.setText(address or self.program.currentData())
        self.program.setCurrentIndex(self.program.findData(self.address.text()))
        self.program.currentIndexChanged.connect(lambda: self.address.setText(self.program.currentData()))
        advice = label(self.tr("Start the program first. Choosing it here fills in its usual address."))
        fields = row(
            caption(self.tr("&Program"), self.program),
            self.program,
            caption(self.tr("&Address"), self.address),
            self.address,
        )
        self.lay_out(self.tr("A model server"), self.tr("List its models"), advice, fields)
        self.fit()


class ServerModelsDialog(Dialog):
    def __init__(self, parent: QWidget, names: Sequence[str]) -> None:
        super().__init__(parent)
        self.models = choice_list()
        self.models.addItems(names)
        self.models.setCurrentRow(0)
        self.models.itemDoubleClicked.connect(self.accept)
        heading = caption(self.tr("&Which model will draft the questions?"), self.models)
        self.lay_out(self.tr("The server’s models"), self.tr("Use it"), heading, self.models)
        fit_screen(self, 440, 320)


class DrafterPanel(QWidget):
    """A drafter is kept only once it has been found. `chosen` gives the choices that have it."""

    chosen = Signal(EngineChoices)

    def __init__(self, runner: Runner, installer: Installer, banner: Banner, dialogs: Dialogs) -> None:
        super().__init__()
        self._runner, self._installer, self._banner, self._dialogs = runner, installer, banner, dialogs
        self.name = line_edit(self.tr("Quizwright’s own"))
        self.use_button = button(self.tr("Use"), self._use_typed)
        self.file_button = button(self.tr("GGUF file…"), self._browse_for_file)
        self.folder_button = button(self.tr("Folder…"), self._browse_for_folder)
        self.server_button = button(self.tr("Server…"), self._ask_for_server)
        self.own_button = button(self.tr("Go back to Quizwright’s own"), lambda: self._use(""), "link")
        self.name.returnPressed.connect(self._use_typed)
        explanation = self.tr(
            "A larger model may draft better questions, and the same checks apply. Choose a file, a folder or a server "
            "such as Ollama or LM Studio, or type a model’s name on Hugging Face."
        )
        self.setLayout(
            column(
                label(explanation, "muted"),
                row(self.file_button, self.folder_button, self.server_button, STRETCH),
                row(caption(self.tr("&Drafter"), self.name), self.name, self.use_button),
                row(self.own_button, STRETCH),
                spacing=12,
            )
        )

    def show_drafter(self, name: str | None) -> None:
        self.name.setText(name or "")
        self.own_button.setVisible(bool(name))

    def _browse_for_file(self) -> None:
        filters = [file_filter(self.tr("GGUF models"), [".gguf"]), file_filter(self.tr("All files"), [""])]
        if path := self._dialogs.file_to_open(self.tr("Choose the model’s file"), filters):
            self._use(str(path))

    def _browse_for_folder(self) -> None:
        if folder := self._dialogs.folder_to_use(self.tr("Choose the model’s folder")):
            self._use(str(folder))

    def _ask_for_server(self) -> None:
        typed = tidied(self.name.text())
        dialog = ServerDialog(self._dialogs.window, typed.partition("#")[0] if is_address(typed) else "")
        if dialog.ask():
            address = dialog.address.text().partition("#")[0].strip()
            self._list_models(address if is_address(address) else f"http://{address}")

    def _list_models(self, address: str) -> None:
        if (allow_remote := self._consent_for(address)) is not None:
            job = partial(jobs.server_models, address=address, allow_remote=allow_remote)
            pick = partial(self._pick_model, address, allow_remote)
            self._runner.run(Request(job, self.tr("Asking the server for its models"), pick))

    def _pick_model(self, address: str, has_agreed: bool, names: list[str]) -> None:
        if not names:
            text = self.tr("The server at {0} has no chat model. Download or load one there, and try again.")
            self._banner.tell("warn", [text.format(address)])
            return
        dialog = ServerModelsDialog(self._dialogs.window, names)
        if dialog.ask():
            model = quote(names[dialog.models.currentRow()], safe=":/@")
            self._use(f"{address}#{model}", has_agreed=has_agreed)

    def _use_typed(self) -> None:
        self._use(tidied(self.name.text()))

    def _use(self, name: str, *, has_agreed: bool = False) -> None:
        allow_remote = has_agreed or self._consent_for(name)
        if allow_remote is None or not self._may_download(name):
            return
        choices = replace(self._runner.choices, drafter=name or None, allow_remote=allow_remote)
        if name:
            self._installer.try_choices(choices, partial(self._keep, choices))
        else:
            self._keep(choices)

    def _keep(self, choices: EngineChoices) -> None:
        self.chosen.emit(choices)
        drafter = choices.drafter or self.tr("Quizwright’s own model")
        self._banner.tell("good", [self.tr("{0} will draft the questions.").format(drafter)])

    def _consent_for(self, name: str) -> bool | None:
        """True if she lets text leave this computer, False if none would, and None if this is to go no further."""
        try:
            if not is_remote(name):
                return False
        except InputError as error:
            self._banner.tell("bad", [str(error)])
            return None
        question = self.tr("Send your documents’ text to another computer?")
        explanation = self.tr(
            "{0} is not on this computer. As your drafter, it is sent the text of each document that you make a quiz "
            "from, and whoever runs it can read that text.\n\nAgree only if your school allows it."
        )
        answer = self._dialogs.choose(question, explanation.format(name), self.tr("Send the text there"), is_risky=True)
        return True if answer else None

    def _may_download(self, name: str) -> bool:
        if not name or is_address(name) or name.startswith("~") or Path(name).is_absolute():
            return True
        explanation = self.tr("If it is not on this computer yet, it is downloaded now. That may take several GB.")
        return self._dialogs.choose(self.tr("Use {0}?").format(name), explanation, self.tr("Use it")) is not None
