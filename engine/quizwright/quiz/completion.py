"""Makes a stem of the source's own statement, with a blank for the key, so that the drafter cannot garble it."""

import re

from quizwright.core.results import BLANK
from quizwright.documents.source import Source, is_personal
from quizwright.languages.en.dictionary import commonness
from quizwright.languages.en.reference import leans_back, unjoined
from quizwright.languages.en.words import capitalised, holds, roots, share_in, words
from quizwright.quiz import kinds, phrases
from quizwright.quiz.candidate import Candidate, Features
from quizwright.quiz.features import is_in_list
from quizwright.quiz.numbers import is_quantity
from quizwright.quiz.salience import CAUSAL, DEFINING, salience

_STATEMENT_WORDS = 34
_KEY_WORDS = 9
QUOTATION = "Complete the quotation: "
_JOINING = re.compile(r"\b(?:also|too|however|therefore|thus|then|other|another|again|still|instead|likewise|now)\b")


def around_key(statement: str, key: str) -> tuple[str, str] | None:
    """The words before and after the key, if the statement stands alone and holds the key just once."""
    parts = _split(statement, key)
    return parts if parts and _stands_alone(statement, key.join(parts)) else None


def as_completion(draft: Candidate) -> Candidate | None:
    """The draft's sentence with its key blanked, if that leaves a fair question.

    A sentence that cannot stand alone, such as a character's words, is given as a quotation.
    """
    text, key = draft.sentence.text, re.sub(r"^(?:because(?: of)?|in|on|at|by|from|with|for|through) ", "", draft.key)
    parts = _split(text, key)
    if parts is None or len(key.split()) > _KEY_WORDS or share_in(key, " ".join(parts)) > 0.34:
        return None
    before, after = parts
    # An article goes with the options, where it cannot point to one of them.
    if article := re.search(r"\b(?:[Tt]he|[Aa]n?) $", before):
        before, key = before[: article.start()], article[0].lower() + key
    if not _is_whole_phrase(before, key, after) or is_in_list(key, text) or (not before and _is_clause(key)):
        return None
    stem = before + BLANK + after
    stem = stem if _stands_alone(text, before + key + after) else f"{QUOTATION}“{stem}”"
    features: Features = {"key_was_drafted": "likelihood" in draft.features}
    # It is the text's own statement, so its key needs no second opinion.
    return Candidate(draft.sentence, draft.window, stem, key, features, key_stands=True)


def filled(stem: str, filler: str) -> str:
    """The statement that a completion makes with these words in its blank."""
    return capitalised(stem.removeprefix(QUOTATION).strip("“”").replace(BLANK, filler))


def _split(statement: str, key: str) -> tuple[str, str] | None:
    """The clause that holds the key, as a sentence, on either side of it."""
    clauses = [clause for clause in statement.strip('"“” ').split("; ") if key.lower() in clause.lower()]
    if not key or len(clauses) != 1 or clauses[0].count("(") != clauses[0].count(")"):
        return None
    clause = unjoined(capitalised(clauses[0] + "." * (f"{clauses[0]};" in statement)))
    parts = re.split(rf"(?<![\w-]){re.escape(key)}(?![\w’'-])", clause, flags=re.IGNORECASE)
    is_plain = re.fullmatch(r"[^a-z\"“][^\"“”]*\.", clause) and BLANK not in clause
    fits = len(clause.split()) <= _STATEMENT_WORDS and len(roots(" ".join(parts))) >= 3
    return (parts[0], parts[1]) if len(parts) == 2 and is_plain and fits and parts[1] else None


def _is_clause(key: str) -> bool:
    return key.partition(" ")[0] in ("it", "they", "he", "she")


def _stands_alone(statement: str, clause: str) -> bool:
    return not (leans_back(clause) or is_personal(clause) or statement.strip('"“”') != statement)


def _is_whole_phrase(before: str, key: str, after: str) -> bool:
    """False for part of a name or a phrase, one example of many, and words in brackets or explained by them."""
    modifies = before and re.match(r" \w", after) and roots(after.split()[0])
    goes_on = (
        modifies or re.match(r" (?:of|and|or)\b| ?\(|, or |[%/°]| to \d|: [A-Z]", after) or before.endswith(("/", "$"))
    )
    in_name = key[0].isupper() and re.search(r"\b[A-Z]\w+ $", before) and roots(before.split()[-1])
    is_example = re.search(r"\b(?:like|such as|including|includes?|for example,?) $", before)
    heads_a_noun = not before and re.match(r" [a-z]+(?<!s)(?<!ed) (?:is|are|was|were|has|have|can)\b", after)
    return not (goes_on or in_name or is_example or heads_a_noun or before.count("(") > before.count(")"))


def fits_blank(option: str, key: str, stem: str) -> bool:
    """Whether the option is as grammatical in the stem's blank as the key is. Any option fits a stem with no blank."""
    before, blank, after = stem.partition(BLANK)
    follows_adjective = re.search(r"(?:al|ern|ic|ous|ive|’s|'s|their|its|his|her) $", before)
    has_verb = re.match(r" (?:also |that |which )?(?:is|are|was|were|has|have|[a-z]+s)\b", after)
    adds_article = follows_adjective and re.match(r"(?:the|an?) ", option)
    return not blank or not (adds_article or (has_verb and _is_plural(option) != _is_plural(key)))


def _is_plural(phrase: str) -> bool:
    head = re.split(r" (?:of|with|in|that) ", phrase)[0]
    return " and " in head or bool(re.search(r"(?<![sui])s$", head))


def completion_features(candidate: Candidate, source: Source) -> Features:
    stem, key, sentence = candidate.stem, candidate.key, candidate.sentence
    key_uses = min(map(source.sentence_count, roots(key)))
    opener = re.search(r"\b[Tt]he ([a-z]+)\b(?! of)", " ".join(stem.split()[:4]))
    return {
        "salience": salience(sentence, source),
        "is_quotation": stem.startswith(QUOTATION),
        "stem_words": len(stem.split()),
        "stem_is_short": len(roots(stem)) <= 4,
        "stem_opens_definite": bool(opener),
        "stem_joins": bool(_JOINING.search(stem.lower())),
        "stem_has_pronoun": not {"it", "its", "they", "their", "them", "he", "his", "she"}.isdisjoint(words(stem)),
        "blank_is_first": stem.startswith(BLANK),
        "blank_is_last": BLANK + "." in stem,
        "sentence_defines": bool(DEFINING.search(stem)),
        "sentence_explains": bool(CAUSAL.search(stem)),
        "key_words": len(key.split()),
        "key_is_term": any(holds(key, term) for term in phrases.terms(sentence.text)),
        "key_is_name": not key.islower(),
        "key_is_listed": kinds.is_listed(key),
        "key_spread": key_uses / len(source.sentences),
        "key_recurs": key_uses > 1,
        "key_commonness": min(map(commonness, words(key))),
        "key_echoes_stem": any(root[:4] == other[:4] for root in roots(key) for other in roots(stem)),
        "key_is_quantity": is_quantity(key),
    }
