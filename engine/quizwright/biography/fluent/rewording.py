"""Asks the model to join each run of short sentences, and keeps what passes the checks."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from quizwright.biography.fluent.drafts import unmasked
from quizwright.biography.fluent.masks import LETTERS, can_mask, request
from quizwright.biography.write.check import unsupported
from quizwright.biography.write.facts import Facts
from quizwright.biography.write.relations import misplaced
from quizwright.biography.write.voice import Clause, Spoken
from quizwright.models.chat import Chat

# The reply to each chat, cut off at about so many tokens.
Replies = Callable[[Sequence[Chat], int], list[str]]
_MOST_SENTENCES, _MOST_WORDS = 3, 36
_SPARE_TOKENS = 4
# A sentence that ran from school to marriage, or from either to the grave, would read as a list.
_PARTS_OF_LIFE = {"family": "private", "other": "private", "death": "death"}
_TASK = (
    "Join the sentences into one that reads well. Each capital letter stands for a name or a date. "
    "Keep every letter, with the very words before it, in the same order. Add no other word but and, who or whose."
)
_EXAMPLES = (
    (
        "Lee was born in X. She turned professional in Y. She represented Z. She retired in W.",
        "Born in X, Lee turned professional in Y, represented Z and retired in W.",
    ),
    (
        "Lee worked at X. Her students included Y. She received Z.",
        "Lee, whose students included Y, worked at X and received Z.",
    ),
    (
        "Lee belongs to X. She married Y. Her children include Z. She lives in W.",
        "A member of X, Lee married Y, has children including Z and lives in W.",
    ),
    (
        "Lee was born in X. She studied at Y. She has been active since Z.",
        "Born in X, Lee studied at Y and has been active since Z.",
    ),
    (
        "Lee served in X. She commanded Y.",
        "Lee served in X and commanded Y.",
    ),
    (
        "Lee was married to X. Her children included Y.",
        "Lee was married to X and had children including Y.",
    ),
)


def reworded(spoken: Sequence[Spoken], facts: Facts, name: str, pronoun: str | None, replies: Replies) -> list[Spoken]:
    """The sentences, with each group in the model's words if those say the same in fewer sentences."""
    groups = list(_groups(spoken))
    asked = list(dict.fromkeys(request(_clauses(group)) for group in groups if len(group) > 1))
    drafts = dict(zip(asked, _drafts(asked, replies), strict=True))
    result: list[Spoken] = []
    for group in groups:
        clauses = _clauses(group)
        new = unmasked(drafts[request(clauses)], clauses, name, pronoun) if len(group) > 1 else []
        is_better = 0 < len(new) < len(group) and all(_is_borne_out(each, facts) for each in new)
        result += new if is_better else group
    return result


def _drafts(requests: Sequence[str], replies: Replies) -> list[str]:
    if not requests:
        return []
    # Joined sentences are shorter than the request, whose words and full stops are about a token each.
    most_tokens = max(len(each.split()) + each.count(".") for each in requests) + _SPARE_TOKENS
    return replies([Chat(_TASK, _EXAMPLES, each) for each in requests], most_tokens)


def _groups(spoken: Sequence[Spoken]) -> Iterator[list[Spoken]]:
    """Neighbours on one part of a life that would fit in one sentence. Any other sentence is a group by itself."""
    for is_free, run in groupby(spoken, key=lambda each: all(map(can_mask, each.clauses))):
        group: list[Spoken] = []
        for each in run:
            if group and not (is_free and _fits([*group, each])):
                yield group
                group = []
            group.append(each)
        yield group


def _fits(group: Sequence[Spoken]) -> bool:
    words = sum(len(each.text.split()) for each in group)
    is_short = len(group) <= _MOST_SENTENCES and words <= _MOST_WORDS and len(_clauses(group)) <= len(LETTERS)
    return is_short and len({_PARTS_OF_LIFE.get(each.clauses[-1].group, "public") for each in group}) == 1


def _clauses(group: Sequence[Spoken]) -> list[Clause]:
    return [clause for each in group for clause in each.clauses]


def _is_borne_out(spoken: Spoken, facts: Facts) -> bool:
    """The check of any other sentence, on the text that the pupil will read."""
    return not unsupported(spoken.text, spoken.facts, facts.name) and not any(
        misplaced(spoken.text, facts.all, facts.name)
    )
