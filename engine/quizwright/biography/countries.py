"""Countries' names, adjectives and the codes that Wikipedia's flag templates use."""

import re
from functools import cache

# What Babel lacks: each country's adjective under its ISO code, and its code in sport where that differs.
_TABLE = """
AF Afghan, AL Albanian, DZ Algerian ALG, AR Argentine, AM Armenian, AU Australian, AT Austrian, AZ Azerbaijani,
BD Bangladeshi BAN, BY Belarusian, BE Belgian, BO Bolivian, BR Brazilian, BG Bulgarian BUL, CM Cameroonian, CA Canadian,
CL Chilean CHI, CN Chinese PRC, CO Colombian, HR Croatian CRO, CU Cuban, CY Cypriot, CZ Czech, DK Danish DEN,
EC Ecuadorian, EG Egyptian, EE Estonian, ET Ethiopian, FI Finnish, FR French, DE German GER, GH Ghanaian, GR Greek GRE,
HT Haitian, HU Hungarian, IS Icelandic, IN Indian, ID Indonesian INA, IR Iranian IRI, IQ Iraqi, IE Irish, IL Israeli,
IT Italian, JM Jamaican, JP Japanese, JO Jordanian, KZ Kazakh, KE Kenyan, LV Latvian LAT, LB Lebanese, LT Lithuanian,
MY Malaysian MAS, MX Mexican, MA Moroccan, NP Nepali NEP, NL Dutch NED, NZ New_Zealand, NG Nigerian NGR,
KP North_Korean, NO Norwegian, PK Pakistani, PE Peruvian, PH Filipino PHI, PL Polish, PT Portuguese POR,
RO Romanian ROM, RU Russian, SA Saudi KSA, SN Senegalese, RS Serbian, SG Singaporean, SK Slovak, SI Slovene SLO,
ZA South_African RSA, KR South_Korean, ES Spanish, LK Sri_Lankan SRI, SD Sudanese, SE Swedish, CH Swiss SUI, SY Syrian,
TW Taiwanese, TZ Tanzanian, TH Thai, TN Tunisian, TR Turkish, UG Ugandan, UA Ukrainian, GB British UK, US American US,
UY Uruguayan URU, VE Venezuelan, VN Vietnamese VIE, ZW Zimbabwean ZIM
"""
_ROWS = [row.split() for row in _TABLE.split(",")]
# Nations that ISO does not list, former states and other names, each with its adjective and codes.
_OTHERS = {
    "England": ("English", "ENG"),
    "Scotland": ("Scottish", "SCO"),
    "Wales": ("Welsh", "WAL"),
    "Great Britain": ("British", "GB"),
    "Soviet Union": ("Soviet", "URS", "USSR", "SUN"),
    "Yugoslavia": ("Yugoslav", "YUG"),
    "Czechoslovakia": ("Czechoslovak", "TCH", "CSK"),
    "East Germany": ("East German", "GDR", "DDR"),
    "Republic of China": ("", "ROC"),
    "Czech Republic": ("Czech", "CZE"),
    "Turkey": ("Turkish", "TUR"),
    "United States of America": ("American",),
}


@cache
def _names() -> dict[str, str]:
    """Each country's name under its two-letter ISO code."""
    from babel import Locale

    countries = ((code, name) for code, name in Locale("en").territories.items() if code.isalpha())
    return {code: re.sub(r" \(.*| SAR China", "", name).replace("&", "and") for code, name in countries}


@cache
def _by_code() -> dict[str, str]:
    from babel.core import get_global

    aliases = {code: now[0] for code, now in get_global("territory_aliases").items() if len(now) == 1}
    iso = {code: _names()[now] for code, now in aliases.items() if re.fullmatch("[A-Z]{3}", code) and now in _names()}
    sporting = {code: _names()[row[0]] for row in _ROWS for code in row[2:]}
    return iso | sporting | {code: name for name, (_, *codes) in _OTHERS.items() for code in codes}


@cache
def _adjectives() -> dict[str, str]:
    """The adjective, or "" if none is known, under each name and code in lower case."""
    by_name = dict.fromkeys(_names().values(), "") | {_names()[row[0]]: row[1].replace("_", " ") for row in _ROWS}
    by_name |= {name: adjective for name, (adjective, *_) in _OTHERS.items()}
    by_code = {code: by_name[name] for code, name in _by_code().items()}
    return {key.casefold(): adjective for key, adjective in (by_code | by_name).items()}


def country_of_code(code: str) -> str:
    """The country that "FRA", "GER" or its own name stands for, or ""."""
    return _by_code().get(code) or (code if code in _OTHERS or code in _names().values() else "")


@cache
def place_words() -> frozenset[str]:
    """The words, in lower case, of the names and adjectives of the countries that have an adjective here."""
    names = [*(_names()[row[0]] for row in _ROWS), *_OTHERS]
    return frozenset(" ".join([*names, *_adjectives().values()]).casefold().split())


def nationality_adjective(value: str) -> str:
    """ "French" for "French" or "France". It is "" for a value that cannot stand before a noun."""
    key = value.casefold().replace(".", "").removeprefix("the ")
    if key in _adjectives():
        return _adjectives()[key]
    if key == "new zealander":
        return "New Zealand"
    last = re.split(r"[ –-]", key)[-1]
    is_adjective = last.title() in _adjectives().values() or re.fullmatch(r"\w+(?:(?<!st)an|ish|ese|ine|i)", last)
    return value if is_adjective and re.fullmatch(r"[^\W\d]+(?:[ –-][^\W\d]+)?", value) else ""
