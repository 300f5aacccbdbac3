"""A control for what a question is worth."""

from PySide6.QtWidgets import QDoubleSpinBox

from quizwright.core.results import MOST_MARKS

_FEWEST_MARKS = 0.01


class MarksBox(QDoubleSpinBox):
    """Takes half marks and the like, and shows a whole number without decimals."""

    def __init__(self, marks: float) -> None:
        super().__init__(minimum=_FEWEST_MARKS, maximum=MOST_MARKS, decimals=2)
        self.setMinimumSize(64, 26)
        self.set_marks(marks)
        self._suggested = marks

    def marks(self) -> float:
        """Marks that have not been changed come back exactly, though the box shows them rounded."""
        return self._exact if self.value() == self._shown else self.value()

    def set_marks(self, marks: float) -> None:
        self._exact, self._shown = marks, 0.0
        self.setValue(marks)
        self._shown = self.value()

    def suggest(self, marks: float) -> None:
        """Take these marks, unless the teacher has chosen her own."""
        if self.marks() == self._suggested:
            self.set_marks(marks)
        self._suggested = marks

    def textFromValue(self, value: float) -> str:
        return f"{value:g}".replace(".", self.locale().decimalPoint())

    def stepBy(self, steps: int) -> None:
        self.setValue(max(self.value() + steps, min(self.value(), 1)))
