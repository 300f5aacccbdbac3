"""A model that knows a few model-written facts by heart, as a writer, a judge, a checker and an encoder."""

import re
import zlib
from dataclasses import dataclass, replace

import numpy as np

from quizwright import Engine, Evidence, Monitor, Question, read_text
from quizwright.documents.source import Source
from quizwright.languages.numbers import is_quantity
from quizwright.languages.words import capitalised, roots
from quizwright.models.runtime import Models
from quizwright.quiz import lesson
from quizwright.quiz.passages import around
from quizwright.quiz.records import Distractor, Draft, Verdict, Verified

HIGH, LOW = 0.999, 0.0005
SOUND, UNSOUND = Verdict(HIGH, LOW, LOW, LOW), Verdict(LOW, LOW, LOW, HIGH)
MISKEYED = Verdict(LOW, HIGH, LOW, LOW)


@dataclass(frozen=True)
class Fact:
    """The writer gives `wrong` at first and `later` when asked again. `frame` joins the stem to an answer."""

    sentence: str
    skill: str
    stem: str
    key: str
    wrong: tuple[str, ...]
    frame: str
    later: tuple[str, ...] = ()
    also_right: tuple[str, ...] = ()
    verdict: Verdict = SOUND

    def options(self, again):
        return self.later if again and self.later else self.wrong

    @property
    def definition(self):
        """The term and its meaning, if the sentence gives them."""
        return (found := re.fullmatch(r"A (\w+) is (.+)\.", self.sentence)) and tuple(map(capitalised, found.groups()))

    def statement(self, answer):
        return capitalised(self.frame.format(answer[0].lower() + answer[1:]))


def _facts(script):
    rows = [block.splitlines() for block in script.strip().split("\n\n")]
    return tuple(
        Fact(sentence, *question.split(": "), answers.split(" | ")[0], tuple(answers.split(" | ")[1:]), frame)
        for sentence, question, answers, frame in rows
    )


ICE = _facts("""
A glacier is a slow river of ice that flows down a valley.
recall: What is a slow river of ice called?
A glacier | A geyser | A monsoon | A lagoon
A slow river of ice is called {}.

Snow hardens because the layers above squeeze out the air.
why: Why does buried snow harden?
Air is squeezed out | Salt is drawn inside | Dust is blown over it | Wind is cooling it
Buried snow hardens because {}.

A moraine is a ridge of broken rock left behind after a thaw.
recall: What is a ridge of broken rock called?
A moraine | A sandbar | A plateau | A terrace
A ridge of broken rock is called {}.

Louis Agassiz proposed the theory of a frozen past in 1837.
recall: When did Louis Agassiz propose his theory?
1837 | 1737 | 1787 | 1887
Louis Agassiz proposed his theory in {}.

A crevasse is a deep crack that opens in a frozen surface.
recall: What is a deep crack in a frozen surface called?
A crevasse | A cirque | A tarn | An esker
A deep crack in a frozen surface is called {}.

Scientists drill long cores in order to study ancient climates.
why: Why do scientists drill long cores?
To study ancient climates | To search for hidden metals | To anchor their heavy huts | To drain dangerous lakes
Scientists drill long cores {}.

A fjord is a narrow inlet of the sea between steep cliffs.
recall: What is a narrow inlet between steep cliffs called?
A fjord | A delta | An atoll | A marsh
A narrow inlet between steep cliffs is called {}.

When polar sheets melt, the oceans rise all around the world.
effect: What happens when polar sheets melt?
Oceans rise | Tides cease | Deserts freeze | Days shorten
When polar sheets melt, {}.
""")
BEES = _facts("""
Honey bees build their combs from wax, which young workers make.
recall: What do honey bees build their combs from?
Wax | Clay | Silk | Paper
Honey bees build their combs from {}.

Workers fan the hive with their wings to dry the stored nectar.
why: Why do workers fan the hive?
To dry the nectar | To scare off wasps | To call the swarm | To sweep out dust
Workers fan the hive {}.

Only the queen lays eggs, and she may live for several years.
recall: Which member of a colony lays eggs?
The queen | The drone | The scout | The nurse
The member of a colony that lays eggs is {}.

Foragers dance in the dark to show where flowers are growing.
why: Why do foragers dance in the dark?
To show where flowers are | To keep their muscles warm | To shake off harmful mites | To choose a new leader
Foragers dance in the dark {}.
""")


def document_of(facts, name="ice.txt"):
    return read_text(" ".join(fact.sentence for fact in facts), name=name)


ICE_TEXT, BEE_TEXT = document_of(ICE), document_of(BEES, "bees.txt")
SOURCE = Source(document_of(ICE + BEES))


def draft_of(fact, source=SOURCE, **changes):
    sentence = next(each for each in source.sentences if each.text == fact.sentence)
    return replace(Draft(around(sentence, source), sentence, fact.skill, fact.stem, fact.key, fact.wrong), **changes)


def verified_of(fact, source=SOURCE, **changes):
    draft = draft_of(fact, source, **changes)
    return Verified(draft, fact.verdict, tuple(Distractor(text, HIGH, LOW) for text in draft.wrong))


def written(stem, options, answer=0, kind="multiple_choice", **parts):
    """An item as a teacher would type it."""
    return Question(type=kind, stem=stem, options=tuple(options), answer=answer, evidence=Evidence(""), **parts)


class ScriptedModels:
    """Stands in for `Models`, and for its decoder.

    `drafted` has the stem and skill of each draft that was ordered, and `optioned` each stem that was given options.
    """

    remembered = Models.remembered
    has_guest = False

    def __init__(self, facts=ICE + BEES):
        self.facts, self.monitor, self.drafted, self.optioned, self._results = facts, Monitor(), [], [], {}
        self.decoder = self.writer = self

    def forget(self):
        self._results.clear()

    def chances(self, begun, labels, adapter, monitor):
        return np.array([[self._chance(each, label) for label in labels] for each in begun])

    def continuations(self, begun, style, monitor):
        return [self._continuation(each, style) for each in begun]

    def replies(self, chats, max_tokens, monitor):
        return [self._reply(chat.request) for chat in chats]

    def entailment(self, cases, adapter=None):
        truths = {claim for fact in self.facts for claim in (fact.statement(fact.key), f"{fact.stem} {fact.key}.")}
        truths |= {"{}: {}.".format(*fact.definition) for fact in self.facts if fact.definition}
        return [HIGH if claim in truths else LOW for _, claim in cases]

    def embed(self, texts):
        vectors = np.full((len(texts), 4096), 1e-6)
        for row, text in enumerate(texts):
            vectors[row, [zlib.crc32(root.encode()) % 4096 for root in roots(text)]] = 1
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    def verdict(self, draft):
        fact = self._asked_by(draft)
        return fact.verdict if fact and roots(draft.key) == roots(fact.key) else MISKEYED

    def distractor(self, draft, text):
        fact = self._asked_by(draft)
        is_right = fact and roots(text) in map(roots, (fact.key, *fact.also_right))
        is_good = fact and not is_right and (text in fact.wrong + fact.later or is_quantity(text))
        return Distractor(text, HIGH if is_good else LOW, HIGH if is_right else LOW)

    def _asked_by(self, draft):
        return next((fact for fact in self.facts if fact.sentence == draft.sentence.text), None)

    def _numbered(self, begun, number):
        lines = begun.chat.request.splitlines()
        return next((fact for fact in self.facts if f"{number} {fact.sentence}" in lines), None)

    def _chance(self, begun, label):
        if begun.reply == lesson.SENTENCE_MARK:
            return HIGH if self._numbered(begun, label) else LOW
        fact = self._numbered(begun, begun.reply[1])
        if label.strip() == lesson.TERM:
            return HIGH if fact and fact.definition else LOW
        return HIGH if fact and fact.skill == label.strip() else LOW

    def _continuation(self, begun, style):
        fact, skill = self._numbered(begun, begun.reply[1]), begun.reply.split()[1]
        if skill == lesson.TERM:
            return lesson.MEANING_MARK.join(fact.definition) + "\n"
        if fact and lesson.KEY_MARK in begun.reply:
            self.optioned.append(fact.stem)
            is_again = begun.reply.endswith(lesson.OPTION_MARK.strip())
            return f" {lesson.OPTION_MARK.join(fact.options(is_again))}\n"
        if opening := begun.reply.partition("\n")[2]:
            fits = fact and fact.stem.startswith(opening)
            return f"{fact.stem.removeprefix(opening)}{lesson.KEY_MARK}{fact.key}\n" if fits else "\n"
        if fact:
            self.drafted.append((fact.stem, skill))
        if not fact or skill != fact.skill:
            return "Nothing comes to mind.\n"
        return f"{fact.stem}{lesson.KEY_MARK}{fact.key}\n"

    def _reply(self, request):
        if joining := re.fullmatch(r"Question: (.*)\nAnswer: (.*)", request):
            return next(fact for fact in self.facts if fact.stem == joining[1]).statement(joining[2])
        if asking := re.search(r"whose answer is: (.*)", request):
            return next((fact.stem for fact in self.facts if roots(fact.key) == roots(asking[1])), "")
        if "wrong options" in request:
            return next(" | ".join(f.options(again="other than" in request)) for f in self.facts if f.stem in request)
        return "\n\n".join(
            f"Kind: {fact.skill}\nQuestion: {fact.stem}\nAnswer: {fact.key}\nWrong: {' | '.join(fact.wrong)}"
            for fact in self.facts
            if fact.sentence in request
        )


class ScriptedEngine(Engine):
    """Needs the fixture `scripted_judge`."""

    def __init__(self, facts=ICE + BEES):
        super().__init__()
        self.models = ScriptedModels(facts)

    def _models(self, monitor, *roles):
        self.models.monitor = monitor
        return self.models
