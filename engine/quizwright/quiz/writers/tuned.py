"""Our own model under its adapter. It says which sentences and skills are worth a question, and then writes each."""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice

from quizwright.core.assets import asset_path
from quizwright.documents.source import Sentence
from quizwright.languages.current import is_english
from quizwright.models.chat import Begun, Style, token_limit
from quizwright.models.runtime import Models
from quizwright.quiz import lesson
from quizwright.quiz.records import SKILLS, Draft, Order, Passage, Skill
from quizwright.quiz.salience import invites

ADAPTER = asset_path("writer/adapter.safetensors")
QUESTION = Style(max_tokens=46, lines=2, adapter=ADAPTER, favour=1, repeat_penalty=1.2)
_OPTIONS = Style(max_tokens=40, lines=1, adapter=ADAPTER, repeat_penalty=1)
# A stem that opens so has a short key, for which options are easiest to find. Other languages inflect the word.
_NAMING = "Which"
# A second try is drawn by chance, or it would be the same again.
_QUESTION_TEMPERATURE = 0.7
# A draft gets three lists of options, or more if that leaves a step of writing with fewer rows than cost nothing extra.
_LIST_TEMPERATURES, _LEAST_LISTS, _FREE_ROWS = (0, 0.8, 0.9, 1.0), 3, 16
# After more than these, the model takes its list to be complete.
_OPTIONS_SHOWN = 2
# What a sentence keeps of its worth for each one that the order puts before it.
_LATER_IN_ORDER = 0.75
# Enough for another seed to give another quiz, and too little to lift a poor sentence over a good one.
_SEED_NOISE = 0.3
# A second question on a sentence, or of one skill on a passage, often repeats the first.
_SAME_SENTENCE, _SAME_SKILL = 0.4, 0.75
# A skill's worth on a sentence that does not invite it. Asked why where no reason is given, the model makes one up.
_UNINVITED: dict[Skill, float] = {"recall": 0.5, "why": 0.25, "effect": 0.6, "example": 0.1, "contrast": 0.3}


@dataclass(frozen=True)
class _Idea:
    passage: Passage
    sentence: Sentence
    skill: Skill
    opening: str = ""

    def begun(self, more: str = "") -> Begun:
        return lesson.begun_on(self.passage, self.sentence, f" {self.skill}\n{more}")

    def unlikeness(self, other: "_Idea") -> float:
        same_sentence, same_skill = self.sentence == other.sentence, self.skill == other.skill
        return (_SAME_SENTENCE if same_sentence else 1) * (_SAME_SKILL if same_skill else 1)


class TunedWriter:
    def __init__(self, models: Models, seed: int) -> None:
        self._models, self._seed = models, seed
        self._tried: set[_Idea] = set()

    def drafts(self, orders: Sequence[Order]) -> list[Draft]:
        """Those ordered, and where recall is wanted, one more on each of their sentences that asks for a name."""
        ideas = self._ideas(orders)
        ideas += _naming(ideas, orders)
        begun = [
            replace(idea.begun(idea.opening), temperature=_QUESTION_TEMPERATURE * (idea in self._tried))
            for idea in ideas
        ]
        self._tried.update(ideas)
        drafts = []
        for idea, reply in zip(ideas, continued(begun, QUESTION, self._models), strict=True):
            stem, _, rest = (idea.opening + reply).partition(lesson.KEY_MARK)
            key, end, _ = rest.partition("\n")
            if end:
                drafts.append(Draft(idea.passage, idea.sentence, idea.skill, stem.strip(), key.strip().rstrip(".")))
        return list(dict.fromkeys(drafts))

    def wrong_options(self, drafts: Sequence[Draft], *, again: bool = False) -> list[tuple[str, ...]]:
        """The likeliest list, and then drawn ones. Asked `again`, the model goes on from the draft's own options."""
        temperatures = _LIST_TEMPERATURES[: max(_LEAST_LISTS, _FREE_ROWS // max(1, len(drafts)))]
        starts = [_before_options(draft, draft.wrong[:_OPTIONS_SHOWN] if again else ()) for draft in drafts]
        begun = [replace(start, temperature=each) for start in starts for each in temperatures]
        lists = map(_options, continued(begun, _OPTIONS, self._models))
        return [tuple(dict.fromkeys(chain(*islice(lists, len(temperatures))))) for _ in drafts]

    def _ideas(self, orders: Sequence[Order]) -> list[_Idea]:
        """For each order, the likeliest pairs of a sentence and a skill."""
        worths = self._sentence_worths(orders)
        places = [(order, sentence) for order in orders for sentence in worths[order]]
        begun = [lesson.begun_on(order.passage, sentence) for order, sentence in places]
        chances = self._models.decoder.chances(begun, [f" {skill}" for skill in SKILLS], ADAPTER, self._models.monitor)
        scored: dict[Order, dict[_Idea, float]] = {order: {} for order in orders}
        for (order, sentence), row in zip(places, chances, strict=True):
            for skill in order.skills:
                suitability = 1 if invites(sentence, skill) else _UNINVITED[skill]
                idea = _Idea(order.passage, sentence, skill)
                worth = worths[order][sentence] * row[SKILLS.index(skill)] * suitability
                scored[order][idea] = worth * (_SAME_SENTENCE if idea in self._tried else 1)
        return [idea for order, ideas in scored.items() for idea in _varied(ideas, order.count)]

    def _sentence_worths(self, orders: Sequence[Order]) -> dict[Order, dict[Sentence, float]]:
        """The chance that a teacher would ask about each of an order's likeliest sentences."""
        begun = [Begun(lesson.chat_on(order.passage), lesson.SENTENCE_MARK) for order in orders]
        numbers = [str(number + 1) for number in range(lesson.MOST_SENTENCES)]
        chances = self._models.decoder.chances(begun, numbers, ADAPTER, self._models.monitor)
        worths = {}
        for order, row in zip(orders, chances, strict=True):
            found = {
                each: math.sqrt(row[order.passage.sentences.index(each)]) * _LATER_IN_ORDER**rank * self._noise(each)
                for rank, each in enumerate(order.sentences)
            }
            worths[order] = {each: found[each] for each in sorted(found, key=lambda each: -found[each])[: order.count]}
        return worths

    def _noise(self, sentence: Sentence) -> float:
        return 1 + random.Random(f"{self._seed} {sentence.text}").uniform(-_SEED_NOISE, _SEED_NOISE)


def continued(begun: list[Begun], style: Style, models: Models) -> list[str]:
    def run(fresh: list[Begun]) -> list[str]:
        tokens = token_limit(style.max_tokens)
        return models.decoder.continuations(fresh, replace(style, max_tokens=tokens), models.monitor)

    return models.remembered(style, begun, run)


def _before_options(draft: Draft, given: Sequence[str]) -> Begun:
    idea = _Idea(draft.passage, draft.sentence, draft.skill)
    listed = "".join(option + lesson.OPTION_MARK for option in given)
    return idea.begun(f"{draft.stem}{lesson.KEY_MARK}{draft.key}{lesson.WRONG_MARK}{listed}".rstrip())


def _naming(ideas: Sequence[_Idea], orders: Sequence[Order]) -> list[_Idea]:
    passages = {order.passage for order in orders if "recall" in order.skills and is_english()}
    places = dict.fromkeys((idea.passage, idea.sentence) for idea in ideas if idea.passage in passages)
    return [_Idea(passage, sentence, "recall", _NAMING) for passage, sentence in places]


def _varied(worths: dict[_Idea, float], count: int) -> Iterator[_Idea]:
    """The best ideas, each making those like it worth less."""
    for _ in range(min(count, len(worths))):
        best = max(worths, key=worths.__getitem__)
        yield best
        worths = {idea: worth * idea.unlikeness(best) for idea, worth in worths.items() if idea != best}


def _options(text: str) -> tuple[str, ...]:
    """The last is left out if the reply was cut off in it."""
    line, end, _ = text.partition("\n")
    options = line.split(lesson.OPTION_MARK.strip())
    return tuple(filter(None, (each.strip().rstrip(".") for each in (options if end else options[:-1]))))
