"""The ways in which a pupil may type an answer. A learning system compares letter by letter, so it needs them all."""

import re
import unicodedata
from collections.abc import Callable
from functools import partial

from quizwright.core.results import Question

_MOST_FORMS = 48
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ"
_LOWERED = "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ"
_SCRIPT = re.compile(f"[{_RAISED}]+|[{_LOWERED}]+")
_ORDINAL_ENDINGS = ("st", "nd", "rd", "th", "er", "re")
_FRACTION = re.compile(r"(\d?)([¼-¾⅐-⅞])")
_DIGIT_GROUP = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:([, ])\d{3})(?:\1\d{3})*(?![\d,])")
_POINT_GROUP = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:([. ])\d{3})(?:\1\d{3})*(?!\.?\d)")
# Signs that are on no key, as everyone types them.
_PLAIN = str.maketrans(
    {
        **dict.fromkeys("’‘ʼ′´‛", "'"),
        **dict.fromkeys("“”„″«»", '"'),
        **dict.fromkeys("‐‑‒–—―−", "-"),
        **dict.fromkeys("⁄∕÷", "/"),
        **dict.fromkeys("\u00ad\u200b\u2060", ""),
        **{"…": "...", "≤": "<=", "≥": ">=", "≠": "!=", "±": "+/-", "→": "->", "⇌": "<=>", "℃": "°C", "℉": "°F"},
        **{"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"},
    }
)
_UNACCENTED = str.maketrans(
    {"ł": "l", "Ł": "L", "ø": "o", "Ø": "O", "đ": "d", "Đ": "D", "ı": "i", "ß": "ss", "æ": "ae", "œ": "oe"}
)
_LATIN_ACCENTS = re.compile(r"(?<=[A-Za-z])[\u0300-\u036f]+")
_ABOUT_SPELLING = re.compile(r"(?i)\b(accent|spell|translat|conjugat)|\b(French|Spanish|German|Italian|Portuguese)\b")
_GREEK_LETTER = re.compile(r"(?<![Α-ω])[Α-ΡΣ-Ωα-ρσ-ω](?![Α-ω])")


def written_answers(question: Question) -> list[str]:
    """The accepted answers as the teacher wrote them, the key first."""
    return list(dict.fromkeys(" ".join(answer.split()) for answer in (question.key, *question.options)))


def typed_answers(question: Question, language: str) -> list[str]:
    """The written answers, then each as a keyboard or a phone would type it. No form has another value."""
    changes: list[Callable[[str], str]] = [*_CHANGES]
    if language == "en":
        changes.append(_without_digit_groups)
        if not _ABOUT_SPELLING.search(question.stem):
            changes.append(_without_accents)
    else:
        changes += _WITH_DECIMAL_COMMAS
    written = written_answers(question)
    forms = [unicodedata.normalize("NFC", answer).translate(_PLAIN) for answer in written]
    for change in changes:
        # The newest forms are the plainest, so those are kept if there are too many.
        forms = list(dict.fromkeys([*forms, *map(change, forms)]))[-_MOST_FORMS:]
    return list(dict.fromkeys(form for form in (*written, *forms) if form.strip()))


def _scripts(text: str, *, marked: bool, bracketed: bool = False) -> str:
    """Raised and lowered text on the line: CO2 and m2, or with its mark, m^2. After a digit the mark always stays."""

    def on_the_line(run: re.Match[str]) -> str:
        plain = unicodedata.normalize("NFKC", run[0]).translate(_PLAIN)
        before, is_raised = text[: run.start()][-1:], run[0][0] in _RAISED
        if before.isdecimal() and plain in _ORDINAL_ENDINGS:
            return plain
        if not before.isdecimal() and not (marked and is_raised):
            return plain
        is_a_sum = re.search(r"\w[-+=]\w", plain) and not plain.startswith("(")
        return ("^" if is_raised else "_") + (f"({plain})" if is_a_sum or (bracketed and len(plain) > 1) else plain)

    return _SCRIPT.sub(on_the_line, text)


def _fractions(text: str) -> str:
    def with_a_slash(found: re.Match[str]) -> str:
        return f"{found[1]} {unicodedata.normalize('NFKC', found[2]).translate(_PLAIN)}".lstrip()

    return _FRACTION.sub(with_a_slash, text)


def _greek_by_name(text: str) -> str:
    def name(found: re.Match[str]) -> str:
        return unicodedata.name(found[0]).split()[-1].lower().replace("lamda", "lambda")

    return _GREEK_LETTER.sub(name, text)


def _without_digit_groups(text: str) -> str:
    return _DIGIT_GROUP.sub(lambda number: number[0].replace(number[1], ""), text)


def _without_accents(text: str) -> str:
    return unicodedata.normalize("NFC", _LATIN_ACCENTS.sub("", unicodedata.normalize("NFD", text))).translate(
        _UNACCENTED
    )


def _swap(pattern: str, typed: str) -> Callable[[str], str]:
    return partial(re.compile(pattern).sub, typed)


# Each of these may or may not be made, whatever is done about the others.
_CHANGES: tuple[Callable[[str], str], ...] = (
    partial(_scripts, marked=True, bracketed=True),
    partial(_scripts, marked=True),
    partial(_scripts, marked=False),
    _fractions,
    _swap("[×·⋅]", "*"),
    _swap("×", "x"),
    _swap(r"(?<=\d) ([-x*]) (?=\d)", r"\1"),
    _swap(r"[µμ](?=[A-Za-z]{1,3}\b)", "u"),
    _swap(r"(?<=\d) ?Ω$", " ohms"),
    _swap(r"√(\w+)", r"sqrt(\1)"),
    _greek_by_name,
    _swap(r"(?<=\d) (?=[°%])", ""),
    _swap(r"(?<=\d) ?°(?=[CF]\b)", " "),
    _swap(r"(?<=\d) ?°", ""),
    _swap(r"(?<=[^\W\d]{3})\.$", ""),
    # Phones and word processors curl the quotation marks as they are typed.
    _swap("'", "’"),
    _swap(r'"([^"]*)"', r"“\1”"),
)
# 12.000 as 12000, and 3,5 as 3.5. With three digits after it, a comma that became a point would change the value.
_WITH_DECIMAL_COMMAS: tuple[Callable[[str], str], ...] = (
    partial(_POINT_GROUP.sub, lambda number: number[0].replace(number[1], "")),
    _swap(r"(?<![\d.,])(\d+),(\d{1,2})(?![\d,]|\.\d)", r"\1.\2"),
)
