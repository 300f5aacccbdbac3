"""Makes many cheap candidates: the drafter writes a question, then refines it from the text, the key and its draft."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from statistics import fmean

from quizwright.language.reference import leans_back
from quizwright.language.spelling import for_model, restore
from quizwright.language.words import content_roots, holds, roots, share_in, words
from quizwright.models.backend import Decoding
from quizwright.models.runtime import Models
from quizwright.quiz import phrases, prompts, ranker
from quizwright.quiz.candidate import Candidate, Features, asks_for_reasoning
from quizwright.quiz.flaws import question_flaw
from quizwright.quiz.numbers import is_quantity
from quizwright.quiz.prompts import Window
from quizwright.quiz.salience import CAUSAL, DEFINING, salience
from quizwright.source import Sentence, Source, is_personal

_WRITING = Decoding(beams=2, max_tokens=48)
_ASKING = Decoding(max_tokens=32)
_MOST_SENTENCES_A_ROUND = 24

Round = Callable[[], list[Candidate]]


class Drafter:
    def __init__(self, source: Source, models: Models, *, refine: bool = True) -> None:
        self._source, self._models, self._refine = source, models, refine
        self._seen: set[tuple[int, str, str]] = set()

    def rounds(self, sentences: Sequence[Sentence], count: int) -> list[Round]:
        """All the drafting that the sentences allow, in rounds that suit a quiz of `count` items."""
        size = min(_MOST_SENTENCES_A_ROUND, 4 + 2 * count)
        parts = [sentences[start : start + size] for start in range(0, len(sentences), size)]
        return [partial(draft, part) for draft in (self.draft, self.draft_again) for part in parts]

    def draft_for(self, sentences: Sequence[Sentence], key: str) -> list[Candidate]:
        """Candidates whose key is the one given."""
        return self._finish(list(self._ask([(sentence, key) for sentence in sentences])))

    def draft(self, sentences: Sequence[Sentence]) -> list[Candidate]:
        """Ranked candidates on what the drafter finds best to ask, on causes, and on terms that the text introduces."""
        causal = [sentence for sentence in sentences if CAUSAL.search(sentence.text)]
        terms = [(sentence, term) for sentence in sentences for term in phrases.terms(sentence.text)[:1]]
        return self._finish([*self._write(sentences, ""), *self._write(causal, "Why"), *self._ask(terms)])

    def draft_again(self, sentences: Sequence[Sentence]) -> list[Candidate]:
        """Other candidates on the same sentences, for a text that has given too few."""
        keys = [
            (sentence, key)
            for sentence in sentences
            for key in (phrases.quantities(sentence.text) + phrases.names(sentence.text, self._source))[:2]
            if share_in(key, sentence.topic) < 1
        ]
        return self._finish([*self._write(sentences, "How"), *self._write(sentences, "Which"), *self._ask(keys)])

    def _write(self, sentences: Sequence[Sentence], opening: str) -> Iterator[Candidate]:
        texts = [prompts.write_prompt(self._window(sentence)) for sentence in sentences]
        outputs = self._models.generate("drafter", texts, _WRITING, opening)
        for sentence, beams in zip(sentences, outputs, strict=True):
            for beam in beams:
                stem, mark, key = beam.text.partition(prompts.ANSWER_MARK)
                if mark and key:
                    yield self._candidate(sentence, stem, key.rstrip("."), {})

    def _ask(self, keys: Sequence[tuple[Sentence, str]]) -> Iterator[Candidate]:
        texts = [prompts.ask_prompt(self._window(sentence), key) for sentence, key in keys]
        for (sentence, key), beams in zip(keys, self._models.generate("drafter", texts, _ASKING), strict=True):
            yield self._candidate(sentence, beams[0].text, key, {})

    def _refined(self, drafts: Sequence[Candidate]) -> Iterator[Candidate]:
        firsts = list({(draft.sentence, draft.key): draft for draft in reversed(drafts)}.values())
        texts = [prompts.refine_prompt(draft.window, draft.key, draft.stem) for draft in firsts]
        for draft, beams in zip(firsts, self._models.generate("drafter", texts, _ASKING), strict=True):
            yield self._candidate(draft.sentence, beams[0].text, draft.key, {"refined": 1})

    def _finish(self, drafts: list[Candidate]) -> list[Candidate]:
        drafts = [draft for draft in drafts if share_in(draft.key, draft.window.text()) >= 0.6]
        candidates = []
        for candidate in [*drafts, *(self._refined(drafts) if self._refine else ())]:
            identity = (candidate.sentence.index, candidate.stem, candidate.key)
            if identity not in self._seen and not question_flaw(*identity[1:], self._surroundings(candidate)):
                self._seen.add(identity)
                candidates.append(candidate)
        self._rank(candidates)
        return candidates

    def _rank(self, candidates: list[Candidate]) -> None:
        if not candidates:
            return
        texts = [prompts.write_prompt(candidate.window) for candidate in candidates]
        targets = [for_model(candidate.stem + prompts.ANSWER_MARK + candidate.key) for candidate in candidates]
        vectors = self._models.embed([f"{candidate.stem} {candidate.key}" for candidate in candidates])
        sentences = self._source.sentences[:: len(self._source.sentences) // 60 + 1]
        centre = self._models.embed([sentence.text for sentence in sentences]).mean(axis=0)
        likelihoods = self._models.score("drafter", texts, targets)
        for candidate, tokens, vector in zip(candidates, likelihoods, vectors, strict=True):
            candidate.features |= self._features(candidate) | {
                "likelihood": fmean(tokens[1:]),
                "worst_token": min(tokens[1:]),
                "centrality": float(vector @ centre / (centre @ centre) ** 0.5),
            }
            candidate.score = ranker.chance("draft", candidate.features)

    def _features(self, candidate: Candidate) -> Features:
        stem, key, sentence = candidate.stem, candidate.key, candidate.sentence
        rivals = [share for other, share in self._source.search(stem) if other != sentence]
        stem_roots = content_roots(stem)
        return {
            "salience": salience(sentence, self._source),
            "stem_words": len(stem.split()),
            "stem_is_short": len(stem_roots) <= 3,
            "stem_repeats": len(stem_roots) - len(roots(stem)),
            "stem_in_sentence": share_in(stem, sentence.text),
            "stem_in_window": share_in(stem, candidate.window.text()),
            "stem_has_name": bool(re.search(r" [A-Z]", stem)),
            "stem_definites": len(re.findall(r"\bthe [a-z]+\b(?! of)", stem)),
            "stem_fits_elsewhere": max(rivals, default=0),
            "sentence_covered": share_in(sentence.text, f"{stem} {key}"),
            "sentence_words": len(sentence.text.split()),
            "sentence_leans": leans_back(sentence.text),
            "sentence_is_personal": is_personal(sentence),
            "sentence_defines": bool(DEFINING.search(sentence.text)),
            "reasoning": asks_for_reasoning(stem),
            "why_without_cause": "why" in words(stem) and not CAUSAL.search(sentence.text),
            "key_words": len(key.split()),
            "key_is_copied": holds(sentence.text, key),
            "key_in_sentence": share_in(key, sentence.text),
            "key_in_stem": share_in(key, stem),
            "key_in_topic": share_in(key, sentence.topic),
            "key_is_quantity": is_quantity(key),
            "key_is_name": bool(re.match(r"(?:\w+ )?(?:the )?[A-Z]", key)),
            "key_is_term": any(holds(term, key) for term in phrases.terms(sentence.text)),
            "key_is_in_list": _is_in_list(key, sentence.text),
        }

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


def _is_in_list(key: str, sentence: str) -> bool:
    """Whether the key is one member of a list, so that the other members may answer the stem as well."""
    member = re.escape(key)
    return bool(re.search(rf"{member},? (?:and|or) |\b(?:and|or) {member}|{member}, (?:\w+ ?){{1,3}},", sentence))
