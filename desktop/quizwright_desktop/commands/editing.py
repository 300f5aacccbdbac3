"""Opens the editor on a question, and puts what the teacher has typed into the quiz."""

from PySide6.QtCore import QObject, Signal

from quizwright import InputError, Question
from quizwright_desktop.commands.checking import BackgroundChecks
from quizwright_desktop.commands.swapping import OptionFinder
from quizwright_desktop.pages.workspace import Workspace
from quizwright_desktop.review.editor import QuestionEditor
from quizwright_desktop.session.draft import PlacedDraft
from quizwright_desktop.session.items import place_of, with_items, with_verdict, wording
from quizwright_desktop.session.sections import headed_from


class Editing(QObject):
    """`typed` means that the open editor has changed."""

    typed = Signal()

    def __init__(self, workspace: Workspace, checks: BackgroundChecks, finder: OptionFinder) -> None:
        super().__init__()
        self._workspace, self._page, self._checks, self._finder = workspace, workspace.quiz, checks, finder
        self._page.edit_requested.connect(self.edit)

    def edit(self, option: int | None = None) -> None:
        question = self._page.selected
        if isinstance(question, Question) and self.finish():
            place = place_of(question, self._page.items)
            self._open(self._page.index if place is None else place, option)

    def write(self) -> None:
        if self.finish():
            self._open(None, None)

    def draft(self) -> PlacedDraft | None:
        """The changes in the open editor, if there are any."""
        editor = self._editor
        draft = editor.draft() if editor else None
        return PlacedDraft(draft, place_of(editor.original, self._page.items)) if editor and draft else None

    def resume(self, placed: PlacedDraft) -> None:
        """Open the editor as it was."""
        self._open(placed.place if placed.place in range(len(self._page.items)) else None, None).restore(placed.draft)

    def finish(self) -> bool:
        """Keep what is in the editor, if one is open. False if the question lacks something, which it then says."""
        page, editor = self._page, self._editor
        if editor is None or editor.draft() is None:
            page.close_editor()
            return True
        try:
            question = editor.question()
        except InputError as error:
            editor.show_problem(str(error))
            self._workspace.show_page(page)
            page.show_editor(editor)
            return False
        page.close_editor()
        if question != editor.original:
            self._keep(question, place_of(editor.original, page.items))
        return True

    @property
    def _editor(self) -> QuestionEditor | None:
        return self._page.editor if isinstance(self._page.editor, QuestionEditor) else None

    def _open(self, place: int | None, option: int | None) -> QuestionEditor:
        questions = self._workspace.current_quiz().questions
        if place is not None:
            self._page.select(place)
        editor = QuestionEditor(None if place is None else questions[place], questions[-1].section if questions else "")
        editor.changed.connect(self.typed)
        editor.accepted.connect(self.finish)
        editor.rejected.connect(self._page.close_editor)
        editor.options_wanted.connect(self._finder.find_for)
        self._workspace.show_side(source=False)
        self._page.show_editor(editor)
        editor.focus_on(option)
        return editor

    def _keep(self, question: Question, place: int | None) -> None:
        quiz = self._workspace.current_quiz()
        questions = list(quiz.questions)
        is_reworded = place is None or wording(question) != wording(questions[place])
        if place is None:
            name, place = self.tr("Write a question"), len(questions)
            questions.append(question)
        else:
            name, old = self.tr("Edit"), questions[place]
            # A check may have ended while only its marks, section or explanation were being changed.
            questions[place] = question if is_reworded else with_verdict(question, old)
            questions = headed_from(questions, place, old.section)
        self._page.history.change_by_hand(name, with_items(quiz, questions))
        self._page.select(place)
        if is_reworded:
            self._checks.check_edit(question)
