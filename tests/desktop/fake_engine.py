"""An engine with no models, for the real worker process. Files in its folder steer it."""

import json
import time
from dataclasses import asdict, replace
from itertools import cycle, islice
from pathlib import Path

from quizwright import (
    BLANK,
    Biography,
    BiographySentence,
    Document,
    Engine,
    Evidence,
    Glossary,
    GlossaryEntry,
    InputError,
    ModelError,
    ModelStatus,
    Pair,
    Question,
    Quiz,
    Summary,
    SummarySentence,
    own_questions,
    server_models,
)


def first_sentences(document):
    paragraphs = (
        each for section in document.sections for each in section.paragraphs if document.teaches(section, each)
    )
    return [Evidence(paragraph.text.partition(". ")[0], paragraph.page) for paragraph in paragraphs]


def make_question(kind, number, evidence):
    shapes = {
        "multiple_choice": {
            "options": ("Basalt", "<b>Granite</b>", "Pumice & ash", "Slate"),
            "answer": 2,
            "spares": ("Chalk & clay",),
        },
        "true_false": {"options": ("True", "False"), "answer": 1, "warning": "It may be a matter of opinion."},
        "fill_blank": {"stem": f"Molten rock is called {BLANK}.", "options": ("magma",)},
        "short_answer": {"options": ("the crust", "crust")},
        "essay": {"options": ("The Moon pulls the water.",), "marks": 4},
        "matching": {
            "options": ("rock above ground", "rock below ground"),
            "answer": 1,
            "pairs": (Pair("magma", 1, evidence), Pair("lava", 0, evidence)),
        },
    }
    common = {"stem": f"What does paragraph {number} say?", "answer": 0, "checked": True, "explanation": "It says so."}
    return Question(type=kind, evidence=evidence, **(common | shapes[kind]))


class FakeEngine:
    """Switches: `fresh` (no models yet), `hold` (wait part way), `deaf` (ignore Cancel), `refuse`, `weak`, `bug`.

    With `varied`, no two multiple-choice questions have one key. With `stand_ins`, the second and third
    paragraphs give a written answer, whatever was asked for.
    """

    def __init__(self, folder, *, device="auto", drafter=None, allow_remote=False):
        self._folder, self._choices = folder, {"device": device, "drafter": drafter, "allow_remote": allow_remote}
        self.device_description = None

    @property
    def model_folder(self):
        return Path(json.loads((self._folder / "moved.json").read_text())) if self._is("moved.json") else self._folder

    def installed_models(self):
        models = [
            ModelStatus("checker", "test/checker", 0 if self._is("fresh") else 3_100_000_000, not self._is("fresh"))
        ]
        if drafter := self._choices["drafter"]:
            models.append(ModelStatus("guest drafter", drafter, 0, self._knows(drafter)))
        return models

    def is_installed(self, languages=()):
        return all(model.installed for model in self.installed_models()) and not self._lacks(languages)

    def _lacks(self, languages):
        return "es" in languages and not self._is("languages.json")

    def repair_models(self, monitor):
        self._note("repair", True)

    def move_models(self, folder, monitor):
        self._note("moved", str(folder))

    def pack_models(self, path, monitor):
        path.write_text("models")

    def unpack_models(self, path, monitor):
        if path.read_text() != "models":
            raise ModelError(f"{path} is not a pack of models.")
        (self._folder / "fresh").unlink()

    def missing_download_bytes(self, languages=()):
        return 4_300_000_000 * self._is("fresh") + 500_000_000 * self._lacks(languages)

    def install(self, monitor, languages=()):
        if (drafter := self._choices["drafter"]) and not self._knows(drafter):
            raise ModelError("That cannot be the drafter.")
        if drafter and drafter.startswith("http"):
            server_models(drafter, allow_remote=self._choices["allow_remote"])
        self._wait(monitor, "Downloading the models")
        (self._folder / "fresh").unlink(missing_ok=True)
        if self._lacks(languages):
            self._note("languages", languages)

    def prepare(self, document, monitor):
        self._note("prepared", document.name)

    def quiz(self, document, options, *, monitor, on_question=lambda question: None, besides=()):
        self._begin(monitor, options)
        questions, used = [], {question.evidence.text for question in besides}
        documents = [document] if isinstance(document, Document) else document
        self._note("documents", [each.title for each in documents])
        sentences = (sentence for each in documents for sentence in first_sentences(each))
        unused = (each for each in enumerate(sentences, 1) if each[1].text not in used)
        plan = zip(cycle(options.types), unused)
        for kind, (number, evidence) in islice(plan, options.count):
            if number == 3:
                self._wait(monitor, "Checking question 3")
            is_stand_in = self._is("stand_ins") and number in (2, 3)
            questions.append(make_question("essay" if is_stand_in else kind, number, evidence))
            if self._is("varied") and not is_stand_in:
                questions[-1] = replace(
                    questions[-1], options=("Basalt", "Chalk", f"Rock {number}", "Slate"), spares=()
                )
            if self._is("weak"):
                questions[-1] = replace(questions[-1], warning="The text does not say so.")
            on_question(questions[-1])
        notices = (f"This text gave {len(questions)} questions.",) if len(questions) < options.count else ()
        return Quiz(title=documents[0].title, questions=tuple(reversed(questions)), notices=notices)

    def ask_about(self, document, words, *, within, besides, monitor):
        self._note("ask_about", {"words": words, "within": within, "besides": len(besides)})
        question = make_question("multiple_choice", 0, Evidence(within))
        return None if words == "the" else replace(question, stem=f"What about {words}?")

    def check(self, document, question, *, monitor):
        """An option that the text holds is a second right answer."""
        self._wait(monitor, "Checking")
        doubles = [option for option in question.options if option != question.key and option in document.text]
        evidence = question.evidence if question.evidence.text else first_sentences(document)[0]
        warning = f"“{doubles[0]}” may be a right answer too." if doubles else None
        if any(topic in question.stem.lower() and topic not in document.text.lower() for topic in ("rain", "sun")):
            warning = "The text does not cover it."
        return replace(question, evidence=evidence, checked=True, warning=warning)

    def check_sentence(self, source, sentence, *, monitor):
        """Fields need no model. A text bears out a sentence whose last word it has."""
        if isinstance(sentence, BiographySentence):
            return Engine().check_sentence(source, sentence)
        self._wait(monitor, "Checking")
        last = sentence.text.split()[-1].strip(".")
        found = tuple(each for each in first_sentences(source) if last in each.text)
        return replace(sentence, evidence=found[:1], checked=True, warning=None if found else "The text lacks that.")

    def more_options(self, document, question, *, monitor):
        self._note("more_options", {"stem": question.stem, "key": question.key})
        self._wait(monitor, "Finding options")
        return ("Flint", "Marl", "Shale")

    def own_questions(self, document, *, monitor):
        questions = (replace(own.with_key(own.key), checked=True) for own in own_questions(document))
        return Quiz(title=document.title, questions=tuple(questions))

    def summary(self, document, options, *, monitor):
        self._begin(monitor, options)
        found = [each for each in first_sentences(document) if options.query.lower() in each.text.lower()]
        sentences = [SummarySentence("In short." if options.level == "easy" else each.text, (each,)) for each in found]
        kept = tuple(sentences[: options.sentences])
        return Summary(title=document.title, query=options.query, sentences=kept, layout=options.layout)

    def glossary(self, document, options, *, monitor):
        self._begin(monitor, options)
        found = zip(("Bulge", "Ebb", "Flow", "Neap"), first_sentences(document), strict=False)
        entries = [GlossaryEntry(term, f"Meaning {term[::-1]}.", (each,), checked=True) for term, each in found]
        return Glossary(title=document.title, entries=tuple(entries[: options.count]))

    def check_entry(self, document, entry, *, monitor):
        warning = None if entry.term.lower() in document.text.lower() else "The text does not use this term."
        return replace(entry, evidence=(first_sentences(document)[0],), checked=True, warning=warning)

    def biography(self, infobox, options, *, article=None, monitor):
        self._begin(monitor, options)
        if article:
            return Engine().biography(infobox, options, article=article)
        sentences = (BiographySentence(f"The {field} is {value}.", (field,)) for field, value in infobox.fields)
        return Biography(title=infobox.name, sentences=tuple(sentences))

    def _knows(self, drafter):
        return drafter == "test/guest" or drafter.startswith("http") or Path(drafter).is_file()

    def _is(self, switch):
        return (self._folder / switch).exists()

    def _note(self, job, given):
        (self._folder / f"{job}.json").write_text(json.dumps(given))

    def _begin(self, monitor, options):
        self._note("options", asdict(options))
        self._note("engine", self._choices)
        if self._is("refuse"):
            raise InputError("The text is not in <i>English</i>.")
        if self._choices["device"] == "cuda":
            raise ModelError("The GPU cannot be used. Choose the device cpu or auto.")
        if self._is("bug"):
            raise KeyError("a bug")
        self.device_description = "the test bench"

    def _wait(self, monitor, step):
        monitor.progress(step, 0.4)
        while self._is("hold"):
            if not self._is("deaf"):
                monitor.check()
            time.sleep(0.01)
