"""Puts drafts and options to the judge."""

from collections.abc import Sequence
from dataclasses import replace

from quizwright.documents.source import Source
from quizwright.models.runtime import Models
from quizwright.quiz.checks import judge
from quizwright.quiz.checks.doubts import LIKELY_MISMARKED, may_serve
from quizwright.quiz.checks.reading import opinions, read_drafts, read_options, second_look, supports
from quizwright.quiz.records import Distractor, Draft, Verdict, Verified

# The checker overrates any term that stands near the key in the text.
_TRUE_ALARMS = 0.6


class Verifier:
    def __init__(self, source: Source, models: Models) -> None:
        self._source, self._models = source, models

    def verdicts(self, drafts: Sequence[Draft]) -> list[Verdict]:
        readings = read_drafts(drafts, self._source, self._models)
        heads: tuple[judge.Head, ...] = ("sound", "wrong_key", "unclear", "trivial")
        rows = zip(*(judge.chances(head, readings) for head in heads), strict=True)
        found = {draft: Verdict(*row) for draft, row in zip(drafts, rows, strict=True)}
        # A second reading is slow, so only a key that might be let through gets one.
        likely = [draft for draft, verdict in found.items() if verdict.wrong_key < LIKELY_MISMARKED]
        looks = map(second_look, (found[draft].wrong_key for draft in likely), supports(likely, self._models))
        for draft, chance in zip(likely, judge.chances("still_wrong", list(looks)), strict=True):
            found[draft] = replace(found[draft], wrong_key=chance)
        return [found[draft] for draft in drafts]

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
        for case, opinion in zip(passed, opinions(passed, self._models), strict=True):
            judged[case] = replace(judged[case], right=max(judged[case].right, _TRUE_ALARMS * opinion))
        return [judged[case] for case in cases]

    def rightness(self, cases: Sequence[tuple[Draft, str]]) -> list[float]:
        """The chance that each text answers its draft's stem: as the key if it is the key, or else as well as it."""
        keys = [draft for draft, text in cases if text == draft.key]
        others = [(draft, text) for draft, text in cases if text != draft.key]
        found = {(draft, draft.key): 1 - each.wrong_key for draft, each in zip(keys, self.verdicts(keys), strict=True)}
        found |= {case: each.right for case, each in zip(others, self.distractors(others), strict=True)}
        return [found[case] for case in cases]
