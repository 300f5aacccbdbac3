"""Checks a definition against the text, whether the model wrote it or the teacher did."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from quizwright.core.results import GlossaryEntry
from quizwright.documents.source import Sentence, Source
from quizwright.glossary import form
from quizwright.glossary.passages import Passage
from quizwright.glossary.phrases import COPULAS, key_of
from quizwright.languages.current import is_english
from quizwright.languages.en.reference import leans_back, points_at_layout
from quizwright.languages.words import capitalised, holds, roots, share_in, unsupported_facts
from quizwright.models import checker
from quizwright.models.runtime import Models

# A teacher's own wording is doubted only if it is unlikely.
_LEAST_SUPPORT, _LIKELY = 0.95, 0.5
_LEAST_ROOTS, _MOST_WORDS = 2, 35
# A definition with fewer of its words from the passage comes from the model's memory, or is in another language.
_LEAST_SHARE = 0.5
_SENTENCES_READ = 3
_OPENING = re.compile(rf"(?P<subject>.+?) (?:refers to|{'|'.join(sorted(COPULAS))}) ")
_PREAMBLE = re.compile(
    r"(?i)^(?:refers to|means|(?:a|the) (?:term|name|word) (?:used )?(?:for|to refer to|to describe)) "
)
# The model's mistakes gather in what it adds after the definition proper.
_AFTERTHOUGHT = re.compile(
    r";|, (?:but|despite|while|although|in this case|particularly|which|whereas|typically|part of|not to be"
    r"|shaded|shown|\w{3,}(?:ing|ant|ando|endo))\b"
)
_LEAST_WORDS_KEPT = 6
_OPENING_WORDS = 4


def entries_for(passages: Sequence[Passage], drafts: Sequence[str], models: Models) -> list[GlossaryEntry | None]:
    """Each draft as an entry, or None if it does not stand alone or its passage does not bear it out."""
    tidied = [(passage, _tidied(draft, passage.term)) for passage, draft in zip(passages, drafts, strict=True)]
    grounded = [(passage, _grounds(text, passage), text) for passage, text in tidied]
    fit = {passage: (grounds, text) for passage, grounds, text in grounded if _is_fit(text, passage, grounds)}
    cases = [(passage.text_of(grounds), _claim(passage.term, text)) for passage, (grounds, text) in fit.items()]
    passed = {
        passage: GlossaryEntry(capitalised(passage.term), text, tuple(s.evidence for s in grounds), checked=True)
        for (passage, (grounds, text)), chance in zip(fit.items(), checker.support(models, cases), strict=True)
        if chance >= _LEAST_SUPPORT
    }
    return [passed.get(passage) for passage in passages]


def quoted_entry(passage: Passage) -> GlossaryEntry:
    """The source's own words, with the sentence before if they lean on it."""
    main = passage.main
    leant_on = [each for each in passage.sentences if each.index == main.index - 1 and leans_back(main.text)]
    text = " ".join(each.text for each in (*leant_on, main))
    return GlossaryEntry(capitalised(passage.term), text, tuple(s.evidence for s in (main, *leant_on)), checked=True)


def checked_entry(entry: GlossaryEntry, source: Source, models: Models) -> GlossaryEntry:
    """An entry as the teacher has worded it, with the evidence that fits it best, and a warning or none."""
    found = [sentence for sentence, _ in source.search(f"{entry.term} {entry.definition}")]
    naming = next((sentence for sentence in found if holds(sentence.text, entry.term)), None)
    if naming is None:
        return replace(entry, evidence=(), checked=True, warning="The text does not use this term.")
    nearby = [*source.before(naming, 1), *source.sentences[naming.index + 1 : naming.index + 2]]
    grounds = _adding_to(naming, [*nearby, *found[:_SENTENCES_READ]], entry.definition)[:_SENTENCES_READ]
    text = " ".join(sentence.text for sentence in sorted(grounds, key=lambda sentence: sentence.index))
    claim = _claim(entry.term, entry.definition)
    warning = None
    if missing := unsupported_facts(entry.definition, f"{naming.topic} {text}"):
        warning = f"The text does not say “{missing[0]}” of this term."
    elif not holds(text, entry.definition) and checker.support(models, [(text, claim)])[0] < _LIKELY:
        warning = "The text does not seem to describe this term in that way."
    return replace(entry, evidence=tuple(each.evidence for each in grounds), checked=True, warning=warning)


def _tidied(draft: str, term: str) -> str:
    """As a sentence, without an opening such as "A delta is" or an afterthought. It is "" if cut off too soon."""
    text, is_finished, _ = draft.strip(" ").partition("\n")
    if (opening := _OPENING.match(text)) and key_of(opening["subject"]) == key_of(term):
        text = text[opening.end() :]
    text = _PREAMBLE.sub("", text)
    shorter = (text[: match.start()] for match in _AFTERTHOUGHT.finditer(text))
    text = next((each for each in shorter if len(each.split()) >= _LEAST_WORDS_KEPT), "") or (
        text if is_finished else _up_to_a_pause(text)
    )
    return capitalised(text.rstrip(".;, ") + ".") if text else ""


def _up_to_a_pause(cut_off: str) -> str:
    """The words before the first comma, if they are enough to be a definition."""
    opening, comma, _ = cut_off.partition(", ")
    return opening if comma and len(opening.split()) >= 2 * _LEAST_WORDS_KEPT else ""


def _is_fit(definition: str, passage: Passage, grounds: list[Sentence]) -> bool:
    evidence = passage.text_of(grounds)
    return (
        len(roots(definition) - roots(passage.term)) >= _LEAST_ROOTS
        and len(definition.split()) <= _MOST_WORDS
        and not holds(" ".join(definition.split()[:_OPENING_WORDS]), passage.term)
        and not _opens_with_its_verb(definition, passage)
        and form.is_definition(definition)
        and not points_at_layout(definition)
        and share_in(definition, evidence) >= _LEAST_SHARE
        and not unsupported_facts(definition, evidence)
        # Outside English the checker misses a trait that is taken from a neighbouring term.
        and (is_english() or roots(definition) <= roots(passage.main.text))
    )


def _opens_with_its_verb(definition: str, passage: Passage) -> bool:
    """As "Measures acidity" does, after "The test measures acidity"."""
    verb = f" {definition.split()[0].lower()} "
    return any(use.is_subject and use.phrase.after.startswith(verb) for use in passage.candidate.uses if is_english())


def _grounds(definition: str, passage: Passage) -> list[Sentence]:
    """Sentences of the passage, and any other use of the term that has a name or date which the passage lacks."""
    grounds = _adding_to(passage.main, passage.sentences, definition)
    for fact in unsupported_facts(definition, passage.text):
        holding = (use.sentence for use in passage.candidate.uses if holds(use.sentence.text, fact))
        grounds += islice(holding, 1)
    return list(dict.fromkeys(grounds))


def _adding_to(main: Sentence, others: Sequence[Sentence], definition: str) -> list[Sentence]:
    """The main sentence, and those that it leans on or that have words of the definition which it lacks."""
    grounds, missing = [main], roots(definition) - roots(main.text)
    for other in sorted(dict.fromkeys(others), key=lambda each: -len(missing & roots(each.text))):
        if missing & roots(other.text) or (other.index == main.index - 1 and leans_back(main.text)):
            grounds.append(other)
            missing -= roots(other.text)
    return grounds


def _claim(term: str, definition: str) -> str:
    return f"{capitalised(term)}: {definition}"
