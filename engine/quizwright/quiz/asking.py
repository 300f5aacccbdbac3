"""One item on words that the teacher has selected."""

from collections.abc import Sequence

from quizwright.core.options import QuizOptions
from quizwright.core.results import Question
from quizwright.documents.source import Sentence, Source
from quizwright.models.runtime import Models
from quizwright.quiz.passages import around
from quizwright.quiz.pipeline import Pipeline
from quizwright.quiz.records import SKILLS, Draft, Order
from quizwright.quiz.types.workshop import Workshop
from quizwright.quiz.writers import writer_for
from quizwright.quiz.writers.prompted import PromptedWriter

_MOST_KEY_WORDS, _MOST_SENTENCES, _DRAFTS = 5, 3, 4
_LEAST_SHARE = 0.3


def ask_about(source: Source, words: str, within: str, models: Models, besides: Sequence[Question]) -> Question | None:
    """A multiple-choice item on the sentences that `words` touch. A few words become its key, if they can."""
    words = " ".join(words.split())
    sentences = _touched(source, words, " ".join(within.split()))
    if not sentences:
        return None
    passage, key, writer = around(sentences[0], source), words.strip(" .,;:"), writer_for(models, 0)
    pipeline = Pipeline(Workshop(source, QuizOptions(count=1), models), sentences, lambda question: None, besides)
    if 0 < len(key.split()) <= _MOST_KEY_WORDS:
        stem = PromptedWriter(models).stem_for(passage, key)
        if question := pipeline.best_of([Draft(passage, sentences[0], "recall", stem, key)]):
            return question
    order = Order(passage, tuple(each for each in sentences if each in passage.sentences), SKILLS, _DRAFTS)
    return pipeline.best_of(writer.drafts([order]))


def _touched(source: Source, words: str, within: str) -> list[Sentence]:
    touched = [each for each in source.sentences if words in each.evidence.text or each.evidence.text in words]
    touched = [each for each in touched if each.evidence.text in within] or touched
    return (touched or [each for each, share in source.search(words) if share >= _LEAST_SHARE])[:_MOST_SENTENCES]
