"""Makes a question of what the teacher has typed, or says what it lacks."""

import re
from dataclasses import replace
from itertools import count
from typing import assert_never

from PySide6.QtCore import QObject

from quizwright import BLANK, InputError, Question
from quizwright_desktop.session.draft import Draft
from quizwright_desktop.session.items import wording


class QuestionBuilder(QObject):
    """`base` is the question that is being edited, or the starter of a new one."""

    def __init__(self, base: Question, draft: Draft) -> None:
        super().__init__()
        self._base, self._draft = base, draft

    def question(self) -> Question:
        """A change to its wording leaves it unchecked. Raises `InputError`."""
        base, draft, question = self._base, self._draft, self._worded()
        if wording(question) != wording(base):
            # Numbers were put in order when the item was made. With another among them, that may no longer be so.
            ordered = base.ordered and question.options == base.options
            spares = tuple(spare for spare in draft.spares if spare not in question.options)
            question = replace(question, ordered=ordered, spares=spares, checked=False, confidence=None, warning=None)
        marks = int(draft.marks) if draft.marks == int(draft.marks) else draft.marks
        return replace(question, explanation=draft.explanation, marks=marks, section=draft.section)

    def _worded(self) -> Question:
        base, draft, stem = self._base, self._draft, self._stem()
        match base.shape:
            case "choice" if base.is_statement:
                return replace(base, stem=stem, answer=draft.truth)
            case "choice":
                return self._with_choices(stem)
            case "typed":
                if not (accepted := tuple(text for text, _ in draft.rows if text)):
                    raise InputError(self.tr("Type at least one answer to accept."))
                return replace(base, stem=stem, options=accepted, answer=base.answer if accepted == base.options else 0)
            case "pairs":
                return self._with_pairs(stem)
            case "written":
                if not draft.model_answer:
                    raise InputError(self.tr("Type a model answer, to mark by."))
                return replace(base, stem=stem, options=(draft.model_answer, *base.options[1:]))
            case _:
                assert_never(base.shape)

    def _stem(self) -> str:
        stem = self._draft.stem
        if not stem:
            raise InputError(self.tr("Type the question first."))
        if self._base.has_blank and stem != self._base.stem:
            stem = re.sub("_{3,}", BLANK, stem)
            if stem.count(BLANK) != 1:
                raise InputError(self.tr("Mark the one gap in the sentence with three underscores: ___"))
        return stem

    def _with_choices(self, stem: str) -> Question:
        filled = {index: text for index, (text, _) in enumerate(self._draft.rows) if text}
        if len(filled) < 2:
            raise InputError(self.tr("Type at least two options."))
        if self._draft.key is None or self._draft.key not in filled:
            raise InputError(self.tr("Mark the right answer, with the round button beside it."))
        if len(set(filled.values())) < len(filled):
            raise InputError(self.tr("Two of the options are the same. Change one, or empty it."))
        return replace(self._base, stem=stem, options=tuple(filled.values()), answer=[*filled].index(self._draft.key))

    def _with_pairs(self, stem: str) -> Question:
        base, rows = self._base, self._draft.rows
        if rows == rows_of(base):
            return replace(base, stem=stem)
        options = tuple(text for text, _ in rows)
        terms = {index: term for index, (_, term) in enumerate(rows) if term}
        if not all(options) or len(terms) < 2:
            raise InputError(self.tr("Fill in every definition, and give at least two of them a term."))
        old_places = _rows_of_pairs(base)
        old = dict(zip(old_places, base.pairs, strict=True))
        by_term = {pair.term: pair for pair in base.pairs}
        # The terms keep their order on the page, which is what stops the key from reading A, B, C.
        order = [index for index in dict.fromkeys((*old, *terms)) if index in terms]
        definitions = tuple(dict.fromkeys(options))
        pairs = tuple(
            replace(
                old.get(index) or by_term.get(terms[index]) or base.pairs[0],
                term=terms[index],
                option=definitions.index(options[index]),
            )
            for index in order
        )
        first = pairs[0]
        return replace(base, stem=stem, options=definitions, answer=first.option, pairs=pairs, evidence=first.evidence)


def rows_of(question: Question) -> tuple[tuple[str, str], ...]:
    """Each option with its term. A definition that several terms share has a further row for each."""
    rows = dict(enumerate((option, "") for option in question.options))
    for place, pair in zip(_rows_of_pairs(question), question.pairs, strict=True):
        rows[place] = (question.options[pair.option], pair.term)
    return tuple(rows.values())


def _rows_of_pairs(question: Question) -> list[int]:
    places: list[int] = []
    further = count(len(question.options))
    for pair in question.pairs:
        places.append(next(further) if pair.option in places else pair.option)
    return places
