"""Sends each task to the network or the classic pipeline that its options name."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from quizwright.baselines.biography import network_biography
from quizwright.baselines.process import MethodProcess
from quizwright.baselines.quiz import NetworkDrafter
from quizwright.baselines.summary import NetworkSummariser
from quizwright.biography import Infobox
from quizwright.core.monitor import Monitor
from quizwright.core.options import CLASSIC_METHODS, BiographyOptions, QuizOptions, SummaryOptions
from quizwright.core.results import Biography, Question, Quiz, Summary
from quizwright.documents.source import Source
from quizwright.models.device import Device
from quizwright.models.runtime import Models
from quizwright.quiz.maker import make_quiz


class OtherMethods:
    """Keeps what a method has loaded for the next task."""

    def __init__(self, device: Device) -> None:
        self._process = MethodProcess(device)

    def quiz(
        self,
        source: Source,
        options: QuizOptions,
        load_models: Callable[[], Models],
        on_question: Callable[[Question], None],
        besides: Sequence[Question],
    ) -> Quiz:
        """A missing extra is reported before `load_models`, which may have gigabytes to download."""
        if options.method in CLASSIC_METHODS:
            from quizwright.baselines.classic.requirements import require

            require(options.method)
            from quizwright.baselines.classic.maker import make_classic_quiz

            models = load_models()
            parse = partial(self._process.parse, models.monitor)
            return make_classic_quiz(source, options, models, parse, on_question, besides)
        models = load_models()
        drafter = NetworkDrafter(source, models, partial(self._process.questions, options.method, models.monitor))
        quiz = make_quiz(source, options, models, on_question, besides=besides, drafter=drafter)
        if len(quiz.questions) == options.count:
            return quiz
        notice = f"The {options.method} network wrote the drafts. The method eard may give more questions."
        return replace(quiz, notices=(*quiz.notices, notice))

    def summary(self, source: Source, options: SummaryOptions, models: Models) -> Summary:
        return NetworkSummariser(source, models, partial(self._process.summaries, models.monitor)).summary(options)

    def biography(self, infobox: Infobox, options: BiographyOptions, monitor: Monitor) -> Biography:
        return network_biography(infobox, options, monitor, partial(self._process.biographies, monitor))
