"""Finds the full stops after a unit or symbol, which the splitter takes for those of an abbreviation or an initial."""

import re

_UNIT = r"(?:\d ?|\w/)(?:g|m|s|h|mm|min|sec|hr|Pa)"
_SYMBOL = r"\b(?:pH|Al|Ca|Ga|Mo|[Vv]itamin [A-K])|(?<= )[xyz]"
# A letter after a year, or before two capitalised words, is part of a name: "in 1897 J. Thomson", "21 N. Main Street".
_CAPITAL_UNIT = r"(?<![\d,.])(?!1[5-9]\d\d |20\d\d )\d[\d,.]* ?[ACJKLNVW](?!\. +[A-Z]\w*\.? [A-Z])"
_STOP = re.compile(rf"(?:{_UNIT}|{_SYMBOL}|{_CAPITAL_UNIT})\.(?P<gap>\s+)(?=[A-Z])")


def split_after_symbols(text: str, span: tuple[int, int]) -> list[tuple[int, int]]:
    """The span in parts, cut after the likes of "5 g." and "the pH." where a capital follows."""
    gaps = [stop.span("gap") for stop in _STOP.finditer(text, *span)]
    starts, ends = [span[0], *(end for _, end in gaps)], [*(start for start, _ in gaps), span[1]]
    return list(zip(starts, ends, strict=True))
