"""Checks a sentence that the teacher has edited or written against the document, and finds its evidence."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from quizwright.core.results import SummarySentence
from quizwright.documents.source import Sentence, Source
from quizwright.languages.current import is_english
from quizwright.languages.sentences import sentence_spans
from quizwright.languages.words import roots, unsupported_facts, words
from quizwright.models import checker
from quizwright.models.runtime import Models

# The checker is less sure in other languages.
_LEAST_SUPPORT, _LEAST_SUPPORT_ELSEWHERE = 0.9, 0.5
_MOST_COMPARED = 600
_MOST_FOUND = 3
# A further sentence is evidence only if it gives this share of the claim's words, weighted by their rarity.
_LEAST_GAIN = 0.15
_SENTENCES_OF_CONTEXT = 1
_ABSOLUTES = frozenset({"all", "every", "always", "never", "none"})
_HEDGES = frozenset({"most", "many", "some", "few", "often", "usually", "sometimes", "rarely", "may", "might"})


@dataclass(frozen=True)
class _Verdict:
    evidence: list[Sentence]
    warning: str = ""


def checked(sentence: SummarySentence, source: Source, models: Models) -> SummarySentence:
    """The sentence with its evidence, and a warning or none. If she has typed several, each must hold."""
    quoted = [each.text for each in sentence.evidence]
    earlier = [each for each in source.sentences if any(each.evidence.text in text for text in quoted)]
    claims = [sentence.text[start:end] for start, end in sentence_spans(sentence.text)] or [sentence.text]
    verdicts = [_verdict(claim, earlier, source, models) for claim in claims]
    evidence = _in_order([each for verdict in verdicts for each in verdict.evidence])
    warning = " ".join(dict.fromkeys(verdict.warning for verdict in verdicts if verdict.warning))
    return replace(sentence, evidence=tuple(each.evidence for each in evidence), checked=True, warning=warning or None)


def _verdict(claim: str, earlier: list[Sentence], source: Source, models: Models) -> _Verdict:
    """The evidence that it had is tried first, but an edit may have moved it to another fact."""
    if same := [each for each in source.sentences if each.text.split() == claim.split()]:
        return _Verdict(same[:1])
    found = _evidence_for(claim, source, models)
    if lacking := unsupported_facts(claim, f"{source.document.title}\n{source.document.text}"):
        return _Verdict(found, f"The text does not have {_in_quotes(lacking)}.")
    least = _LEAST_SUPPORT if is_english() else _LEAST_SUPPORT_ELSEWHERE
    for evidence in filter(None, (earlier, found)):
        passage = _passage(evidence, source)
        is_fit = not unsupported_facts(claim, passage) and not _overstatements(claim, evidence)
        if is_fit and checker.support(models, [(passage, claim)])[0] >= least:
            return _Verdict(evidence)
    if lacking := unsupported_facts(claim, _passage(found, source)):
        return _Verdict(found, f"The text does not have {_in_quotes(lacking)} where it speaks of this.")
    if overstated := _overstatements(claim, found):
        return _Verdict(found, f"The text seems less sweeping than {_in_quotes(overstated)}.")
    return _Verdict(found, "The text does not seem to say this.")


def _overstatements(claim: str, evidence: Sequence[Sentence]) -> list[str]:
    """Words such as "all", where the evidence has a hedge that the claim drops. The model lets these pass."""
    said, given = words(claim), set(words(" ".join(each.text for each in evidence)))
    drops_a_hedge = _HEDGES & given and not _HEDGES.intersection(said)
    return [word for word in said if word in _ABSOLUTES - given] if drops_a_hedge else []


def _evidence_for(claim: str, source: Source, models: Models) -> list[Sentence]:
    """The sentence nearest in meaning and words, then those that give the words which it lacks."""
    shares = dict(source.search(claim))
    pool = source.sentences if len(source.sentences) <= _MOST_COMPARED else list(shares)[:_MOST_COMPARED]
    if not pool:
        return []
    nearness = models.embed([each.text for each in pool]) @ models.embed([claim])[0]
    fits = {each: float(near) + shares.get(each, 0) for each, near in zip(pool, nearness, strict=True)}
    ranked = sorted(pool, key=lambda each: -fits[each])
    chosen, total = ranked[:1], sum(map(source.rarity, roots(claim)))
    # A sentence that gave only a number would lend that to a claim about something else.
    telling = {root for root in roots(claim) if not root[0].isdigit()}
    while len(chosen) < _MOST_FOUND:
        wanted = telling.difference(*(roots(each.text) for each in chosen))
        gains = {each: sum(map(source.rarity, sorted(wanted & roots(each.text)))) for each in ranked}
        best = max(ranked, key=lambda each: gains[each])
        if gains[best] <= _LEAST_GAIN * total:
            break
        chosen.append(best)
    return _in_order(chosen)


def _passage(evidence: Sequence[Sentence], source: Source) -> str:
    """With the headings and the sentences before, which say what an "it" means."""
    context = [other for each in evidence for other in source.before(each, _SENTENCES_OF_CONTEXT)]
    topics = dict.fromkeys(f"{each.topic}." for each in evidence if each.topic)
    said = (f"{each.speaker}: {each.text}" if each.speaker else each.text for each in _in_order([*context, *evidence]))
    return " ".join([*topics, *said])


def _in_order(sentences: Sequence[Sentence]) -> list[Sentence]:
    return sorted(set(sentences), key=lambda each: each.index)


def _in_quotes(parts: Sequence[str]) -> str:
    return ", ".join(f"“{part}”" for part in dict.fromkeys(parts))
