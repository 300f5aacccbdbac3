"""The line of stages on one source: write, verify, propose options, make items, refine, select."""

import math
from collections.abc import Callable, Sequence

from quizwright.core.options import QuizOptions
from quizwright.core.results import Question
from quizwright.documents.source import Sentence
from quizwright.models.runtime import Models
from quizwright.quiz import refine, verifying
from quizwright.quiz.assembly import Assembly
from quizwright.quiz.checks.doubts import READY, is_minor, passable
from quizwright.quiz.checks.verifier import Verifier
from quizwright.quiz.locating import anchored, as_draft, quoted_sentences
from quizwright.quiz.orders import OrderBook
from quizwright.quiz.records import SKILLS, Draft, Item, Order, Skill, Verified
from quizwright.quiz.types import ITEM_TYPES, choice, essay, matching
from quizwright.quiz.types.workshop import Workshop
from quizwright.quiz.writers import writer_for

# Drafts for each item that is asked for, and at least.
_DRAFTS_AN_ITEM, _LEAST_DRAFTS = 3, 8
# A quiz that is short of ready items by more than this share gets a second round of drafts.
_BEARABLE_SHORTFALL = 0.3
# Its drafts for each empty place, and at most for each item that is asked for.
_LATE_DRAFTS_AN_ITEM, _SECOND_ROUND = 4, 2.4
_MENDED_AN_ITEM = 2
# Options cost more than a stem and its key, so only the soundest drafts get them: so many for each sentence asked.
_SHORTLIST_SHARE, _LEAST_SHORTLIST = 0.8, 3
# The least confidence of a written-answer question that stands in for a multiple-choice one.
_STAND_IN = 0.7


class Pipeline:
    """Writes items on `sentences` that neither repeat nor reveal those in `besides`."""

    def __init__(
        self,
        workshop: Workshop,
        sentences: Sequence[Sentence],
        on_question: Callable[[Question], None],
        besides: Sequence[Question] = (),
        refines: bool = True,
    ) -> None:
        source = workshop.source
        self._source, self._workshop, self._refines = source, workshop, refines
        self._options: QuizOptions = workshop.options
        self._models: Models = workshop.models
        self._writer, self._verifier = writer_for(self._models, self._options.seed), Verifier(source, self._models)
        self._assembly = Assembly(self._options, [Item(each, as_draft(each, source)) for each in besides], on_question)
        taken = {sentence for question in besides for sentence in quoted_sentences(question, source)}
        self._sentences = [sentence for sentence in sentences if sentence not in taken]
        self._orders = OrderBook(source, sentences, taken)
        self._verified: list[Verified] = []
        self._unmended: list[Verified] = []
        self._passed_over: list[Verified] = []
        self._passable = passable(by_guest=self._models.has_guest)
        self.drafts_tried = 0

    def run(self) -> list[Question]:
        """As many of the items asked for as are fit to print, in the order of the text."""
        assembly = self._assembly
        self._add_matching()
        self._draft(max(_LEAST_DRAFTS, _DRAFTS_AN_ITEM * assembly.room), progress=(0.0, 0.5))
        self._settle()
        if self._models.has_guest:
            # Its drafts are slow to write, and better than the judge thinks.
            assembly.choose(self._passable, self._options.count)
        if assembly.room > _BEARABLE_SHORTFALL * self._options.count:
            most = max(_LEAST_DRAFTS, round(_SECOND_ROUND * self._options.count))
            self._draft(min(most, _LATE_DRAFTS_AN_ITEM * assembly.room), progress=(0.6, 0.9))
            self._settle()
        assembly.choose(self._passable, self._options.count)
        for kind in self._options.types:
            assembly.fill_with(kind, self._passable)
        if "multiple_choice" in self._options.types and self._options.count > 1:
            assembly.waiting += essay.items(self._verified, self._workshop)
            assembly.fill_with("essay", _STAND_IN)
        return assembly.questions

    def best_of(self, drafts: Sequence[Draft]) -> Question | None:
        """One item from drafts on a point that the teacher chose, however minor, or None if none is fit to print."""
        self._take(self._standing(drafts), _LEAST_SHORTLIST)
        self._settle()
        self._assembly.choose(self._passable, self._options.count)
        return next(iter(self._assembly.questions), None)

    def _add_matching(self) -> None:
        wanted = self._assembly.wanted["matching"]
        waiting = matching.to_match(self._sentences, self._source, wanted, self._models) if wanted else []
        while self._assembly.wanted["matching"] and (
            item := matching.matching_item(waiting, self._source, self._verifier, self._options.seed)
        ):
            self._assembly.place(item)
            self._orders.close(quoted_sentences(item.question, self._source))
        self._assembly.give_up("matching")

    def _draft(self, count: int, progress: tuple[float, float]) -> None:
        """Write about so many drafts. Ready items are placed in step with the work, to leave room for later waves."""
        assembly, (start, end) = self._assembly, progress
        waves = self._orders.waves(count, self._skills()) if +assembly.wanted else []
        planned, done, before = sum(map(_drafts_in, waves)), 0, len(assembly.placed)
        for wave in waves:
            self._models.monitor.check()
            self._models.monitor.progress("Writing and checking", start + (end - start) * done / planned)
            drafts = self._writer.drafts(wave)
            asked = {draft.sentence for draft in drafts}
            self._orders.put_off(asked)
            central = [each for each in self._standing(drafts) if not is_minor(each.verdict)]
            self._take(central, max(_LEAST_SHORTLIST, round(_SHORTLIST_SHARE * len(asked))))
            done += _drafts_in(wave)
            assembly.choose(READY, before + math.floor((self._options.count - before) * done / planned))
        self._models.monitor.progress("Choosing the best", end)

    def _standing(self, drafts: Sequence[Draft]) -> list[Verified]:
        self.drafts_tried += len(drafts)
        drafts = [anchored(draft, self._sentences) for draft in drafts]
        standing = verifying.standing(drafts, self._source, self._verifier)
        self._orders.close(each.draft.sentence for each in standing)
        return standing

    def _take(self, standing: Sequence[Verified], count: int) -> None:
        """Make items of so many of the best, and keep the others in reserve."""
        best = self._assembly.shortlist(standing, count)
        self._passed_over += [each for each in standing if each not in best]
        self._make_items(best)

    def _settle(self) -> None:
        """Fill what room is left with ready items, by the cheapest means first.

        A step of writing costs nearly as much for one draft as for ten, so each means is tried once, on all together.
        """
        assembly, count = self._assembly, self._options.count
        assembly.choose(READY, count)
        if best := assembly.shortlist(self._passed_over, _DRAFTS_AN_ITEM * assembly.room):
            self._passed_over = [each for each in self._passed_over if each not in best]
            self._make_items(best)
            assembly.choose(READY, count)
        if self._refines and assembly.wanted["multiple_choice"] > 0:
            self._mend()
            assembly.choose(READY, count)

    def _mend(self) -> None:
        assembly = self._assembly
        needy = [each for each in self._unmended if refine.needs_options(each, self._options.choices - 1)]
        chosen, self._unmended = assembly.shortlist(needy, _MENDED_AN_ITEM * assembly.room), []
        mended = refine.with_more_options(chosen, self._source, self._writer, self._verifier)
        assembly.waiting += choice.items(mended, self._workshop)

    def _make_items(self, verified: list[Verified]) -> None:
        kinds = [kind for kind in ITEM_TYPES if kind in self._options.types]
        if any(ITEM_TYPES[kind].needs_options for kind in kinds):
            verified = verifying.with_options(verified, self._source, self._models, self._writer, self._verifier)
        self._verified += verified
        self._unmended += verified
        for kind in kinds:
            self._assembly.waiting += ITEM_TYPES[kind].make(verified, self._workshop)

    def _skills(self) -> tuple[Skill, ...]:
        """Those that suit a type still wanted, narrowed to the demand if that leaves any."""
        suited = {skill for kind in +self._assembly.wanted for skill in ITEM_TYPES[kind].skills}
        demand = self._options.demand
        demanded = {skill for skill in suited if demand == "mixed" or (skill == "recall") == (demand == "recall")}
        return tuple(skill for skill in SKILLS if skill in (demanded or suited))


def _drafts_in(wave: Sequence[Order]) -> int:
    return sum(order.count for order in wave)
