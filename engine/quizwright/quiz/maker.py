"""Fills a quiz: sure items go in as they come, and the best of the rest make up the number."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle, islice

from quizwright.core.options import QuizOptions
from quizwright.core.results import BLANK, Question, QuestionType, Quiz
from quizwright.documents.source import Sentence, Source
from quizwright.languages.en.dictionary import english_words
from quizwright.languages.en.words import roots
from quizwright.models.runtime import Models
from quizwright.quiz import kinds
from quizwright.quiz.candidate import Candidate, asks_for_reasoning, candidate_for
from quizwright.quiz.drafting import Drafter
from quizwright.quiz.flaws import clash
from quizwright.quiz.forms import Forms
from quizwright.quiz.matching import definitions, matching_item
from quizwright.quiz.planning import Planner
from quizwright.quiz.salience import ranked_sentences
from quizwright.quiz.supply import Supply

_FIRST_BATCH, _BATCH = 4, 12
_SURE, _OPENING, _PASSABLE = 0.5, 0.35, 0.08
# Candidates tried for each item asked for: before planning, in search of better items, and at most.
_SURVEY, _PATIENCE, _LIMIT = 2.5, 4, 8
_REASONING_SHARE = 0.3
# The kinds that fewest candidates suit get the first pick.
_PICKING_ORDER: tuple[QuestionType, ...] = ("short_answer", "true_false", "fill_blank", "multiple_choice")
# These print their whole sentence, so no other item may come from it.
_QUOTING = ("true_false", "fill_blank")


def make_quiz(
    source: Source,
    options: QuizOptions,
    models: Models,
    on_question: Callable[[Question], None],
    *,
    besides: Sequence[Question] = (),
    refine: bool = True,
    drafter: Drafter | None = None,
) -> Quiz:
    """New items in the order of the text, to join any `besides`. Turning `refine` off is for measuring what it adds."""
    models.monitor.progress("Choosing what to ask", 0)
    sentences = ranked_sentences(source, options, models)
    maker = _Maker(source, options, models, on_question, besides)
    maker.add_matching(sentences)
    with_distractors = bool({"multiple_choice", "true_false"} & set(options.types))
    drafter = drafter or Drafter(source, models, refine=refine)
    supply = Supply(drafter.rounds(sentences, options.count), source, models, with_distractors=with_distractors)
    maker.fill(supply)
    questions = tuple(question for _, question in sorted(maker.placed, key=lambda placed: placed[0]))
    notices = source.document.notices + tuple(_shortfall(questions, options, len(sentences), supply.tried))
    return Quiz(title=source.document.title or "Quiz", questions=questions, notices=notices)


def load_word_lists() -> None:
    """Read now the lists that the first quiz would wait for."""
    english_words()
    list(kinds.with_same_head("any term"))


def ask_about(source: Source, words: str, within: str, models: Models, besides: Sequence[Question]) -> Question | None:
    """One multiple-choice item on the sentences that `words` touch. A few words become its key, if they can."""
    words, within = " ".join(words.split()), " ".join(within.split())
    touched = [s for s in source.sentences if words in s.evidence.text or s.evidence.text in words]
    touched = [s for s in touched if s.evidence.text in within] or touched
    sentences = touched or [sentence for sentence, share in source.search(words)[:2] if share >= 0.3]
    drafter, maker = Drafter(source, models), _Maker(source, QuizOptions(count=1), models, lambda _: None, besides)
    on_key = partial(drafter.draft_for, sentences[:3], words.strip(" .,;:"))
    for rounds in ([on_key], drafter.rounds(sentences, 1)):
        maker.fill(Supply(rounds, source, models, with_distractors=True))
    return maker.placed[0][1] if maker.placed else None


class _Maker:
    def __init__(
        self,
        source: Source,
        options: QuizOptions,
        models: Models,
        on_question: Callable[[Question], None],
        besides: Sequence[Question],
    ) -> None:
        self._source, self._options, self._models, self._on_question = source, options, models, on_question
        self._forms = Forms(source, models, options.seed)
        self._planner = Planner(source, options.count, len(besides))
        self._wanted = Counter(islice(cycle(dict.fromkeys(options.types)), options.count))
        self._chosen = [candidate_for(question, source) for question in besides]
        matched = {pair.evidence for question in besides for pair in question.pairs}
        quoted = matched | {
            question.evidence for question in besides if question.type in _QUOTING or BLANK in question.stem
        }
        self._quoted = {sentence for sentence in source.sentences if sentence.evidence in quoted}
        for question in besides:
            self._forms.given(question)
        self.placed: list[tuple[int, Question]] = []

    def add_matching(self, sentences: list[Sentence]) -> None:
        """Make the matching items. If the text defines too few terms, the other kinds share what is left."""
        waiting = list(definitions([s for s in sentences if s not in self._quoted])) if self._wanted["matching"] else []
        while self._wanted["matching"] and (made := matching_item(waiting, self._models, self._options.seed)):
            self._quoted.update(made[1])
            self._place(made[0], made[1][-1])
        left = self._wanted.pop("matching", 0)
        self._wanted.update(islice(cycle(list(self._wanted)), left))

    def fill(self, supply: Supply) -> None:
        reserve: list[Candidate] = []
        count = self._options.count
        while self._wanted.total() and supply.tried < _LIMIT * max(count, 3):
            share = max(len(self.placed) / count, min(0.9, supply.tried / (_PATIENCE * count + _BATCH)))
            self._models.monitor.progress(f"Writing and checking: {len(self.placed)} of {count} ready", share)
            size = min(_BATCH, 2 * self._wanted.total() + 2) if supply.tried else _FIRST_BATCH
            fresh = supply.take(size, self._worth)
            if fresh is None:
                break
            reserve += fresh
            if not self.placed and count > _FIRST_BATCH:
                self._choose(reserve, _OPENING, until=1)
            self._choose(reserve, _least_confidence(supply.tried / count))
        self._choose(reserve, 0)
        # A kind that the text cannot fill gives way to the other kinds that were asked for.
        for kind in list(self._wanted):
            self._wanted = Counter({kind: self._wanted.total()})
            self._choose(reserve, 0)

    def _choose(self, reserve: list[Candidate], least_confidence: float, until: float = math.inf) -> None:
        """Check the best of the planned candidates and move it into the quiz, while it is sure enough."""
        for kind in _PICKING_ORDER:
            forecasts = {each: self._forecast(kind, each) for each in reserve if self._wanted[kind]}
            while self._wanted[kind] and len(self.placed) < until:
                values = {each: self._worth(each) / each.score * sure for each, sure in forecasts.items() if sure}
                plan = self._planner.plan({each: value for each, value in values.items() if value}, self._wanted[kind])
                if not plan or values[best := plan[0]] < least_confidence:
                    break
                if self._forms.settle(kind, best):
                    forecasts[best] = self._forecast(kind, best)
                    continue
                del forecasts[best]
                if self._add(kind, best):
                    reserve.remove(best)

    def _forecast(self, kind: QuestionType, candidate: Candidate) -> float:
        """Its confidence as an item of this kind, or 0 if it cannot be one."""
        question = self._forms.make(kind, candidate) if self._worth(candidate) else None
        return max(question.confidence or 0, 0.005) if question else 0

    def _add(self, kind: QuestionType, candidate: Candidate) -> bool:
        quotes = kind in _QUOTING or BLANK in candidate.stem
        shown = replace(candidate, stem=candidate.sentence.text) if quotes else candidate
        if quotes and any(other.sentence == shown.sentence or clash(shown, other) for other in self._chosen):
            return False
        question = self._forms.make(kind, candidate)
        if question is None:
            return False
        self._chosen.append(shown)
        self._quoted.update([candidate.sentence] if quotes else [])
        self._forms.given(question)
        self._place(question, candidate.sentence)
        return True

    def _place(self, question: Question, sentence: Sentence) -> None:
        self._wanted[question.type] -= 1
        self.placed.append((sentence.index, question))
        self._on_question(question)

    def _worth(self, candidate: Candidate) -> float:
        """Its score, less for sitting ill with the quiz so far or for an obvious key, and more for reasoning."""
        if candidate.sentence in self._quoted or (BLANK in candidate.stem and set(+self._wanted) == {"short_answer"}):
            return 0
        reasoning = sum(asks_for_reasoning(other.stem) for other in self._chosen)
        is_wanted = asks_for_reasoning(candidate.stem) and reasoning < _REASONING_SHARE * self._options.count
        is_obvious = roots(candidate.key) <= candidate.prominent
        fit = self._planner.fit(candidate, self._chosen)
        return candidate.score * fit * (1.3 if is_wanted else 1) * (0.5 if is_obvious else 1)


def _least_confidence(tries_an_item: float) -> float:
    """High until there are enough candidates to plan with, and then falling."""
    if tries_an_item < _SURVEY:
        return _SURE
    return 0 if tries_an_item >= _PATIENCE else max(_PASSABLE, _SURE * (1 - tries_an_item / _PATIENCE))


def _shortfall(questions: tuple[Question, ...], options: QuizOptions, askable: int, tried: int) -> list[str]:
    notices = []
    if options.focus and not askable:
        return [f"The text does not seem to cover {', '.join(options.focus)}. Try other words for the focus, or none."]
    if len(questions) < options.count:
        cause = f"of {tried} drafts the rest failed a check or overlapped another question"
        notices.append(
            f"This text gave {len(questions)} of the {options.count} questions that you asked for. It has {askable} "
            f"sentences to ask about{' on that focus' if options.focus else ''}, and "
            f"{cause if tried else 'no draft was sound'}. A longer text will give more."
        )
    made = {question.type for question in questions}
    for kind in list(dict.fromkeys(options.types))[: options.count]:
        if (kind not in made and len(options.types) > 1) or (kind == "matching" and kind not in made):
            cause = "it defines fewer than three terms" if kind == "matching" else "no draft suited that kind"
            notices.append(f"This text gave no {kind.replace('_', ' ')} question: {cause}.")
    return notices
