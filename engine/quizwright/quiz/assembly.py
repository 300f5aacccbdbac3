"""The quiz on one source as it fills: which types are still wanted, and which items are waiting for a place."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import cycle, islice

from quizwright.core.options import QuizOptions
from quizwright.core.results import Question, QuestionType
from quizwright.quiz import select
from quizwright.quiz.records import Item, Verified
from quizwright.quiz.types import ITEM_TYPES


class Assembly:
    """`earlier` items are already in the teacher's quiz. `on_question` gets each new one as it is placed."""

    def __init__(self, options: QuizOptions, earlier: Sequence[Item], on_question: Callable[[Question], None]) -> None:
        self._options, self._earlier, self._on_question = options, list(earlier), on_question
        self.wanted: Counter[QuestionType] = Counter(islice(cycle(dict.fromkeys(options.types)), options.count))
        self.waiting: list[Item] = []
        self.placed: list[Item] = []

    @property
    def room(self) -> int:
        return self._options.count - len(self.placed)

    @property
    def questions(self) -> list[Question]:
        """In the order of the text."""
        return [item.question for item in sorted(self.placed, key=lambda item: item.draft.sentence.index)]

    @property
    def _in_quiz(self) -> list[Item]:
        return self._earlier + self.placed

    def place(self, item: Item) -> None:
        before = [each.question for each in self._in_quiz]
        question = select.with_key_placed(item.question, before, self._options.seed)
        self.wanted[question.type] -= 1
        self.placed.append(Item(question, item.draft))
        self._on_question(question)

    def shortlist(self, drafts: Sequence[Verified], count: int) -> list[Verified]:
        """The drafts that are likeliest to earn a place."""
        return select.shortlist(drafts, [item.draft for item in self._in_quiz], count)

    def give_up(self, kind: QuestionType) -> None:
        """The other types share what is left of this one."""
        left = self.wanted.pop(kind, 0)
        others = [each for each in dict.fromkeys(self._options.types) if each != kind]
        self.wanted.update(islice(cycle(sorted(others, key=lambda each: self.wanted[each])), left))

    def choose(self, least_confidence: float, until: int) -> None:
        """Place the best of the waiting items, each type in turn, until there are so many."""
        kinds = list(ITEM_TYPES)
        while kinds:
            kinds = [
                kind for kind in kinds if self.wanted[kind] > 0 and self._place_best(kind, least_confidence, until)
            ]

    def fill_with(self, kind: QuestionType, least_confidence: float) -> None:
        """Let one type take whatever room the others could not fill."""
        while self._place_best(kind, least_confidence, self._options.count):
            pass

    def _place_best(self, kind: QuestionType, least_confidence: float, until: int) -> bool:
        fit = (item for item in self.waiting if item.question.type == kind and item.confidence >= least_confidence)
        best = select.best_next(fit, self._in_quiz, self._options) if len(self.placed) < until else None
        if best:
            self.place(best)
        return best is not None
