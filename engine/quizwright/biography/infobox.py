"""A person's facts as rows that a teacher can read and edit."""

import dataclasses
import html
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from quizwright.biography.roles import PLACE_ROLES, role_of
from quizwright.biography.values import date_in_words, items

ACCEPTED_FORMS = (
    "Give one of these:\n"
    "- lines such as “Name: Ada Lovelace” and “Born: 10 December 1815”\n"
    "- an infobox copied from the browser, starting at the person's name\n"
    "- Wikipedia's source text, such as {{Infobox person | name = Ada Lovelace | occupation = Mathematician}}\n"
    '- JSON, such as {"name": "Ada Lovelace", "occupation": "Mathematician"}\n'
    "- a CSV or Excel table with a Name heading, and one person a row or one field a row"
)
_NOTHING = re.compile(r"(?i)[-–—?.]*|n/?a|#n/a|none|null|nan|inf|unknown|tb[acd]|(still )?(alive|living)|see:? .*|\\N")
_NOISE = re.compile(
    r"(?i)\x1b\[[\d;]*m|[\u200b\u200e\u200f\u2060\ufeff\u00ad\x00-\x08\x0e-\x1f]"
    r"|\[(?:\d+|[a-z]|(?:note|nb|n) \d+|citation needed|edit|show|hide)\]"
    r"|\((?:more|see (?:more|list|below)|full list|list|details)\W*\)|^\s*(?:[•*·▪]|- )"
    r"|^\s*(?:see (?:more|list|below|full list)|full list|list|detail|more)\W*$|\(\d{4}-\d\d-\d\d\)(?=\s*[\w(])"
)


@dataclass(frozen=True)
class Infobox:
    """(field, value) rows, in order. The items of a list are parted by "; ".

    `notices` say what the reader left out of the file. They become the first notices of the biography.
    """

    fields: tuple[tuple[str, str], ...]
    notices: tuple[str, ...] = dataclasses.field(default=(), compare=False)

    @property
    def name(self) -> str:
        """The person's name, or "" if no field gives it."""
        names = {role_of(field): parts[0] for field, value in reversed(self.fields) if (parts := items(value))}
        first, last = names.get("first_name", ""), names.get("last_name", "")
        name = names.get("name", "")
        if turned := re.fullmatch(r"([^\W\d][\w'’-]+), (?!Jr|Sr|[A-Z]+$|PhD)(\w[\w'’-]+)", name):
            # A register puts the surname first.
            name = f"{turned[2]} {turned[1]}" if turned[2][0].isupper() else name
        if last and last not in name:
            name = f"{first or name} {last}".strip()
        roles = ("known_name", "known_as", "article_title", "full_name", "birth_name", "first_name")
        others = (names.get(role) for role in roles)
        return name or next(filter(None, others), "")


def tidy(rows: Iterable[tuple[str, str]]) -> Infobox:
    """The infobox of raw rows, whose list items are on lines of their own. Empty and layout fields are dropped."""
    fields = []
    for label, raw in rows:
        field = _one_line(label).rstrip(": ")
        value = _join(_without_stray_marks(raw, role_of(field)), ", " if role_of(field) in PLACE_ROLES else "; ")
        value = _as_number(value, role_of(field))
        # "Died: unknown" gives no date, but does say that the person is dead.
        has_died = role_of(field) == "death_date" and value.casefold() == "unknown"
        if role_of(field) != "layout" and (has_died or not _NOTHING.fullmatch(value)):
            fields.append((field or "Unnamed field", value))
    return Infobox(tuple(fields))


def _one_line(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _NOISE.sub("", text)).split())


def _without_stray_marks(raw: str, role: str) -> str:
    """Text that was cut into tokens has its bold and italics as ” ` Bold” ' and ” Title”, and "1 ." for "1."."""
    raw = re.sub(r"(?i)& (ndash|mdash|nbsp);", lambda entity: html.unescape(f"&{entity[1].lower()};"), raw)
    if role not in ("", "layout", "detail"):
        # The size of a picture that stood in the text, and a link.
        raw = re.sub(r"(?i)\b\d{2,3}px\b|\[https?://[^\]]*\]", "", raw)
    if "“" not in raw:
        raw = re.sub(r"” ` ([^”]+)” '", r" \1 ", raw)
        raw = re.sub(r"” ([^”]+)”(?=” )", r"” \1”\n" if role == "works" else r"\g<0>", raw)
        raw = re.sub(r"(?<!\d)” ([^”]*[^”\s])”", r" \1", raw)
    return re.sub(r"(?<=\w)\.? \.(?! \.)(?=[ )]|$)", ".", raw)


def _join(raw: str, separator: str) -> str:
    value = ""
    for line in re.split(r"[\n\r]|\s[•·]\s", raw):
        if line := _one_line(line).strip(",; "):
            runs_on = re.match(r"\(|(?:and|of|for|from) |[–-]", line) or re.search(r"(:| [–-]| and| of)$", value)
            value += ("" if not value else " " if runs_on else separator) + line
    return re.sub(r"^\+?(\d{4})-(\d\d)-(\d\d)(?:[T ]00:00(?::00)?[.0]*Z?)?(?=$|[,; ])", _iso_date_in_words, value)


def _as_number(value: str, role: str) -> str:
    """A year or a count, as a person would write it."""
    if role not in ("", "detail") or re.fullmatch(r"[12]\d{3}\.0", value):
        # A data frame writes the year 1931 as 1931.0 if its column has a gap.
        value = re.sub(r"^(-?[\d,]+)\.0+$", r"\1", value)
    if role in ("birth_date", "death_date"):
        value = re.sub(r"^([12]),(\d{3})$", r"\1\2", value)
        value = re.sub(r"^[-−]0*([1-9]\d{0,3})(?:-0[01]-0[01](?:T[\d:]+Z?)?)?$", r"\1 BC", value)
        value = re.sub(r"^\+?([12]\d{3})-00-00(?:T[\d:]+Z?)?$", r"\1", value)
    return value


def _iso_date_in_words(match: re.Match[str]) -> str:
    try:
        day = date(*map(int, match.groups()))
    except ValueError:
        return match[0]
    return date_in_words(day.year, day.month, day.day)
