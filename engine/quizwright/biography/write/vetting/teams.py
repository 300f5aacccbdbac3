"""Parts a run of teams such as "York City Bradford City Aberdeen". A wrong cut would invent a team, so few are made."""

import re

from quizwright.biography.countries import country_of_code
from quizwright.biography.values import comma_items, items, without_notes
from quizwright.biography.write.facts import Fact, Facts
from quizwright.biography.write.vetting.cuts import cut_where, fused_spells, once
from quizwright.languages.en.dictionary import english_words

_YEARS_OF = {"teams": "team_years", "national_team": "national_years", "managed": "managed_years"}
_LAST = re.compile(
    r"(?i)United|City|Town|County|Athletic|Albion|Argyle|Alexandra|Hotspur|Wednesday|Villa|Orient|Thistle|Stanley"
    r"|Borough|Palace|Academical|Sox|I{2,3}|B|U-?\d\d|Under(?:-\d\d)?|Amateurs?|Reserves|Youth"
)
_FIRST = re.compile(
    r"(?i)Real|Atl[eé]tico|Deportivo|Deportes|Sporting|Racing|Club|D[iy]namo|Spartak|Lokomotiv|Torpedo|Hapoel|Maccabi"
    r"|Beitar|Borussia|Eintracht|Fortuna|Bayern?|Werder|Olympique|Stade|Slavia|Sparta|Rapid|Inter|Uni[oó]n|CSKA|Al|Red"
    r"|San|Santa|São|Saint|St\.?|New|Los|Las|El|Fort|Port|West|East|North|South|Northern|Queen'?s|Crystal|Tel|\d\."
)
_LINK = re.compile(r"(?i)de|del|da|do|la|of|the|and|&|[–/-]")
_INITIALS = re.compile(r"(?i)(?:[A-Z]\.){2,}|A?FC|[FNS]K|S[CV]|C[ADFS]|A[CS]|Vf[BL]|[FMT]SV|IFK?|BK|PFC")
_NO_NICKNAME = re.compile(
    r"(?i)Queens|Kings|Angeles|Buenos|Sports|Leeds|Wales|States|Deportes|Kansas|Texas|Dallas|Vegas|.*['’]s"
)
_MOST_WORDS = 4
_LEAST_COUNT = 100


def part_teams(facts: Facts) -> None:
    """The years show how many teams there are. If the cuts give another number, only the plain names are kept."""
    for team_role, years_role in _YEARS_OF.items():
        for number in facts.numbers(team_role):
            count = _part_years(facts, years_role, number)
            # Beside the list of past teams, there may be a field for the present one.
            fact = max(facts.find(team_role, number), key=lambda fact: len(fact.value))
            if len(items(fact.value)) > 1 or len(comma_items(fact.value)) >= max(count, 2):
                continue
            words = len(without_notes(fact.value).split())
            if count > 1 and once(fact.value) != fact.value:
                facts.mend(fact, once(fact.value))
            elif count > 1 and words >= count + (count == 2 and team_role != "national_team"):
                _part_counted(facts, fact, count)
            else:
                _part_uncounted(facts, fact)


def _part_years(facts: Facts, role: str, number: int) -> int:
    """How many spells had run together."""
    for fact in facts.find(role, number)[:1]:
        if spells := fused_spells(fact.value):
            facts.mend(fact, "; ".join(spells))
            return len(spells)
    return 0


def _part_counted(facts: Facts, fact: Fact, count: int) -> None:
    known = _known_teams(facts, fact)
    pieces = _pieces(fact.value, known)
    names = [name for piece in pieces for name in ([piece] if _is_marked(piece, known) else _smallest_names(piece))]
    for parts in (names, pieces):
        # Two names left as one would hide a name that was cut in two.
        if len(parts) == count and all(_is_marked(part, known) or _may_be_one(part) for part in parts):
            facts.mend(fact, "; ".join(parts))
            return
    plain = [piece for piece in pieces if _is_plain(piece, known)]
    if plain != [fact.value]:
        facts.keep_part(fact, plain if set(plain) - set(known) else [])


def _part_uncounted(facts: Facts, fact: Fact) -> None:
    dated = re.findall(r"\S[^()]*\([^()]*\d{4}[^()]*\)", fact.value)
    capitals = len(re.findall(r"(?<!\S)[A-Z]", without_notes(fact.value)))
    if len(dated) > 1 and " ".join(dated) == fact.value:
        facts.mend(fact, "; ".join(dated))
    elif capitals >= _MOST_WORDS:
        pieces = _pieces(fact.value, [])
        if len(pieces) > 1 and all(_may_be_one(piece) and _ends_a_name(piece.split()) for piece in pieces):
            facts.mend(fact, "; ".join(pieces))
        elif capitals > _MOST_WORDS + 2:
            facts.keep_part(fact, [piece for piece in pieces if _is_plain(piece, [])])


def _known_teams(facts: Facts, fact: Fact) -> list[str]:
    """The names that stand alone in another field."""
    roles = ("current_team", "debut_team", "draft_team")
    return [without_notes(other.value) for other in facts.all if other.role in roles and fact.role != "national_team"]


def _pieces(value: str, known: list[str]) -> list[str]:
    """The value, cut only where a mark shows that a name ends or begins."""
    words = without_notes(value).replace("→", " ").split() or [value]
    initials_lead = bool(_INITIALS.fullmatch(words[0]) and not _INITIALS.fullmatch(words[-1]))
    initials_close = bool(_INITIALS.fullmatch(words[-1]) and not _INITIALS.fullmatch(words[0]))

    def is_join(piece: list[str], rest: list[str]) -> bool:
        said, coming = " ".join(piece), " ".join(rest)
        if piece == ["→"] or rest[0].startswith("("):
            return False
        if rest[0].startswith("→") or piece[-1].endswith(")"):
            return True
        if country_of_code(" ".join(rest[:2])) and rest[1:]:
            return _ends_a_name(piece) or bool(country_of_code(said))
        if _LAST.fullmatch(rest[0]) or _LINK.fullmatch(rest[0]) or _leans_forward(piece[-1]):
            return False
        if any(f"{name} ".startswith(f"{said} {rest[0]} ") for name in known):
            return False
        if any(said == name or f"{coming} ".startswith(f"{name} ") for name in known):
            return not _INITIALS.fullmatch(piece[-1]) or initials_close
        if _INITIALS.fullmatch(rest[0]):
            return initials_lead and not _INITIALS.fullmatch(piece[-1])
        if _INITIALS.fullmatch(piece[-1]):
            return initials_close and len(piece) > 1
        is_same_country = country_of_code(said) and coming.startswith(said)
        return bool(is_same_country) or (_ends_a_name(piece) and not _ends_a_name([*piece, rest[0]]))

    return cut_where(value, is_join)


def _smallest_names(piece: str) -> list[str]:
    """Each word as a name of its own, unless it cannot be one."""

    def is_join(name: list[str], rest: list[str]) -> bool:
        leans_back = rest[0][0] in "(0123456789" or _LINK.fullmatch(rest[0]) or _ends_a_name([*name, rest[0]])
        has_initials = _INITIALS.fullmatch(name[-1]) or _INITIALS.fullmatch(rest[0])
        is_one_country = country_of_code(f"{name[-1]} {rest[0]}")
        return not (leans_back or has_initials or is_one_country or _leans_forward(name[-1]))

    return cut_where(piece, is_join)


def _leans_forward(word: str) -> bool:
    return bool(_FIRST.fullmatch(word) or _LINK.fullmatch(word))


def _ends_a_name(words: list[str]) -> bool:
    """ "York City" and "Chicago Bears" do, but "Kansas City" only says where a team is from."""
    if len(words) < 2 or re.fullmatch(r"(?:Kansas|Oklahoma|Lake|Mexico|Quebec|Jersey) City", " ".join(words[-2:])):
        return False
    last = words[-1].lower()
    singulars = (last.removesuffix("s"), re.sub("ies$", "y", last), re.sub("ves$", "f", last))
    is_plural = len(last) > 3 and re.search("[^sui]s$", last) and any(map(_is_common, singulars))
    return bool(_LAST.fullmatch(last) or (is_plural and not _NO_NICKNAME.fullmatch(last)))


def _is_common(word: str) -> bool:
    """The dictionary has names too, but they are rare."""
    return english_words().get(word, 0) >= _LEAST_COUNT


def _is_marked(piece: str, known: list[str]) -> bool:
    """A loan stands between an arrow and a bracket."""
    return without_notes(piece) in known or (piece.startswith("→") and piece.endswith(")"))


def _may_be_one(name: str) -> bool:
    """Whether no word in the middle of a name is one that opens or closes a name."""
    words = without_notes(name).removeprefix("→").split()
    for place in range(1, len(words) - 1):
        opens = _FIRST.fullmatch(words[place]) or _INITIALS.fullmatch(words[place])
        is_led = _leans_forward(words[place - 1]) or _INITIALS.fullmatch(words[place - 1])
        closes = _ends_a_name(words[: place + 1]) and not _LAST.fullmatch(words[place + 1])
        if (opens and not is_led) or closes or words[place][0].isdigit():
            return False
    is_tied = any(_leans_forward(word) or _INITIALS.fullmatch(word) or _LAST.fullmatch(word) for word in words)
    return 0 < len(words) <= _MOST_WORDS - (not is_tied)


def _is_plain(piece: str, known: list[str]) -> bool:
    """Whether a piece is surely one whole name."""
    name = without_notes(piece)
    is_whole = " " in name or piece != name or country_of_code(name)
    return _is_marked(piece, known) or bool(is_whole and _may_be_one(name) and len(_smallest_names(name)) == 1)
