"""The tasks, over models that are loaded once."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, overload

from quizwright.biography import Infobox, check_against_fields, write_biography
from quizwright.core.errors import InputError
from quizwright.core.monitor import SILENT, Monitor
from quizwright.core.options import DEFAULT_METHOD, BiographyOptions, GlossaryOptions, QuizOptions, SummaryOptions
from quizwright.core.results import (
    Biography,
    BiographySentence,
    Glossary,
    GlossaryEntry,
    ProseSentence,
    Question,
    Quiz,
    Summary,
    SummarySentence,
)
from quizwright.documents import Document
from quizwright.documents.source import Source
from quizwright.languages.current import ENGLISH, in_language
from quizwright.languages.naming import language_name
from quizwright.models.catalogue import vectors_for
from quizwright.models.chat import Chat
from quizwright.models.manager import ModelManager

if TYPE_CHECKING:
    from quizwright.baselines import OtherMethods

_QUIZ, _SUMMARY, _BIOGRAPHY = QuizOptions(), SummaryOptions(), BiographyOptions()
_GLOSSARY = GlossaryOptions()


class Engine(ModelManager):
    """Runs one task at a time. A task first installs the models that it needs, if they are absent."""

    _last_source: Source | None = None

    def prepare(self, document: Document, monitor: Monitor = SILENT) -> None:
        """Read the document and load the models ahead of a task on it. This never starts an install."""
        self._source(document)
        if self.is_installed([document.language]):
            self._models(monitor).load("writer", "checker", vectors_for(document.language))

    def quiz(
        self,
        document: Document | Sequence[Document],
        options: QuizOptions = _QUIZ,
        *,
        monitor: Monitor = SILENT,
        on_question: Callable[[Question], None] | None = None,
        besides: Sequence[Question] = (),
    ) -> Quiz:
        """Write a checked quiz on one document or several, in the order of their text.

        `on_question` gets each item when it is ready. The items neither repeat nor reveal those in `besides`, so they
        can be added to them.
        """
        from quizwright.quiz.maker import make_quiz

        documents = [document] if isinstance(document, Document) else document
        sources, on_question = list(map(self._source, documents)), on_question or (lambda question: None)
        if not sources:
            raise InputError("There is no document to write a quiz on. Give one or more.")
        if options.method == DEFAULT_METHOD:
            # A missing model is fetched now, and not after minutes of writing.
            with in_language(next((each.language for each in sources if each.language != ENGLISH), ENGLISH)):
                return make_quiz(sources, options, self._models(monitor), on_question, besides=besides)
        _require_english(sources, options.method)
        if len(sources) > 1:
            raise InputError(f"The method {options.method} takes one document. For several, choose {DEFAULT_METHOD}.")
        return self._others.quiz(sources[0], options, partial(self._models, monitor), on_question, besides)

    def ask_about(
        self,
        document: Document,
        words: str,
        *,
        within: str = "",
        besides: Sequence[Question] = (),
        monitor: Monitor = SILENT,
    ) -> Question | None:
        """A checked multiple-choice item on some of the document's words, or None if no draft passes.

        `within` is their paragraph, for words that the document uses more than once.
        """
        from quizwright.quiz.asking import ask_about

        if not words.strip():
            raise InputError("There are no words to ask about. Select some in the text.")
        with in_language(document.language):
            return ask_about(self._source(document), words, within, self._models(monitor), besides)

    def check(self, document: Document, question: Question, *, monitor: Monitor = SILENT) -> Question:
        """Check an edited or new item against the document, and return it with a `warning` or none."""
        from quizwright.quiz.review import checked

        with in_language(document.language):
            return checked(question, self._source(document), self._models(monitor))

    def more_options(self, document: Document, question: Question, *, monitor: Monitor = SILENT) -> tuple[str, ...]:
        """Checked wrong options that could take the place of one in a multiple-choice item, best first."""
        from quizwright.quiz.review import more_options

        if question.type != "multiple_choice":
            raise InputError("Only a multiple-choice question has wrong options to swap.")
        with in_language(document.language):
            return more_options(question, self._source(document), self._models(monitor))

    def own_questions(
        self,
        document: Document,
        *,
        monitor: Monitor = SILENT,
        on_question: Callable[[Question], None] | None = None,
    ) -> Quiz:
        """The questions that the document itself sets, checked. A key that it does not print is found in its text."""
        from quizwright.banks.own.keying import Judge, keyed_quiz
        from quizwright.models import checker

        judge = Judge(
            rightness=lambda cases: checker.rightness(self._models(monitor), cases),
            support=lambda cases: checker.support(self._models(monitor), cases),
            answers=lambda cases: checker.answers(self._models(monitor), cases),
            check=partial(self.check, monitor=monitor),
        )
        with in_language(document.language):
            return keyed_quiz(document, self._source, judge, monitor, on_question)

    def summary(self, document: Document, options: SummaryOptions = _SUMMARY, *, monitor: Monitor = SILENT) -> Summary:
        """Answer the query from the document, or sum up the whole document if there is no query."""
        from quizwright.summary.maker import Summariser

        source, models = self._source(document), self._models(monitor)
        if options.method != DEFAULT_METHOD:
            _require_english([source], options.method)
            return self._others.summary(source, options, models)
        with in_language(document.language):
            return Summariser(source, models).summary(options)

    def glossary(
        self, document: Document, options: GlossaryOptions = _GLOSSARY, *, monitor: Monitor = SILENT
    ) -> Glossary:
        """The document's key terms, each with a checked definition or else the source's own words."""
        from quizwright.glossary.maker import make_glossary

        source = self._source(document)
        with in_language(document.language):
            return make_glossary(source, options, self._models(monitor))

    def check_entry(self, document: Document, entry: GlossaryEntry, *, monitor: Monitor = SILENT) -> GlossaryEntry:
        """Check an edited or new definition against the document, and return it with its evidence and any `warning`."""
        from quizwright.glossary.checking import checked_entry

        source = self._source(document)
        with in_language(document.language):
            return checked_entry(entry, source, self._models(monitor))

    def biography(
        self,
        infobox: Infobox,
        options: BiographyOptions = _BIOGRAPHY,
        *,
        article: Document | None = None,
        monitor: Monitor = SILENT,
    ) -> Biography:
        """Write a life in prose that says nothing beyond the infobox and the `article`'s own sentences."""
        if options.method != DEFAULT_METHOD:
            if article:
                raise InputError(f"The method {options.method} takes no article. Choose the method {DEFAULT_METHOD}.")
            return self._others.biography(infobox, options, monitor)
        replies = partial(self._replies_for_biography, monitor) if options.fluent else None
        return write_biography(infobox, options, monitor, article, replies)

    @overload
    def check_sentence(
        self, source: Document, sentence: SummarySentence, *, monitor: Monitor = ...
    ) -> SummarySentence: ...

    @overload
    def check_sentence(
        self, source: Infobox, sentence: BiographySentence, *, monitor: Monitor = ...
    ) -> BiographySentence: ...

    def check_sentence(
        self, source: Document | Infobox, sentence: ProseSentence, *, monitor: Monitor = SILENT
    ) -> ProseSentence:
        """Check an edited or new sentence, and return it with what it now rests on, and a `warning` or none.

        A summary's is checked against a document. A biography's is checked against an infobox, with no model.
        """
        if not sentence.text.strip():
            raise InputError("The sentence is empty. Type it first.")
        if isinstance(sentence, BiographySentence) and isinstance(source, Infobox):
            return check_against_fields(sentence, source)
        if isinstance(sentence, SummarySentence) and isinstance(source, Document):
            from quizwright.summary.edited import checked

            with in_language(source.language):
                return checked(sentence, self._source(source), self._models(monitor))
        raise InputError("A summary's sentence is checked against a document, and a biography's against an infobox.")

    def _replies_for_biography(self, monitor: Monitor, chats: Sequence[Chat], max_tokens: int) -> list[str]:
        """The chats hold no values, so people with like fields share their replies."""
        models = self._models(monitor, "writer")
        monitor.progress("Joining the sentences", 0.3)
        return models.remembered("biography", chats, lambda new: models.decoder.replies(new, max_tokens, monitor))

    @cached_property
    def _others(self) -> "OtherMethods":
        from quizwright.baselines import OtherMethods

        return OtherMethods("cpu" if self._backend == "ctranslate2" else self._device)

    def _source(self, document: Document) -> Source:
        if self._last_source is None or self._last_source.document != document:
            self._last_source = Source(document)
        return self._last_source


def _require_english(sources: Sequence[Source], method: str) -> None:
    for source in sources:
        if source.language != ENGLISH:
            raise InputError(
                f"{source.document.name} is in {language_name(source.language)}, and the method {method} knows only "
                f"English. Choose the method {DEFAULT_METHOD}."
            )
