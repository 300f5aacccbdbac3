"""Puts drafts and options to the judge."""

from collections.abc import Sequence
from dataclasses import replace

from quizwright.documents.source import Source
from quizwright.models.runtime import Models
from quizwright.quiz.checks import judge
from quizwright.quiz.checks.doubts import may_serve
from quizwright.quiz.checks.reading import opinions, read_drafts, read_options, second_look
from quizwright.quiz.records import Distractor, Draft, Verdict, Verified


class Verifier:
    def __init__(self, source: Source, models: Models) -> None:
        self._source, self._models = source, models

    def verdicts(self, drafts: Sequence[Draft]) -> list[Verdict]:
        readings = read_drafts(drafts, self._source, self._models)
        heads: tuple[judge.Head, ...] = ("sound", "wrong_key", "unclear", "trivial")
        return [Verdict(*row) for row in zip(*(judge.chances(head, readings) for head in heads), strict=True)]

    def verified(self, drafts: Sequence[Draft]) -> list[Verified]:
        """Each draft with its verdict, and no options yet."""
        return list(map(Verified, drafts, self.verdicts(drafts)))

    def distractors(self, cases: Sequence[tuple[Draft, str]], *, are_chosen: bool = False) -> list[Distractor]:
        """Each option, judged as a wrong answer to its draft. Those that `are_chosen` stay in whatever is found."""
        readings = read_options(cases, self._models)
        rows = zip(cases, judge.chances("good", readings), judge.chances("right", readings), strict=True)
        judged = {case: Distractor(case[1], good * (1 - right), right) for case, good, right in rows}
        # The checker is slow, so it sees only what the judge lets through. It finds some right ones among them.
        passed = [case for case, distractor in judged.items() if are_chosen or may_serve(distractor)]
        looks = map(second_look, (judged[case].right for case in passed), opinions(passed, self._models))
        for case, chance in zip(passed, judge.chances("still_right", list(looks)), strict=True):
            judged[case] = replace(judged[case], right=chance)
        return [judged[case] for case in cases]

    def rightness(self, cases: Sequence[tuple[Draft, str]]) -> list[float]:
        """The chance that each text answers its draft's stem: as the key if it is the key, or else as well as it."""
        keys = [draft for draft, text in cases if text == draft.key]
        others = [(draft, text) for draft, text in cases if text != draft.key]
        found = {(draft, draft.key): 1 - each.wrong_key for draft, each in zip(keys, self.verdicts(keys), strict=True)}
        found |= {case: each.right for case, each in zip(others, self.distractors(others), strict=True)}
        return [found[case] for case in cases]
