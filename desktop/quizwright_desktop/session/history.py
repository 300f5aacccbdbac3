"""One task's result, with undo and redo, and how it stands to its file."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from quizwright import Infobox, Question, Quiz, Result
from quizwright_desktop.session.items import ResultItem, items_of, with_items, with_verdict, wording

_ALONE = -1
_groups = count()


def new_group() -> int:
    """A number for changes that are to be undone together."""
    return next(_groups)


@dataclass(eq=False)
class Work:
    """What all the versions of one result share. Generating again begins another, so it never saves over this one.

    `saved` is the version in the file at `path`, and `saved_ns` is when that file was last modified.
    `turned_down` are questions that were written as replacements, and were worse than what they would replace.
    """

    path: Path | None = None
    saved: Result | None = None
    saved_ns: int | None = None
    changed_by_hand: bool = False
    infobox: Infobox | None = None
    turned_down: list[Question] = field(default_factory=list)

    def rest_on(self, infobox: Infobox) -> None:
        """Keep these fields with a biography. A file that has other fields no longer holds all the work."""
        if infobox != self.infobox:
            self.infobox, self.saved = infobox, None


@dataclass
class _Version:
    result: Result | None = None
    work: Work = field(default_factory=Work)


class History(QUndoStack):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._now = _Version()
        self._versions = [self._now]

    @property
    def result(self) -> Result | None:
        return self._now.result

    @property
    def work(self) -> Work:
        return self._now.work

    def begin(self, result: Result | None, work: Work | None = None) -> None:
        """Start again from a result that has nothing to do with the last one."""
        self.clear()
        self._now = _Version(result, work or Work())
        self._versions = [self._now]
        self.changed.emit()

    def change(self, name: str, result: Result, *, work: Work | None = None, group: int = _ALONE) -> None:
        """Make one step that can be undone. Changes of one `group` that follow each other are one step."""
        self._versions.append(_Version(result, work or self.work))
        self.record(name, partial(self._go_to, self._now), partial(self._go_to, self._versions[-1]), group)

    def change_by_hand(self, name: str, result: Result) -> None:
        """A step that no task could make again, so that the teacher is asked before it is lost."""
        self.work.changed_by_hand = True
        self.change(name, result)

    def record(self, name: str, undo: Callable[[], None], redo: Callable[[], None], group: int = _ALONE) -> None:
        """Call `redo`, as a step."""
        self.push(_Step(name, undo, redo, group))
        self.changed.emit()

    def step(self, by: int) -> None:
        """Undo with -1, and redo with 1."""
        self.setIndex(self.index() + by)
        self.changed.emit()

    def amend(self, sent: ResultItem, checked: ResultItem) -> None:
        """Give a verdict to each version of the item that was sent for it: a check is not a step to undo."""

        def amended(item: ResultItem) -> ResultItem:
            if wording(item) != wording(sent) or item.status != sent.status:
                return item
            if isinstance(item, Question) and isinstance(checked, Question):
                return with_verdict(item, checked)
            return replace(checked, other_keys=item.other_keys)

        for version in self._versions:
            if result := version.result:
                version.result = with_items(result, map(amended, items_of(result)))
        self.changed.emit()

    def earlier_results(self) -> tuple[Result, ...]:
        """The last version of each result that Generate has since replaced."""
        latest = {version.work: version.result for version in self._versions if version.work is not self.work}
        return tuple(result for result in latest.values() if result)

    def questions_seen(self) -> tuple[Question, ...]:
        """The quiz's questions, and those that the teacher has taken out of it and so does not want again."""
        results = (version.result for version in self._versions if version.work is self.work)
        seen = (question for result in results if isinstance(result, Quiz) for question in result.questions)
        return tuple({wording(question): question for question in (*seen, *self.work.turned_down)}.values())

    def _go_to(self, version: _Version) -> None:
        self._now = version


class _Step(QUndoCommand):
    def __init__(self, name: str, undo: Callable[[], None], redo: Callable[[], None], group: int) -> None:
        super().__init__(name)
        self._undo, self._redo, self._group = undo, redo, group

    def undo(self) -> None:
        self._undo()

    def redo(self) -> None:
        self._redo()

    def id(self) -> int:
        return self._group

    def mergeWith(self, other: QUndoCommand) -> bool:
        assert isinstance(other, _Step)
        self._redo = other._redo
        return True
