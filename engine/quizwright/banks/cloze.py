"""Moodle's embedded answers, as in `The capital is {1:SHORTANSWER:=Paris}`."""

import html
import re

from quizwright.banks.entries import (
    FULL_CREDIT,
    Answer,
    CannotHold,
    Entry,
    credited_choice,
    credited_number,
    credited_typed,
    percentage,
    with_marks,
)
from quizwright.banks.markup import shown
from quizwright.core.results import BLANK, Question

GAP = re.compile(
    r"\{(\d*):(SHORTANSWER\w*|SAC?|MWC?|NUMERICAL|NM|MULTICHOICE\w*|MC[VHS]*|MULTIRESPONSE\w*|MR[HS]*):((?:\\.|[^\\{}])*+)\}"
)
_ALTERNATIVE = re.compile(r"(?s)\s*(=|%-?[\d.,]+%)?(.*?)(?:(?<![\\&])#(.*))?")


def question(entry: Entry, markup: str, text_format: str) -> Question:
    """The question of a text that has one gap."""
    gaps = GAP.findall(markup)
    if len(gaps) != 1:
        raise CannotHold(too_many_gaps(len(gaps)))
    marks, kind, alternatives = gaps[0]
    stem = entry.text(GAP.sub(BLANK, markup), text_format)
    answers = [_answer(alternative) for alternative in re.split(r"(?<!\\)~", alternatives) if alternative.strip()]
    if kind.startswith(("MULTI", "MC", "MR")):
        single = kind.startswith(("MULTICHOICE", "MC"))
        made = credited_choice(entry, stem, answers, single=single, ordered=not kind.endswith("S"))
    else:
        made = (credited_number if kind.startswith("N") else credited_typed)(entry, stem, answers)
    return with_marks(entry, made, marks)


def too_many_gaps(count: int) -> str:
    """Why a text with this many gaps is not a question of ours."""
    return f"it has {count} gaps, and a question can have only one" if count else "it has no gap to fill"


def _answer(alternative: str) -> Answer:
    parts = _ALTERNATIVE.fullmatch(alternative)
    assert parts, "every part of the pattern is optional"
    mark, text, feedback = (re.sub(r"\\([}#~])", r"\1", part) for part in parts.groups(""))
    credit = FULL_CREDIT if mark == "=" else percentage(mark.strip("%"))
    return Answer(
        shown(text, "moodle").text if "</" in text else html.unescape(text).strip(),
        credit,
        shown(feedback, "html").text,
    )
