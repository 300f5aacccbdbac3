"""Gathers possible distractors from the drafter, the document and the lists of kinds, and ranks them together."""

import math
import re
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from quizwright.documents.source import Source
from quizwright.languages.en.dictionary import english_words
from quizwright.languages.en.stand_ins import restore
from quizwright.languages.en.words import holds, joined, overlap, roots, share_in, words
from quizwright.models.backend import Decoding
from quizwright.models.runtime import Models
from quizwright.quiz import judge, kinds, phrases, prompts, ranker
from quizwright.quiz.candidate import Candidate, Distractor, Features
from quizwright.quiz.completion import fits_blank
from quizwright.quiz.flaws import are_twins, option_flaw
from quizwright.quiz.matching import definitions
from quizwright.quiz.numbers import is_quantity

_LISTING = Decoding(beams=3, max_tokens=44)
# The drafter is slow, so it is asked only if fewer than four options reach this score without it.
_AMPLE = 0.7
_FROM_DOCUMENT = 3
_SOUND_KEY = 0.4
# The terms that a document defines are scored as a list of one kind that fits well.
_AS_LISTED: Features = {"listed": 1, "listed_fit": 0.45, "list_share": 1}
_LISTS, _FROM_A_LIST = 3, 5
_LEAST_SWAP_FIT = 0.28
_DOCUMENT_PHRASES = 400
_SYNONYM_NEARNESS = 0.93
_OPENER = re.compile(r"(?:(?:in|on|at|by|to|from|with|for|because(?: of)?|through|into|during) )?(?:(?:the|an?) )?")


class Proposer:
    def __init__(self, source: Source, models: Models) -> None:
        self._source, self._models = source, models
        self._other_keys: dict[str, None] = {}

    def remember(self, candidates: Sequence[Candidate]) -> None:
        """Keep these keys: the answer to one question makes a tempting wrong answer to another."""
        self._other_keys |= dict.fromkeys(candidate.key for candidate in candidates if candidate.score >= _SOUND_KEY)

    def propose(self, candidates: Sequence[Candidate]) -> list[list[Distractor]]:
        """For each candidate, unchecked distractors, best first."""
        pools: dict[Candidate, dict[str, Distractor]] = {candidate: {} for candidate in candidates}

        def add(candidate: Candidate, text: str, origin: str, weight: float = 1) -> None:
            text = self._in_style(restore(text.strip().rstrip("."), candidate.window.text()), candidate.key)
            if _could_serve(text, candidate):
                pools[candidate].setdefault(" ".join(sorted(roots(text))), Distractor(text)).features[origin] = weight

        for candidate in candidates:
            for text in self._same_kind(candidate):
                add(candidate, text, "from_document")
            for text, features in (self._fellow_terms(candidate) | self._from_lists(candidate)).items():
                for name, value in features.items():
                    add(candidate, text, name, value)
        ranked = {candidate: self._ranked(candidate, list(pool.values())) for candidate, pool in pools.items()}
        short = [candidate for candidate, pool in ranked.items() if sum(each.score >= _AMPLE for each in pool) < 4]
        texts = [prompts.distractor_prompt(candidate.stem, candidate.key) for candidate in short]
        for candidate, beams in zip(short, self._models.generate("drafter", texts, _LISTING), strict=True):
            for text in (text for beam in beams for text in beam.text.split(prompts.OPTION_MARK.strip())):
                if self._is_spelt_right(text):
                    add(candidate, text, "drafted")
            ranked[candidate] = self._ranked(candidate, list(pools[candidate].values()))
        return list(ranked.values())

    @cached_property
    def _phrases(self) -> list[str]:
        found = [
            phrase
            for sentence in self._source.sentences
            for phrase in phrases.terms(sentence.text) + phrases.names(sentence.text, self._source)
        ]
        distinct = list(dict.fromkeys(found))
        return distinct[:: len(distinct) // _DOCUMENT_PHRASES + 1]

    @cached_property
    def _terms(self) -> list[str]:
        found = [_core(term) for sentence in self._source.sentences for term in phrases.terms(sentence.text)]
        found += [self._in_style(each.term, "term") for each in definitions(self._source.sentences)]
        return list(dict.fromkeys(found))[:_DOCUMENT_PHRASES]

    def _fellow_terms(self, candidate: Candidate) -> dict[str, Features]:
        """For a term that the document defines, the nearest others that it defines, with the key's article."""
        core = _core(candidate.key)
        if roots(core) not in map(roots, self._terms):
            return {}
        options = [joined(candidate.key.removesuffix(core), term, "") for term in self._terms]
        alike = [text for text in options if _is_name(text) == _is_name(core) and _could_serve(text, candidate)]
        return dict.fromkeys(self._nearest(candidate.key, alike, _FROM_A_LIST, 0.1), _AS_LISTED)

    def _same_kind(self, candidate: Candidate) -> list[str]:
        """The document's names, terms and other keys that are nearest to this key in form and meaning."""
        key = candidate.key
        alike = [
            text
            for text in dict.fromkeys([*self._phrases, *self._other_keys])
            if _is_name(text) == _is_name(key) and _length_gap(text, key) < 0.7 and _could_serve(text, candidate)
        ]
        return self._nearest(key, alike, _FROM_DOCUMENT, 0.3)

    def _nearest(self, key: str, texts: list[str], count: int, least: float) -> list[str]:
        vectors = self._models.embed([key, *texts])
        nearness = vectors[1:] @ vectors[0]
        return [texts[index] for index in np.argsort(-nearness)[:count] if nearness[index] > least]

    def _from_lists(self, candidate: Candidate) -> dict[str, Features]:
        """The key with a term changed to others of its kind, from the lists nearest to the question in sense."""
        key = candidate.key
        own = roots(key) - roots(candidate.stem)
        found = [each for each in (*kinds.variations(key), *kinds.with_same_head(key)) if roots(each.replaced) & own]
        if not found:
            return {}
        vectors = self._models.embed([f"{candidate.stem} {key}", *(variation.kind.text for variation in found)])
        fits = vectors[1:] @ vectors[0]
        shares = np.array([len(roots(variation.replaced) & own) / len(own) for variation in found])
        options: dict[str, Features] = {}
        for row in np.argsort(-fits - 0.3 * shares)[:_LISTS]:
            if shares[row] < 1 and fits[row] < _LEAST_SWAP_FIT:
                continue
            serving = [text for text in found[row].options if _could_serve(text, candidate)]
            serving.sort(key=lambda text: not all(map(self._source.sentence_count, roots(text))))
            for text in serving[: _FROM_A_LIST if shares[row] == 1 else _FROM_A_LIST // 2]:
                origin = "listed" if shares[row] == 1 else "swapped"
                options.setdefault(text, {origin: 1, f"{origin}_fit": float(fits[row]), "list_share": shares[row]})
        return options

    def _is_spelt_right(self, text: str) -> bool:
        """False for a word that the drafter made up, such as "bitrophs" beside "autotrophs"."""
        return all(
            word in english_words() or kinds.is_listed(word) or all(map(self._source.sentence_count, roots(word)))
            for word in re.findall(r"\b[a-z]+\b", text)
        )

    def _in_style(self, text: str, key: str) -> str:
        """The text with the key's kind of capital and, where that is safe, the key's opening preposition."""
        first = text.partition(" ")[0]
        if first.istitle() and first not in self._source.proper_words and (key[:1].islower() and not _is_name(key)):
            text = text[0].lower() + text[1:] if text[1:].islower() or not roots(first) else text
        elif first in ("The", "A", "An", "In", "On", "At", "By", "To"):
            text = text[0].lower() + text[1:]
        if article := re.match(r"an? (?=[a-z])", text):
            text = joined(article[0], text[article.end() :], "")
        preposition = re.match(r"(?:in|on|at|from|with|through|into|during) ", key)
        if preposition and not re.match(r"(?:in|on|at|by|to|from|with|for|through|into|during|near|under) ", text):
            text = preposition[0] + text
        return text

    def _ranked(self, candidate: Candidate, pool: list[Distractor]) -> list[Distractor]:
        if not pool:
            return []
        texts = [candidate.key, *(distractor.text for distractor in pool)]
        vectors = self._models.embed(texts)
        verdicts = judge.option_logits(candidate, texts[1:], self._models)
        for index, distractor in enumerate(pool):
            nearness = float(vectors[0] @ vectors[index + 1])
            distractor.features |= self._features(distractor.text, candidate) | {
                "nearness": nearness,
                "too_near": max(0, nearness - 0.7),
                "judge": verdicts[index],
            }
            distractor.score = ranker.chance("distractor", distractor.features)
        distinct = [distractor for distractor in pool if distractor.features["nearness"] < _SYNONYM_NEARNESS]
        return sorted(distinct, key=lambda distractor: -distractor.score)

    def _features(self, text: str, candidate: Candidate) -> Features:
        key, own = candidate.key, " ".join(word for word in words(text) if not roots(word) <= roots(candidate.key))
        in_text = any(holds(found.text, _core(text)) for found, _ in self._source.search(text)[:5])
        is_known = in_text or kinds.is_listed(text)
        return {
            "is_known": is_known,
            "unknown_name": _is_name(key) and not is_known,
            "key_overlap": overlap(text, key),
            "key_is_name": _is_name(key),
            "same_listing": (" and " in text) == (" and " in key),
            "length_gap": _length_gap(text, key),
            "in_stem": share_in(own, candidate.stem),
            "negated": bool(re.search(r"\b(?:not|no|never|only)\b|n't", text)),
        }


def _could_serve(text: str, candidate: Candidate) -> bool:
    return not (
        option_flaw(text)
        or are_twins(text, candidate.key)
        or is_quantity(text)
        or not fits_blank(text, candidate.key, candidate.stem)
        or _form(text) != _form(candidate.key)
        or roots(text) <= roots(candidate.stem)
        or _length_gap(text, candidate.key) > 1.1
        or _is_other_name(text, candidate)
    )


def _is_other_name(text: str, candidate: Candidate) -> bool:
    """Whether the evidence gives the text as another name for the key: "orcas, or killer whales"."""
    if not holds(candidate.sentence.text, _core(text)):
        return False
    first, second = (re.escape(_core(option)) for option in (text, candidate.key))
    link = r"(?: \(|, or |,? \(?(?:also |sometimes |often )?(?:called|known as|named) |, that is, )(?:or |the |an? )*"
    return bool(re.search(rf"{first}{link}{second}|{second}{link}{first}", candidate.sentence.text, re.IGNORECASE))


def _form(text: str) -> str:
    """What sort of answer the text is by its first words: a purpose, a means, a clause, or else a thing."""
    match = re.match(r"(to|by|because of|that)\b|(?:it|they|he|she|there|their|its|because)\b", text)
    return (match[1] or "clause") if match else ""


def _core(text: str) -> str:
    return _OPENER.sub("", text, count=1)


def _is_name(text: str) -> bool:
    return _core(text)[:1].isupper()


def _length_gap(text: str, key: str) -> float:
    return abs(math.log((len(text) + 6) / (len(key) + 6)))
