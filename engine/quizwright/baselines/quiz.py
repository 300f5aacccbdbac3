"""A trained network in the drafter's place. The answers, the distractors and the checks are the default's."""

from collections.abc import Callable, Sequence
from functools import partial

from quizwright.documents.source import Sentence, Source
from quizwright.models.runtime import Models
from quizwright.quiz.candidate import Candidate
from quizwright.quiz.drafting import Drafter, Round

Write = Callable[[Sequence[tuple[str, str, str]]], list[str]]
_ANSWERS_AN_ITEM = 4


class NetworkDrafter(Drafter):
    """Every stem is the network's. `write` gives one for each (paragraph, sentence, answer)."""

    def __init__(self, source: Source, models: Models, write: Write) -> None:
        super().__init__(source, models, refine=False)
        self._default, self._network = Drafter(source, models, refine=False), write
        self._asked: set[tuple[Sentence, str]] = set()

    def rounds(self, sentences: Sequence[Sentence], count: int) -> list[Round]:
        most = _ANSWERS_AN_ITEM * (count + 1)
        return [partial(self._asked_again, each, most) for each in self._default.rounds(sentences, count)]

    def _asked_again(self, default: Round, most: int) -> list[Candidate]:
        """The network's questions on the best answers of one of the default's rounds."""
        answers = dict.fromkeys((each.sentence, each.key) for each in sorted(default(), key=lambda each: -each.score))
        # The networks know an answer by its place in the sentence.
        new = [(s, key) for s, key in answers if (s, key) not in self._asked and key in s.text][:most]
        self._asked.update(new)
        stems = self._network([(self._paragraph(sentence), sentence.text, key) for sentence, key in new])
        drafts = [self._candidate(s, stem, key, {}) for (s, key), stem in zip(new, stems, strict=True) if stem.strip()]
        candidates = self._sound(drafts)
        self._rank(candidates)
        return candidates

    def _paragraph(self, sentence: Sentence) -> str:
        return " ".join(other.text for other in self._source.sentences if other.paragraph == sentence.paragraph)
