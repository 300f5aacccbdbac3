"""Scores the questions that a model writes for given answers, on SQuAD dev."""

from collections.abc import Callable
from pathlib import Path

from quizwright.baselines import t5
from quizwright.core.results import Evidence
from quizwright.documents.source import Sentence
from quizwright.lab.datasets import Figures, Row, read_rows, seeded_sample, squad_window
from quizwright.lab.evaluation.metrics import text_metrics
from quizwright.models.runtime import Models
from quizwright.quiz.records import Passage
from quizwright.quiz.writers.prompted import PromptedWriter

Write = Callable[[list[Row], Models], list[str]]
_ROWS = 1000
_T5_BEAMS = 4


def evaluate_stems(data: Path, models: Models, write: Write, *, limit: int | None = None) -> Figures:
    """On the rows and by the metrics of the trained networks."""
    rows = seeded_sample(read_rows(data, "squad/dev"), limit or _ROWS)
    scores = text_metrics(write(rows, models), [row["question"] for row in rows], questions=True)
    return {"SQuAD dev rows": len(rows), **{metric: round(score, 1) for metric, score in scores.items()}}


def writers_stems(rows: list[Row], models: Models) -> list[str]:
    """As for a teacher who asks about some words. The writer sees what T5 would."""
    writer, stems = PromptedWriter(models), []
    for done, row in enumerate(rows):
        models.monitor.progress("Writing questions", done / len(rows))
        window = squad_window(row)
        texts = filter(None, (window.lead_in, window.sentence))
        sentences = tuple(Sentence(text, Evidence(text), index, 0, window.topic) for index, text in enumerate(texts))
        stems.append(writer.stem_for(Passage(window.topic, sentences), row["answer"]))
    return stems


def t5_stems(rows: list[Row], models: Models) -> list[str]:
    models.monitor.progress("Writing questions", 0)
    return t5.ask([(squad_window(row), row["answer"]) for row in rows], models, _T5_BEAMS)
