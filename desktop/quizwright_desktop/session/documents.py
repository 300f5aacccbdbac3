"""The documents that are open, and which of them a piece of evidence comes from."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import PureWindowsPath

from PySide6.QtCore import QObject, Signal

from quizwright import Document, Evidence, Question, Quiz, own_questions, select
from quizwright_desktop.session.items import with_evidence_named


@dataclass(frozen=True)
class Parts:
    """None means all."""

    pages: str | None = None
    sections: tuple[int, ...] | None = None


@dataclass(frozen=True, eq=False)
class OpenDocument:
    """`chosen` is the teacher's `parts` of the `whole`. `pages_read` says which pages were read, if not all."""

    whole: Document
    chosen: Document
    parts: Parts = field(default_factory=Parts)
    pages_read: str | None = None
    is_from_saved_work: bool = False

    @classmethod
    def of(cls, document: Document, pages: str | None = None, *, is_from_saved_work: bool = False) -> "OpenDocument":
        return cls(document, document, Parts(pages), pages, is_from_saved_work)

    @property
    def label(self) -> str:
        return self.whole.title or PureWindowsPath(self.whole.name).name

    @property
    def has_parts(self) -> bool:
        return len(self.whole.sections) > 1 or (self.whole.page_count or 0) > 1

    @cached_property
    def own_question_count(self) -> int:
        return len(own_questions(self.chosen))

    def held(self, evidence: Sequence[Evidence]) -> list[Evidence]:
        """Those that are this document's words."""
        return [each for each in evidence if _flat(each.text) in self._whole_text]

    def part_for(self, evidence: Sequence[Evidence]) -> Document:
        """The chosen part if it has all that this document has of the evidence, or else the whole."""
        is_enough = all(_flat(each.text) in self._chosen_text for each in self.held(evidence))
        return self.chosen if is_enough else self.whole

    @cached_property
    def _whole_text(self) -> str:
        return _flat(self.whole.text)

    @cached_property
    def _chosen_text(self) -> str:
        return _flat(self.chosen.text)


class OpenDocuments(QObject):
    """`current` is the one in view. `moved_on` means that another has been brought in after an earlier one."""

    changed = Signal()
    moved_on = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.all: list[OpenDocument] = []
        self.current: OpenDocument | None = None

    def replace(self, new: Sequence[OpenDocument], *, still_needed: Sequence[Evidence] = ()) -> None:
        """An old document stays if evidence from it is still needed, unless a new one is another version of it."""
        in_new = [each for document in new for each in document.held(still_needed)]
        self._bring([old for old in self.all if old.held(still_needed) and not old.held(in_new)], new)

    def add(self, new: Sequence[OpenDocument]) -> None:
        texts = {each.whole.text for each in new}
        self._bring([old for old in self.all if old.whole.text not in texts], new)

    def show(self, document: OpenDocument) -> None:
        if document is not self.current:
            self.current = document
            self.changed.emit()

    def close_current(self) -> None:
        self.all = [each for each in self.all if each is not self.current]
        self.current = next(iter(self.all), None)
        self.moved_on.emit()
        self.changed.emit()

    def narrow_current(self, parts: Parts, chosen: Document) -> None:
        assert self.current
        self._change_current(replace(self.current, parts=parts, chosen=chosen))

    def use_notes(self, notes: bool) -> None:
        """Say whether tasks draw on the speaker notes of the slides in view."""
        assert self.current
        whole, chosen = (select(each, notes=notes) for each in (self.current.whole, self.current.chosen))
        self._change_current(replace(self.current, whole=whole, chosen=chosen))

    def chosen(self) -> tuple[Document, ...]:
        return tuple(each.chosen for each in self.all)

    def holding(self, evidence: Sequence[Evidence]) -> OpenDocument | None:
        """Of those that have some of the evidence, the one that it names, or else the one in view."""
        names = {each.document for each in evidence}
        holders = (each for each in self.all if each.held(evidence))
        return max(holders, key=lambda each: (each.label in names, each is self.current), default=None)

    def for_question(self, evidence: Sequence[Evidence]) -> tuple[Document, ...]:
        """The document that has a question's evidence. If none has, all of them, with the one in view first."""
        if holder := self.holding(evidence):
            return (holder.part_for(evidence),)
        return tuple(each.chosen for each in sorted(self.all, key=lambda each: each is not self.current))

    def to_save(self, evidence: Sequence[Evidence], *, with_unused: bool) -> list[Document] | None:
        """What travels with a result that rests on this evidence, or None if it is from none of these."""
        used = [each for each in self.all if each.held(evidence) or not evidence]
        if not used:
            return None
        kept = self.all if with_unused else used
        return [each.whole if each.is_from_saved_work else each.part_for(evidence) for each in kept]

    def with_document_names(self, question: Question) -> Question:
        """The question, with evidence that says which document it is from."""

        def name_of(evidence: Evidence) -> str:
            return holder.label if (holder := self.holding([evidence])) else ""

        return with_evidence_named(question, name_of)

    def with_questions(self, quiz: Quiz, questions: Sequence[Question]) -> Quiz:
        """The quiz with these questions. Once they are from several documents, the evidence of each names its own."""
        if len(self.all) > 1 or any(question.evidence.document for question in questions):
            questions = [self.with_document_names(question) for question in questions]
        return replace(quiz, questions=tuple(questions))

    def empty_quiz(self) -> Quiz:
        if not self.all:
            return Quiz(title="", questions=())
        return Quiz(title=self.all[0].whole.title, questions=(), language=self.all[0].chosen.language)

    def _change_current(self, changed: OpenDocument) -> None:
        self.all = [changed if each is self.current else each for each in self.all]
        self.current = changed
        self.changed.emit()

    def _bring(self, kept: list[OpenDocument], new: Sequence[OpenDocument]) -> None:
        had_any = bool(self.all)
        self.all, self.current = [*kept, *new], new[0]
        if had_any:
            self.moved_on.emit()
        self.changed.emit()


def _flat(text: str) -> str:
    """Evidence of several sentences may run over the end of a paragraph."""
    return " ".join(text.split())
