"""A Word document's styles and numbering: what its paragraphs and runs inherit."""

import re
from collections import defaultdict

from quizwright.documents.readers.archive import Element, attribute, tag_of
from quizwright.documents.readers.numbering import Numerals, numeral
from quizwright.documents.runs import Look, Shift
from quizwright.documents.symbols import in_font, symbol_font

Settings = dict[str, Element]
_NUMERALS: dict[str | None, Numerals] = {
    "lowerLetter": "letter",
    "upperLetter": "capital",
    "lowerRoman": "roman",
    "upperRoman": "capital roman",
}
_SHIFTS: dict[str, Shift] = {"superscript": "raised", "subscript": "lowered"}
_LEAST_SHIFT_HALF_POINTS = 3


def value(element: Element | None, path: str) -> str | None:
    """The setting at `path`. A switch that is merely present is on."""
    found = None if element is None else element.find("/".join("{*}" + step for step in path.split("/")))
    return None if found is None else attribute(found, "val") or "1"


def is_on(switch: Element | None) -> bool:
    """Whether a switch is present, and not turned off."""
    return switch is not None and attribute(switch, "val") not in ("0", "false", "off")


def look_of(settings: Settings) -> Look:
    """The look of a run with these settings."""
    shift = _SHIFTS.get(attribute(settings.get("vertAlign"), "val"), "level")
    if position := re.fullmatch(r"(-?[\d.]+)(pt)?", attribute(settings.get("position"), "val")):
        half_points = float(position[1]) * (2 if position[2] else 1)
        if shift == "level" and abs(half_points) >= _LEAST_SHIFT_HALF_POINTS:
            shift = "raised" if half_points > 0 else "lowered"
    return Look(
        shift,
        struck=is_on(settings.get("strike")) or is_on(settings.get("dstrike")),
        hidden=is_on(settings.get("vanish")),
        font=symbol_font(attribute(settings.get("rFonts"), "ascii")),
    )


class Styles:
    """The named styles, each of which may be based on another."""

    def __init__(self, root: Element | None) -> None:
        styles = () if root is None else root.iter("{*}style")
        self._styles = {attribute(style, "styleId"): style for style in styles}
        self._inherited: dict[str | None, Settings] = {}

    def lineage(self, style_id: str | None) -> list[Element]:
        """A style, and then those that it is based on."""
        styles: list[Element] = []
        while (style := self._styles.get(style_id or "")) is not None and style not in styles:
            styles.append(style)
            style_id = value(style, "basedOn")
        return styles

    def run_settings(self, run: Element, paragraph_style: str | None) -> Settings:
        """A run's own settings, over those of its character style, over those of its paragraph's style."""
        own = _own_settings(run)
        return self._of_style(paragraph_style) | self._of_style(attribute(own.get("rStyle"), "val")) | own

    def _of_style(self, style_id: str | None) -> Settings:
        if style_id not in self._inherited:
            layers = map(_own_settings, reversed(self.lineage(style_id)))
            self._inherited[style_id] = {name: setting for layer in layers for name, setting in layer.items()}
        return self._inherited[style_id]


def _own_settings(holder: Element) -> Settings:
    return {tag_of(setting): setting for setting in holder.iterfind("{*}rPr/*")}


class Numbering:
    """Counts the items of each list as they come."""

    def __init__(self, root: Element | None) -> None:
        def by_id(tag: str) -> dict[str | None, Element]:
            return {attribute(e, f"{tag}Id"): e for e in (() if root is None else root.iterfind("{*}" + tag))}

        self._designs, self._lists = by_id("abstractNum"), by_id("num")
        self._counts: dict[str | None, dict[int, int]] = defaultdict(dict)
        self._restarted: set[tuple[str, int]] = set()

    def next_label(self, list_id: str, depth: int) -> str:
        """The label of a list's next item at this depth."""
        listing = self._lists.get(list_id)
        design_id = value(listing, "abstractNumId")
        if listing is None or design_id not in self._designs:
            return ""
        designs = (*self._designs[design_id].iterfind("{*}lvl"), *listing.iterfind("{*}lvlOverride/{*}lvl"))
        levels = {int(attribute(level, "ilvl") or 0): level for level in designs}
        # Lists of one design share their count, unless one says where it starts again.
        counts = self._counts[design_id]
        for override in listing.iterfind("{*}lvlOverride"):
            start = value(override, "startOverride")
            if start and attribute(override, "ilvl") == str(depth) and (list_id, depth) not in self._restarted:
                self._restarted.add((list_id, depth))
                counts[depth] = int(start) - 1
        counts[depth] = counts[depth] + 1 if depth in counts else int(value(levels.get(depth), "start") or 1)
        for deeper in [level for level in counts if level > depth]:
            del counts[deeper]

        def number(found: re.Match[str]) -> str:
            level = int(found[1]) - 1
            return numeral(counts.get(level, 1), _NUMERALS.get(value(levels.get(level), "numFmt"), "decimal"))

        if depth not in levels:
            return ""
        label = re.sub(r"%(\d)", number, value(levels[depth], "lvlText") or f"%{depth + 1}.")
        font = look_of(_own_settings(levels[depth])).font
        return in_font(label, font) if font else label
