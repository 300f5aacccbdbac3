"""Finds the questions that a document sets, such as a textbook's end-of-chapter ones or those in slide notes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, takewhile

from quizwright.banks import entries
from quizwright.banks.own.lines import ANSWER_LABEL, Line, lines_of
from quizwright.banks.own.printed_keys import answer_lists, named_option, unmarked
from quizwright.core.results import Question
from quizwright.documents.document import Document
from quizwright.documents.structure.exercises import are_options
from quizwright.documents.structure.roles import CAPTION

MOST_OPTIONS = 8
MOST_TYPED_WORDS = 4
_ANSWER = re.compile(rf"(?i:{ANSWER_LABEL})\s*|A\d{{0,3}}: ")
_TASK = re.compile(
    r"(?:Please |Briefly )?(?i:explain|describe|calculate|list|name|define|compare|discuss|identify|give|state|solve"
    r"|suggest|outline|summari[sz]e|evaluate|write|find|show|prove|justify)\b"
)
_ASKS = re.compile(
    r"\?[\"”’)]?(?:$| [A-Z(\[])|___|^Which of |, (?:which|what|how|who|where) .*\b(?:would|will|should)\b"
)
_DIRECTION = re.compile(
    r"(?i)\b(?:each|all|the following|these) (?:questions?|answers?)\b|your (?:name|answers?)\b.*\.$|^name\s*:"
)
_TRUE_OR_FALSE = re.compile(
    r"(?i)^(?:true (?:or|/) ?false|true/false|T/F)\s*[:?.–—-]?\s+|\s*\(?(?:true ?(?:or|/) ?false|T ?/ ?F)[?.]?\)?$"
)
_MARKS = re.compile(r"(?i)\s*[(\[]([1-9]\d?) ?(?:marks?|points?|pts?)[)\]]|\s*\[([1-9]\d?)\]$")
_ANSWER_SPACE = re.compile(r"(?<=[?.])(?:\s*[_.…]{4,})+$")


@dataclass(frozen=True, kw_only=True)
class OwnQuestion:
    """A question as a document prints it. It has no `options` if it is open, and `key` is "" if none is printed.

    The `key` of one with options is one of them. `section` is the heading of the chapter that it closes.
    """

    stem: str
    options: tuple[str, ...] = ()
    key: str = ""
    explanation: str = ""
    marks: int = 1
    number: int | None = None
    page: int | None = None
    section: str = ""

    def with_key(self, key: str) -> Question:
        """The item of a quiz, unchecked. An open question is typed if its key is a few words, or else written."""
        if self.options:
            question = entries.choice(self.stem, self.options, self.options.index(key))
        elif 0 < len(key.split()) <= MOST_TYPED_WORDS:
            question = entries.typed(self.stem, [key if key.count(".") > 1 else key.removesuffix(".") or key])
        else:
            question = entries.essay(self.stem, key)
        return replace(question, explanation=self.explanation, marks=self.marks, section=self.section)


def own_questions(document: Document) -> list[OwnQuestion]:
    """The document's questions in order, each with the key that it prints or marks, if any. It needs no model."""
    found: list[OwnQuestion] = []
    unanswered = 0
    for are_answers, group in groupby(lines_of(document), lambda line: line.zone == "answers"):
        lines = list(group)
        if are_answers:
            found[unanswered:] = _with_listed_keys(found[unanswered:], answer_lists(lines))
            unanswered = len(found)
        else:
            found += [question for printed in _printed_in(lines) for question in _asked(printed)]
    return found


def lesson_of(document: Document) -> Document:
    """The document with its questions and answers as asides, so that no question is taken as evidence for itself."""
    lines = list(lines_of(document))
    asking = {line.paragraph for printed in _printed_in(lines) for line in printed.lines}
    asking |= {line.paragraph for line in lines if line.zone == "answers"}
    sections = (
        replace(
            section,
            paragraphs=tuple(replace(each, role="aside") if each in asking else each for each in section.paragraphs),
        )
        for section in document.sections
    )
    return replace(document, sections=tuple(sections))


@dataclass(frozen=True)
class _Printed:
    """`lines` are all that a question takes up, starting with its stem."""

    lines: Sequence[Line]
    options: Sequence[Line]
    answer: str


def _printed_in(lines: Sequence[Line]) -> Iterator[_Printed]:
    position = 0
    while position < len(lines):
        stem = lines[position]
        options = _options(lines, position)
        end = position + 1 + len(options)
        answer, after = _answer(lines, end)
        if _is_question(stem, options, has_answer=bool(answer)):
            yield _Printed(lines[position:after], options, answer)
            position = after
        else:
            position += 1


def _options(lines: Sequence[Line], stem: int) -> list[Line]:
    """The lettered lines below a stem or, in a set of questions, the list below it."""
    below = lines[stem + 1 : stem + 2 + MOST_OPTIONS]
    options: list[Line] = []
    for line in below:
        if line.letter != chr(ord("a") + len(options)):
            break
        options.append(line)
    if options or (lines[stem].zone != "questions" and not lines[stem].is_announced):
        return options
    for index, line in enumerate(below):
        is_numbered_option = line.number == index + 1 and not line.is_announced and lines[stem].number != index
        is_bullet = line.number is None and not line.is_announced
        if (
            line.is_heading
            or not (is_bullet or is_numbered_option)
            or _ANSWER.match(line.text)
            or _ASKS.search(line.text)
        ):
            break
        if not (line.is_aside or _looks_listed(line)):
            break
        options.append(line)
    # A reader makes asides of the options that it finds, but also of captions and code.
    after = "".join(line.text for line in below[len(options) : len(options) + 1])
    if not are_options(lines[stem].text, [line.text for line in options], after):
        options = list(takewhile(_looks_listed, options))
    options = list(takewhile(lambda line: not CAPTION.match(line.text), options))
    are_tasks = all(_TASK.match(line.text) and line.text.endswith(".") for line in options)
    return options if 2 <= len(options) <= MOST_OPTIONS and not are_tasks else []


def _looks_listed(line: Line) -> bool:
    """A reader takes an option that is only an address or a formula for an aside."""
    return line.is_listed or " " not in line.text


def _answer(lines: Sequence[Line], start: int) -> tuple[str, int]:
    """The answer that is printed at `start`, if any, and where the next question may begin."""
    label = _ANSWER.match(lines[start].text) if start < len(lines) else None
    if not label:
        return "", start
    parts, end = [lines[start].text[label.end() :].strip("_.… ") and lines[start].text[label.end() :]], start + 1
    is_below = not lines[start].text[label.end() :]
    while is_below and end < len(lines) and not (lines[end].is_heading or _sets_task(lines[end])):
        parts.append(lines[end].text)
        end += 1
        is_below = end < len(lines) and lines[end].is_listed
    return "\n".join(filter(None, parts)), end


def _sets_task(line: Line) -> bool:
    return bool(
        line.is_announced or _ASKS.search(line.text) or _TASK.match(line.text) or _TRUE_OR_FALSE.search(line.text)
    )


def _is_question(stem: Line, options: Sequence[Line], *, has_answer: bool) -> bool:
    """A lesson asks questions too, so outside a set of questions it takes a label, options or an answer to tell."""
    if stem.letter or _ANSWER.match(stem.text) or not re.search(r"\w", stem.text.replace("_", "")):
        return False
    is_set = stem.zone == "questions"
    if stem.is_announced or (_TRUE_OR_FALSE.search(stem.text) and not stem.is_heading):
        return bool(_TRUE_OR_FALSE.sub("", stem.text))
    if len(options) >= 2 and options[0].letter:
        is_prose = any(re.search(r"(?:[,;]| and| or)$", option.text) for option in options[:-1])
        is_asked = _ASKS.search(stem.text) and not stem.text.endswith(":") and not is_prose
        return is_set or has_answer or bool(is_asked) or bool(unmarked([option.text for option in options])[1])
    if has_answer:
        return _sets_task(stem) or stem.number is not None
    if (
        not is_set
        or (stem.is_heading and not stem.text.endswith("?"))
        or (not options and _DIRECTION.search(stem.text))
    ):
        return False
    return (
        _sets_task(stem)
        or stem.number is not None
        or bool(options and stem.is_listed and stem.text.endswith((":", "…")))
    )


def _asked(printed: _Printed) -> Iterator[OwnQuestion]:
    """The question or, where its lettered lines are questions themselves, each of those."""
    stem, options, answer = printed.lines[0], printed.options, printed.answer
    are_parts = options and all(
        line.text.endswith("?") or _MARKS.search(line.text) or (_TASK.match(line.text) and not _ASKS.search(stem.text))
        for line in options
    )
    if are_parts and not answer:
        for part in options:
            yield _question(replace(part, text=f"{_MARKS.sub('', stem.text)}\n{part.text}"), [], "")
    else:
        yield _question(stem, [line.text for line in options] if len(options) > 1 else [], answer)


def _question(stem: Line, choices: Sequence[str], answer: str) -> OwnQuestion:
    marks = _MARKS.search(stem.text)
    text = _ANSWER_SPACE.sub("", _MARKS.sub("", stem.text))
    options, marked = unmarked(choices)
    if not options and _TRUE_OR_FALSE.search(text):
        text, options = _TRUE_OR_FALSE.sub("", text), entries.TRUE_FALSE
    question = OwnQuestion(
        stem=text,
        options=options,
        key=options[marked[0]] if len(marked) == 1 else "",
        marks=int(marks[1] or marks[2]) if marks else 1,
        number=stem.number,
        page=stem.page,
        section=stem.heading,
    )
    return _answered(question, answer)


def _answered(question: OwnQuestion, answer: str) -> OwnQuestion:
    if not answer or question.key:
        return question
    if not question.options and answer.casefold().rstrip(".") in ("true", "false"):
        question = replace(question, options=entries.TRUE_FALSE)
    if not question.options:
        return replace(question, key=answer)
    if named := named_option(answer, question.options):
        return replace(question, key=question.options[named[0]], explanation=named[1])
    return replace(question, explanation=answer)


def _with_listed_keys(questions: list[OwnQuestion], lists: list[dict[int, str]]) -> list[OwnQuestion]:
    """Each list answers one set of questions. Where it is not plain which, no key is taken from it."""
    sets = _sets(questions)
    if len(lists) == 1 and len(sets) > 1 and len(lists[0]) == len(questions):
        sets = [[replace(question, number=None) for question in questions]]
    if len(lists) != len(sets):
        return questions
    keyed = []
    for asked, answers in zip(sets, lists, strict=True):
        is_numbered = any(question.number is not None for question in asked)
        if not is_numbered and len(asked) != len(answers):
            return questions
        for question, in_order in zip(asked, [*answers.values(), *[""] * len(asked)], strict=False):
            keyed.append(_answered(question, answers.get(question.number or 0, "") if is_numbered else in_order))
    return keyed


def _sets(questions: Sequence[OwnQuestion]) -> list[list[OwnQuestion]]:
    """The questions, parted where their numbers start again or, without numbers, where their chapter changes."""
    sets: list[list[OwnQuestion]] = []
    for question in questions:
        last = sets[-1][-1] if sets else None
        if last and question.number is not None and last.number is not None:
            is_new = question.number <= last.number
        else:
            is_new = not last or question.section != last.section
        if is_new:
            sets.append([])
        sets[-1].append(question)
    return sets
