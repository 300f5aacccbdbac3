"""An engine with no models, for the real worker process. Files in its folder steer it."""

import json
import time
from dataclasses import asdict
from itertools import count, cycle, islice

from quizwright import (
    BLANK,
    Biography,
    BiographySentence,
    Evidence,
    InputError,
    Pair,
    Question,
    Quiz,
    Summary,
    SummarySentence,
)


def first_sentences(document):
    paragraphs = (paragraph for section in document.sections for paragraph in section.paragraphs)
    return [Evidence(paragraph.text.partition(". ")[0], paragraph.page) for paragraph in paragraphs]


def make_question(kind, number, evidence):
    shapes = {
        "multiple_choice": {"options": ("Basalt", "<b>Granite</b>", "Pumice & ash", "Slate"), "answer": 2},
        "true_false": {"options": ("True", "False"), "answer": 1, "warning": "It may be a matter of opinion."},
        "fill_blank": {"stem": f"Molten rock is called {BLANK}.", "options": ("magma",)},
        "short_answer": {"options": ("the crust", "crust")},
        "matching": {
            "options": ("rock above ground", "rock below ground"),
            "pairs": (Pair("magma", 1, evidence), Pair("lava", 0, evidence)),
        },
    }
    common = {"stem": f"What does paragraph {number} say?", "answer": 0, "confidence": 0.87}
    return Question(type=kind, evidence=evidence, **(common | shapes[kind]))


class FakeEngine:
    """Switches: `fresh` (no models yet), `hold` (wait part way), `deaf` (ignore Cancel), `refuse` and `bug`."""

    def __init__(self, folder):
        self._folder = folder
        self.device_description = None

    def is_installed(self):
        return not self._is("fresh")

    def missing_download_bytes(self):
        return 4_300_000_000

    def install(self, monitor):
        self._wait(monitor, "Downloading the models")
        (self._folder / "fresh").unlink()

    def quiz(self, document, options, *, monitor, on_question=lambda question: None):
        self._begin(monitor, options)
        questions = []
        plan = zip(cycle(options.types), count(1), first_sentences(document))
        for kind, number, evidence in islice(plan, options.count):
            if number == 3:
                self._wait(monitor, "Checking question 3")
            questions.append(make_question(kind, number, evidence))
            on_question(questions[-1])
        notices = (f"This text gave {len(questions)} questions.",) if len(questions) < options.count else ()
        return Quiz(title=document.title, questions=tuple(reversed(questions)), notices=notices)

    def summary(self, document, options, *, monitor):
        self._begin(monitor, options)
        found = [each for each in first_sentences(document) if options.query.lower() in each.text.lower()]
        sentences = [SummarySentence("In short." if options.rewrite else each.text, (each,)) for each in found]
        return Summary(title=document.title, query=options.query, sentences=tuple(sentences[: options.sentences]))

    def biography(self, infobox, options, *, monitor):
        self._begin(monitor, options)
        sentences = (BiographySentence(f"The {field} is {value}.", (field,)) for field, value in infobox.fields)
        return Biography(title=infobox.name, sentences=tuple(sentences))

    def _is(self, switch):
        return (self._folder / switch).exists()

    def _begin(self, monitor, options):
        (self._folder / "options.json").write_text(json.dumps(asdict(options)))
        if self._is("refuse"):
            raise InputError("The text is not in <i>English</i>.")
        if self._is("bug"):
            raise KeyError("a bug")
        self.device_description = "the test bench"

    def _wait(self, monitor, step):
        monitor.progress(step, 0.4)
        while self._is("hold"):
            if not self._is("deaf"):
                monitor.check()
            time.sleep(0.01)
