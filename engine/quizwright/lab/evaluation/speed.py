"""Times real jobs, each in a process of its own, and gives the ratios between them."""

import tempfile
import time
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from quizwright.batch import BatchOptions, run_batch
from quizwright.core.child import ChildError, call_once
from quizwright.core.errors import InputError, ModelError
from quizwright.core.monitor import Monitor
from quizwright.core.options import QuizOptions, SummaryOptions
from quizwright.documents import read_document, read_text
from quizwright.documents.source import Source
from quizwright.engine import Engine
from quizwright.lab.datasets import Figures
from quizwright.lab.evaluation.costs import peak_mb

T = TypeVar("T")
MEDIUM, _BOOK = "medium_01_bio_photosynthesis.txt", "book_voyage_of_the_beagle.txt"
_QUERIES = {
    MEDIUM: ("Where in a plant does photosynthesis take place?", "How do animals depend on plants?"),
    _BOOK: ("How are coral reefs formed?", "What happened in the earthquake?"),
}
_FILES, _WORDS_A_FILE = 2, 300


@dataclass(frozen=True)
class _Timing:
    """Seconds. `task` and `first` count from when the models are loaded, and include reading the document."""

    load: float
    task: float
    peak_mb: float
    first: float = 0
    again: float = 0
    tenths: int = 0


def evaluate_speed(data: Path, engine: dict, parts: Collection[str], count: int, monitor: Monitor) -> Figures:
    """`engine` has the keyword arguments of the engine to be timed. A medium text's quiz is always timed."""
    medium, book = data / "texts" / MEDIUM, data / "texts" / _BOOK
    if not (medium.is_file() and book.is_file()):
        raise InputError(
            f"{medium.parent} lacks {MEDIUM} or {_BOOK}. See docs/developers/evaluation.md for the data folder."
        )
    Engine(**engine).install(monitor)

    def timed(step: str, trial: Callable[..., T], *arguments: object) -> T:
        monitor.notice(f"Timing {step}.")
        try:
            return call_once(monitor, trial, *arguments)
        except ChildError as error:
            raise ModelError(f"The timing of {step} failed ({error}).") from error

    ours = timed("a medium text", _quiz, engine, medium, count, "more" in parts)
    figures: dict[str, float] = {
        "Loading (s)": ours.load,
        "First question (s)": ours.first,
        f"{count} questions (s)": ours.task,
        "First question, as a share of all (%)": 100 * ours.first / ours.task,
        "Peak memory of the quiz (MB)": ours.peak_mb,
    }
    if "more" in parts:
        figures["Five more (s)"] = ours.again
    if "torch" in parts:
        reference = engine | {"device": "cpu", "backend": "torch"}
        slow = timed("--backend torch", _quiz, reference, medium, count)
        figures["Times faster than --backend torch, with loading"] = (slow.load + slow.task) / (ours.load + ours.task)
    if "book" in parts:
        long = timed("a book's quiz", _quiz, engine, book, count)
        figures["A book's quiz, times as long"] = long.task / ours.task
        figures["Tenths of the book that it draws on"] = long.tenths
        figures["Peak memory of a book's quiz (MB)"] = long.peak_mb
        short, long = (timed(f"a summary of {path.name}", _summary, engine, path) for path in (medium, book))
        figures["A medium text's summary (s)"] = short.task
        figures["A book's summary, times as long"] = long.task / short.task
        figures["A book's summary (s)"], figures["A second query on the book (s)"] = long.task, long.again
    if "scale" in parts:
        figures |= timed("reading and batch at two sizes", _growth, engine, book)
    return {name: round(value, 1) for name, value in figures.items()}


def loaded_engine(arguments: dict) -> tuple[Engine, float]:
    """An engine with its models in memory, and the seconds that this took."""
    start, engine = time.perf_counter(), Engine(**arguments)
    engine.prepare(read_text("The tide comes in twice a day, and goes out twice a day. " * 4))
    return engine, time.perf_counter() - start


def _quiz(arguments: dict, path: Path, count: int, more: bool = False) -> _Timing:
    engine, load = loaded_engine(arguments)
    start, arrivals = time.perf_counter(), []
    document = read_document(path)
    quiz = engine.quiz(document, QuizOptions(count=count), on_question=lambda _: arrivals.append(time.perf_counter()))
    end = time.perf_counter()
    if not arrivals:
        raise InputError(f"{path} gave no question, so there is nothing to time.")
    if more:
        engine.quiz(document, QuizOptions(count=5), besides=quiz.questions)
    text = " ".join(document.text.split())
    tenths = {10 * text.find(question.evidence.text) // len(text) for question in quiz.questions}
    return _Timing(load, end - start, peak_mb(), arrivals[0] - start, time.perf_counter() - end, len(tenths))


def _summary(arguments: dict, path: Path) -> _Timing:
    engine, load = loaded_engine(arguments)
    start, (first, second) = time.perf_counter(), _QUERIES[path.name]
    document = read_document(path)
    engine.summary(document, SummaryOptions(query=first))
    end = time.perf_counter()
    return _Timing(load, end - start, peak_mb(), again=_seconds(engine.summary, document, SummaryOptions(query=second)))


def _growth(arguments: dict, book: Path) -> dict[str, float]:
    """The smaller job never shares a text with the larger, so that nothing remembered from one helps the other."""
    engine, text = loaded_engine(arguments)[0], book.read_text("utf-8")
    cut, words = len(text) // 11, text.split()
    reading = [_seconds(lambda part: Source(read_text(part)), part) for part in (text[:cut], text[cut:])]
    batches = []
    for files in (range(1, 1 + _FILES), range(1 + _FILES, 1 + 11 * _FILES)):
        with tempfile.TemporaryDirectory() as folder:
            for file in files:
                piece = words[10_000 + file * _WORDS_A_FILE :][:_WORDS_A_FILE]
                Path(folder, f"{file}.txt").write_text(" ".join(piece), "utf-8")
            options = BatchOptions(task=SummaryOptions(rewrite=False))
            batches.append(_seconds(run_batch, engine, folder, Path(folder, "out"), options))
    return {
        "Reading ten times as much, times as long": reading[1] / reading[0],
        "A batch of ten times the files, times as long": batches[1] / batches[0],
    }


def _seconds(job: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    job(*arguments)
    return time.perf_counter() - start
