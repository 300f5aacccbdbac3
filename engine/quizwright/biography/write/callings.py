"""What to call a person whose infobox names no occupation, going by its type, sport, subject or fields."""

import re

from quizwright.biography.values import comma_items
from quizwright.biography.write.facts import Fact

_BY_KIND = {
    r"nfl|gridiron|american football|college football player": "American football player",
    r"afl\b|australian rules": "Australian rules footballer",
    r"^(association football|football biography|football player|footballer)": "footballer",
    r"mlb": "baseball player",
    r"nba": "basketball player",
    r"cricket": "cricketer",
    r"golf": "golfer",
    r"^(musical artist|musician)": "musician",
    r"^(f1|racing|nascar) driver": "racing driver",
    r"^(athletics|track and field|running|race ?walking|sportsperson|athlete)": "athlete",
    r"^swim": "swimmer",
    r"^cycl": "cyclist",
    r"^box": "boxer",
    r"^gymnast": "gymnast",
    r"^rowing": "rower",
    r"^fencing": "fencer",
    r"^(amateur |professional )?wrestl": "wrestler",
}
_OWN_NOUN = re.compile(
    r"scientist|philosopher|writer|artist|economist|architect|astronaut|engineer|judge|saint|academic|comedian|chef"
    r"|model|pirate|spy|aviator|theologian|actor|poet|politician|figure skater|skier|martial artist|pharaoh|pope"
)
_GAME = re.compile(
    r"(?:table )?tennis|baseball|basketball|(?:ice |field )?hockey|rugby(?: union| league)?|volleyball|handball|chess"
    r"|badminton|snooker|squash|netball|lacrosse|water polo|darts|soccer|(?:gaelic )?football"
)
_BY_SUBJECT = {
    r"(.*)physics": r"\1physicist",
    r"(.*)mathematics": r"\1mathematician",
    r"(.*)chemistry": r"\1chemist",
    r"(.*olog)y|(botan)y|(anatom)y|(econom)ics|(genetic)s": r"\1\2\3\4\5ist",
    r"(astronom|philosoph|photograph|geograph)y|(paint|print ?mak)ing": r"\1\2er",
    r"(.*engineer)ing": r"\1",
    r"(.*scien)ce": r"\1tist",
    r"sculpture": "sculptor",
    r"history": "historian",
}
# Fields that only one kind of Wikipedia infobox has.
_BY_FIELD = {
    r"ru_.*": "rugby union player",
    r"throws|debutleague": "baseball player",
    r"batting|bowling|testdebut.*": "cricketer",
    r"nfl(new)?|pfr": "American football player",
    r"bbr": "basketball player",
    r"(highest)?(singles|doubles)(record|ranking)": "tennis player",
    r"(nationalgoals|youthclubs|managerclubs)\d*|currentclub|totalgoals": "footballer",
    r"originalteam|guernsey": "Australian rules footballer",
    r"ridertype": "cyclist",
    r"strokes": "swimmer",
    r"prowins": "golfer",
}


def callings_of_subjects(fields: str) -> list[str]:
    """Physicist and chemist for physics and chemistry, if there are a few subjects and each has such a noun."""
    nouns = []
    for subject in comma_items(fields.casefold().replace(" and ", ", ")):
        matches = ((re.fullmatch(pattern, subject), noun) for pattern, noun in _BY_SUBJECT.items())
        nouns.append(next((match.expand(noun) for match, noun in matches if match and " of " not in subject), ""))
    return nouns if all(nouns) and len(nouns) <= 3 else []


def calling(fact: Fact) -> str:
    """The noun that this fact shows the person to be, or ""."""
    value = re.split(r"[;,]", fact.value.casefold())[0].strip()
    if fact.role in ("kind", "sport"):
        noun = next((noun for pattern, noun in _BY_KIND.items() if re.search(pattern, value)), "")
        game = _GAME.search(value)
        return noun or (f"{game[0]} player" if game else value if _OWN_NOUN.fullmatch(value) else "")
    if fact.role == "fields":
        return " ".join(callings_of_subjects(fact.value))
    if fact.role == "instrument":
        return "singer" if value in ("vocals", "voice") else "musician"
    return next((noun for pattern, noun in _BY_FIELD.items() if re.fullmatch(pattern, fact.field)), "")
