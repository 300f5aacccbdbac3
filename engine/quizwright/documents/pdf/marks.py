"""Applies what is drawn over a page's text: lines that strike it out, the bars of fractions, and typed entries."""

from bisect import bisect_left
from dataclasses import replace

from quizwright.core.results import BLANK
from quizwright.documents.pdf.drawn import Entry, Rule
from quizwright.documents.pdf.glyphs import Stretch, Style, stretches
from quizwright.documents.runs import Look, Run, fraction, render

_MOST_RULES = 300
_LARGEST_TYPE = 40
_LONGEST_BAR = 150
_BAR_HEIGHT = 0.27  # Above the line of the text around the fraction, in type sizes.
_ENTRY_SIZE = 11.0


def with_rules_read(glyphs: list[Stretch], rules: list[Rule]) -> list[Stretch]:
    """The characters without those that are struck out, and with each fraction as one."""
    if not 0 < len(rules) <= _MOST_RULES:
        return glyphs
    order = sorted(range(len(glyphs)), key=lambda index: glyphs[index].baseline)
    baselines = [glyphs[index].baseline for index in order]
    changed: dict[int, Stretch | None] = {}
    for rule in rules:
        near = order[
            bisect_left(baselines, rule.place - _LARGEST_TYPE) : bisect_left(baselines, rule.place + _LARGEST_TYPE)
        ]
        along = {i: glyphs[i] for i in sorted(near) if rule.start < glyphs[i].middle < rule.end and i not in changed}
        if _spans(rule, list((crossed := _at_depth(along, rule, 0.17, 0.45)).values()), slack=1.0):
            changed |= dict.fromkeys(crossed)
        elif rule.end - rule.start < _LONGEST_BAR:
            above, below = _at_depth(along, rule, -1.1, -0.05), _at_depth(along, rule, 0.5, 1.35)
            if _is_fraction(rule, above, below):
                changed |= dict.fromkeys([*above, *below])
                changed[min(above)] = _fraction(glyphs, rule, above, below)
    kept: list[Stretch] = []
    cut: Stretch | None = None
    for index, original in enumerate(glyphs):
        if (glyph := changed.get(index, original)) is None:
            cut = cut or original
            if kept and abs(original.baseline - kept[-1].baseline) < 0.5:  # The gap is not one between columns.
                kept[-1] = replace(kept[-1], right=max(kept[-1].right, original.right))
        else:
            spaced = cut and cut.text[0] == " " and glyph.text[0].isalnum()
            kept.append(replace(glyph, text=f" {glyph.text}") if spaced else glyph)
            cut = None
    return kept


def _at_depth(glyphs: dict[int, Stretch], rule: Rule, least: float, most: float) -> dict[int, Stretch]:
    """The characters whose baselines are so many type sizes below a rule."""
    return {i: g for i, g in glyphs.items() if least < (g.baseline - rule.place) / g.style.size < most}


def _spans(rule: Rule, glyphs: list[Stretch], slack: float) -> bool:
    """Whether a rule starts and ends with these characters, and so was drawn for them."""
    if not glyphs:
        return False
    reach = slack * glyphs[0].style.size
    return min(g.left for g in glyphs) - rule.start < reach and rule.end - max(g.right for g in glyphs) < reach


def _is_fraction(rule: Rule, above: dict[int, Stretch], below: dict[int, Stretch]) -> bool:
    if not above or not below or max(below) - min(above) + 1 != len(above) + len(below):
        return False
    sides = [list(above.values()), list(below.values())]
    middles = ((min(g.left for g in side) + max(g.right for g in side)) / 2 for side in sides)
    centred = all(abs(middle - (rule.start + rule.end) / 2) < 0.15 * sides[0][0].style.size for middle in middles)
    return centred and any(_spans(rule, side, slack=0.35) for side in sides)


def _fraction(glyphs: list[Stretch], rule: Rule, above: dict[int, Stretch], below: dict[int, Stretch]) -> Stretch:
    first = glyphs[min(above)]
    text = render([Run(fraction(_side(above), _side(below)), Look(equation=True))])
    for neighbour in (glyphs[i] for i in (min(above) - 1, max(below) + 1) if 0 <= i < len(glyphs)):
        if 0 < neighbour.baseline - rule.place < 0.6 * neighbour.style.size:
            return Stretch(f" {text}", rule.start, rule.end, neighbour.baseline, neighbour.style)
    return Stretch(f" {text}", rule.start, rule.end, rule.place + _BAR_HEIGHT * first.style.size, first.style)


def _side(glyphs: dict[int, Stretch]) -> str:
    parts = stretches(glyphs.values())
    line = max(parts, key=lambda part: part.style.size).baseline
    looks = (
        Look("raised" if p.baseline < line - 1 else "lowered" if p.baseline > line + 1 else "level") for p in parts
    )
    return render(Run(part.text, look) for part, look in zip(parts, looks, strict=True))


def with_entries(glyphs: list[Stretch], entries: list[Entry]) -> tuple[list[Stretch], bool]:
    """The characters with each entry in the gap that it fills, and whether any added text was left out.

    A box of text that fills no gap is as likely a reviewer's comment as a part of the lesson.
    """
    left_out = False
    for entry in sorted(entries, key=lambda entry: entry.left):
        level = [
            i for i, glyph in enumerate(glyphs) if entry.top < glyph.baseline - 0.3 * glyph.style.size < entry.bottom
        ]
        covered = [i for i in level if entry.left < glyphs[i].middle < entry.right]
        blanks = _blank_around(glyphs, [i for i in covered if glyphs[i].text[-1] in "_.…"])
        if any(glyphs[i].text[-1].isalnum() for i in covered[2:-2]):  # It is printed on the page too, or over its text.
            left_out |= not entry.is_field
            continue
        level = [i for i in level if i not in blanks]
        before = [i for i in level if 0 < entry.left - glyphs[i].left < 3 * glyphs[i].style.size]
        after = [i for i in level if 0 < glyphs[i].right - entry.right < 3 * glyphs[i].style.size]
        if not entry.is_field and not (blanks or (before and after)):
            left_out = True
        elif before or after or blanks:
            place = max(before) + 1 if before else min(blanks or after)
            model = glyphs[place - bool(before)]
            ends = [entry.left, entry.right, *(end for i in blanks for end in (glyphs[i].left, glyphs[i].right))]
            typed = Stretch(f" {entry.text or BLANK}", min(ends), max(ends), model.baseline, model.style)
            if after and glyphs[min(after)].text.isalnum():
                glyphs[min(after)].text = f" {glyphs[min(after)].text}"
            glyphs = [
                glyph
                for i, glyph in [*enumerate(glyphs[:place]), (-1, typed), *enumerate(glyphs[place:], place)]
                if i not in blanks
            ]
        elif entry.text:
            glyphs.append(Stretch(entry.text, entry.left, entry.right, entry.top + _ENTRY_SIZE, _usual_style(glyphs)))
    return glyphs, left_out


def _blank_around(glyphs: list[Stretch], covered: list[int]) -> set[int]:
    """The whole row of underscores or dots that an entry is typed on."""
    blank = set(covered) if len(covered) > 1 else set()
    for index, step in ((min(blank), -1), (max(blank), 1)) if blank else ():
        while 0 <= index + step < len(glyphs) and glyphs[index + step].text[-1] == glyphs[index].text[-1]:
            index += step
            blank.add(index)
    return blank


def _usual_style(glyphs: list[Stretch]) -> Style:
    return Style(glyphs[len(glyphs) // 2].style.size if glyphs else _ENTRY_SIZE, 0)
