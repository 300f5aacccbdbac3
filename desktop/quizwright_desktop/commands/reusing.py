"""Brings in questions that already exist: from a bank, a saved quiz, the clipboard or the document itself."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject
from PySide6.QtWidgets import QApplication

from quizwright import BANK_SUFFIXES, Glossary, InputError, Match, Question, Quiz, matching_quiz
from quizwright.banks.merging import identity
from quizwright_desktop import profile
from quizwright_desktop.commands.checking import BackgroundChecks
from quizwright_desktop.pages.workspace import Workspace
from quizwright_desktop.review.picker import Offer, QuestionPicker
from quizwright_desktop.session import clipboard
from quizwright_desktop.session.items import with_evidence_named
from quizwright_desktop.session.recent import recent_paths
from quizwright_desktop.session.sections import settled
from quizwright_desktop.session.shuffling import share_one_letter
from quizwright_desktop.widgets.banner import Banner
from quizwright_desktop.widgets.dialogs import Dialogs, file_filter
from quizwright_desktop.worker import jobs
from quizwright_desktop.worker.installer import Installer
from quizwright_desktop.worker.runner import Request, Runner

_FOLDER_SETTING = "saved_quizzes"


class Reuser(QObject):
    def __init__(
        self,
        workspace: Workspace,
        runner: Runner,
        installer: Installer,
        checks: BackgroundChecks,
        banner: Banner,
        dialogs: Dialogs,
    ) -> None:
        super().__init__()
        self._workspace, self._page, self._documents = workspace, workspace.quiz, workspace.documents
        self._runner, self._installer, self._checks = runner, installer, checks
        self._banner, self._dialogs = banner, dialogs

    def import_file(self) -> None:
        filters = [
            file_filter(self.tr("Moodle XML, GIFT, Aiken and saved quizzes"), {*BANK_SUFFIXES, ".json"}),
            file_filter(self.tr("All files"), [""]),
        ]
        if path := self._dialogs.file_to_open(self.tr("Import questions"), filters):
            job = partial(jobs.read_questions, path=path)
            self._runner.run(Request(job, self.tr("Reading {0}").format(path.name), self.offer_bank))

    def offer_bank(self, bank: Quiz) -> None:
        questions = [_from_elsewhere(question, bank.title) for question in bank.questions]
        self._offer(self.tr("Import from {0}").format(bank.title), replace(bank, questions=tuple(questions)))

    def offer_own_questions(self) -> None:
        assert self._documents.current
        job = partial(jobs.own_questions, document=self._documents.current.chosen)
        offer = partial(self._offer, self.tr("The document’s own questions"))
        self._installer.run_with_models(Request(job, self.tr("Looking for the document’s own questions"), offer))

    def add_matching(self) -> None:
        """Matching questions on the glossary, as it now stands."""
        glossary = self._workspace.glossary.result
        assert isinstance(glossary, Glossary)
        self._offer(self.tr("Matching questions from the glossary"), matching_quiz(glossary))

    def search_saved(self) -> None:
        """Looks in the recent files, and in the folder where she has said that her quizzes are."""
        places = [path for path in recent_paths() if path.suffix.lower() == ".json"]
        if folder := profile.text_setting(_FOLDER_SETTING):
            places.append(Path(folder))
        job = partial(jobs.saved_questions, places=places)
        self._runner.run(Request(job, self.tr("Looking through your saved quizzes"), self._offer_saved))

    def copy(self) -> None:
        quiz = self._workspace.current_quiz()
        chosen = [self._documents.with_document_names(quiz.questions[place]) for place in self._page.selected_places]
        if chosen:
            copied = Quiz(title=quiz.title, questions=tuple(chosen), language=quiz.language)
            QApplication.clipboard().setMimeData(clipboard.as_mime_data(copied))
            self._banner.tell(
                "good", [self.tr("Questions copied: {0}. Paste them into another quiz.").format(len(chosen))]
            )

    def paste(self, data: QMimeData) -> None:
        try:
            questions = clipboard.questions_in(data, self.tr("What was copied"))
        except InputError as error:
            self._banner.tell("bad", [str(error)])
        else:
            self._insert(questions, self.tr("Paste"), after=self._page.index)

    def _offer(self, title: str, quiz: Quiz) -> None:
        if not quiz.questions:
            self._banner.tell("warn", quiz.notices or [self.tr("There are no questions in it.")])
            return
        offers = [Offer(question) for question in quiz.questions]
        picker = QuestionPicker(self._dialogs.window, title, offers, quiz.notices, ticked=True)
        if picker.ask():
            start = replace(
                self._workspace.current_quiz(), title=quiz.title, instructions=quiz.instructions, language=quiz.language
            )
            self._insert(picker.chosen(), self.tr("Add questions"), start=start)

    def _offer_saved(self, matches: list[Match]) -> None:
        offers = [Offer(_from_elsewhere(match.question, match.title), match.title) for match in matches]
        advice = [] if offers else [self.tr("No saved quiz was found. Choose the folder where you keep them.")]
        title, other = self.tr("Pick from my saved quizzes"), self.tr("Choose the folder…")
        picker = QuestionPicker(self._dialogs.window, title, offers, advice, ticked=False, other=other)
        if picker.ask():
            self._insert(picker.chosen(), self.tr("Add questions"))
        elif picker.chose_other and (folder := self._dialogs.folder_to_use(self.tr("Where do you keep your quizzes?"))):
            profile.settings().setValue(_FOLDER_SETTING, str(folder))
            self.search_saved()

    def _insert(
        self, offered: Sequence[Question], name: str, *, after: int | None = None, start: Quiz | None = None
    ) -> None:
        """Those that the quiz lacks go at its end, or `after` a place. With no quiz yet, it begins as `start`."""
        quiz = start if start and self._page.result is None else self._workspace.current_quiz()
        present = {identity(question) for question in quiz.questions}
        new = [question for question in offered if identity(question) not in present]
        if new:
            place = len(quiz.questions) if after is None else after + 1
            questions = settled(
                [*quiz.questions[:place], *new, *quiz.questions[place:]], range(place, place + len(new))
            )
            self._page.history.change_by_hand(name, self._documents.with_questions(quiz, questions))
            self._workspace.show_page(self._page)
            self._page.select(place)
        messages = [self.tr("Questions added: {0}.").format(len(new))]
        if repeats := len(offered) - len(new):
            messages.append(self.tr("Already in the quiz: {0}.").format(repeats))
        if share_one_letter(new):
            messages.append(
                self.tr("Their right answers all have one letter: choose Review, then Shuffle the options.")
            )
        self._banner.tell("good" if new else "info", [" ".join(messages)])
        if self._documents.all and any(question.status == "unchecked" for question in new):
            self._banner.offer(self.tr("Check them against the source"), self._check_when_idle)

    def _check_when_idle(self) -> None:
        if not self._runner.busy:
            self._checks.check_unchecked()


def _from_elsewhere(question: Question, title: str) -> Question:
    """Its evidence must not seem to come from the document that is open."""
    return with_evidence_named(question, lambda evidence: title)
