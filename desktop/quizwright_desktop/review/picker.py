"""Lets the teacher search questions that already exist, and tick the ones that she wants."""

from collections.abc import Sequence
from dataclasses import dataclass

from anyascii import anyascii
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidgetItem, QWidget

from quizwright import Question
from quizwright_desktop.review.cards import QuestionWords
from quizwright_desktop.review.question_types import QuestionTypes
from quizwright_desktop.widgets.banner import Banner
from quizwright_desktop.widgets.basics import (
    FACT_GAP,
    button,
    check_state,
    choice_list,
    fit_screen,
    label,
    line_edit,
    row,
)
from quizwright_desktop.widgets.dialogs import Dialog


@dataclass(frozen=True)
class Offer:
    """A question, and the quiz that it is from if there are several."""

    question: Question
    origin: str = ""


class QuestionPicker(Dialog):
    """A tick stays while a search hides its question, so that several searches make one choice."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        offers: Sequence[Offer],
        notices: Sequence[str],
        *,
        ticked: bool,
        other: str = "",
    ) -> None:
        super().__init__(parent)
        self._offers, self._searched = offers, [_searched_text(offer) for offer in offers]
        self._ticked = set(range(len(offers)) if ticked else ())
        self.search, self.facts, self.notices = line_edit(self.tr("Search")), label(look="muted"), Banner()
        self.search.setAccessibleName(self.tr("Search"))
        self.questions = choice_list()
        self.questions.setAccessibleName(self.tr("Questions"))
        self.questions.setUniformItemSizes(True)
        for text in self._lines():
            QListWidgetItem(text, self.questions).setCheckState(check_state(ticked))
        every = button(self.tr("Tick all"), lambda: self._tick_shown(True), "link")
        none = button(self.tr("Tick none"), lambda: self._tick_shown(False), "link")
        top = row(self.search, every, none, grow=self.search)
        self.lay_out(title, self.tr("Add to the quiz"), top, self.questions, self.facts, self.notices, other=other)
        self.notices.tell("warn", notices)
        self.search.textChanged.connect(self._filter)
        self.questions.itemChanged.connect(self._note_tick)
        self._filter()
        fit_screen(self, 760, 560)

    def chosen(self) -> list[Question]:
        return [self._offers[place].question for place in sorted(self._ticked)]

    def _lines(self) -> list[str]:
        types, words, lines = QuestionTypes().all(), QuestionWords(), []
        for offer in self._offers:
            question = offer.question
            answer = ", ".join(pair.term for pair in question.pairs) or f"✓ {question.key}"
            facts = offer.origin, types[question.type].name, words.status(question), answer
            lines.append(
                "\n".join(" ".join(text.split()) for text in (question.stem, FACT_GAP.join(filter(None, facts))))
            )
        return lines

    def _shown(self) -> list[int]:
        return [place for place in range(len(self._offers)) if not self.questions.isRowHidden(place)]

    def _filter(self) -> None:
        words = anyascii(self.search.text()).casefold().split()
        for place, text in enumerate(self._searched):
            self.questions.setRowHidden(place, not all(word in text for word in words))
        self._shown_count = len(self._shown())
        self._show_facts()

    def _tick_shown(self, ticked: bool) -> None:
        for place in self._shown():
            self.questions.item(place).setCheckState(check_state(ticked))

    def _note_tick(self, line: QListWidgetItem) -> None:
        place = self.questions.row(line)
        if line.checkState() == Qt.CheckState.Checked:
            self._ticked.add(place)
        else:
            self._ticked.discard(place)
        self._show_facts()

    def _show_facts(self) -> None:
        shown = self.tr("{0} of {1} shown").format(self._shown_count, len(self._offers))
        self.facts.setText(FACT_GAP.join((shown, self.tr("{0} ticked").format(len(self._ticked)))))
        self.confirm.setEnabled(bool(self._ticked))


def _searched_text(offer: Offer) -> str:
    question = offer.question
    texts = offer.origin, question.stem, *question.options, *(pair.term for pair in question.pairs), question.section
    return anyascii(" ".join((*texts, question.evidence.text))).casefold()
