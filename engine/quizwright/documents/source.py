"""A document as the quiz and the summary see it: its teaching sentences, each with its place and surroundings."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import count, islice
from pathlib import PureWindowsPath
from string import capwords

from quizwright.core.errors import InputError
from quizwright.core.results import Evidence
from quizwright.documents.cleaning import ends_mid_sentence, ends_sentence
from quizwright.documents.document import Document, Paragraph, Section
from quizwright.documents.language import require_supported
from quizwright.documents.runs import UNREAD_EQUATION
from quizwright.documents.selection import NOTES_LEFT_OUT
from quizwright.documents.structure.untrue import asserted, is_verdict_label
from quizwright.languages.current import ENGLISH, in_language, is_english
from quizwright.languages.facts import names
from quizwright.languages.sentences import Span, sentence_spans
from quizwright.languages.words import roots

MIN_WORDS = 25
_SPEAKER = re.compile(r"(?:[A-Z][\w.'’-]* ?){1,5}: ")
_FILLER = re.compile(r"\{\w+\}|\[\w+\]|\b(?:[Uu]m+|[Uu]h+|[Ee]rm|[Hh]mm+|[Mm]m-hmm)\b ?,?")
_SMALL_TALK = re.compile(
    r"\b(?:good (?:morning|afternoon|evening)|hello|hi,|goodbye|thank(?:s| you)(?! to)|welcome (?:to|back)|sorry"
    r"|apologies|please|homework|can (?:you|everyone|everybody) (?:hear|see)|see you|my name is|next (?:week|time"
    r"|lesson)|last (?:week|time|lesson|night)|weekend|subscribe)\b",
    re.IGNORECASE,
)
_PERSONAL = re.compile(r"\b(?:I|[Ww]e|[Yy]ou|[Mm]y|[Yy]our|our|me|[Ll]et['’]s)\b")
_QUOTED = re.compile(r"“[^”]*(?:”|$)|\"[^\"]*(?:\"|$)")
_LABEL_WORDS = 6
_NUMBERED_OR_CONTINUED = re.compile(r"(?i)^[\d.]+ |(?:[,;:] | [–-] | ?\()cont(?:inued|\.|['’]d)?\)?$")


@dataclass(frozen=True)
class Sentence:
    """`text` is tidied for reading, and starts with the label that its point stands under. `evidence` is exact.

    `index` and `paragraph` count through the whole source.
    """

    text: str
    evidence: Evidence
    index: int
    paragraph: int
    topic: str
    speaker: str = ""

    @property
    def heading(self) -> str:
        """The last part of its topic."""
        return self.topic.rpartition(": ")[2]


class Source:
    """Raises `InputError` for a document that the models cannot work on. Use it inside `in_language(language)`."""

    def __init__(self, document: Document) -> None:
        require_supported(document)
        self.document, self.language = document, document.language
        self.sentences = list(teaching_sentences(document))
        _require_enough(document, self.sentences)
        self._holding: dict[str, list[int]] = defaultdict(list)
        with in_language(self.language):
            for sentence in self.sentences:
                for root in roots(sentence.text):
                    self._holding[root].append(sentence.index)
        personal = sum(bool(_PERSONAL.search(_QUOTED.sub("", sentence.text))) for sentence in self.sentences)
        self.is_spoken = self.language == ENGLISH and personal > len(self.sentences) / 4

    @cached_property
    def text(self) -> str:
        """Its teaching sentences in a row."""
        return " ".join(sentence.text for sentence in self.sentences)

    @cached_property
    def proper_words(self) -> frozenset[str]:
        """The words that have a capital within a sentence and seldom go without one, but for German common nouns."""
        counts = Counter(word for s in self.sentences for word in re.findall(r"(?<=[\w,;] )\w[\w-]*", s.text))
        capitals = frozenset(word for word in counts if word[0].isupper() and counts[word] > counts[word.lower()])
        if self.language != "de":
            return capitals
        with in_language(self.language):
            return capitals & {name for sentence in self.sentences for name in names(sentence.text)}

    def sentence_count(self, root: str) -> int:
        """How many sentences use a word."""
        return len(self._holding.get(root, ()))

    def first_use(self, root: str) -> int | None:
        """The index of the first sentence that uses a word."""
        return next(iter(self._holding.get(root, ())), None)

    def rarity(self, root: str) -> float:
        """A word's inverse sentence frequency."""
        return math.log((len(self.sentences) + 1) / (self.sentence_count(root) + 0.5))

    def search(self, query: str) -> list[tuple[Sentence, float]]:
        """The sentences that share words with the query, best first, each with the weighted share that it holds."""
        weights = {root: self.rarity(root) for root in sorted(roots(query))}
        total = sum(weights.values())
        scores: dict[int, float] = defaultdict(float)
        for root, weight in weights.items():
            for index in self._holding.get(root, ()):
                scores[index] += weight / total
        return [(self.sentences[index], scores[index]) for index in sorted(scores, key=lambda i: (-scores[i], i))]

    def before(self, sentence: Sentence, count: int) -> list[Sentence]:
        """Up to `count` sentences that lead up to this one, under the same heading."""
        earlier = self.sentences[max(0, sentence.index - count) : sentence.index]
        return [other for other in earlier if other.topic == sentence.topic]

    def is_small_talk(self, sentence: Sentence) -> bool:
        """Whether a sentence of a transcript greets, thanks or arranges, and so teaches nothing."""
        return self.is_spoken and (bool(_SMALL_TALK.search(sentence.text)) or len(roots(sentence.text)) < 4)


def is_personal(text: str) -> bool:
    """Whether the text speaks of "I", "we" or "you"."""
    return is_english() and bool(_PERSONAL.search(text))


def teaching_sentences(document: Document) -> Iterator[Sentence]:
    """What the document teaches as true, in order."""
    taught = [
        (section, [p for p in section.paragraphs if document.teaches(section, p)]) for section in document.sections
    ]
    is_dialogue = _is_dialogue([paragraph for _, paragraphs in taught for paragraph in paragraphs])
    indexes, numbers = count(), count()
    for section, paragraphs in taught:
        topic = _topic(document, section)
        labels = [_label(paragraph) if is_dialogue else "" for paragraph in paragraphs]
        with in_language(document.language):
            spans = [_spans_after(label, paragraph) for label, paragraph in zip(labels, paragraphs, strict=True)]
        true_from = asserted([[p.text[start:end] for start, end in s] for p, s in zip(paragraphs, spans, strict=True)])
        for paragraph, label, sentences, lead in zip(paragraphs, labels, spans, _leads(paragraphs), strict=True):
            number = next(numbers)
            for (start, end), offset in zip(sentences, islice(true_from, len(sentences)), strict=True):
                if offset is None:
                    continue
                evidence = _evidence(document, paragraph, start + offset, end)
                text = _tidied(evidence.text) if is_dialogue else evidence.text
                if text and UNREAD_EQUATION not in text:
                    yield Sentence(lead + text, evidence, next(indexes), number, topic, label.removesuffix(": "))
                    lead = ""


def _leads(paragraphs: list[Paragraph]) -> Iterator[str]:
    """For a point under a label, that label: "Used for snapshots" means little without "Backups: "."""
    above: list[tuple[Paragraph, str]] = []
    for paragraph in paragraphs:
        above = [entry for entry in above if paragraph.role == "item" and entry[0].depth < paragraph.depth]
        parent, lead = above[-1] if above else (None, "")
        if parent is None or ends_sentence(parent.text):
            lead = ""
        elif ends_mid_sentence(parent.text):
            lead = f"{parent.text} "
        elif len(parent.text.split()) <= _LABEL_WORDS or parent.text.endswith(":"):
            lead += f"{parent.text.rstrip(':')}: "
        else:
            lead = ""
        yield lead
        if paragraph.role == "item":
            above.append((paragraph, lead))


def _label(paragraph: Paragraph) -> str:
    found = _SPEAKER.match(paragraph.text) if paragraph.role != "row" else None
    return found[0] if found and not is_verdict_label(found[0]) else ""


def _is_dialogue(paragraphs: list[Paragraph]) -> bool:
    """A label that comes back is a speaker. One that does not is a term in a glossary."""
    turns = Counter(filter(None, map(_label, paragraphs)))
    return turns.total() > max(2 * len(turns), len(paragraphs) / 2)


def _spans_after(label: str, paragraph: Paragraph) -> list[Span]:
    return [(len(label) + start, len(label) + end) for start, end in sentence_spans(paragraph.text[len(label) :])]


def _evidence(document: Document, paragraph: Paragraph, start: int, end: int) -> Evidence:
    page = paragraph.page_at(start)
    printed = document.printed_page(page) if page and document.printed_pages else ""
    return Evidence(paragraph.text[start:end], page, PureWindowsPath(document.name).name, printed)


def _tidied(speech: str) -> str:
    return re.sub(r" (?=[,.?!])", "", " ".join(_FILLER.sub("", speech).split())).lstrip(",. ")


def _topic(document: Document, section: Section) -> str:
    # A title that only repeats the file's name says nothing of the subject, and must not change the result.
    names_file = bool(re.search(rf"(?:^|[/\\]){re.escape(document.title)}\.\w+$", document.name))
    is_heading = any(other.heading == document.title for other in document.sections[:2])
    parts = ("" if names_file and not is_heading else document.title, _NUMBERED_OR_CONTINUED.sub("", section.heading))
    return ": ".join(dict.fromkeys(capwords(part) if part.isupper() else part for part in parts if part))


def _require_enough(document: Document, sentences: list[Sentence]) -> None:
    if (words := sum(len(sentence.text.split()) for sentence in sentences)) < MIN_WORDS:
        notes = f" {NOTES_LEFT_OUT}" if document.has_notes and not document.uses_notes else ""
        raise InputError(
            f"{document.name} is too short: it has {words} words of teaching text, not counting headings, "
            f"contents and exercises. Give at least {MIN_WORDS} words; ten questions need about 400.{notes}"
        )
