"""Makes many cheap candidates: the drafter writes a question, then refines it from the text, the key and its draft."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from statistics import fmean

import numpy as np

from quizwright.core.results import BLANK
from quizwright.documents.source import Sentence, Source
from quizwright.languages.en.dictionary import english_words
from quizwright.languages.en.stand_ins import for_model, restore
from quizwright.languages.en.words import roots, share_in
from quizwright.models.backend import Decoding
from quizwright.models.runtime import Models
from quizwright.quiz import judge, phrases, prompts, ranker
from quizwright.quiz.candidate import Candidate, Features
from quizwright.quiz.completion import as_completion, completion_features
from quizwright.quiz.features import draft_features
from quizwright.quiz.flaws import key_flaw, question_flaw, reading_flaw
from quizwright.quiz.listed_keys import listed_keys
from quizwright.quiz.matching import definitions
from quizwright.quiz.prompts import Window
from quizwright.quiz.salience import CAUSAL

_WRITING = Decoding(max_tokens=48)
_ASKING = Decoding(max_tokens=32)
_MOST_SENTENCES_A_ROUND = 24
_OPENING_SENTENCES = 12
# Drafts below this mean log-probability are seldom good, refined or not.
_UNLIKELY = -0.33
_MOST_REFINED = 4
_FORMAL = re.compile(r"(?:[\w-]+ ){0,3}[\w-]+(?::| [–—]| (?:is|are) defined as| refers? to) ")

Round = Callable[[], list[Candidate]]


class Drafter:
    def __init__(self, source: Source, models: Models, *, refine: bool = True) -> None:
        self._source, self._models, self._refine = source, models, refine
        self._seen: set[tuple[int, str, str]] = set()
        self._best_keys: dict[Sentence, Candidate] = {}

    def rounds(self, sentences: Sequence[Sentence], count: int) -> list[Round]:
        """All the drafting that the sentences allow, in rounds that suit a quiz of `count` items."""
        size = min(_MOST_SENTENCES_A_ROUND, 4 + count)
        parts = [sentences[start : start + size] for start in range(0, len(sentences), size)]
        # Completions need no writing. A few give the first item quickly, and then many more sentences get them.
        first: list[Round] = [
            partial(self.complete, sentences[:_OPENING_SENTENCES]),
            lambda: self.complete(sentences[_OPENING_SENTENCES : 6 * size]) + self.draft(sentences[:size]),
        ]
        more = [partial(self.draft, part) for part in parts[1:]]
        return [*first, *more, *(partial(self.draft_again, part) for part in parts)]

    def complete(self, sentences: Sequence[Sentence]) -> list[Candidate]:
        """Ranked completions on the sentences' listed things, new terms, names, numbers and other noun phrases."""
        keys = listed_keys(sentences, self._models)
        keys += [(s, key) for s in sentences for key in phrases.terms(s.text) + self._names_and_numbers(s)]
        keys += [(s, self._as_typed(key)) for s in sentences for key in phrases.noun_phrases(s.text)]
        completions = self._completions([self._candidate(sentence, "", key, {}) for sentence, key in keys])
        defined = list(self._defined(sentences))
        self._rank(completions + defined)
        self._best_keys |= {each.sentence: each for each in sorted(completions, key=lambda each: each.score)}
        return completions + defined

    def _defined(self, sentences: Sequence[Sentence]) -> Iterator[Candidate]:
        """A glossary line or a formal definition needs no drafter to become a question."""
        for each in definitions([sentence for sentence in sentences if _FORMAL.match(sentence.text)]):
            stem, key = f"Which term is described as “{each.meaning}”?", self._as_typed(each.term)
            if not question_flaw(stem, key, each.sentence.text) and not self._is_title(key):
                yield self._candidate(each.sentence, stem, key, {"likelihood": 0})

    def draft_for(self, sentences: Sequence[Sentence], key: str) -> list[Candidate]:
        """Candidates whose key is the one given."""
        return self._finish(list(self._ask([(sentence, key) for sentence in sentences])))

    def draft(self, sentences: Sequence[Sentence]) -> list[Candidate]:
        """Ranked candidates on what the drafter finds best to ask, on causes, and on the best completions' keys."""
        causal = [sentence for sentence in sentences if CAUSAL.search(sentence.text)]
        best = sorted(self._best_keys.values(), key=lambda each: -each.score)[: len(sentences) // 2]
        keys = [(each.sentence, self._best_keys.pop(each.sentence).key) for each in best]
        keys += [(s, term) for s in sentences for term in phrases.terms(s.text)[:1] if s not in dict(keys)]
        return self._finish([*self._write(sentences, ""), *self._write(causal, "Why"), *self._ask(keys)])

    def draft_again(self, sentences: Sequence[Sentence]) -> list[Candidate]:
        """Other candidates on the same sentences, for a text that has given too few."""
        keys = [(sentence, key) for sentence in sentences for key in self._names_and_numbers(sentence)]
        return self._finish([*self._write(sentences, "Which"), *self._ask(keys)])

    def _as_typed(self, phrase: str) -> str:
        """The phrase without a capital that it has only for opening its sentence."""
        first = phrase.split()[0]
        is_plain = first.istitle() and first not in self._source.proper_words and phrase[1:].islower()
        return phrase.lower() if is_plain and first.lower() in english_words() else phrase

    def _write(self, sentences: Sequence[Sentence], opening: str) -> Iterator[Candidate]:
        texts = [prompts.write_prompt(self._window(sentence)) for sentence in sentences]
        outputs = self._models.generate("drafter", texts, _WRITING, opening)
        for sentence, beams in zip(sentences, outputs, strict=True):
            for beam in beams:
                stem, mark, key = beam.text.partition(prompts.ANSWER_MARK)
                if mark and key:
                    # Back ends differ on whether a forced opening counts, so those drafts are scored afresh.
                    features = {} if opening else {"likelihood": beam.log_probability}
                    yield self._candidate(sentence, stem, key.rstrip("."), features)

    def _ask(self, keys: Sequence[tuple[Sentence, str]]) -> Iterator[Candidate]:
        texts = [prompts.ask_prompt(self._window(sentence), key) for sentence, key in keys]
        for (sentence, key), beams in zip(keys, self._models.generate("drafter", texts, _ASKING), strict=True):
            yield self._candidate(sentence, beams[0].text, key, {})

    def _refined(self, drafts: Sequence[Candidate]) -> Iterator[Candidate]:
        """A second wording of the likeliest drafts, one for a sentence."""
        each = {draft.sentence: draft for draft in sorted(drafts, key=_likelihood) if _likelihood(draft) > _UNLIKELY}
        best = sorted(each.values(), key=_likelihood)[-_MOST_REFINED:]
        texts = [prompts.refine_prompt(draft.window, draft.key, draft.stem) for draft in best]
        for draft, beams in zip(best, self._models.generate("drafter", texts, _ASKING), strict=True):
            yield self._candidate(draft.sentence, beams[0].text, draft.key, {"refined": 1})

    def _finish(self, drafts: list[Candidate]) -> list[Candidate]:
        # A draft with a flaw in its stem is refined too: that is often what mends it.
        drafts = [draft for draft in drafts if share_in(draft.key, draft.window.text()) >= 0.6]
        candidates = self._sound(drafts)
        if self._refine:
            candidates += self._sound(list(self._refined(drafts)))
        candidates += self._completions(drafts)
        self._rank(candidates)
        return candidates

    def _completions(self, drafts: Sequence[Candidate]) -> list[Candidate]:
        completions = []
        for made in filter(None, map(as_completion, drafts)):
            identity = (made.sentence.index, made.stem, "")
            if identity not in self._seen and not key_flaw(made.key) and not self._is_title(made.key):
                self._seen.add(identity)
                completions.append(made)
        return completions

    def _is_title(self, key: str) -> bool:
        """The title heads the quiz, and would give such a key away."""
        return share_in(key, self._source.sentences[0].topic.partition(": ")[0]) == 1

    def _names_and_numbers(self, sentence: Sentence) -> list[str]:
        found = phrases.quantities(sentence.text) + phrases.names(sentence.text, self._source)
        return [key for key in found if share_in(key, sentence.topic) < 1][:2]

    def _sound(self, drafts: Sequence[Candidate]) -> list[Candidate]:
        """The drafts that are new and have no flaw, each with its likelihood."""
        sound = []
        for draft in drafts:
            identity = (draft.sentence.index, draft.stem, draft.key)
            flaw = question_flaw(draft.stem, draft.key, self._surroundings(draft)) or reading_flaw(draft)
            if identity not in self._seen and not flaw and not self._is_title(draft.key):
                self._seen.add(identity)
                sound.append(draft)
        unscored = [draft for draft in sound if "likelihood" not in draft.features]
        texts = [prompts.write_prompt(draft.window) for draft in unscored]
        targets = [for_model(draft.stem + prompts.ANSWER_MARK + draft.key) for draft in unscored]
        for draft, tokens in zip(unscored, self._models.score("drafter", texts, targets), strict=True):
            draft.features["likelihood"] = fmean(tokens)
        return sound

    def _rank(self, candidates: list[Candidate]) -> None:
        if not candidates:
            return
        vectors = self._models.embed([candidate.sentence.text for candidate in candidates])
        verdicts = judge.question_logits(candidates, self._models)
        for candidate, vector, verdict in zip(candidates, vectors, verdicts, strict=True):
            is_completion = BLANK in candidate.stem
            features = (completion_features if is_completion else draft_features)(candidate, self._source)
            candidate.prominent = self._source.prominent_roots | roots(candidate.sentence.topic)
            candidate.features |= features | {"centrality": float(vector @ self._centre), "judge": verdict}
            candidate.score = ranker.chance("completion" if is_completion else "draft", candidate.features)

    @cached_property
    def _centre(self) -> np.ndarray:
        sentences = self._source.sentences[:: len(self._source.sentences) // 60 + 1]
        centre = self._models.embed([sentence.text for sentence in sentences]).mean(axis=0)
        return centre / np.linalg.norm(centre)

    def _window(self, sentence: Sentence) -> Window:
        return Window.after(
            [earlier.text for earlier in self._source.before(sentence, 2)], sentence.text, sentence.topic
        )

    def _surroundings(self, candidate: Candidate) -> str:
        sentence = candidate.sentence
        return " ".join([sentence.topic, *(s.text for s in self._source.before(sentence, 2)), sentence.text])

    def _candidate(self, sentence: Sentence, stem: str, key: str, features: Features) -> Candidate:
        window = self._window(sentence)
        return Candidate(sentence, window, restore(stem, window.text()), restore(key, window.text()), features)


def _likelihood(draft: Candidate) -> float:
    return draft.features.get("likelihood", -math.inf)
