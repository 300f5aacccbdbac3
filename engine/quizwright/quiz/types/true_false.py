"""True or false: a draft's stem joined to its key or to a distractor, and then put to the checker."""

from collections.abc import Sequence

from quizwright.models import checker
from quizwright.quiz.checks.rivals import one_of_many
from quizwright.quiz.records import Distractor, Item, Verified
from quizwright.quiz.types.statements import statements
from quizwright.quiz.types.workshop import Workshop, checked_item

_SURELY_TRUE, _SURELY_FALSE = 0.95, 0.05
_BEST_DISTRACTORS = 3


def items(drafts: Sequence[Verified], workshop: Workshop) -> list[Item]:
    """Those with a distractor are made false by turns, starting with either, unless the stem has many right answers."""
    first = workshop.dice(drafts[0].draft).randrange(2) if drafts else 0
    turns = range(1 - first, len(drafts), 2)
    rivalled = one_of_many([drafts[turn].draft for turn in turns], workshop.models)
    wrong = [
        _surest_wrong(each) if turn in turns and each.draft not in rivalled else [] for turn, each in enumerate(drafts)
    ]
    cases = [(each.draft.stem, own[0].text if own else each.draft.key) for each, own in zip(drafts, wrong, strict=True)]
    made = [row for row in zip(drafts, wrong, statements(cases, workshop.models), strict=True) if row[2]]
    support = checker.support(workshop.models, [(each.draft.passage.text, str(text)) for each, _, text in made])
    return [
        checked_item(each, own, type="true_false", stem=text, options=("True", "False"), answer=len(own))
        for (each, own, text), chance in zip(made, support, strict=True)
        if (chance <= _SURELY_FALSE if own else chance >= _SURELY_TRUE)
    ]


def _surest_wrong(verified: Verified) -> list[Distractor]:
    """One, if there is any. An option that is right in fact makes a wrong key here, and the checker cannot see that."""
    return sorted(verified.distractors[:_BEST_DISTRACTORS], key=lambda each: each.right)[:1]
