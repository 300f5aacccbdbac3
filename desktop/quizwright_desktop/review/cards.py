"""How one question, sentence or term looks."""

from collections.abc import Iterable, Iterator
from typing import assert_never

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QFocusEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from quizwright import BiographySentence, Evidence, GlossaryEntry, Question
from quizwright_desktop.review.question_types import QuestionTypes
from quizwright_desktop.session.items import ResultItem, SentenceItem, evidence_of, lead_text
from quizwright_desktop.widgets.basics import FACT_GAP, Part, column, label, one_line, restyle, row

_STATUS_LOOKS = {"ready": "key", "doubt": "doubt", "unchecked": "strong"}


class QuestionWords(QObject):
    """A question's state and worth, in a word or two."""

    def status(self, item: ResultItem) -> str:
        words = {"ready": self.tr("Ready"), "doubt": self.tr("In doubt"), "unchecked": self.tr("Not checked")}
        return words[item.status]

    def marks(self, marks: float) -> str:
        return self.tr("1 mark") if marks == 1 else self.tr("{0:g} marks").format(marks)


def letter(index: int) -> str:
    return chr(ord("A") + index)


class Quotes(QFrame):
    """Evidence with its documents and pages."""

    def __init__(self, evidence: Iterable[Evidence]) -> None:
        super().__init__()
        lines = []
        for each in evidence:
            page = self.tr("page\u00a0{0}").format(each.page_label) if each.page_label else ""
            place = ", ".join(filter(None, (each.document, page)))
            lines.append(f"“{each.text}” ({place})" if place else f"“{each.text}”")
        self.setLayout(column(*(label(line, "quote") for line in lines), spacing=4))


class Card(QFrame):
    """One item of a result. A click selects it, and so does reaching it with Tab."""

    chosen = Signal()
    edit_requested = Signal(object)

    def __init__(self, item: ResultItem) -> None:
        super().__init__()
        self.item, self.number = item, 0
        self.option_labels: list[QLabel] = []
        self._heading, self._status = one_line("muted"), label(wrap=False)
        self._section = label(look="heading")
        self._heading.setMinimumHeight(self.fontMetrics().height() + 10)  # As tall as the tools, so no card jumps.
        self._top = row(self._status, self._heading, grow=self._heading)
        self.setProperty("look", "card")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        if isinstance(item, GlossaryEntry):
            parts = self._entry(item)
        else:
            parts = self._question(item) if isinstance(item, Question) else self._sentence(item)
        layout = column(self._section, self._top, *parts, spacing=5)
        layout.setContentsMargins(12, 6, 12, 12)
        self.setLayout(layout)
        self._section.hide()
        self.setAccessibleDescription("\n".join(each.text() for each in self.findChildren(QLabel)))

    def show_section(self, heading: str) -> None:
        self._section.setText(heading)
        self._section.setVisible(bool(heading))

    def set_heading(self, number: int, item: ResultItem, *, is_being_checked: bool) -> None:
        """Never changes the card's height. `item` is this card's as it now stands, which a check may have changed."""
        self.number = number
        words = QuestionWords()
        self._status.setText(self.tr("Checking…") if is_being_checked else words.status(item))
        restyle(self._status, "look", "strong" if is_being_checked else _STATUS_LOOKS[item.status])
        if isinstance(item, Question):
            facts = [self.tr("Question {0}").format(number), words.marks(item.marks) if item.marks != 1 else ""]
            if item.shape != "choice" or item.is_statement:
                facts.append(QuestionTypes().all()[item.type].name)
        elif isinstance(item, GlossaryEntry):
            page = self.tr("Page {0}").format(item.page_label) if item.page_label else ""
            facts = [str(number), self.tr("The source’s own words") if item.is_quoted else "", page]
        else:
            facts = [str(number), *self._origin(item)]
        self._heading.setText(FACT_GAP.join(filter(None, facts)))
        self.setAccessibleName(f"{number}. {lead_text(item)}")

    def hold(self, tools: QWidget) -> None:
        self._top.addWidget(tools)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self.chosen.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.chosen.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.chosen.emit()
        under = self.childAt(event.position().toPoint())
        has_choices = isinstance(self.item, Question) and self.item.shape == "choice"
        options = enumerate(self.option_labels if has_choices else ())
        self.edit_requested.emit(next((index for index, option in options if option is under), None))

    def _question(self, question: Question) -> Iterator[Part]:
        yield label(question.stem, "strong")
        for mark, text, look in self._answers(question):
            marker, answer = label(mark, look, wrap=False), label(text, look)
            marker.setAlignment(Qt.AlignmentFlag.AlignTop)
            marker.setFixedWidth(marker.fontMetrics().height() * 5 // 4)
            self.option_labels.append(answer)
            yield row(marker, answer, spacing=4, grow=answer)
        if question.warning:
            yield label(question.warning, "weak")
        if question.explanation_beside_evidence:
            yield label(self.tr("Why: {0}").format(question.explanation_beside_evidence))
        if evidence := evidence_of(question):
            yield Quotes(evidence)

    def _answers(self, question: Question) -> Iterator[tuple[str, str, str]]:
        """The marker, text and look of each line under the stem. A tick marks the key, as colour alone would not."""
        match question.shape:
            case "choice":
                for index, option in enumerate(question.options):
                    mark = letter(index)
                    yield (mark, f"{option}  ✓", "key") if index == question.answer else (mark, option, "")
            case "typed":
                yield "✓", question.key, "key"
                if others := [option for index, option in enumerate(question.options) if index != question.answer]:
                    yield "", self.tr("Also accepted: {0}").format("; ".join(others)), "muted"
            case "pairs":
                for pair in question.pairs:
                    yield "✓", f"{pair.term}  →  {question.options[pair.option]}", ""
                matched = {pair.option for pair in question.pairs}
                for index, option in enumerate(question.options):
                    if index not in matched:
                        yield "", self.tr("Matches nothing: {0}").format(option), "muted"
            case "written":
                yield "✓", self.tr("Model answer: {0}").format(question.options[0]), ""
            case _:
                assert_never(question.shape)

    def _entry(self, entry: GlossaryEntry) -> Iterator[Part]:
        yield label(entry.term, "strong")
        yield label(entry.definition)
        if entry.warning:
            yield label(entry.warning, "weak")
        if entry.evidence and not entry.is_quoted:
            yield Quotes(entry.evidence)

    def _sentence(self, sentence: SentenceItem) -> Iterator[Part]:
        yield label(sentence.text)
        if sentence.warning:
            yield label(sentence.warning, "weak")
        if sentence.evidence and not _is_quoted(sentence):
            yield Quotes(sentence.evidence)

    def _origin(self, sentence: SentenceItem) -> Iterator[str]:
        """What the sentence rests on. Unless it is ready, that is only the nearest that the source has."""
        is_ready = sentence.status == "ready"
        if isinstance(sentence, BiographySentence):
            fields = (field.replace("_", " ") for field in sentence.fields)
            if sources := ", ".join((*fields, *(each.document for each in sentence.evidence))):
                yield (self.tr("From: {0}") if is_ready else self.tr("Compare with: {0}")).format(sources)
        elif _is_quoted(sentence):
            yield self.tr("The source’s own words")
            if page := sentence.evidence[0].page_label:
                yield self.tr("Page {0}").format(page)
        elif sentence.evidence:
            yield self.tr("Based on the words quoted") if is_ready else self.tr("Compare with the words quoted")


def _is_quoted(sentence: SentenceItem) -> bool:
    return [evidence.text for evidence in sentence.evidence] == [sentence.text]
