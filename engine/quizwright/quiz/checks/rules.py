"""The rules of item writing that need no model. Each `_flaw` function names the first rule broken, or returns None."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import combinations, pairwise
from statistics import fmean

from quizwright.core.results import BLANK
from quizwright.languages.current import cached_by_language, is_english
from quizwright.languages.en.reference import points_at_layout
from quizwright.languages.numbers import is_bound, is_quantity, spellings
from quizwright.languages.vocabulary import vocabulary
from quizwright.languages.words import ARTICLES, content_roots, holds, roots, share_in, words

_DEBRIS = re.compile(r"[|\ufffd\n]|\b(?:Answer|Wrong|Question|Lesson):")
_ON_THE_TEXT = re.compile(r"\bthe (?:author|writer|lesson|lecture|notes)\b|\bsentence \d", re.IGNORECASE)
_NEGATIVE = re.compile(
    r"\bNOT\b|\bexcept\b|\b[Ww]hich (?:\w+ ){0,4}(?:is|are|was|were) not\b"
    r"|^(?:What|Which(?: \w+){1,5}) (?:do|does|did) (?:\S+ ){0,3}not \w+\?"
)
_CIRCULAR = re.compile(r"^Which ((?:\w+ )?\w+) .* as (?:the |an? )?\1\b")
_TWO_QUESTIONS = re.compile(r",? and (?:what|which|who|why|how|when|where)\b")
_POINTING_OPTION = re.compile(r"\bof the above\b|^(?:both|neither|none|all)$", re.IGNORECASE)
_CUT_SHORT = re.compile(r"\b(?:the|an|and|or|their|its|that)$|,$|\sa$")
_ENGLISH = re.compile(r"\b(?:the|is|are|and|with|from|its|their)\b|^(?:It|They|To|The [a-z]+|Wh[a-z]+) ")
_MOST_STEM_WORDS, _MOST_KEY_WORDS = 40, 14
# A key is much the longest if it has a few words, and no other option has this share of its letters.
_LIKE_LENGTH = 0.75
_NOTICEABLY_LONGER = 1.1
# So that “voter” echoes “vote”.
_ROOT_LETTERS = 4


def draft_flaw(stem: str, key: str) -> str | None:
    """What is wrong with a writer's stem and key."""
    return _first(
        {
            "is no question": not stem.endswith("?") and BLANK not in stem,
            "asks two things": stem.count("?") > 1 or bool(_TWO_QUESTIONS.search(stem)),
            "is too short or too long": not 3 <= len(stem.split()) <= _MOST_STEM_WORDS,
            "is garbled": _is_garbled(stem),
            "lapses into English": _lapses(stem),
            "speaks of the text": points_at_layout(stem) or bool(_ON_THE_TEXT.search(stem)),
            "is negative": _is_negative(stem),
            "goes round in a circle": bool(_CIRCULAR.search(stem)),
            "gives its key away": gives_away(stem, key),
            "has a key that is no fit option": len(key.split()) > _MOST_KEY_WORDS or bool(option_flaw(key)),
            "has a key that other values would satisfy": is_bound(key),
        }
    )


def gives_away(stem: str, key: str) -> bool:
    return holds(stem, key) or share_in(key, stem) == 1


def option_flaw(option: str) -> str | None:
    """What is wrong with an option, taken alone."""
    return _first(
        {
            "is garbled": not words(option) or _is_garbled(option) or "?" in option,
            "points outside the item": bool(_POINTING_OPTION.search(option)) or points_at_layout(option),
            "lapses into English": _lapses(option),
            "is cut short": _is_cut_short(option),
        }
    )


@cached_by_language(20_000)
def are_twins(first: str, second: str) -> bool:
    """Whether two options say the same, or one includes the other."""
    if is_quantity(first) and is_quantity(second):
        return not _values(first).isdisjoint(_values(second))
    if not roots(first) or not roots(second) or is_negated(first) != is_negated(second):
        return first.casefold() == second.casefold()
    return (
        roots(first) <= roots(second)
        or roots(second) <= roots(first)
        or "".join(words(first)) == "".join(words(second))
        or _abbreviates(first, second)
        or _abbreviates(second, first)
    )


def set_flaw(stem: str, key: str, distractors: Sequence[str]) -> str | None:
    """What is wrong with the options, taken together, as a sentence for the teacher."""
    echoed = roots(key) & roots(stem)
    twins = next((pair for pair in combinations([key, *distractors], 2) if are_twins(*pair)), None)
    if twins:
        return f"“{twins[0]}” and “{twins[1]}” overlap."
    is_longest = len(key.split()) > 2 and all(len(each) < _LIKE_LENGTH * len(key) for each in distractors)
    return _first(
        {
            "The key is much longer than the other options.": is_longest,
            "Only the key repeats a word of the question.": bool(echoed - roots(" ".join(distractors))),
        }
    )


def faint_cue(stem: str, key: str, distractors: Sequence[str]) -> str | None:
    """How the key stands out, in a way that does not always spoil an item, as a sentence for the teacher."""
    if not distractors:
        return None
    openings = {each.split()[0] for each in distractors}
    is_longest = len(key.split()) > 2 and all(_NOTICEABLY_LONGER * len(each) < len(key) for each in distractors)
    opens_oddly = len(distractors) > 1 and len(openings) == 1 and key.split()[0] not in openings
    echoes_more = extra_echoes(stem, key, distractors) > 0.5
    return _first(
        {
            "The key is the longest option.": is_longest,
            "The key is the only option that begins differently.": opens_oddly,
            "The key echoes the question more than the other options do.": echoes_more,
        }
    )


def extra_echoes(stem: str, key: str, distractors: Sequence[str]) -> float:
    """How many more of the stem's words the key has than the average distractor."""
    return echoes(key, stem) - fmean(echoes(each, stem) for each in distractors)


def echoes(first: str, second: str, letters: int = _ROOT_LETTERS) -> int:
    """How many words of one text begin with the same `letters` as a word of the other."""
    return len({root[:letters] for root in roots(first)} & {root[:letters] for root in roots(second)})


def is_negated(text: str) -> bool:
    return not vocabulary().negations.isdisjoint(words(text))


def _is_garbled(text: str) -> bool:
    meaningful = content_roots(text)
    return (
        bool(_DEBRIS.search(text))
        or text.count("(") != text.count(")")
        or text.count('"') % 2 == 1
        or _stutters(text)
        or max(Counter(meaningful).values(), default=0) > 3
    )


def _stutters(text: str) -> bool:
    """Outside English, a function word may rightly come twice: "die die", "nous nous"."""
    doubled = [first for first, second in pairwise(words(text)) if first == second]
    return bool(doubled) if is_english() else any(map(roots, doubled))


def _lapses(text: str) -> bool:
    return not is_english() and bool(_ENGLISH.search(text))


def _is_negative(stem: str) -> bool:
    if is_english():
        return bool(_NEGATIVE.search(stem))
    # NO is a formula as well.
    return any(is_negated(word) for word in re.findall(r"\b(?<!\()(?<!de )(?<!el )[A-ZÃ]{2,}\b", stem))


def _is_cut_short(option: str) -> bool:
    if is_english():
        return bool(_CUT_SHORT.search(option))
    # A German verb may end its clause with "ein", and "l" is a unit.
    return option.endswith(",") or option.rpartition(" ")[2] in vocabulary().articles - {"ein", "l", "uno", "un"}


def _values(quantity: str) -> set[tuple[str, ...]]:
    """The same for "about 12 km" and "twelve km"."""
    return {tuple(content_roots(form)) for form in (quantity, *spellings(quantity))}


def _abbreviates(short: str, long: str) -> bool:
    unsaid = {*ARTICLES, "of", "and"} if is_english() else vocabulary().function_words
    initials = "".join(word[0] for word in words(long) if word not in unsaid).upper()
    return any(capitals in initials for capitals in re.findall(r"\b[A-Z]{2,}\b", short.replace(".", "")))


def _first(rules: dict[str, bool]) -> str | None:
    return next((rule for rule, broken in rules.items() if broken), None)
