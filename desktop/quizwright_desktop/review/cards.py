"""How one question or sentence looks."""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from quizwright import BiographySentence, Evidence, Question, SummarySentence
from quizwright_desktop.pages.forms import KindNames
from quizwright_desktop.session.items import ResultItem, evidence_of
from quizwright_desktop.widgets.basics import Part, column, label, row


def letter(index: int) -> str:
    return chr(ord("A") + index)


class Quotes(QFrame):
    """Evidence with its pages."""

    def __init__(self, evidence: Iterable[Evidence]) -> None:
        super().__init__()
        lines = []
        for each in evidence:
            text = f"“{each.text}”"
            lines.append(text if each.page is None else self.tr("{0} (page\u00a0{1})").format(text, each.page))
        self.setLayout(column(*(label(line, "quote") for line in lines), spacing=4))


class Card(QFrame):
    """One item of a result. A click selects it, and so does reaching it with Tab."""

    chosen = Signal()
    edit_requested = Signal(object)

    def __init__(self, item: ResultItem) -> None:
        super().__init__()
        self.item, self.number = item, 0
        self.option_labels: list[QLabel] = []
        self._heading = label(look="muted")
        self._heading.setMinimumHeight(self.fontMetrics().height() + 10)  # As tall as the tools, so no card jumps.
        self._top = row(self._heading, grow=self._heading)
        self.setProperty("look", "card")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        match item:
            case Question():
                parts = self._question(item)
            case SummarySentence():
                parts = self._summary_sentence(item)
            case BiographySentence():
                parts = iter([label(item.text)])
        layout = column(self._top, *parts, spacing=5)
        layout.setContentsMargins(12, 6, 12, 12)
        self.setLayout(layout)
        self.setAccessibleDescription("\n".join(each.text() for each in self.findChildren(QLabel)))

    def set_heading(self, number: int, note: str) -> None:
        self.number, item = number, self.item
        if isinstance(item, Question):
            facts = [self.tr("Question {0}").format(number)]
            if item.type != "multiple_choice":
                facts.append(KindNames().all()[item.type])
            if item.confidence is not None:
                facts.append(self.tr("Confidence {0:.0%}").format(item.confidence))
        elif isinstance(item, BiographySentence):
            facts = [str(number), self.tr("From: {0}").format(", ".join(item.fields))]
        elif _is_quoted(item):
            page = item.evidence[0].page
            facts = [str(number), self.tr("The source’s own words"), self.tr("Page {0}").format(page) if page else ""]
        else:
            facts = [str(number), self.tr("Based on the words quoted")]
        self._heading.setText("  ·  ".join(filter(None, (*facts, note))))
        self.setAccessibleName(f"{number}. {item.stem if isinstance(item, Question) else item.text}")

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
        has_choices = isinstance(self.item, Question) and self.item.type == "multiple_choice"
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
            yield label(self.tr("Check this one: {0}").format(question.warning), "weak")
        if evidence := evidence_of(question):
            yield Quotes(evidence)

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
                mark = letter(index)
                yield (mark, f"{option}  ✓", "key") if index == question.answer else (mark, option, "")

    def _summary_sentence(self, sentence: SummarySentence) -> Iterator[Part]:
        yield label(sentence.text)
        if not _is_quoted(sentence):
            yield Quotes(evidence_of(sentence))


def _is_quoted(sentence: SummarySentence) -> bool:
    return [evidence.text for evidence in sentence.evidence] == [sentence.text]
