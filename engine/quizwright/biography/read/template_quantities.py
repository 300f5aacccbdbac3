"""Wikipedia's templates for formulas, fractions, measures and money."""

import re

from quizwright.documents.runs import lowered, raised

_CURRENCIES = {"us$": "US$", "usd": "US$", "gbp": "£", "£": "£", "euro": "€", "eur": "€", "€": "€", "inr": "₹"}
_CURRENCIES |= {"jpy": "¥", "a$": "A$", "aud": "A$", "ca$": "CA$", "cad": "CA$", "nz$": "NZ$", "hk$": "HK$"}
_SYMBOLS = {"pi": "π", "tau": "τ", "mu": "μ", "phi": "φ", "times": "×", "deg": "°", "pm": "±", "1/2": "½", "1/4": "¼"}
_SYMBOLS |= {"co2": "CO₂", "h2o": "H₂O", "o2": "O₂", "ch4": "CH₄", "so2": "SO₂", "no2": "NO₂", "nox": "NOₓ", "3/4": "¾"}
_MUSIC = {"flat": "♭", "b": "♭", "sharp": "♯", "#": "♯", "natural": "♮"}
_RANGE_WORDS = ("to", "-", "–", "and", "or", "by", "x", "×", "+/-", "±", "to(-)", "and(-)")


def quantity_text(name: str, given: list[str], named: dict[str, str]) -> str | None:
    """What the template shows, or None if it is not one of these. `given` has "" for an argument that is left empty."""
    filled = [value for value in given if value]
    if name in _SYMBOLS:
        return _SYMBOLS[name]
    if name in _CURRENCIES:
        return _CURRENCIES[name] + "".join(filled[:1])
    if name == "height":
        return " ".join(f"{value} {unit}" for unit, value in named.items() if unit in ("m", "meter", "cm", "ft", "in"))
    if not filled:
        return None
    match name:
        case "chem":
            return "".join(_chemical_part(part) for part in filled)
        case "chem2":
            return formula(filled[0])
        case "frac" | "sfrac" | "fraction":
            return _fraction(filled)
        case "sup" | "sub":
            return (raised if name == "sup" else lowered)(filled[0])
        case "e" | "x10^" | "10^":
            return f"{'' if name == '10^' else '×'}10{raised(filled[0])}"
        case "sqrt" | "radic" | "radical":
            return f"{raised(''.join(filled[1:2]))}√{_grouped(filled[0])}"
        case "val":
            return _value(filled, named)
        case "convert" | "cvt":
            return _measure(filled)
        case "currency":
            return " ".join([*filled[:1], *(filled[1:2] or [named.get("code", "")])]).strip()
        case "nuclide" | "simplenuclide" | "simple nuclide":
            return "-".join(filled[:2])
        case "music":
            return _MUSIC.get(filled[0])
    return None


def formula(text: str) -> str:
    """A formula that is typed on one line, such as H2SO4 or SO4(2-)."""
    text = re.sub(r"\((\d*[+-])\)|\^\{?(\d*[+-])\}?", lambda charge: raised(charge[1] or charge[2]), text)
    return re.sub(r"(?<=[A-Za-z)\]])\d+", lambda count: lowered(count[0]), text)


def _chemical_part(part: str) -> str:
    return lowered(part) if part.isdecimal() else raised(part) if re.fullmatch(r"\d*[+−-]", part) else part


def _fraction(parts: list[str]) -> str:
    *whole, top, bottom = ["1", *parts] if len(parts) == 1 else parts[:3]
    # Two arguments after a whole number, as in 4{{frac|1|2}}, must not run into it.
    return f"{''.join(whole)}\u2009{_grouped(top)}/{_grouped(bottom)}"


def _grouped(term: str) -> str:
    return term if re.fullmatch(r"[\w.]+", term) else f"({term})"


def _value(given: list[str], named: dict[str, str]) -> str:
    error = "" if len(given) < 2 else given[1] if given[1].startswith("(") else f" ± {given[1]}"
    power = f"×10{raised(named['e'])}" if named.get("e") else ""
    per = named.get("up") or named.get("upl")
    unit = (named.get("u") or named.get("ul") or "") + (f"/{per}" if per else "")
    return f"{named.get('p', '')}{given[0]}{error}{power}{named.get('s', '')} {unit}".strip()


def _measure(given: list[str]) -> str:
    """The measure as it was given, which may be a range or in two units, without its conversion."""
    end = 2
    while end < len(given) - 1 and (given[end - 1] in _RANGE_WORDS or re.fullmatch(r"[\d.,+/]+", given[end])):
        end += 2
    return " ".join(part.removesuffix("(-)") for part in given[:end])
