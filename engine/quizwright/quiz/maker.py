"""Makes a quiz of one or more sources, and says why if it is short."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from quizwright.core.monitor import Monitor
from quizwright.core.options import QuizOptions
from quizwright.core.results import Question, Quiz
from quizwright.documents.source import Sentence, Source
from quizwright.languages.current import in_language
from quizwright.languages.titles import default_title
from quizwright.models.runtime import Models
from quizwright.quiz.passages import askable
from quizwright.quiz.pipeline import Pipeline
from quizwright.quiz.types.workshop import Workshop


def make_quiz(
    sources: Sequence[Source],
    options: QuizOptions,
    models: Models,
    on_question: Callable[[Question], None],
    *,
    besides: Sequence[Question] = (),
    refine: bool = True,
) -> Quiz:
    """New items in the order of the texts, to join any `besides`. Turning `refine` off is for measuring what it adds.

    The sources share the count by their size. What a small one cannot give is asked of the larger ones.
    """
    monitor = models.monitor
    monitor.progress("Choosing what to ask", 0)
    if not besides:
        # So that a seed gives the same quiz whatever came before.
        models.forget()
    sentences = {source: _askable(source, options, models) for source in sources}
    waiting = sorted(filter(sentences.get, sentences), key=lambda source: len(sentences[source]))
    made: dict[Source, list[Question]] = {}
    given: list[Question] = []
    tried, done = 0, 0.0

    def give(question: Question) -> None:
        given.append(question)
        on_question(question)

    def report(step: str, share: float) -> None:
        monitor.progress(f"{step}: {len(given)} of {options.count} ready", share)

    for place, source in enumerate(waiting):
        if len(given) == options.count:
            break
        share = len(sentences[source]) / sum(len(sentences[each]) for each in waiting[place:])
        workshop, work = Workshop(source, _share_of(options, len(given), share), models), (1 - done) * share
        models.monitor = _part_of(replace(monitor, progress=report), done, work)
        with in_language(source.language):
            pipeline = Pipeline(workshop, sentences[source], give, [*besides, *given], refine)
            made[source] = pipeline.run()
        tried += pipeline.drafts_tried
        done += work
    models.monitor = monitor
    questions = tuple(question for source in sentences for question in made.get(source, ()))
    notices = list(dict.fromkeys(notice for source in sources for notice in source.document.notices))
    notices += _shortfall(questions, options, sum(map(len, sentences.values())), tried)
    title = "; ".join(dict.fromkeys(filter(None, (source.document.title for source in sources))))
    language = max(sources, key=lambda source: len(made.get(source, ()))).language
    return Quiz(
        title=title or default_title("quiz", language), questions=questions, notices=tuple(notices), language=language
    )


def _askable(source: Source, options: QuizOptions, models: Models) -> list[Sentence]:
    with in_language(source.language):
        return askable(source, options.focus, models)


def _share_of(options: QuizOptions, given: int, share: float) -> QuizOptions:
    """The types go on taking turns from where the earlier sources left off."""
    types = tuple(dict.fromkeys(options.types))
    turn = given % len(types)
    return replace(options, count=max(1, round((options.count - given) * share)), types=types[turn:] + types[:turn])


def _part_of(monitor: Monitor, start: float, size: float) -> Monitor:
    return replace(monitor, progress=lambda step, share: monitor.progress(step, start + size * share))


def _shortfall(questions: tuple[Question, ...], options: QuizOptions, sentences: int, tried: int) -> Iterator[str]:
    if options.focus and not sentences:
        yield f"The text does not seem to cover {', '.join(options.focus)}. Try other words for the focus, or none."
        return
    if len(questions) < options.count:
        failed = f"of {tried} drafts the rest failed a check or overlapped another question"
        cause = failed if tried else "the writer gave no draft that could be read"
        advice = " A longer text will give more." if tried >= sentences else ""
        yield (
            f"This text gave {len(questions)} of the {options.count} questions that you asked for. It has {sentences} "
            f"sentences to ask about{' on that focus' if options.focus else ''}, and {cause}.{advice}"
        )
    made = {question.type for question in questions}
    if "essay" in made - set(options.types):
        yield "Where a sound question had too few good options, it asks for a written answer instead."
    for kind in list(dict.fromkeys(options.types))[: options.count]:
        if kind not in made and (len(options.types) > 1 or kind == "matching"):
            cause = "it defines fewer than three terms" if kind == "matching" else "no draft suited that kind"
            yield f"This text gave no {kind.replace('_', ' ')} question: {cause}."
