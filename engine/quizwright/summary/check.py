"""Finds the evidence for each draft of a summary, and passes the draft only if that evidence bears it out."""

import re
from collections.abc import Sequence
from itertools import pairwise

from quizwright.core.options import ReadingLevel
from quizwright.core.results import Evidence, SummarySentence
from quizwright.documents.cleaning import ends_sentence
from quizwright.documents.source import Sentence
from quizwright.languages.current import is_english
from quizwright.languages.en.reference import without_connective
from quizwright.languages.facts import names
from quizwright.languages.sentences import sentence_spans
from quizwright.languages.words import roots, share_in, unsupported_facts
from quizwright.models import checker
from quizwright.models.runtime import Models
from quizwright.summary.joining import BRACKETS
from quizwright.summary.plan import Point
from quizwright.summary.references import is_loose

# Strict, since the source's own words are there to fall back on.
_LEAST_SUPPORT: dict[ReadingLevel, float] = {"standard": 0.995, "easy": 0.98}
# The checker is easier to mislead outside English.
_LEAST_SUPPORT_ELSEWHERE = 0.995
# Of the words of each sentence of an answer. A draft with fewer has dropped a part of it.
_LEAST_KEPT, _LEAST_KEPT_OF_LIST = 0.5, 0.8
_LIST = re.compile(r", [^,]+,? (?:and|or) ")
_LEAST_ROOTS = 3
# The mistakes that get past the checker come of fusing more sentences than this.
_MOST_FUSED = 2
# A draft with fewer of its words from the evidence has strayed from it, or is in another language.
_LEAST_SHARE: dict[ReadingLevel, float] = {"standard": 0.7, "easy": 0.35}
_LEAST_OVERVIEW_SHARE = 0.3
# The model's mistakes gather in a last clause, most often a participle's: ", showing", ", mostrando", ", montrant".
_AFTERTHOUGHT = re.compile(r"(?:;|, (?!including|during)(?:while|but|despite|\w{3,}(?:ing|ndo|ant))) [^,;]*$")
_LEAST_WORDS_KEPT, _LEAST_AFTERTHOUGHT_SHARE = 7, 0.7


def checked(
    points: Sequence[Point],
    drafts: Sequence[str],
    query: str,
    level: ReadingLevel,
    models: Models,
) -> list[SummarySentence | None]:
    """Each draft with its evidence, or None if it fails. An answer may use the words of the query.

    An easy draft that fails is tried again without its later sentences, which is where the model adds to the text.
    """
    passed = _passed(points, drafts, query, level, models)
    if level != "easy":
        return passed
    shorter = [draft if written else _first_sentence(draft) for draft, written in zip(drafts, passed, strict=True)]
    return _passed(points, shorter, query, level, models)


def _first_sentence(draft: str) -> str:
    spans = sentence_spans(draft)
    return f"{draft[: spans[0][1]]}\n" if len(spans) > 1 else draft


def _passed(
    points: Sequence[Point], drafts: Sequence[str], query: str, level: ReadingLevel, models: Models
) -> list[SummarySentence | None]:
    texts = [_tidied(draft, point.passage()) for draft, point in zip(drafts, points, strict=True)]
    grounds = [_grounds(text, point) for text, point in zip(texts, points, strict=True)]
    cases = [(point.passage(own), text) for point, own, text in zip(points, grounds, texts, strict=True)]
    fit = [
        case
        for point, own, case in zip(points, grounds, cases, strict=True)
        if _is_fit(point, *case, query, level) and (level == "easy" or _is_faithful(point, own, case[1]))
    ]
    least = _LEAST_SUPPORT[level] if is_english() else _LEAST_SUPPORT_ELSEWHERE
    passed = {case for case, chance in zip(fit, checker.support(models, fit), strict=True) if chance >= least}
    return [
        SummarySentence(text, (*(each.evidence for each in own), *_headings_in(text, point)))
        if case in passed
        else None
        for point, text, own, case in zip(points, texts, grounds, cases, strict=True)
    ]


def _is_faithful(point: Point, grounds: Sequence[Sentence], text: str) -> bool:
    fused = sum(ends_sentence(sentence.text) for sentence in grounds)
    is_on_point = bool(point.outline) or not set(grounds).isdisjoint(point.best)
    return fused <= _MOST_FUSED and is_on_point and _keeps_the_facts(point, text)


def _keeps_the_facts(point: Point, text: str) -> bool:
    """An answer keeps the names, numbers and lists of each of its sentences, and half of the other words."""
    facts = [BRACKETS.sub("", sentence.text) for sentence in point.sentences if point.is_kept_whole]
    return all(
        share_in(fact, text) >= (_LEAST_KEPT_OF_LIST if _LIST.search(fact) else _LEAST_KEPT)
        and not unsupported_facts(fact, text)
        for fact in facts
    )


def _headings_in(text: str, point: Point) -> list[Evidence]:
    return [Evidence(heading) for heading in point.outline if roots(heading) & roots(text)]


def _tidied(draft: str, passage: str) -> str:
    """Without an afterthought that strays or was cut off. It is "" if it was cut off anywhere else."""
    text, newline, _ = draft.strip(" ").partition("\n")
    is_whole = bool(newline) or text.endswith(".")
    tail = _AFTERTHOUGHT.search(text)
    if tail and len(text[: tail.start()].split()) >= _LEAST_WORDS_KEPT:
        strays = not is_whole or share_in(tail[0].split(maxsplit=2)[-1], passage) < _LEAST_AFTERTHOUGHT_SHARE
        if strays:
            return without_connective(f"{text[: tail.start()]}.")
    return without_connective(text.strip()) if is_whole else ""


def _is_fit(point: Point, passage: str, text: str, query: str, level: ReadingLevel) -> bool:
    known = f"{passage} {query}" if point.kind == "answer" else passage
    least_share = _LEAST_OVERVIEW_SHARE if point.outline else _LEAST_SHARE[level]
    return (
        len(roots(text)) >= _LEAST_ROOTS
        and share_in(text, known) >= least_share
        # A misspelt name can have the right root.
        and all(name.casefold().removesuffix("s") in known.casefold() for name in names(text))
        and not any(unsupported_facts(text[start:end], known) for start, end in sentence_spans(text))
        and not is_loose(text[: sentence_spans(text)[0][1]])
    )


def _grounds(draft: str, point: Point) -> list[Sentence]:
    """The fewest of the point's sentences that give all the draft's words which any gives, and those they lean on."""
    wanted, used = roots(draft), set[Sentence]()
    while True:
        best = max(point.sentences, key=lambda sentence: len(wanted & roots(f"{sentence.speaker} {sentence.text}")))
        given = wanted & roots(f"{best.speaker} {best.text}")
        if not given:
            break
        used.add(best)
        wanted -= given
    return _with_leant_on(used, point) or list(point.best)


def _with_leant_on(sentences: set[Sentence], point: Point) -> list[Sentence]:
    """In the text's order."""
    kept = set(sentences)
    for earlier, later in reversed(list(pairwise(point.sentences))):
        if later in kept and is_loose(later.text):
            kept.add(earlier)
    return [sentence for sentence in point.sentences if sentence in kept]
