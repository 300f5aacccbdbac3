"""Puts drafts and options to the judge."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from quizwright.documents.source import Source
from quizwright.models.runtime import Models
from quizwright.quiz.checks import judge
from quizwright.quiz.checks.doubts import WORTH_JUDGING, is_promising, may_serve
from quizwright.quiz.checks.judge import with_checker
from quizwright.quiz.checks.keys import opinions
from quizwright.quiz.checks.reading import read_drafts, read_options
from quizwright.quiz.checks.repeats import without_repeats
from quizwright.quiz.records import Distractor, Draft, Verdict, Verified

_MOST_DISTRACTORS = 8


class Verifier:
    def __init__(self, source: Source, models: Models) -> None:
        self._source, self._models = source, models

    def verdicts(self, drafts: Sequence[Draft]) -> list[Verdict]:
        readings = read_drafts(drafts, self._source, self._models)
        heads: tuple[judge.Head, ...] = ("sound", "wrong_key", "unclear", "trivial")
        columns = [judge.chances(head, readings) for head in heads]
        return [
            Verdict(with_checker("sound", sound, opinion), with_checker("wrong_key", wrong_key, opinion), *others)
            for opinion, sound, wrong_key, *others in zip(self._on_keys(drafts), *columns, strict=True)
        ]

    def verified(self, drafts: Sequence[Draft]) -> list[Verified]:
        """Each draft with its verdict, and no options yet."""
        return list(map(Verified, drafts, self.verdicts(drafts)))

    def borne_out(self, drafts: Sequence[Draft]) -> list[Verified]:
        """Those that may go into a quiz. The judge sees only what the checker lets through."""
        likely = [
            draft for draft, opinion in zip(drafts, self._on_keys(drafts), strict=True) if opinion >= WORTH_JUDGING
        ]
        return [each for each in self.verified(likely) if is_promising(each.verdict, by_guest=self._models.has_guest)]

    def distractors(self, cases: Sequence[tuple[Draft, str]]) -> list[Distractor]:
        """Each option, judged as a wrong answer to its draft."""
        readings = read_options(cases, self._models)
        rows = zip(cases, judge.chances("good", readings), judge.chances("right", readings), strict=True)
        return [Distractor(text, good * (1 - right), right) for (_, text), good, right in rows]

    def best_distractors(self, draft: Draft, judged: Iterable[Distractor]) -> tuple[Distractor, ...]:
        """Those that may serve, best first, and each with a meaning of its own."""
        best = sorted(filter(may_serve, judged), key=lambda each: -each.good)[:_MOST_DISTRACTORS]
        distinct = without_repeats(draft.key, [each.text for each in best], self._models)
        return tuple(each for each in best if each.text in distinct)

    def chosen_distractors(self, draft: Draft) -> list[Distractor]:
        """The options that a teacher gave. The checker reads them too, since she may copy one from the text."""
        cases = [(draft, option) for option in draft.wrong]
        rows = zip(self.distractors(cases), opinions(cases, self._models), strict=True)
        return [replace(each, right=max(each.right, opinion)) for each, opinion in rows]

    def rightness(self, cases: Sequence[tuple[Draft, str]]) -> list[float]:
        """The chance that each text answers its draft's stem: as the key if it is the key, or else as well as it."""
        keys = [draft for draft, text in cases if text == draft.key]
        others = [(draft, text) for draft, text in cases if text != draft.key]
        found = {(draft, draft.key): 1 - each.wrong_key for draft, each in zip(keys, self.verdicts(keys), strict=True)}
        found |= {case: each.right for case, each in zip(others, self.distractors(others), strict=True)}
        return [found[case] for case in cases]

    def _on_keys(self, drafts: Sequence[Draft]) -> list[float]:
        return opinions([(draft, draft.key) for draft in drafts], self._models)
