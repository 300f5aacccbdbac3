"""The three tasks, over models that are loaded once."""

import os
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from quizwright.biography import Infobox, write_biography
from quizwright.core.errors import InputError
from quizwright.core.files import StrPath
from quizwright.core.monitor import SILENT, Monitor
from quizwright.core.options import DEFAULT_METHOD, BiographyOptions, QuizOptions, SummaryOptions
from quizwright.core.results import Biography, Question, Quiz, Summary
from quizwright.documents import Document
from quizwright.documents.source import Source
from quizwright.models import moving, pack
from quizwright.models.device import BackendName, Device
from quizwright.models.guest_files import GuestFiles
from quizwright.models.store import ModelStatus, ModelStore

if TYPE_CHECKING:
    from quizwright.baselines import OtherMethods
    from quizwright.models.runtime import Models

_QUIZ, _SUMMARY, _BIOGRAPHY = QuizOptions(), SummaryOptions(), BiographyOptions()


class Engine:
    """Runs one task at a time. The first task installs the models if they are absent, and loads them.

    `drafter` is the Hugging Face name or the folder of a chat or seq2seq model, to draft questions in place of ours.
    """

    def __init__(
        self,
        *,
        device: Device = "auto",
        backend: BackendName = "auto",
        model_folder: StrPath | None = None,
        drafter: StrPath | None = None,
    ) -> None:
        for value, kind in ((device, Device), (backend, BackendName)):
            if value not in get_args(kind):
                raise InputError(f"{value!r} is not one of {', '.join(get_args(kind))}.")
        if (device, backend) == ("cuda", "ctranslate2"):
            raise InputError("The ctranslate2 back end runs on the CPU only. For the GPU, choose torch or auto.")
        self._device, self._backend = device, backend
        for_torch = device == "cuda" or backend == "torch"
        self._store = ModelStore(Path(model_folder) if model_folder else None, for_torch=for_torch)
        self._guest = GuestFiles(os.fspath(drafter), self._store) if drafter else None
        self._loaded: Models | None = None
        self._last_source: Source | None = None

    @property
    def device_description(self) -> str | None:
        """Where the models run, in words, once a task has loaded them."""
        return self._loaded.backend.description if self._loaded else None

    @property
    def model_folder(self) -> Path:
        """Where the models are, or will be once installed."""
        return self._store.folder

    def installed_models(self) -> list[ModelStatus]:
        """Every model that tasks need, whether it is installed or not."""
        return [*map(self._store.status, self._store.roles), *([self._guest.status()] if self._guest else [])]

    def is_installed(self) -> bool:
        """Whether tasks can start at once, with no download or conversion."""
        return all(model.installed for model in self.installed_models())

    def missing_download_bytes(self) -> int:
        """About how much `install` would fetch, apart from a `drafter`."""
        return self._store.missing_download_bytes()

    def install(self, monitor: Monitor = SILENT) -> None:
        """Fetch and convert any missing model, going on from where an earlier attempt stopped."""
        if self._guest:
            self._guest.install(monitor)
        self._store.install(monitor)

    def repair_models(self, monitor: Monitor = SILENT) -> None:
        """Check every model file against its checksum, and install again what is damaged or missing."""
        self._loaded = None
        self._store.repair(monitor)

    def move_models(self, folder: StrPath, monitor: Monitor = SILENT) -> None:
        """Move the models. Unless this engine was given a `model_folder`, every engine finds them there afterwards."""
        moving.move(self._store, Path(folder), monitor)

    def pack_models(self, path: StrPath, monitor: Monitor = SILENT) -> None:
        """Write the installed models as one checksummed file, for a computer with no internet."""
        pack.pack(self._store, Path(path), monitor)

    def unpack_models(self, path: StrPath, monitor: Monitor = SILENT) -> None:
        """Install the models from a file that `pack_models` wrote, with no network."""
        self._loaded = None
        pack.unpack(self._store, Path(path), monitor)

    def prepare(self, document: Document, monitor: Monitor = SILENT) -> None:
        """Read the document and load the models ahead of a task on it. This never starts an install."""
        from quizwright.quiz.maker import load_word_lists

        self._source(document)
        if self.is_installed():
            self._all_models(monitor)
            load_word_lists()

    def quiz(
        self,
        document: Document,
        options: QuizOptions = _QUIZ,
        *,
        monitor: Monitor = SILENT,
        on_question: Callable[[Question], None] | None = None,
        besides: Sequence[Question] = (),
    ) -> Quiz:
        """Write a checked quiz. `on_question` gets each item when it is ready; the quiz is in the text's order.

        The items neither repeat nor reveal those in `besides`, so they can be added to them.
        """
        from quizwright.quiz.maker import make_quiz

        source, on_question = self._source(document), on_question or (lambda question: None)
        if options.method != DEFAULT_METHOD:
            return self._others.quiz(source, options, partial(self._models, monitor), on_question, besides)
        return make_quiz(source, options, self._all_models(monitor), on_question, besides=besides)

    def ask_about(
        self,
        document: Document,
        words: str,
        *,
        within: str = "",
        besides: Sequence[Question] = (),
        monitor: Monitor = SILENT,
    ) -> Question | None:
        """A checked multiple-choice item on some of the document's words, or None if no draft passes.

        `within` is their paragraph, for words that the document uses more than once.
        """
        from quizwright.quiz.maker import ask_about

        if not words.strip():
            raise InputError("There are no words to ask about. Select some in the text.")
        return ask_about(self._source(document), words, within, self._all_models(monitor), besides)

    def check(self, document: Document, question: Question, *, monitor: Monitor = SILENT) -> Question:
        """Check an edited or new item against the document, and return it with a `warning` or none."""
        from quizwright.quiz.review import checked

        return checked(question, self._source(document), self._models(monitor))

    def own_questions(
        self,
        document: Document,
        *,
        monitor: Monitor = SILENT,
        on_question: Callable[[Question], None] | None = None,
    ) -> Quiz:
        """The questions that the document itself sets, checked. A key that it does not print is found in its text."""
        from quizwright.banks.own.keying import Judge, keyed_quiz
        from quizwright.models import checker

        judge = Judge(
            rightness=lambda cases: checker.rightness(self._models(monitor), cases),
            support=lambda cases: checker.support(self._models(monitor), cases),
            answers=lambda cases: checker.answers(self._models(monitor), cases),
            check=partial(self.check, document, monitor=monitor),
        )
        return keyed_quiz(document, partial(self._source, document), judge, monitor, on_question)

    def summary(self, document: Document, options: SummaryOptions = _SUMMARY, *, monitor: Monitor = SILENT) -> Summary:
        """Answer the query from the document, or sum up the whole document if there is no query."""
        from quizwright.summary.maker import Summariser

        if options.method != DEFAULT_METHOD:
            return self._others.summary(self._source(document), options, self._models(monitor))
        return Summariser(self._source(document), self._models(monitor)).summary(options)

    def biography(
        self, infobox: Infobox, options: BiographyOptions = _BIOGRAPHY, *, monitor: Monitor = SILENT
    ) -> Biography:
        """Write a life in prose that says nothing beyond the infobox."""
        if options.method != DEFAULT_METHOD:
            return self._others.biography(infobox, options, monitor)
        return write_biography(infobox, options, monitor)

    @cached_property
    def _others(self) -> "OtherMethods":
        from quizwright.baselines import OtherMethods

        return OtherMethods("cpu" if self._backend == "ctranslate2" else self._device)

    def _source(self, document: Document) -> Source:
        if self._last_source is None or self._last_source.document != document:
            self._last_source = Source(document)
        return self._last_source

    def _all_models(self, monitor: Monitor) -> "Models":
        models = self._models(monitor)
        models.load()
        return models

    def _models(self, monitor: Monitor) -> "Models":
        from quizwright.models.runtime import Models

        if self._loaded is None:
            self.install(monitor)
            monitor.progress("Loading the models", 0)
            self._loaded = Models(self._store, self._device, self._backend, monitor, self._guest)
            monitor.notice(f"Running on {self.device_description}.")
        self._loaded.monitor = monitor
        return self._loaded
