"""The document's own terms and names, which a pupil who half remembers it will take for the key."""

import re
from functools import lru_cache

import numpy as np

from quizwright.documents import phrases
from quizwright.documents.source import Source
from quizwright.languages.numbers import is_quantity
from quizwright.languages.words import joined, roots
from quizwright.models.runtime import Models
from quizwright.quiz.records import Draft

_MOST_KEY_WORDS, _MOST_PHRASES, _MOST_GIVEN = 3, 400, 2
_LEAST_NEARNESS = 0.4
_ARTICLE = re.compile(r"(?:(?:the|an?) )?", re.IGNORECASE)


def fellow_terms(draft: Draft, source: Source, models: Models) -> list[str]:
    """For a short key, the terms nearest to it in meaning, with its article."""
    core = _bare(draft.key)
    asked = roots(f"{draft.stem} {core}")
    terms = [term for term in _terms(source) if not roots(term) <= asked and not roots(core) <= roots(term)]
    if len(core.split()) > _MOST_KEY_WORDS or is_quantity(core) or not terms:
        return []
    vectors = models.embed([core, *terms])
    nearness = vectors[1:] @ vectors[0]
    nearest = [terms[row] for row in np.argsort(-nearness)[:_MOST_GIVEN] if nearness[row] >= _LEAST_NEARNESS]
    return [joined(draft.key.removesuffix(core), term, "") for term in nearest]


@lru_cache(maxsize=1)
def _terms(source: Source) -> list[str]:
    texts = [sentence.text for sentence in source.sentences]
    found = list(
        dict.fromkeys(_bare(each) for text in texts for each in phrases.terms(text) + phrases.names(text, source))
    )
    return found[:: len(found) // _MOST_PHRASES + 1]


def _bare(text: str) -> str:
    return _ARTICLE.sub("", text, count=1)
