"""Reads infoboxes from Wikipedia's source text, and turns their markup into plain values."""

import re
from collections.abc import Iterator

import mwparserfromhell
from mwparserfromhell.nodes import ExternalLink, HTMLEntity, Node, Tag, Template, Text, Wikilink
from mwparserfromhell.wikicode import Wikicode

from quizwright.biography.countries import COUNTRY_OF_CODE
from quizwright.biography.roles import role_of
from quizwright.biography.values import date_in_words

Rows = list[tuple[str, str]]

_HIDDEN = re.compile(r"(?is)<!--.*?(?:-->|$)|<ref\b[^>]*/\s*>|<(ref|gallery)\b[^>]*>.*?</\1\s*>")
_DROPPED = re.compile(
    r"cit(e|ation).*|efn.*|sfn.*|harv.*|ref.*|#tag.*|r|rp|cn|fact|note.*|flag ?(icon|deco).*|.*icon|listen|audio|coord"
    r"|ipa.*|respell|age.*|kia|wia|end ?\w*list|clear|.* needed|when|who|dubious|clarify|medal(sport|country|\w*top)"
    r"|url|official.*|infobox.*|wikidata|#.*|pad|anchor|main|see.*|edit.*|0"
)
_LIST = re.compile(r".*list|ubl|ubil|cslist|br separated entries|unbulleted.*|bulleted.*")
_DATE = re.compile(r"(birth|death|start|end)[ -](date|year).*|bda|dda|dob|bya|dya|b-da|d-da|dts|date")
_LAST_ARGUMENT = re.compile(r"lang|transl.*|longitem|colou?r|font.*|resize|script|nobold|hidden|center")
_SIGNS = {
    **dict.fromkeys(["·", "•", "*", "dot", "middot", "bull", "\\", "br", "break", "-", "·w", "dotw"], "\n"),
    **dict.fromkeys(["snd", "sndash", "spaced ndash", "spaced en dash", "spnd", "dash", "snds"], " – "),
    **dict.fromkeys(["nbsp", "spaces", "space", "thinsp"], " "),
    **{"ndash": "–", "en dash": "–", "mdash": "—", "'": "'", "'s": "'s", "=": "=", "!": "\n"},
}
_PREFIXES = {"circa": "c.", "c.": "c.", "ca": "c.", "floruit": "fl.", "fl.": "fl.", "nee": "née", "née": "née"}
_RAISED = {"sup": str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"), "sub": str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")}


def is_wikitext(text: str) -> bool:
    """Whether the text holds an infobox template, or the `| field = value` lines of one."""
    return bool(re.search(r"(?i)\{\{\s*infobox", text)) or len(re.findall(r"(?m)^\s*\|[^=|\n]+=", text)) > 1


def read_wikitext(text: str) -> list[Rows]:
    """The rows of each outermost infobox. The first row is the infobox's type."""
    if not re.search(r"(?i)\{\{\s*infobox", text):
        text = "{{Infobox person\n" + text[text.index("|") :]
    # A copy often stops short of the closing braces.
    code = _parse(text + "\n}}")
    boxes = [list(_rows(template)) for template in code.filter_templates(recursive=False) if _is_infobox(template)]
    prose = "".join(str(node) for node in code.nodes if not isinstance(node, Template))
    bold = re.search(r"'''(.+?)'''", prose)
    nameless = [rows for rows in boxes if not any(role_of(field) == "name" and value.strip() for field, value in rows)]
    if bold and nameless:
        nameless[0].insert(1, ("name", plain(bold[1])))
    return boxes


def plain(markup: str) -> str:
    """Wikitext as a reader sees it, with each list item on a line of its own."""
    return _text(_parse(markup))


def _parse(text: str) -> Wikicode:
    # Wikitext that was copied out of an API's JSON keeps its escapes.
    text = re.sub(r"\\u(?![dD][89a-fA-F])([0-9a-fA-F]{4})", lambda code: chr(int(code[1], 16)), text)
    text = re.sub(r"(?i)<\s*/?\s*(?:br|hr)\b[^<>]*>", "<br/>", _HIDDEN.sub("", text.replace('\\"', '"')))
    return mwparserfromhell.parse(text, skip_style_tags=True)


def _name(template: Template) -> str:
    return " ".join(str(template.name).replace("_", " ").split()).casefold().removeprefix("template:")


def _is_infobox(template: Template) -> bool:
    return _name(template).startswith("infobox")


def _rows(infobox: Template, *, outermost: bool = True) -> Iterator[tuple[str, str]]:
    kind = " ".join(str(infobox.name).replace("_", " ").split())[len("infobox") :].strip()
    if outermost:
        yield "infobox_type", kind
    for parameter in infobox.params:
        field = str(parameter.name).strip()
        is_switch = str(parameter.value).strip().casefold() in ("yes", "no", "y", "true")
        if parameter.showkey and not is_switch and (outermost or field != "name"):
            yield field, _text(parameter.value)
        for inner in filter(_is_infobox, parameter.value.filter_templates(recursive=False)):
            yield from _rows(inner, outermost=False)


def _text(code: Wikicode) -> str:
    text = "".join(map(_node_text, code.nodes))
    return re.sub(r"'{2,}|\[\[|\]\]|\{\{|\}\}|</?[a-zA-Z]+\b[^<>]*>|\(\s*\)", "", text)


def _node_text(node: Node) -> str:
    if isinstance(node, Text):
        return str(node)
    if isinstance(node, HTMLEntity):
        return node.normalize()
    if isinstance(node, Wikilink):
        hidden = re.match(r"(?i)\s*(file|image|category)\s*:", str(node.title))
        return "" if hidden else _text(node.text or node.title)
    if isinstance(node, ExternalLink):
        return _text(node.title) if node.title else "" if node.brackets else str(node.url)
    if isinstance(node, Tag):
        tag, inside = str(node.tag).casefold(), _text(node.contents) if node.contents else ""
        if tag in ("br", "li", "dd", "dt", "p", "div", "tr"):
            return f"\n{inside}"
        return inside.translate(_RAISED[tag]) if tag in _RAISED else inside
    return _template_text(node) if isinstance(node, Template) else ""


def _template_text(template: Template) -> str:
    name = _name(template)
    if name in _SIGNS or _DROPPED.fullmatch(name):
        return _SIGNS.get(name, "")
    named = {str(parameter.name).strip(): _text(parameter.value).strip() for parameter in template.params}
    given = [value for key, value in named.items() if key.isdigit() and value]
    if _LIST.fullmatch(name):
        return "\n" + "\n".join(given) + "\n"
    if name in _PREFIXES:
        return " ".join([_PREFIXES[name], *given[:1]])
    if name == "height":
        return " ".join(f"{value} {unit}" for unit, value in named.items() if unit in ("m", "meter", "cm", "ft", "in"))
    if not given:
        return COUNTRY_OF_CODE.get(str(template.name).strip(), "")
    if _DATE.fullmatch(name):
        return _date(name, given, day_first=bool(named.get("df")))
    if name in ("marriage", "married"):
        return f"\n{_marriage(named)}\n"
    if name.startswith("medal"):
        return f"\n{_medal(name, given)}\n"
    return _phrase(name, given)


def _phrase(name: str, given: list[str]) -> str:
    if name in ("convert", "cvt"):
        return " ".join(given[:2])
    if name.startswith("oldstyledate"):
        return " ".join(given[:1] if name.endswith("ny") else given[:2])
    if name == "birth based on age as of date" and len(given) > 1 and (given[0] + given[1]).isdecimal():
        year = int(given[1]) - int(given[0])
        return f"{year - 1} or {year}"
    if name in ("army", "navy", "air force"):
        country = COUNTRY_OF_CODE.get(given[0], given[0])
        if country == "United Kingdom":
            return {"army": "British Army", "navy": "Royal Navy", "air force": "Royal Air Force"}[name]
        is_named = country == "United States" or country.isupper()
        return f"{country} {name.title()}" if is_named else f"{name.title()} of {country}"
    if name in ("hms", "uss", "hmas", "rms", "ss"):
        return f"{name.upper()} {given[0]}"
    if name in ("sortname", "nfl year", "nbay", "reign"):
        return (" " if name == "sortname" else "–").join(part for part in given[:2] if part not in ("start", "end"))
    if name in ("ill", "interlanguage link") and len(given) > 1 and re.fullmatch("[a-z]{2}", given[0]):
        return given[1]
    if _LAST_ARGUMENT.fullmatch(name):
        return f"\n{given[-1]}" if name == "longitem" else given[-1]
    if name.startswith("flag") or name in ("fb", "fbw", "ru", "cr"):
        return COUNTRY_OF_CODE.get(given[0], given[0])
    return given[0]


def _date(name: str, given: list[str], *, day_first: bool) -> str:
    if "-" in name:
        # These take dates in words, and then the words to show in place of the first.
        shown = 2 if name.startswith("d") and name.endswith(("age", "da")) else 1
        return given[shown] if len(given) > shown else given[0]
    if not given[0].isdecimal():
        return given[0]
    numbers = [int(part) if part.isdecimal() else 0 for part in given[:3]]
    if "year" in name or name in ("bya", "dya"):
        return str(numbers[0])
    year, month, day = [*numbers, 0, 0][:3]
    return date_in_words(year, month, day if day <= 31 else 0, day_first=day_first)


def _marriage(named: dict[str, str]) -> str:
    spouse, start, end = (named.get(key, "") for key in "123")
    if start and end:
        return f"{spouse} ({start} – {end})"
    if start and named.get("end", named.get("reason", "")).casefold().startswith("div"):
        return f"{spouse} (m. {start}, divorced)"
    return f"{spouse} (m. {start})" if start else f"{spouse} (until {end})" if end else spouse


def _medal(name: str, given: list[str]) -> str:
    kind, details = (given[0].casefold(), given[1:]) if name == "medal" else (name.removeprefix("medal").strip(), given)
    if kind in ("gold", "silver", "bronze"):
        return f"{kind.title()} medal ({', '.join(details[:2])})"
    return details[0] if details and kind.startswith("comp") else ""
