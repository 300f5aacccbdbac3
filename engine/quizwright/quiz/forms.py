"""Turns a candidate into an item of one kind, or into None if it does not suit that kind."""

import random
import re
from collections import Counter

from quizwright.core.results import BLANK, Question, QuestionType
from quizwright.documents.source import Source
from quizwright.languages.en.stand_ins import for_model
from quizwright.languages.en.words import ARTICLES, capitalised, joined, overlap, roots
from quizwright.models import checker
from quizwright.models.runtime import Models
from quizwright.quiz import numbers
from quizwright.quiz.candidate import Candidate
from quizwright.quiz.completion import around_key
from quizwright.quiz.distractors import OptionSet, best_set, check_next, is_checked
from quizwright.quiz.flaws import set_flaw
from quizwright.quiz.keys import check_key, passage

WEAK_BELOW = 0.3
_TYPED_WORDS = 3
_LEADING = re.compile(r"^(?:(?:in|on|at|by|from|with|about|around) )?(?:(?:the|an?) )?", re.IGNORECASE)


class Forms:
    """Keeps count of the items given out, so that key positions, and true against false, stay balanced."""

    def __init__(self, source: Source, models: Models, seed: int) -> None:
        self._source, self._models = source, models
        self._rng = random.Random(seed)
        self._answers: dict[QuestionType, Counter[int]] = {"multiple_choice": Counter(), "true_false": Counter()}

    def make(self, kind: QuestionType, candidate: Candidate) -> Question | None:
        """The candidate as an item of this kind. It is a forecast until `settle`, and counts once it is `given`."""
        makers = {
            "multiple_choice": self._multiple_choice,
            "true_false": self._true_false,
            "fill_blank": self._fill_blank,
            "short_answer": self._short_answer,
        }
        return None if candidate.key_stands is False else makers[kind](candidate)

    def given(self, question: Question) -> None:
        if question.type in self._answers:
            self._answers[question.type][question.answer] += 1

    def settle(self, kind: QuestionType, candidate: Candidate) -> bool:
        """Make the next check that this kind of item needs, of its key and then its distractors, if one is left."""
        if candidate.key_stands is None:
            check_key(candidate, self._source, self._models)
        elif kind in self._answers and not is_checked(candidate):
            check_next(candidate, self._source, self._models)
        elif kind == "fill_blank" and "blank_overlap" not in candidate.features:
            self._check_blank(candidate)
        else:
            return False
        return True

    def _check_blank(self, candidate: Candidate) -> None:
        stem, key = _blanked(candidate)
        [answer] = checker.answers(self._models, [(passage(candidate, self._source), stem)])
        candidate.features["blank_overlap"] = overlap(answer, for_model(key))

    def _least_used(self, kind: QuestionType, count: int) -> int:
        return min(range(count), key=lambda answer: (self._answers[kind][answer], self._rng.random()))

    def _multiple_choice(self, candidate: Candidate) -> Question | None:
        position = self._least_used("multiple_choice", 4)
        chosen = best_set(candidate, self._models, position)
        if chosen is None:
            return None
        wrong = [distractor.text for distractor in chosen.distractors]
        if ordered := numbers.is_quantity(candidate.key):
            position = sum(distractor.features["side"] < 0 for distractor in chosen.distractors)
        else:
            self._rng.shuffle(wrong)
        spares = [distractor.text for distractor in candidate.distractors if distractor.text not in wrong]
        texts = [*wrong[:position], candidate.key, *wrong[position:], *spares]
        # One symbol such as pH must not be the only option in lower case.
        styled = [capitalised(text) for text in texts]
        if sum(text[0].islower() for text in styled[:4]) in (1, 3) and styled[position][0].islower():
            return None
        if set_flaw(candidate.stem, candidate.key, wrong) and not ordered:
            return None
        return Question(
            stem=capitalised(candidate.stem),
            options=tuple(styled[:4]),
            answer=position,
            evidence=candidate.sentence.evidence,
            ordered=ordered,
            spares=tuple(styled[4:]),
            confidence=round(chosen.confidence, 2),
            warning=_warning(chosen.confidence, chosen),
        )

    def _true_false(self, candidate: Candidate) -> Question | None:
        parts = around_key(candidate.sentence.text, candidate.key)
        if parts is None:
            return None
        answer = self._least_used("true_false", 2)
        fillers = [distractor.text for distractor in candidate.distractors] if answer else [candidate.key]
        text = passage(candidate, self._source)
        for filler in fillers[:2]:
            statement = capitalised(joined(parts[0], filler, parts[1]))
            # A true statement is the source's own sentence. A false one must be refused on the evidence.
            if not answer or (
                _fits(filler, candidate.key, "".join(parts))
                and (not is_checked(candidate) or checker.support(self._models, [(text, statement)])[0] < 0.15)
            ):
                return self._question(candidate, "true_false", statement, ("True", "False"), answer)
        return None

    def _fill_blank(self, candidate: Candidate) -> Question | None:
        stem, key = _blanked(candidate)
        if not stem or not _can_be_typed(key) or roots(key) & roots(stem):
            return None
        if candidate.features.get("blank_overlap", 1) < 0.6:
            return None
        return self._question(candidate, "fill_blank", stem, _accepted(key, candidate, as_phrase=False), 0)

    def _short_answer(self, candidate: Candidate) -> Question | None:
        key = _LEADING.sub("", candidate.key)
        if BLANK in candidate.stem or not _can_be_typed(key):
            return None
        if candidate.features.get("answer_overlap", 1) < 1 or candidate.features.get("key_is_in_list"):
            return None
        accepted = _accepted(key, candidate, as_phrase=True)
        return self._question(candidate, "short_answer", capitalised(candidate.stem), accepted, 0)

    def _question(
        self, candidate: Candidate, kind: QuestionType, stem: str, options: tuple[str, ...], answer: int
    ) -> Question:
        return Question(
            type=kind,
            stem=stem,
            options=options,
            answer=answer,
            evidence=candidate.sentence.evidence,
            confidence=round(candidate.score, 2),
            warning=_warning(candidate.score, None),
        )


def _blanked(candidate: Candidate) -> tuple[str, str]:
    """The sentence with a blank, or "" if it cannot take one, and the words to type there."""
    key = _LEADING.sub("", candidate.key)
    parts = around_key(candidate.sentence.text, key)
    return re.sub(r"\b([Aa])n? $", r"\1(n) ", parts[0]) + BLANK + parts[1] if parts else "", key


def _warning(confidence: float, options: OptionSet | None) -> str | None:
    if round(confidence, 2) >= WEAK_BELOW:
        return None
    if options and options.features["distractors"] < options.features["question"]:
        weakest = min(options.distractors, key=lambda distractor: distractor.score)
        return f"The option “{capitalised(weakest.text)}” may not be a believable wrong answer."
    return "The question may be unclear without the text, or ask about a minor point."


def _fits(filler: str, key: str, rest: str) -> bool:
    """Whether the filler can take the key's place without a slip of grammar that would show the statement false."""
    openings = {_LEADING.sub("", text) == text for text in (filler, key)}
    return len(openings) == 1 and filler.endswith("s") == key.endswith("s") and not roots(filler) <= roots(rest)


def _can_be_typed(key: str) -> bool:
    return 0 < len(key.split()) <= _TYPED_WORDS and not re.search(r",\s|\b(?:and|or|to|it|they|because)\b", key)


def _accepted(key: str, candidate: Candidate, *, as_phrase: bool) -> tuple[str, ...]:
    """The key first, then the other ways in which a pupil who knows it might type it."""
    forms = [key, *numbers.spellings(key), key.replace("-", " "), for_model(key)]
    forms += re.findall(rf"{re.escape(key)} \((?:or )?([A-Z]{{2,6}})\)", candidate.sentence.text)
    if as_phrase:
        article = next((word for word in candidate.key.lower().split() if word in ARTICLES), None)
        forms += [candidate.key, *([f"{article} {key}"] if article else [])]
    return tuple(
        {form.lower(): form for form in reversed(forms)}[name] for name in dict.fromkeys(map(str.lower, forms))
    )
