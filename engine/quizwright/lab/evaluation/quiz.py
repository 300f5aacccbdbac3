"""Measures whole quizzes: yield, flaws that a rule can see, and whether an independent reader finds each key."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from statistics import fmean

from quizwright.core.errors import InputError
from quizwright.core.monitor import Monitor
from quizwright.core.options import DEFAULT_METHOD, QuizOptions
from quizwright.core.results import Question, Quiz
from quizwright.documents import Document, read_document
from quizwright.documents.source import Source
from quizwright.engine import Engine
from quizwright.lab.datasets import Figures, percent
from quizwright.lab.evaluation.reader import IndependentReader
from quizwright.languages.words import holds, overlap, roots
from quizwright.quiz.checks.rules import set_flaw
from quizwright.quiz.maker import make_quiz
from quizwright.saved import load, save

_REASONING = re.compile(r"\b(?:why|how (?!many|much|long|old|far|often)|effect|result|happens?|purpose)", re.IGNORECASE)


@dataclass(frozen=True)
class Made:
    band: str
    document: Document
    quiz: Quiz


def make_quizzes(
    data: Path,
    engine: Engine,
    folder: Path | None,
    *,
    texts: str,
    limit: int | None,
    method: str,
    refine: bool,
    monitor: Monitor,
) -> list[Made]:
    """Ten questions asked of each even (test) or odd (development) text. A quiz already in `folder` is reused.

    Another method's quizzes, or unrefined ones, go in a folder within it, so that each system has one for labelling.
    """
    digits = "02468" if texts == "test" else "13579"
    paths = sorted((data / "texts").glob(f"*_[0-9][{digits}]_*.txt"))[:limit]
    if not paths:
        raise InputError(
            f"{data / 'texts'} has no numbered texts. Give a data folder as docs/developers/evaluation.md describes."
        )
    if not refine and method != DEFAULT_METHOD:
        raise InputError(f"Only the method {DEFAULT_METHOD} can be measured without refining, not {method}.")
    if folder and not (refine and method == DEFAULT_METHOD):
        folder /= method if refine else "no-refine"
    made = []
    for path in paths:
        monitor.notice(path.name)
        document = read_document(path)
        kept = folder / f"{path.stem}.json" if folder else None
        quiz = load(kept) if kept and kept.exists() else None
        if not isinstance(quiz, Quiz):
            if refine:
                quiz = engine.quiz(document, QuizOptions(method=method), monitor=monitor)
            else:
                models = engine._models(monitor)
                quiz = make_quiz([Source(document)], QuizOptions(), models, lambda _: None, refine=False)
            if kept:
                kept.parent.mkdir(parents=True, exist_ok=True)
                save(quiz, kept, source=document)
        made.append(Made(path.name.partition("_")[0], document, quiz))
    return made


def evaluate_quizzes(made: list[Made]) -> Figures:
    """The figures that need no labels."""
    questions = [question for each in made for question in each.quiz.questions]
    reader = IndependentReader()
    choices = [
        (question, reader.choice(question, _paragraph(question, each.document)))
        for each in made
        for question in _multiple_choice(each.quiz)
    ]
    figures: Figures = {"Texts": len(made), "Questions": len(questions)}
    for band in sorted({each.band for each in made}):
        counts = [len(each.quiz.questions) for each in made if each.band == band]
        figures[f"Questions from a {band} text: mean, least"] = f"{fmean(counts):.1f}, {min(counts)}"
    positions = Counter(question.answer for question, _ in choices)
    return figures | {
        "Flaws": sum(count_flaws(each.quiz) for each in made),
        "Why, how or effect (%)": percent(sum(bool(_REASONING.search(q.stem)) for q in questions), len(questions)),
        "Ready (%)": percent(sum(q.status == "ready" for q in questions), len(questions)),
        "Keys at A, B, C, D": ", ".join(str(positions[position]) for position in range(4)),
        "Independent reader chose the key (%)": percent(sum(q.answer == c for q, c in choices), len(choices)),
        "Independent reader chose a distractor (%)": percent(
            sum(c not in (None, q.answer) for q, c in choices), len(choices)
        ),
    }


def count_flaws(quiz: Quiz) -> int:
    """Items with a flaw in their options or a stem that holds the key, and pairs of items that are duplicates."""
    flawed = sum(
        len(set(q.options)) != 4
        or holds(q.stem, q.key)
        or bool(set_flaw(q.stem, q.key, [option for option in q.options if option != q.key]))
        for q in _multiple_choice(quiz)
    )
    pairs = combinations(quiz.questions, 2)
    return flawed + sum(roots(a.key) == roots(b.key) or overlap(a.stem, b.stem) > 0.85 for a, b in pairs)


def _multiple_choice(quiz: Quiz) -> list[Question]:
    """A question whose options all failed may be given as a written one."""
    return [question for question in quiz.questions if question.type == "multiple_choice"]


def _paragraph(question: Question, document: Document) -> str:
    paragraphs = (paragraph.text for section in document.sections for paragraph in section.paragraphs)
    return next((text for text in paragraphs if question.evidence.text in text), question.evidence.text)
