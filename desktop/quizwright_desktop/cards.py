"""How one question or sentence looks."""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QLabel, QPushButton

from quizwright import BiographySentence, Evidence, Question, SummarySentence
from quizwright_desktop.forms import KindNames
from quizwright_desktop.widgets import Part, button, column, label, row

Item = Question | SummarySentence | BiographySentence


def evidence_of(item: Item) -> tuple[Evidence, ...]:
    match item:
        case Question():
            return tuple(dict.fromkeys((item.evidence, *(pair.evidence for pair in item.pairs))))
        case SummarySentence():
            return item.evidence
    return ()


class Card(QFrame):
    """One item of a result. A click selects it, and so does reaching it with Tab."""

    chosen = Signal()
    removal_requested = Signal()

    def __init__(self, item: Item, number: int) -> None:
        super().__init__()
        self.item, self.number = item, number
        self.remove_button: QPushButton | None = None
        self.setProperty("look", "card")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        match item:
            case Question():
                parts = self._question(item)
            case SummarySentence():
                parts = self._summary_sentence(item)
            case BiographySentence():
                parts = self._biography_sentence(item)
        self.setLayout(column(*parts, margin=12, spacing=5))
        self.setAccessibleName(f"{number}. {item.stem if isinstance(item, Question) else item.text}")
        self.setAccessibleDescription("\n".join(each.text() for each in self.findChildren(QLabel)))

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self.chosen.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.chosen.emit()

    def _question(self, question: Question) -> Iterator[Part]:
        facts = [self.tr("Question {0}").format(self.number), KindNames().all()[question.type]]
        if question.confidence is not None:
            facts.append(self.tr("Confidence {0:.0%}").format(question.confidence))
        heading = label("  ·  ".join(facts), "muted")
        self.remove_button = button(self.tr("Remove"), self.removal_requested.emit, "link")
        self.remove_button.setAccessibleName(self.tr("Remove question {0}").format(self.number))
        self.remove_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # From the keyboard, it is Delete.
        yield row(heading, self.remove_button, grow=heading)
        yield label(question.stem, "strong")
        for mark, text, look in self._answers(question):
            marker, answer = label(mark, look, wrap=False), label(text, look)
            marker.setAlignment(Qt.AlignmentFlag.AlignTop)
            marker.setFixedWidth(marker.fontMetrics().height() * 5 // 4)
            yield row(marker, answer, spacing=4, grow=answer)
        if question.warning:
            yield label(self.tr("Check this one: {0}").format(question.warning), "weak")
        yield from self._quotes(evidence_of(question))

    def _answers(self, question: Question) -> Iterator[tuple[str, str, str]]:
        """The marker, text and look of each line under the stem. A tick marks the key, as colour alone would not."""
        others = [option for index, option in enumerate(question.options) if index != question.answer]
        if question.type == "matching":
            for pair in question.pairs:
                yield "✓", f"{pair.term}  →  {question.options[pair.option]}", ""
            matched = {pair.option for pair in question.pairs}
            for index, option in enumerate(question.options):
                if index not in matched:
                    yield "", self.tr("Matches nothing: {0}").format(option), "muted"
        elif question.type in ("fill_blank", "short_answer"):
            yield "✓", question.key, "key"
            if others:
                yield "", self.tr("Also accepted: {0}").format("; ".join(others)), "muted"
        else:
            for index, option in enumerate(question.options):
                letter = chr(ord("A") + index)
                yield (letter, f"{option}  ✓", "key") if index == question.answer else (letter, option, "")

    def _summary_sentence(self, sentence: SummarySentence) -> Iterator[Part]:
        yield label(sentence.text)
        if [evidence.text for evidence in sentence.evidence] == [sentence.text]:
            yield label(self._with_page(self.tr("The source’s own words"), sentence.evidence[0]), "quote")
        else:
            yield from self._quotes(sentence.evidence)

    def _biography_sentence(self, sentence: BiographySentence) -> Iterator[Part]:
        yield label(sentence.text)
        yield label(self.tr("From: {0}").format(", ".join(sentence.fields)), "quote")

    def _quotes(self, evidence: Iterable[Evidence]) -> Iterator[Part]:
        for each in evidence:
            if each.text:
                yield label(self._with_page(f"“{each.text}”", each), "quote")

    def _with_page(self, text: str, evidence: Evidence) -> str:
        return text if evidence.page is None else self.tr("{0} (page\u00a0{1})").format(text, evidence.page)
