"""Finds the evidence for each draft of a summary, and passes the draft only if that evidence bears it out."""

import re
from collections.abc import Sequence
from itertools import pairwise

from quizwright.core.options import ReadingLevel
from quizwright.core.results import Evidence, SummarySentence
from quizwright.documents.cleaning import ends_sentence
from quizwright.documents.source import Sentence
from quizwright.languages.en.reference import leans_back, without_connective
from quizwright.languages.facts import names
from quizwright.languages.sentences import sentence_spans
from quizwright.languages.words import roots, share_in, unsupported_facts
from quizwright.models import checker
from quizwright.models.runtime import Models
from quizwright.summary.plan import Point
from quizwright.summary.quoting import quoted

# Above an even chance, since the source's own words are there to fall back on.
_LEAST_SUPPORT = 0.75
_LEAST_ROOTS = 3
# A draft with fewer of its words from the evidence has strayed from it, or is in another language.
_LEAST_SHARE: dict[ReadingLevel, float] = {"standard": 0.62, "easy": 0.35}
_LEAST_OVERVIEW_SHARE = 0.3
# In a story the model is apt to mistake who did what.
_STORY_MARGIN = 0.15
# The model's mistakes gather in a last clause, most often a participle's: ", showing", ", mostrando", ", montrant".
_AFTERTHOUGHT = re.compile(r"(?:;|, (?!including|during)(?:while|but|despite|\w{3,}(?:ing|ndo|ant))) [^,;]*$")
_LEAST_WORDS_KEPT, _LEAST_AFTERTHOUGHT_SHARE = 7, 0.7


def checked(
    points: Sequence[Point],
    drafts: Sequence[str],
    query: str,
    level: ReadingLevel,
    models: Models,
    *,
    is_story: bool = False,
) -> list[SummarySentence | None]:
    """Each draft with its evidence, or None if it fails. An answer may use the words of the query.

    An easy draft that fails is tried again without its later sentences, which is where the model adds to the text.
    """
    passed = _passed(points, drafts, query, level, is_story, models)
    if level != "easy":
        return passed
    shorter = [draft if written else _first_sentence(draft) for draft, written in zip(drafts, passed, strict=True)]
    return _passed(points, shorter, query, level, is_story, models)


def _first_sentence(draft: str) -> str:
    spans = sentence_spans(draft)
    return f"{draft[: spans[0][1]]}\n" if len(spans) > 1 else draft


def _passed(
    points: Sequence[Point], drafts: Sequence[str], query: str, level: ReadingLevel, is_story: bool, models: Models
) -> list[SummarySentence | None]:
    texts = [_tidied(draft, point.passage()) for draft, point in zip(drafts, points, strict=True)]
    grounds = [_grounds(text, point) for text, point in zip(texts, points, strict=True)]
    cases = [(point.passage(own), text) for point, own, text in zip(points, grounds, texts, strict=True)]
    fit = [case for point, case in zip(points, cases, strict=True) if _is_fit(point, *case, query, level, is_story)]
    passed = {case for case, chance in zip(fit, checker.support(models, fit), strict=True) if chance >= _LEAST_SUPPORT}
    return [
        SummarySentence(text, (*(each.evidence for each in own), *_headings_in(text, point)))
        if case in passed
        else None
        for point, text, own, case in zip(points, texts, grounds, cases, strict=True)
    ]


def own_words(point: Point, draft: str) -> SummarySentence:
    """The source's sentence that a failed draft drew most on, after any that it leans on.

    A bullet comes with the others from its slide, and an overview gives way to the headings.
    """
    if point.outline:
        return SummarySentence(f"{'; '.join(point.outline)}.", tuple(map(Evidence, point.outline)))
    main = max(point.sentences, key=lambda each: (len(roots(draft) & roots(each.text)), each == point.best[-1]))
    slide = {each for each in point.sentences if each.topic == main.topic and not ends_sentence(each.text)}
    chain = _with_leant_on(slide if main in slide else {main}, point)
    return SummarySentence(" ".join(part.text for part in quoted(chain)), tuple(each.evidence for each in chain))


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


def _is_fit(point: Point, passage: str, text: str, query: str, level: ReadingLevel, is_story: bool) -> bool:
    known = f"{passage} {query}" if point.kind == "answer" else passage
    least_share = _LEAST_OVERVIEW_SHARE if point.outline else _LEAST_SHARE[level] + _STORY_MARGIN * is_story
    return (
        len(roots(text)) >= _LEAST_ROOTS
        and share_in(text, known) >= least_share
        # A misspelt name can have the right root.
        and all(name.casefold().removesuffix("s") in known.casefold() for name in names(text))
        and not any(unsupported_facts(text[start:end], known) for start, end in sentence_spans(text))
        and not leans_back(text.split()[0])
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
        if later in kept and leans_back(later.text):
            kept.add(earlier)
    return [sentence for sentence in point.sentences if sentence in kept]
