"""Sends each task to the network or the classic pipeline that its options name."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol

from quizwright.baselines.biography import network_biography
from quizwright.baselines.classic.requirements import require
from quizwright.baselines.process import MethodProcess
from quizwright.baselines.quiz import make_network_quiz, network_types
from quizwright.baselines.summary import NetworkSummariser
from quizwright.biography import Infobox
from quizwright.core.monitor import Monitor
from quizwright.core.options import CLASSIC_METHODS, BiographyOptions, QuizOptions, SummaryOptions
from quizwright.core.results import Biography, Question, Quiz, Summary
from quizwright.documents.source import Source
from quizwright.models.catalogue import Role
from quizwright.models.device import Device
from quizwright.models.runtime import Models


class LoadModels(Protocol):
    def __call__(self, *roles: Role) -> Models:
        """The models, once those of `roles` are installed."""
        ...


class OtherMethods:
    """Keeps what a method has loaded for the next task."""

    def __init__(self, device: Device) -> None:
        self._process = MethodProcess(device)

    def quiz(
        self,
        source: Source,
        options: QuizOptions,
        load_models: LoadModels,
        on_question: Callable[[Question], None],
        besides: Sequence[Question],
    ) -> Quiz:
        """An unchecked quiz. What a method lacks or cannot do is reported before any model is downloaded."""
        make = self._classic_quiz if options.method in CLASSIC_METHODS else self._network_quiz
        quiz = make(source, options, load_models, besides)
        for question in quiz.questions:
            on_question(question)
        return quiz

    def summary(self, source: Source, options: SummaryOptions, models: Models) -> Summary:
        return NetworkSummariser(source, models, partial(self._process.summaries, models.monitor)).summary(options)

    def biography(self, infobox: Infobox, options: BiographyOptions, monitor: Monitor) -> Biography:
        return network_biography(infobox, options, monitor, partial(self._process.biographies, monitor))

    def _classic_quiz(
        self, source: Source, options: QuizOptions, load_models: LoadModels, besides: Sequence[Question]
    ) -> Quiz:
        require(options.method)
        from quizwright.baselines.classic.maker import PIPELINES, make_classic_quiz

        models = load_models(*PIPELINES[options.method].roles)
        return make_classic_quiz(source, options, models, partial(self._process.parse, models.monitor), besides)

    def _network_quiz(
        self, source: Source, options: QuizOptions, load_models: LoadModels, besides: Sequence[Question]
    ) -> Quiz:
        network_types(options)
        # The BERT networks are adapters for the relevance model.
        models = load_models("vectors", "relevance") if options.method.startswith("bert") else load_models("vectors")
        write = partial(self._process.questions, options.method, models.monitor)
        return make_network_quiz(source, options, models, write, besides)
