"""Compares the best three checked distractors with those that people wrote for SciQ."""

from pathlib import Path
from statistics import fmean

from quizwright.core.errors import InputError
from quizwright.documents import read_text
from quizwright.documents.source import Source
from quizwright.lab.datasets import Figures, Row, read_rows, seeded_sample
from quizwright.languages.words import ARTICLES, capitalised, words
from quizwright.models.runtime import Models
from quizwright.quiz import verifying
from quizwright.quiz.checks.verifier import Verifier
from quizwright.quiz.passages import around
from quizwright.quiz.records import Draft, Verified
from quizwright.quiz.writers import writer_for

_ROWS = 100


def evaluate_distractors(data: Path, models: Models, *, limit: int | None = None) -> Figures:
    """F1@3 by exact match, apart from case and articles, on seeded test rows that have a supporting text."""
    rows = [row for row in read_rows(data, "sciq/test") if len(row["support"].split()) >= 30]
    rows = seeded_sample(rows, limit or _ROWS)
    scores = []
    for done, row in enumerate(rows):
        models.monitor.progress("SciQ distractors", done / len(rows))
        scores.append(f1(_distractors(row, models), [row[f"distractor{number}"] for number in (1, 2, 3)]))
    return {"SciQ rows": len(rows), "SciQ F1@3": round(100 * fmean(scores), 1)}


def f1(made: list[str], wanted: list[str]) -> float:
    ours, theirs = ({tuple(w for w in words(text) if w not in ARTICLES) for text in texts} for texts in (made, wanted))
    return 2 * len(ours & theirs) / (len(ours) + len(theirs))


def _distractors(row: Row, models: Models) -> list[str]:
    try:
        source = Source(read_text(row["support"]))
    except InputError:
        return []
    stem, key = row["question"], capitalised(row["correct_answer"])
    sentence = next((found for found, _ in source.search(f"{stem} {key}")), source.sentences[0])
    draft = Draft(around(sentence, source), sentence, "recall", stem, key)
    writer, verifier = writer_for(models, seed=0), Verifier(source, models)
    [verdict] = verifier.verdicts([draft])
    [verified] = verifying.with_options([Verified(draft, verdict)], source, models, writer, verifier)
    return [distractor.text for distractor in verified.distractors[:3]]
