"""Our quiz against the stock server's, on the same texts in one run."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from statistics import fmean

import psutil

from quizwright.core.child import ChildError, call_once
from quizwright.core.errors import InputError, ModelError, OutputError
from quizwright.core.monitor import Monitor
from quizwright.core.options import QuizOptions
from quizwright.core.results import Quiz
from quizwright.documents import Document, read_document
from quizwright.engine import Engine
from quizwright.lab.datasets import Figures
from quizwright.lab.evaluation.costs import Cost, Stopwatch, peak_mb, with_cost
from quizwright.lab.evaluation.speed import loaded_engine
from quizwright.lab.evaluation.stock import require_gguf, server_program, stock_quiz
from quizwright.saved import save

Made = tuple[Quiz, Cost]


def compare_with_stock(
    texts: Sequence[Path], engine: dict, model: Path, count: int, keep: Path | None, monitor: Monitor
) -> dict[str, Figures]:
    """Each side's figures. Its quizzes go in a folder of `keep`, as `evaluate sheet` wants them.

    The sides take turns, each in a new process, so that a change in the computer's pace falls on both.
    """
    require_gguf(model)
    documents = {path.stem: read_document(path) for path in texts}
    if len(documents) < len(texts):
        raise InputError("Two of the texts have the same name, which their quizzes would share. Rename one.")
    sides: dict[str, Callable[[Document, int], Made]] = {
        "quizwright": partial(_our_quiz, engine),
        "stock": partial(stock_quiz, model, on_cpu=engine["device"] == "cpu"),
    }
    if keep:
        for side in sides:
            _make_folder(keep / side)
    Engine(**engine).install(monitor)
    monitor.notice(f"The stock server is {server_program()[-1]}.")
    made: dict[str, list[Made]] = {side: [] for side in sides}
    for name, document in documents.items():
        for side, make in sides.items():
            monitor.notice(f"Timing {side} on {name}.")
            try:
                quiz, cost = call_once(monitor, make, document, count)
            except ChildError as error:
                raise ModelError(f"The timing of {side} on {name} failed ({error}).") from error
            made[side].append((quiz, cost))
            if keep:
                save(with_cost(quiz, cost), keep / side / f"{name}.json", source=document)
    return {side: _figures(each) for side, each in made.items()}


def _our_quiz(arguments: dict, document: Document, count: int) -> Made:
    engine, process = loaded_engine(arguments)[0], psutil.Process()
    stopwatch = Stopwatch(process)
    quiz = engine.quiz(document, QuizOptions(count=count), on_question=lambda _: stopwatch.note_question())
    drafters_mb = sum(child.memory_info().rss for child in process.children(recursive=True)) / 1e6
    return quiz, stopwatch.cost(peak_mb() + drafters_mb)


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise OutputError(f"{folder} cannot be written ({error.strerror}). Choose another folder.") from error


def _figures(made: Sequence[Made]) -> Figures:
    costs = [cost for _, cost in made]
    figures = {
        "Items a quiz, mean": fmean(len(quiz.questions) for quiz, _ in made),
        "CPU seconds to load, mean": fmean(cost.load_cpu_s for cost in costs),
        "CPU seconds for a quiz, mean": fmean(cost.cpu_s for cost in costs),
        "CPU seconds to the first question, mean": fmean(cost.first_cpu_s for cost in costs),
        "Seconds for a quiz, mean": fmean(cost.wall_s for cost in costs),
        "Seconds to the first question, mean": fmean(cost.first_wall_s for cost in costs),
        "Peak memory (MB)": max(cost.peak_mb for cost in costs),
    }
    return {name: round(value, 1) for name, value in figures.items()}
