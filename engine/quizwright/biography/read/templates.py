"""What Wikipedia's templates show, as plain text."""

import re

from quizwright.biography.countries import country_of_code
from quizwright.biography.read.template_dates import date_text
from quizwright.biography.read.template_quantities import quantity_text

# These stand round the name of a template that is not known, so that what it would have shown is not guessed.
UNREAD = re.compile("\ufff9([^\ufff9\ufffb]*)\ufffb")
_DROPPED = re.compile(
    r"cit(e|ation).*|efn.*|sfn.*|harv.*|ref.*|#tag.*|r|rp|cn|fact|note.*|flag ?(icon|deco).*|.*icon|listen|audio|coord"
    r"|ipa.*|respell|age.*|kia|wia|end ?\w*list|clear|.* needed|when|who|dubious|clarify|medal(sport|country|\w*top)"
    r"|url|official.*|infobox.*|wikidata|#.*|pad|anchor|main|see.*|edit.*|0|cbignore|dead link|.* inline"
)
_LIST = re.compile(r".*list|ubl|ubil|cslist|br separated entries|unbulleted.*|bulleted.*")
_FIRST_ARGUMENT = re.compile(
    r"no ?(?:wrap|br|break|italics?|flag)|nbr|small.*|big|larger?|em|strong|sic|abbr|tooltip|ill|interlanguage link.*"
    r"|nihongo.*|lang-.*|zh|math|mvar|var|nq|nastaliq|linktext|sc|awd|awards?|wikt|formatnum.*|nts|avoid wrap"
)
_LAST_ARGUMENT = re.compile(
    r"langx?|native name|sort|transl.*|longitem|colou?r|font.*|resize|script|nobold|hidden|center"
)
_SIGNS = {
    **dict.fromkeys(["·", "•", "*", "dot", "middot", "bull", "\\", "br", "break", "-", "·w", "dotw"], "\n"),
    **dict.fromkeys(["snd", "sndash", "spaced ndash", "spaced en dash", "spnd", "dash", "snds"], " – "),
    **dict.fromkeys(["nbsp", "spaces", "space", "thinsp"], " "),
    **{"ndash": "–", "en dash": "–", "mdash": "—", "'": "'", "'s": "'s", "=": "=", "!": "\n"},
}
_PREFIXES = {"nee": "née", "née": "née", "né": "né", "aka": "also known as", "died-in": "died", "born in": "born"}


def template_text(name: str, typed_name: str, named: dict[str, str]) -> str:
    """`name` is in lower case. `named` has the arguments as plain text, the unnamed ones under "1", "2" and so on."""
    if name in _SIGNS or _DROPPED.fullmatch(name):
        return _SIGNS.get(name, "")
    count = max((int(key) for key in named if re.fullmatch(r"[1-9]\d{0,2}", key)), default=0)
    given = [named.get(str(place), "") for place in range(1, count + 1)]
    filled = [value for value in given if value]
    for known in (date_text, quantity_text):
        if (text := known(name, given, named)) is not None:
            return text
    if _LIST.fullmatch(name):
        return "\n" + "\n".join(filled) + "\n"
    if name in _PREFIXES:
        return " ".join([_PREFIXES[name], *filled[:1]])
    if name in ("marriage", "married"):
        return f"\n{_marriage(named)}\n"
    if name.startswith("medal"):
        return f"\n{_medal(name, filled)}\n" if filled else ""
    if not filled and (_FIRST_ARGUMENT.fullmatch(name) or _LAST_ARGUMENT.fullmatch(name)):
        return ""
    text = _phrase(name, filled) if filled else country_of_code(typed_name)
    return text or f"\ufff9{' '.join(typed_name.split())}\ufffb"


def _phrase(name: str, given: list[str]) -> str:
    if name in ("army", "navy", "air force"):
        country = country_of_code(given[0]) or given[0]
        if country == "United Kingdom":
            return {"army": "British Army", "navy": "Royal Navy", "air force": "Royal Air Force"}[name]
        is_named = country == "United States" or country.isupper()
        return f"{country} {name.title()}" if is_named else f"{name.title()} of {country}"
    if name in ("hms", "uss", "hmas", "rms", "ss"):
        return f"{name.upper()} {given[0]}"
    if name == "sortname" or re.fullmatch(r"\w+ year|nbay|by|mlby", name):
        return (" " if name == "sortname" else "–").join(part for part in given[:2] if part not in ("start", "end"))
    if name in ("ill", "interlanguage link") and len(given) > 1 and re.fullmatch("[a-z]{2}", given[0]):
        return given[1]
    if re.match("post-?nom", name):
        return " ".join(given)
    if _LAST_ARGUMENT.fullmatch(name):
        return f"\n{given[-1]}" if name == "longitem" else given[-1]
    if name.startswith("flag") or name in ("fb", "fbw", "ru", "cr"):
        return country_of_code(given[0]) or given[0]
    # A template round words only dresses them, but one round a number gives it a meaning.
    only_dresses = len(given) == 1 and re.search(r"[^\W\d]{3}", given[0])
    return given[0] if _FIRST_ARGUMENT.fullmatch(name) or only_dresses else ""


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
