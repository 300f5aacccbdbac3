"""The rules of item writing that need no model. Each function names the first rule broken, or returns None."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations, pairwise

from quizwright.languages.en.reference import points_at_layout, question_leans
from quizwright.languages.en.words import (
    ARTICLES,
    content_roots,
    holds,
    overlap,
    roots,
    share_in,
    unsupported_facts,
    words,
)
from quizwright.quiz.candidate import Candidate
from quizwright.quiz.numbers import is_bound, is_quantity

_DEBRIS = re.compile(r"<unk>|</s>|<pad>|<extra_id|-[lr]rb-|[*|\ufffd\u2047]|\b(?:Answer|Sentence|Topic|Before|Draft):")
_ASKING = re.compile(r"\b(?:what|which|who|whom|whose|when|where|why|how)\b", re.IGNORECASE)
_OUTSIDE = re.compile(
    r"\b(?:I|[Ww]e|[Yy]ou|[Mm]y|[Yy]our|our|also|else|the (?:author|writer|speaker|narrator)|the following|except)\b"
)
_COUNT_ALONE = re.compile(
    r"(?:two|three|four|five|several|many|some|a few|a number of) (?:\w+ )?(?:problems|difficulties|ways|reasons|types"
    r"|kinds|things|factors|parts|steps|stages|groups|categories|examples|forms|effects|issues|ideas|features)"
)
_ASKS_FOR_NAME = re.compile(r"\b(?:called|known as|term for|name of|name for|name given)\b")
_ASKS_FOR_NUMBER = re.compile(
    r"\b(?:how|when|year|date|century|decade|age|percent\w*|share|proportion|fraction|ratio|amount|number|rate|range"
    r"|temperature|size|length|height|depth|width|area|mass|weight|speed|distance|population|cost|price|value)\b",
    re.IGNORECASE,
)
_NAMES = re.compile(r"\b(?:call|known as|term|name|refer|defined|means)|[(—:]|, or ")
_BEFORE_CAUSE = re.compile(r"\b(?:because|since|so that|due to|result of|thanks to)\b|, for ")
_BEFORE_EFFECT = re.compile(r"\b(?:therefore|thus|hence|as a result,|is why|le[ad]+s? to|result\w* in)\b|, so (?!that)")
_CONTRAST = re.compile(r"\b(?:although|though|whereas|while|except|despite|but)\b")
_POINTING_OPTION = re.compile(r"\b(?:this|these|I|we|you|me|my|your|of the above)\b|^(?:both|neither|none|all)$")
_EMPTY_WORDS = roots("important significant different various many much thing something way yes no not good people")


def question_flaw(stem: str, key: str, text: str) -> str | None:
    """What is wrong with a stem and key that were written on `text`."""
    return _first(
        {
            "is no question": not stem.endswith("?") or stem.count("?") > 1 or not _ASKING.search(stem),
            "is too short or too long": not 4 <= len(stem.split()) <= 30 or len(roots(stem)) < 2,
            "is garbled": _is_garbled(stem),
            "leans on unseen text": question_leans(stem) or points_at_layout(stem) or bool(_OUTSIDE.search(stem)),
            "has a name or number that the text lacks": bool(unsupported_facts(f"{stem} {key}", text)),
            "has a key that the text lacks": share_in(key, text) < 0.6,
            "gives its key away": holds(stem, key) or share_in(key, stem) > 0.5,
        }
    ) or key_flaw(key)


def key_flaw(key: str) -> str | None:
    """What is wrong with a key, whatever its stem."""
    return _first(
        {
            "has an empty key": roots(key) <= _EMPTY_WORDS or bool(_COUNT_ALONE.fullmatch(key)),
            "has a key that is no fit option": len(key.split()) > 12 or bool(option_flaw(key)),
            "has a key that other values would satisfy": is_bound(key),
        }
    )


def reading_flaw(draft: Candidate) -> str | None:
    """How a draft misreads its own sentence."""
    stem, key, text = draft.stem, draft.key, draft.sentence.text
    extra = Counter(content_roots(stem)) - Counter(content_roots(text))
    asks_why = "why" in words(stem)
    is_named = not key.islower() or _NAMES.search(text) or re.search(rf"{re.escape(key)} (?:is|are)\b", text.lower())
    return _first(
        {
            "asks for no number": is_quantity(key) and not _ASKS_FOR_NUMBER.search(stem),
            "repeats a word": any(content_roots(stem).count(root) > 1 for root in extra),
            "asks for a name that is not given": bool(_ASKS_FOR_NAME.search(stem)) and not is_named,
            "takes an effect for a cause": asks_why
            and (_parts(_BEFORE_CAUSE, text, key, stem) or _parts(_BEFORE_EFFECT, text, stem, key)),
            "takes a contrast for a cause": asks_why
            and _parts(_CONTRAST, text, stem, key)
            and not _parts(_BEFORE_CAUSE, text, stem, key),
        }
    )


def option_flaw(option: str) -> str | None:
    """What is wrong with an option, taken alone."""
    return _first(
        {
            "is garbled": not roots(option) or _is_garbled(option) or "?" in option,
            "repeats itself": max(Counter(content_roots(option)).values(), default=0) > 1,
            "points outside the item": bool(_POINTING_OPTION.search(option)) or points_at_layout(option),
            "is cut short": bool(re.search(r"\b(?:the|an|and|or|of|their|its|that|,)$|\sa$", option)),
        }
    )


@lru_cache(maxsize=20_000)
def are_twins(first: str, second: str) -> bool:
    """Whether two options say the same, or one includes the other."""
    if is_quantity(first) and is_quantity(second):
        return words(first) == words(second)
    return (
        roots(first) <= roots(second)
        or roots(second) <= roots(first)
        or "".join(words(first)) == "".join(words(second))
        or _abbreviates(first, second)
        or _abbreviates(second, first)
    )


def set_flaw(stem: str, key: str, distractors: Sequence[str]) -> str | None:
    """What is wrong with four options, taken together."""
    echoed = roots(key) & roots(stem)
    return _first(
        {
            "has twin options": any(are_twins(*pair) for pair in combinations([key, *distractors], 2)),
            "has a key that is much the longest": len(key.split()) > 3
            and all(len(distractor) < 0.75 * len(key) for distractor in distractors),
            "echoes the stem in the key alone": bool(echoed - roots(" ".join(distractors))),
        }
    )


def clash(first: Candidate, second: Candidate) -> str | None:
    """Why two questions cannot stand in one quiz."""
    near = abs(first.sentence.index - second.sentence.index) <= 1
    both = overlap(f"{first.stem} {first.key}", f"{second.stem} {second.key}")
    return _first(
        {
            "same key": are_twins(first.key, second.key) or (near and overlap(first.key, second.key) > 0.5),
            "same question": overlap(first.stem, second.stem) > 0.8 or both > 0.7,
            "one reveals the other": _reveals(first, second) or _reveals(second, first),
        }
    )


def _reveals(shown: Candidate, asked: Candidate) -> bool:
    """Whether one item's words hold another's key, together with enough of its stem to tie the two."""
    if shown.sentence == asked.sentence:
        return share_in(asked.key, f"{shown.stem} {shown.key}") >= 0.5
    return share_in(asked.key, shown.stem) > 0.6 and share_in(asked.stem, f"{shown.stem} {shown.key}") >= 0.3


def _parts(link: re.Pattern[str], sentence: str, first: str, second: str) -> bool:
    """Whether a link in the sentence has `first` before it and `second` after it."""
    sides = [(sentence[: match.start()], sentence[match.end() :]) for match in link.finditer(sentence.lower())]
    return any(
        share_in(second, right) >= max(0.6, share_in(second, left)) and share_in(first, left) >= share_in(first, right)
        for left, right in sides
    )


def _is_garbled(text: str) -> bool:
    meaningful = content_roots(text)
    return (
        bool(_DEBRIS.search(text))
        or text.count("(") != text.count(")")
        or text.count('"') % 2 == 1
        or any(first == second for first, second in pairwise(words(text)))
        or max(Counter(pairwise(meaningful)).values(), default=0) > 1
        or max(Counter(meaningful).values(), default=0) > 2
    )


def _abbreviates(short: str, long: str) -> bool:
    initials = "".join(word[0] for word in words(long) if word not in {*ARTICLES, "of", "and"}).upper()
    return any(capitals in initials for capitals in re.findall(r"\b[A-Z]{2,}\b", short.replace(".", "")))


def _first(rules: dict[str, bool]) -> str | None:
    return next((rule for rule, broken in rules.items() if broken), None)
