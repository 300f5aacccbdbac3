"""The numbers that are printed on a document's pages, which need not count from its first."""

import re
from collections import defaultdict

from quizwright.documents.pdf.layout import Page, edge_lines
from quizwright.documents.readers.numbering import numeral

_ROMAN = {numeral(number, "roman"): number for number in range(1, 60)}
_FOLIO = re.compile(
    r"^\W*(?:(?i:page|p\.) ?)?(\d{1,5}|[ivxl]+)\b(?![.)]\S)|(?<![\w./-])(?<!of )(?<!/ )(\d{1,5}|[ivxl]+)\W{0,2}$"
)
_NEAR_PAGES = 4


def printed_pages(pages: list[Page]) -> dict[int, str]:
    """By page, the number in its margin that keeps step with the numbers on nearby pages."""
    counts = {page.number: _counts(page) for page in pages}
    in_step: dict[int, tuple[int, bool]] = {}
    for number, found in counts.items():
        support: dict[tuple[int, bool], int] = defaultdict(int)
        for other in range(number - _NEAR_PAGES, number + _NEAR_PAGES + 1):
            for count in found & counts.get(other, set()) if other != number else ():
                support[count] += 1
        if support:
            in_step[number] = max(sorted(support), key=support.__getitem__)
    if len(pages) == 1 and len(alone := _counts(pages[0], alone=True)) == 1:
        in_step[pages[0].number] = alone.pop()
    printed = {}
    for number in counts:
        # A page that opens a chapter often shows no number, but has one.
        nearest = (in_step[n] for step in range(_NEAR_PAGES) for n in (number + step, number - step) if n in in_step)
        offset, is_roman = next(nearest, (0, False))
        if number + offset > 0:
            printed[number] = numeral(number + offset, "roman" if is_roman else "decimal")
    return printed


def _counts(page: Page, alone: bool = False) -> set[tuple[int, bool]]:
    """For each number at the page's edge, how far it is from the page's place, and whether it is Roman."""
    found = (match for line in edge_lines(page) for match in _FOLIO.finditer(line.text))
    texts = [match[1] or match[2] for match in found if not alone or (match[0] == match.string and len(match[0]) < 4)]
    return {(int(text) - page.number, False) for text in texts if text.isdigit()} | {
        (_ROMAN[text] - page.number, True) for text in texts if text in _ROMAN
    }
