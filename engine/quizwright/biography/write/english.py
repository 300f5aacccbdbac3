"""Fits a copied value into a sentence: lists, articles and capital letters."""

import re
from collections.abc import Sequence

from quizwright.biography.countries import place_words
from quizwright.biography.values import without_notes
from quizwright.languages.en.dictionary import english_words
from quizwright.languages.words import with_article

_ALWAYS_CAPITAL = re.compile(
    r"(?:Christian|Catholic|Protestant|Anglican|Baptist|Methodist|Lutheran|Jesuit|Quaker|Orthodox|Jewish|Islam|Muslim"
    r"|Hindu|Buddh|Sikh|Confuci|Marx|Roman(?!ce|tic)|Latin|Arab|Persian|African|Asian|European|Western|Eastern|Hebrew"
    r"|Byzantine|Gothic|Renaissance|Victorian|Celtic|Viking|Nazi|Olympi|Paralympi|Nobel|Hollywood|Broadway|Bollywood"
    r"|Egypt|Bibl[ei](?!o)|Internet|Formula|Afro|Motown|Delta|Chicago|Hammond|Hodgkin|Alzheimer|Parkinson|Ebola"
    r"|Plato|Napoleon|Earth|Antarctic|Arctic|Atlantic|Pacific|Democrat$|Democratic|Republican|Labour|Conservative)"
)
_COMMON_ENDING = re.compile(r".{3,}(?:ics?|[cnrt]al|ive|tions?|sion|ity|ogy|phy|try|omy|ment|ous|ence|ance|ary|ory|ed)")
_COMMON_OPENING = re.compile(
    r"(?i)theory|theories|laws?|first|being|founding|founder|co-\w+|anti-\w+|self-\w+|inventing|inventor|discovering|discovery"
    r"|writing|leading|leader|pioneering|pioneer|creating|creator|developing|helping|research|work|study|studies|role"
    r"|quantum|nuclear|modern|civil|human|women's|black|social|special|computer|nature|his|her|their|an?|\w{3,}ing"
    r"|music|poetry|theatre|art|logic|analysis|\w+ism|radio|television|author|father|mother|cell|animal|golden|number"
)
_COMMON_WORDS = frozenset(
    re.findall(
        r"\w+",
        "painting drawing sculpture singing acting dancing writing teaching nursing reading sewing cooking calculus"
        " algebra geometry evolution radium penicillin poems novels plays syllogism psychoanalysis structuralism"
        " feminism activism cannabis",
    )
)
# English puts "the" before a name that ends in one of these.
_TAKES_THE = re.compile(
    r"(?i)(?:effect|constant|paradox|theorem|conjecture|principle|hypothesis|equations?|machine|engine|test|illusion"
    r"|condensate|boycott|movement|mean|telephone|table|vaccine|prize|award|medal|cross|heart|star|trophy|cup|war|wars"
    r"|revolution|rebellion|campaign|army|navy|forces?|corps|militia|guard|party|society|office|institute|institution"
    r"|academy|laboratory|museum|observatory|polytechnic|conservatory|conservatoire|company|congress|senate|assembly"
    r"|council|states|kingdom|republic|empire|union|netherlands|philippines|games|olympics|championships?|school)"
)
_OPENS_WITH_THE = re.compile(
    r"(?i)(?:\w+ ){0,2}(?:university|college|school|institute|academy|order|legion|battle|siege|house|department|army"
    r"|navy|force"
    r"|bank|church|medal|prize|award|theory|laws?|discovery|invention|founding|nature|development|principle|study"
    r"|freedom|faculty|museum|ministry|war|person) (?:of|for|in) |(?:first|youngest|only|École|Sorbonne|BBC|UK|USA?)\b"
)


_IS_A_PERSON = re.compile(
    r"(?i)(?:the )?(?:(?:co-?)?(?:founder|inventor|discoverer|leader|creator|author|father|mother|wife|husband) of "
    r"|(?:first|youngest|only) (?:[\w-]+ ){0,3}?(?:woman|man|person|human|female|president|American|winner)\b)"
)


def listed(parts: Sequence[str]) -> str:
    """ "a, b and c", with semicolons where commas would run the items together."""
    bare = [without_notes(part) for part in parts]
    if len(parts) < 2:
        return "".join(parts)
    if any("," in part for part in bare):
        last = "; and " if len(parts) > 2 else ", and " if "," in bare[0] else " and "
        return "; ".join(parts[:-1]) + last + parts[-1]
    return f"{', '.join(parts[:-1])}{',' if ' and ' in ' '.join(bare) and len(parts) > 2 else ''} and {parts[-1]}"


def count_in_words(count: str) -> str:
    """ "three" for "3". A larger number, or anything else, stays as it is."""
    from num2words import num2words

    return str(num2words(count, lang="en")) if re.fullmatch("[1-9]", count) else count


def with_a(phrase: str) -> str:
    """The phrase after "a" or "an"."""
    if re.match(r"(?i)(an?|the) ", phrase):
        return phrase
    # Loading the rules takes longer than the rest of a biography, and a plain consonant needs none.
    return f"a {phrase}" if re.match(r"(?i:[b-dfgj-np-tvwz])[aehiloru]", phrase) else with_article(phrase)


def with_the(name: str) -> str:
    """ "the University of Bern", but "Harvard University"."""
    bare = without_notes(name)
    words = bare.split(",")[0].split() or [""]
    if re.match(r"(?i:the|an?|his|her|their) |[a-z]+ing |\d", name) or re.search(r"\w['’]s\b", bare):
        return name
    is_school = words[-1].casefold() == "school" and not words[0].islower()
    by_ending = len(words) > 1 and _TAKES_THE.fullmatch(words[-1]) and not is_school
    is_country = words[-1].casefold() in ("netherlands", "philippines")
    is_own_name = re.match(r"\w+ (?:University|College) (?:of|in) ", bare)
    return f"the {name}" if by_ending or is_country or (_OPENS_WITH_THE.match(bare) and not is_own_name) else name


def common_noun(phrase: str) -> str:
    """A job, subject or genre in lower case, apart from the names in it."""
    head, *rest = re.split(r"(?= (?:of|at|for|to|in|with) (?:the )?[A-Z]| ?\()", phrase, maxsplit=1)
    words = head.split()
    is_title = rest and not rest[0].lstrip().startswith("(") and len(words) > 1 and words[-1].istitle()
    has_name = len(words) > 2 and words[1].istitle() and words[-1].islower()
    if is_title or has_name:
        return phrase
    return re.sub(r"[^\W\d][\w'’&.]*", lambda word: _lower(word[0]), head) + "".join(rest)


def topic(phrase: str) -> str:
    """What someone is known for, which may be a title or a name. A capital stays unless the word is plainly common."""
    words = without_notes(phrase).split() or [phrase]
    first = words[0]
    is_heading = len(words) > 2 and words[1] in ("of", "and", "the", "in", "on") and words[-1][0].isupper()
    is_eponym = re.fullmatch(r"\w+(ing|ism)", first) and (len(words) == 1 or _TAKES_THE.fullmatch(words[1]))
    looks_common = (_COMMON_OPENING.fullmatch(first) and not is_eponym) or _COMMON_ENDING.fullmatch(first)
    is_common = looks_common or first.casefold() in _COMMON_WORDS or _opens_with_a_noun(words)
    opens_phrase = len(words) == 1 or words[1].islower() or first.endswith("ing")
    if is_common and opens_phrase and not (is_heading and words[-1] not in first and _is_title(words)):
        phrase = (first.lower() if first == "A" else _lower(first)) + phrase[len(first) :]
    elif first == "The" and words[1:] and words[1].islower():
        phrase = "t" + phrase[1:]
    return phrase if phrase[0].isupper() and _is_title(words) and len(words) > 2 else with_the(phrase)


def _opens_with_a_noun(words: list[str]) -> bool:
    """ "Polymer research", but not "Turing machine". The dictionary has names too, but seldom their plurals."""
    if len(words) < 2 or not words[0].istitle() or not "".join(words[1:]).islower() or _TAKES_THE.fullmatch(words[-1]):
        return False
    is_from_a_name = words[0].endswith(("an", "ese", "ite"))
    return len(words[0]) > 6 and not is_from_a_name and f"{words[0].lower()}s" in english_words()


def _is_title(words: list[str]) -> bool:
    is_deed = re.fullmatch(r"(?i)\w+ing|(co-?)?(found|invent|discover|lead|creat|auth)\w+", words[0])
    return not is_deed and all(not word.islower() or len(word) < 4 for word in words)


def _lower(word: str) -> str:
    is_name = _ALWAYS_CAPITAL.match(word) or word.casefold() in place_words() - {"of", "new", "great", "east"}
    is_possessive = re.search(r"['’]s$", word) and word not in ("Children's", "Women's", "Men's")
    return word.lower() if len(word) > 1 and word[1:].islower() and not is_name and not is_possessive else word


def fame(item: str) -> str:
    """An item that follows "known for"."""
    phrase = topic(item)
    if re.fullmatch(r"(?:[a-z]+ ){0,2}(?:activist|leader|pioneer|explorer|campaigner|survivor|[a-z]{4,}ist)", phrase):
        return f"being {with_a(phrase)}"
    if re.fullmatch(r"[\"“].+[\"”] [a-z]+", phrase):
        return f"the {phrase}"
    return f"being {re.sub('^(?!the )', 'the ', phrase)}" if _IS_A_PERSON.match(phrase) else phrase


def apposed(name: str) -> str:
    """A name that more words follow: "Philip, Duke of Edinburgh," closes its comma."""
    return f"{name}," if "," in without_notes(name) else name


def sentence(text: str) -> str:
    """The text with a capital letter and one full stop."""
    text = " ".join(text.split()).rstrip(",;: ")
    return text[:1].upper() + text[1:] + ("" if re.search(r"[.!?][\"”]?$", text) else ".")
