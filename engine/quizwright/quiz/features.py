"""What the ranker can see in a draft with no model: its form, and how it stands to its sentence.

These are few on purpose. With forty features and a thousand labels, the fit did worse on unseen texts than the
drafter's likelihood alone.
"""

import re

from quizwright.documents.source import Source, is_personal
from quizwright.languages.en.words import holds, share_in, words
from quizwright.quiz import phrases
from quizwright.quiz.candidate import Candidate, Features
from quizwright.quiz.salience import CAUSAL, salience


def draft_features(candidate: Candidate, source: Source) -> Features:
    stem, key, text = candidate.stem, candidate.key, candidate.sentence.text
    return {
        "salience": salience(candidate.sentence, source),
        "sentence_is_personal": is_personal(text),
        "sentence_quotes": bool(re.search(r"[\"“”]", text)),
        "why_without_cause": "why" in words(stem) and not CAUSAL.search(text),
        "stem_words": len(stem.split()),
        "stem_is_new": 1 - share_in(stem, candidate.window.text()),
        "key_in_stem": share_in(key, stem),
        "key_is_copied": holds(text, key),
        "key_is_term": any(holds(term, key) for term in phrases.terms(text)),
        "key_is_clause": bool(re.match(r"(?:it|they|he|she|because)\b", key)),
        "key_is_in_list": is_in_list(key, text),
    }


def is_in_list(key: str, sentence: str) -> bool:
    """Whether the key is one member of a list, so that the other members may answer the stem as well."""
    member = re.escape(key)
    return bool(re.search(rf"{member},? (?:and|or) |\b(?:and|or) {member}|{member}, (?:\w+ ?){{1,3}},", sentence))
