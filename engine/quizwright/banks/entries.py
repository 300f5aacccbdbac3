"""Makes questions of a bank's entries, and reports each entry that does not fit or that loses something."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import PureWindowsPath
from typing import TypeVar

from quizwright.banks.markup import shown
from quizwright.banks.our_exports import parted_feedback
from quizwright.core.errors import InputError
from quizwright.core.results import BLANK, MOST_MARKS, Evidence, Pair, Question, Quiz, are_marks

Found = TypeVar("Found")
MOST_QUESTIONS = 5000
FULL_CREDIT = 100.0
NO_EVIDENCE = Evidence("")
NO_MODEL_ANSWER = "(No model answer yet.)"
TRUE_FALSE = ("True", "False")
_LABEL_LENGTH = 50
_GAP = re.compile(r"_{3,}")
_WILDCARD = re.compile(r"(?<!\\)\*")
_REFERS_TO_OTHERS = re.compile(
    r"(?i:\b(?:of the above|of these|of the (?:other|previous))\b)|\b[A-Fa-f] (?:and|or|&) [B-Fb-f]\b"
)


class CannotHold(Exception):
    """An entry that no question can stand for. The message completes "... is left out: "."""


@dataclass(frozen=True)
class Answer:
    """An option or an accepted answer. `credit` is the percentage of the marks that it earns."""

    text: str
    credit: float
    feedback: str = ""


@dataclass
class Entry:
    """The entry in hand. `notes` say what its question loses, and `media` what it shows besides text."""

    number: int
    name: str = ""
    language: str = ""
    notes: list[str] = field(default_factory=list)
    media: list[str] = field(default_factory=list)
    loses_feedback: bool = False

    def text(self, markup: str, text_format: str) -> str:
        """The plain text of a part that the pupil needs in order to answer."""
        part = shown(markup, text_format)
        self.media += part.media
        return part.text


def within_limit(found: Iterable[Found], name: str) -> list[Found]:
    """A file's entries, before any is converted. Raises `InputError` as soon as there are too many."""
    first = list(islice(found, MOST_QUESTIONS + 1))
    if len(first) > MOST_QUESTIONS:
        raise InputError(f"{name} holds over {MOST_QUESTIONS:,} questions, the limit. Export one category at a time.")
    return first


class Bank:
    """Gathers the questions of the file called `name`."""

    def __init__(self, name: str) -> None:
        self.instructions = ""
        self._name = name
        self._language = ""
        self._entries = 0
        self._category: tuple[str, ...] = ()
        self._filed: list[tuple[tuple[str, ...], Question]] = []
        self._notices: list[str] = []
        self._without_feedback: list[int] = []

    def open_category(self, path: str) -> None:
        """File what follows under a path such as `$course$/top/Unit 1`, in which `//` is a slash."""
        levels = [level.strip().replace("//", "/") for level in re.findall(r"(?://|[^/])+", path)]
        while levels and re.fullmatch(r"\$\w+\$|top|Default for .*", levels[0]):
            del levels[0]
        self._category = tuple(levels)

    def add(self, convert: Callable[[Entry], Question], line: int | None) -> None:
        """Convert the next entry, which starts on `line`."""
        self._entries += 1
        entry = Entry(self._entries)
        try:
            question = convert(entry)
        except (CannotHold, ValueError) as cause:
            self._notices.append(f"{self._label(entry, line)} is left out: {cause}.")
            return
        if entry.media:
            loss = f"its {' and '.join(dict.fromkeys(entry.media))} could not be imported"
            entry.notes.append(loss)
            doubt = f"Check that the question can still be answered: {loss}."
            question = replace(question, warning=" ".join(filter(None, [question.warning, doubt])))
        if entry.notes:
            self._notices.append(f"{self._label(entry, line)} is imported, but {'; '.join(entry.notes)}.")
        self._language = self._language or entry.language
        if entry.loses_feedback:
            self._without_feedback.append(self._entries)
        self._filed.append((self._category, question))

    def quiz(self) -> Quiz:
        """The questions, titled by the category that they share, with the categories below that as sections."""
        if not self._entries:
            raise InputError(f"{self._name} holds no questions. Export them again from the question bank.")
        paths = list(dict.fromkeys(path for path, _ in self._filed))
        shared = _shared_start(paths)
        notices = list(self._notices)
        if self._without_feedback:
            numbers = ", ".join(map(str, self._without_feedback))
            notices.append(f"Hints and feedback on single answers are not imported (item {numbers}).")
        return Quiz(
            title=shared[-1] if shared else PureWindowsPath(self._name).name.partition(".")[0] or "Questions",
            questions=tuple(
                replace(question, section=question.section or ": ".join(path[len(shared) :]))
                for path, question in self._filed
            ),
            notices=tuple(notices),
            instructions=self.instructions,
            language=self._language or "en",
        )

    def _label(self, entry: Entry, line: int | None) -> str:
        details = [f"“{brief(entry.name)}”"] * bool(entry.name.strip()) + [f"line {line}"] * bool(line)
        return f"Item {self._entries} ({', '.join(details)})" if details else f"Item {self._entries}"


def _shared_start(paths: Sequence[tuple[str, ...]]) -> tuple[str, ...]:
    shared = paths[0] if paths else ()
    while any(path[: len(shared)] != shared for path in paths):
        shared = shared[:-1]
    return shared


def brief(text: str) -> str:
    """The start of a text, to name it in a notice."""
    line = " ".join(text.split())
    return line if len(line) <= _LABEL_LENGTH else f"{line[:_LABEL_LENGTH].rstrip()}…"


def choice(stem: str, options: Sequence[str], answer: int, *, ordered: bool = False) -> Question:
    """A multiple-choice question, or a true/false one if those are its options."""
    words = [option.casefold().rstrip(".") for option in options]
    if sorted(words) == ["false", "true"]:
        return statement(stem, is_true=words[answer] == "true")
    ordered = ordered or any(map(_REFERS_TO_OTHERS.search, options))
    return Question(stem=stem, options=tuple(options), answer=answer, evidence=NO_EVIDENCE, ordered=ordered)


def statement(stem: str, *, is_true: bool) -> Question:
    """A true/false question."""
    return Question(type="true_false", stem=stem, options=TRUE_FALSE, answer=int(not is_true), evidence=NO_EVIDENCE)


def typed(stem: str, accepted: Iterable[str]) -> Question:
    """A fill-in question if the stem has one gap, or else a short-answer one."""
    options = tuple(dict.fromkeys(accepted))
    gaps = [gap for gap in _GAP.findall(stem) if gap == BLANK or BLANK not in stem or len(gap) > len(BLANK)]
    if len(gaps) != 1:
        return Question(type="short_answer", stem=stem, options=options, answer=0, evidence=NO_EVIDENCE)
    stem = stem.replace(gaps[0], BLANK)
    return Question(type="fill_blank", stem=stem, options=options, answer=0, evidence=NO_EVIDENCE)


def essay(stem: str, model_answer: str) -> Question:
    """A question for a written answer. It is in doubt until it has a model answer."""
    is_missing = model_answer in ("", NO_MODEL_ANSWER)
    return Question(
        type="essay",
        stem=stem,
        options=(model_answer or NO_MODEL_ANSWER,),
        answer=0,
        evidence=NO_EVIDENCE,
        warning="It has no model answer. Write one for the key." if is_missing else None,
    )


def matching(stem: str, rows: Sequence[tuple[str, str]]) -> Question:
    """Of the (term, definition) rows, those without a term are spare definitions."""
    options = tuple(dict.fromkeys(definition for term, definition in rows if term or definition))
    places = {definition: index for index, definition in enumerate(options)}
    pairs = tuple(Pair(term, places[definition], NO_EVIDENCE) for term, definition in rows if term)
    if len(pairs) < 2:
        raise CannotHold("a matching question needs at least two pairs")
    stem = stem or "Match each item with its partner."
    return Question(
        type="matching", stem=stem, options=options, answer=pairs[0].option, evidence=NO_EVIDENCE, pairs=pairs
    )


def credited_choice(
    entry: Entry, stem: str, answers: Sequence[Answer], *, single: bool = True, ordered: bool = False
) -> Question:
    """A multiple-choice question from options that each earn some credit or none."""
    answers = [answer for answer in answers if answer.text or answer.credit > 0]
    best = max((answer.credit for answer in answers), default=0)
    earning = [answer for answer in answers if answer.credit > 0]
    right = [answer for answer in earning if answer.credit == best or not single]
    if len(right) != 1:
        raise CannotHold("it has several right answers" if right else "no option is marked as right")
    _note_part_marks(entry, [answer for answer in earning if answer is not right[0]])
    question = choice(stem, [answer.text for answer in answers], answers.index(right[0]), ordered=ordered)
    return with_answer_feedback(entry, question, answers)


def credited_typed(entry: Entry, stem: str, answers: Sequence[Answer]) -> Question:
    """A typed question from Moodle's patterns, in which `*` stands for anything and `\\*` for a star."""
    accepted = []
    for answer in answers:
        if answer.credit < FULL_CREDIT or not answer.text:
            continue
        parts = [part for part in _WILDCARD.split(answer.text) if part.strip()]
        if len(parts) == 1:
            accepted.append(parts[0].strip().replace("\\*", "*"))
        if _WILDCARD.search(answer.text):
            outcome = f"accepts only “{accepted[-1]}”" if len(parts) == 1 else "is not kept"
            entry.notes.append(f"the pattern “{answer.text}” {outcome}")
    if not accepted:
        raise CannotHold("it has no answer in plain words that earns full marks")
    _note_part_marks(entry, [answer for answer in answers if 0 < answer.credit < FULL_CREDIT])
    return with_answer_feedback(entry, typed(stem, accepted), answers)


def credited_number(entry: Entry, stem: str, answers: Sequence[Answer]) -> Question:
    """A typed question from answers such as `1822`, `1822:0` (with a tolerance) or `3.1..3.2`, if they are exact."""
    exact = []
    for answer in answers:
        number, _, tolerance = (part.strip() for part in answer.text.partition(":"))
        if answer.credit >= FULL_CREDIT and (".." in number or tolerance.strip("0.")):
            raise CannotHold("it accepts a range of numbers, and a typed answer has to be exact")
        is_near = answer.credit < FULL_CREDIT and tolerance.strip("0.")
        exact.append(replace(answer, text=f"{number} ± {tolerance}" if is_near else number))
    return credited_typed(entry, stem, exact)


def _note_part_marks(entry: Entry, answers: Sequence[Answer]) -> None:
    entry.notes += [f"“{brief(answer.text)}” no longer earns {answer.credit:g}% of the marks" for answer in answers]


def with_answer_feedback(entry: Entry, question: Question, answers: Sequence[Answer]) -> Question:
    """The right answer's feedback is the explanation, until general feedback replaces it."""
    key = max(answers, key=lambda answer: answer.credit)
    entry.loses_feedback |= any(answer.feedback for answer in answers if answer is not key)
    return replace(question, explanation=key.feedback)


def with_feedback(entry: Entry, question: Question, text: str) -> Question:
    """General feedback is the explanation, apart from any evidence or model answer in it."""
    feedback = parted_feedback(text, is_essay=question.key == NO_MODEL_ANSWER)
    entry.language = feedback.language
    if feedback.model_answer:
        question = replace(essay(question.stem, feedback.model_answer), marks=question.marks)
    if feedback.explanation:
        entry.loses_feedback |= bool(question.explanation)
        question = replace(question, explanation=feedback.explanation)
    quoted, pairs = feedback.evidence, question.pairs
    if len(quoted) in (1, len(pairs)):
        pairs = tuple(replace(pair, evidence=quoted[index % len(quoted)]) for index, pair in enumerate(pairs))
    return replace(question, evidence=quoted[0], pairs=pairs) if quoted else question


def with_marks(entry: Entry, question: Question, marks: str) -> Question:
    """The question, worth as many marks as the bank says."""
    try:
        value = float(marks.replace(",", ".") or 1)
    except ValueError:
        value = 0
    if not are_marks(value):
        entry.notes.append(f"it is worth 1 mark, since “{marks}” is not a number over 0 and up to {MOST_MARKS}")
        return question
    return replace(question, marks=int(value) if value.is_integer() else value)


def percentage(text: str) -> float:
    """An answer's credit."""
    try:
        return float(text.replace(",", ".") or 0)
    except ValueError:
        raise CannotHold(f"an answer's credit, “{text}”, is not a number") from None
