"""What stands on a printed page, line by line. The PDF, Word and plain-text writers only give it a look."""

from dataclasses import dataclass
from typing import Literal

from quizwright.core.results import BLANK, Biography, Question, Quiz, Result, Summary
from quizwright.export.job import VERSION_NAMES, ExportOptions
from quizwright.export.versions import version
from quizwright.export.wording import answer_text, cite, letter, prose, sourced

Style = Literal["name", "heading", "text", "stem", "term", "option", "writing", "answer", "source", "remark"]
_ROOM_TO_WRITE = "_" * 22


@dataclass(frozen=True)
class Line:
    """A paragraph, with a `label` such as "3." or "B." in its margin. "name" and "writing" are ruled for the pupil."""

    style: Style
    text: str = ""
    label: str = ""


Block = list[Line]


@dataclass(frozen=True)
class Sheet:
    """A part that starts on a new page and numbers its own pages. No block is split between pages."""

    title: str
    subtitle: str
    blocks: list[Block]


def sheets(result: Result, options: ExportOptions) -> list[Sheet]:
    """Everything to print: the pupils' sheets first, then the keys."""
    if not isinstance(result, Quiz):
        return [prose_sheet(result, with_sources=options.copy != "pupil")]
    pupils, keys = [], []
    for index in range(options.versions):
        quiz = version(result, index)
        name = f"Version {VERSION_NAMES[index]}" if options.versions > 1 else ""
        pupils.append(_pupil_sheet(quiz, name))
        keys.append(_key_sheet(quiz, name, with_options=options.copy == "teacher"))
    return {"pupil": pupils, "teacher": keys, "both": pupils + keys}[options.copy]


def prose_sheet(result: Summary | Biography, *, with_sources: bool) -> Sheet:
    """A summary or biography, then what each sentence rests on."""
    blocks = [[Line("text", prose(result))]]
    if isinstance(result, Summary) and result.query:
        blocks[0].insert(0, Line("heading", result.query))
    if with_sources and result.sentences:
        blocks += [
            [Line("stem", sentence, f"{number}."), *(Line("source", source) for source in sources)]
            for number, (sentence, sources) in enumerate(sourced(result), 1)
        ]
        blocks[1].insert(0, Line("heading", "Where each sentence comes from"))
    return Sheet(result.title, "", blocks)


def key_blocks(quiz: Quiz, *, with_options: bool) -> list[Block]:
    """Each question with its answer, its evidence and any warning."""
    return [
        [
            Line("stem", question.stem, f"{number}."),
            *(_options(question) if with_options else []),
            *_answers(question),
            *_remarks(question),
        ]
        for number, question in enumerate(quiz.questions, 1)
    ]


def _pupil_sheet(quiz: Quiz, name: str) -> Sheet:
    blocks = [_asked(number, question) for number, question in enumerate(quiz.questions, 1)]
    return Sheet(quiz.title, name, [[Line("name")], *blocks])


def _key_sheet(quiz: Quiz, name: str, *, with_options: bool) -> Sheet:
    marks = "\u2003 ".join(f"{number}.\u00a0{_mark(question)}" for number, question in enumerate(quiz.questions, 1))
    top = [Line("text", marks), *(Line("text", notice) for notice in quiz.notices)]
    subtitle = f"Answer key, {name}" if name else "Answer key"
    return Sheet(quiz.title, subtitle, [top, *key_blocks(quiz, with_options=with_options)])


def _asked(number: int, question: Question) -> Block:
    stem = question.stem.replace(BLANK, _ROOM_TO_WRITE) if question.type == "fill_blank" else question.stem
    block = [Line("stem", stem, f"{number}."), *_options(question)]
    if question.type == "matching":
        block += [Line("term", pair.term, "___") for pair in question.pairs]
    if question.type == "short_answer":
        block.append(Line("writing"))
    return block


def _options(question: Question) -> Block:
    if question.type in ("fill_blank", "short_answer"):
        return []
    return [Line("option", option, f"{letter(index)}.") for index, option in enumerate(question.options)]


def _mark(question: Question) -> str:
    """The least that a teacher needs to mark by."""
    if question.type == "matching":
        return ", ".join(letter(pair.option) for pair in question.pairs)
    return letter(question.answer) if question.type == "multiple_choice" else question.key


def _answers(question: Question) -> Block:
    answers = [(f"Answer: {answer_text(question)}", question.evidence)]
    if question.type == "matching":
        answers = [
            (f"{pair.term}: {letter(pair.option)}. {question.options[pair.option]}", pair.evidence)
            for pair in question.pairs
        ]
    block = []
    for answer, evidence in answers:
        block += [Line("answer", answer), *(Line("source", f"Evidence: {quote}") for quote in cite([evidence]))]
    return block


def _remarks(question: Question) -> Block:
    return [Line("remark", f"Check this one: {question.warning}")] if question.warning else []
