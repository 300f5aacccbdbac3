"""The other wordings in which a pupil who knows a term may give it. The text itself must bear each one out."""

import re
from collections import Counter
from itertools import takewhile

from quizwright.languages.en.dictionary import english_words
from quizwright.languages.words import holds, roots, words
from quizwright.quiz.types import people

_ALSO_CALLED = r"(?:also|sometimes|often|commonly) (?:called|known as|named)"
_OTHER_NAME = r"(?:the |an? )?[“\"]?([\w-]+(?: [\w-]+){0,2})[”\"]?"
_ASKED_FOR = re.compile(r"(?i)\b(?:which|what|how many) (?!term|word|name|is\b|are\b|was\b|were\b|d(?:o|oes|id)\b)(.*)")
# An adjective, by its ending, or a label such as F1.
_MODIFIER = re.compile(r"[\w-]{3,}(?:al|ous|ic|ive|ar|ary)|[A-Z]\d")
_USUAL_NOUNS = 2
_NAMED_WITH_OF = ("theory", "law", "principle", "battle", "treaty")
_NAMING = ("term", "word", "name", "so-called")
_NATIONALITY = r"[A-Z]\w+(?:an|ish|ese)"
_PLURAL_ENDINGS = ((r"(?<=\w\w)(?<![siu])(?<!ic)s$", ""), ("(?<=[sxh])es$", ""), (r"(?<=\w)ies$", "y"))


def other_names(term: str, text: str) -> list[str]:
    """Those that the text gives it. A bare "or" is trusted only in brackets, since it may begin an alternative."""
    own = re.escape(term)
    called = re.findall(
        rf"(?i)\b{own}(?: \(or|(?: \(|, )(?:which (?:is|are) )?{_ALSO_CALLED}) {_OTHER_NAME}[),.]", text
    )
    return _abbreviations(term, text) + _spelt_out(term, text) + called


def other_wordings(term: str, stem: str, sentence: str, text: str) -> list[str]:
    """In English, the longer and shorter ways to say the term that answer the stem as well."""
    if people.is_a_person(term, stem, text):
        return people.other_forms(term, text)
    nouns = _nouns_asked_for(stem, text)
    is_noun_given = _ASKED_FOR.search(stem) or _MODIFIER.fullmatch(term.split()[0])
    return [
        *(_with_a_noun_asked_for(term, nouns, text) or _with_its_usual_nouns(term, stem, text)),
        *(_without_its_noun(term, nouns) if is_noun_given else []),
        *_with_its_modifier(term, sentence),
        *_in_the_other_number(term, text),
    ]


def _abbreviations(term: str, text: str) -> list[str]:
    """Any in brackets after it, and its initials wherever they stand, if they are too many to match by chance."""
    bracketed = re.findall(rf"(?i:{re.escape(term)})[”\"]? \(([A-Z]{{2,6}})s?\)", text)
    initials = _initials(term)
    return bracketed + (re.findall(rf"\b({re.escape(initials)})s?\b", text) if len(initials) > 2 else [])


def _spelt_out(term: str, text: str) -> list[str]:
    before = re.findall(rf"\b((?:[\w-]+ ){{{len(term)}}})\({re.escape(term)}\)", text) if term.isupper() else []
    return [phrase.strip() for phrase in before if _initials(phrase) == term]


def _initials(phrase: str) -> str:
    return "".join(word[0] for word in phrase.split()).upper()


def _nouns_asked_for(stem: str, text: str) -> list[str]:
    """As "rock" in "Which kind of rock…". Where the stem asks only for a name, any of its nouns may be the one."""
    asked = _ASKED_FOR.search(stem)
    phrase = " ".join(takewhile(lambda word: word == "of" or roots(word), words(asked[1]))) if asked else stem

    def is_noun(word: str) -> bool:
        in_stem = re.search(rf"(?i)\b(?:which|many|of|the|an?) {word}\b", stem)
        return bool(in_stem or re.search(rf"(?i)\b(?:the|an?) {word.removesuffix('s')}s?\b", text))

    return [word for word in words(phrase) if roots(word) and is_noun(word)]


def _with_a_noun_asked_for(term: str, nouns: list[str], text: str) -> list[str]:
    """As "San Andreas fault" or "theory of evolution", with the noun as the stem has it and as the text has it."""
    following = dict.fromkeys(_following(term, text))
    after = [f"{term} {form}" for noun in nouns for word in following if _is_same(noun, word) for form in (word, noun)]
    before = [f"{noun} of {term}" for noun in nouns if noun in _NAMED_WITH_OF]
    return after + [form for form in before if holds(text, form)]


def _is_same(noun: str, word: str) -> bool:
    """Apart from case and a plural. A stemmer would take "atomic" for "atoms"."""
    return noun.removesuffix("s") == word.lower().removesuffix("s")


def _with_its_usual_nouns(term: str, stem: str, text: str) -> list[str]:
    """As "pelagic deposits" for "pelagic", which seldom stands alone. The stem's other nouns are not the answer."""
    nouns = Counter(word.lower() for word in _following(term, text) if roots(word))
    is_modifier = _MODIFIER.fullmatch(term) and 2 * nouns.total() >= text.lower().count(term.lower())
    others = words(stem) if _ASKED_FOR.search(stem) else []
    usual = [noun for noun, _ in nouns.most_common(_USUAL_NOUNS) if noun not in others]
    return [f"{term} {noun}" for noun in usual] if is_modifier else []


def _following(term: str, text: str) -> list[str]:
    return re.findall(rf"(?i)\b{re.escape(term)} (\w+)", text)


def _without_its_noun(term: str, nouns: list[str]) -> list[str]:
    """As "primitive" for "primitive rock", "18" for "group 18" and "Gibraltar" for "Strait of Gibraltar"."""
    parts = term.replace(" of ", " ").split()
    left = [part for part in parts if not any(_is_same(noun, part) for noun in nouns)]
    return left if len(parts) == 2 and len(left) == 1 and roots(left[0]) else []


def _with_its_modifier(term: str, sentence: str) -> list[str]:
    """As the sentence has it, in "the garden pea" or "in Spanish Florida"."""
    found = re.search(rf"\b(?:(?:[Tt]he|[Aa]n?) ([\w-]+)|({_NATIONALITY})) (?i:{re.escape(term)})\b", sentence)
    word = (found[1] or found[2]) if found and not _MODIFIER.fullmatch(term) else ""
    return [f"{word} {term}"] if roots(word) and word not in _NAMING else []


def _in_the_other_number(term: str, text: str) -> list[str]:
    """A singular or plural that the text has, or else the singular of a common noun."""
    singulars = [re.sub(ending, bare, term) for ending, bare in _PLURAL_ENDINGS if re.search(ending, term)]
    plurals = [f"{term}s", f"{term}es", *([f"{term[:-1]}ies"] if term.endswith("y") else [])]
    used = [form for form in singulars + plurals if re.search(rf"(?i)\b{re.escape(form)}\b", text)]
    known = [form for form in singulars if form.split()[-1] in english_words()]
    return list(filter(roots, used or known[:1]))
