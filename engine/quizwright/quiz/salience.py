"""The chance that a teacher would ask about a sentence, and what it could be asked, from its wording alone."""

import math
import re

from quizwright.documents.source import Sentence, Source, is_personal
from quizwright.languages.en.reference import points_at_layout
from quizwright.languages.words import roots, share_in
from quizwright.quiz.records import Skill

_CUES = {
    name: re.compile(pattern, re.IGNORECASE)
    for name, pattern in {
        "names": r"\b(?:called|known as|defined as|refers? to|referred to|termed?|means)\b",
        "describes": r"\b(?:is|are) (?:an?|the) \w+|^[\w -]{3,40}(?::| [–—]) ",
        "explains": r"\b(?:because|so that|in order to|due to|reasons?|why|feared|hop(?:ed|ing)|purpose)\b|^since ",
        "results": r"\b(?:as a result|therefore|thus|caus\w+|result\w*|leads? to|led to|allow\w*|prevent\w*)\b|, so ",
        "illustrates": r"\b(?:for (?:example|instance)|such as|imagine|consider|suppose)\b|^\(",
    }.items()
}


_CONTRASTS = re.compile(r"\b(?:whereas|while|unlike|than|differ\w*|contrast)\b", re.IGNORECASE)
_SKILL_CUES: dict[Skill, list[re.Pattern[str]]] = {
    "recall": [_CUES["names"], _CUES["describes"]],
    "why": [_CUES["explains"], _CUES["results"]],
    "effect": [_CUES["explains"], _CUES["results"]],
    "example": [_CUES["names"]],
    "contrast": [_CONTRASTS],
}
# A logistic regression on 1,095 model-labelled sentences of the development texts. Sentence vectors added nothing.
_WEIGHTS = {
    "names": 1.8,
    "describes": 0.8,
    "explains": 1.4,
    "results": 0.8,
    "illustrates": -0.5,
    "length": 1.4,
    "introduces": 0.3,
    "names_topic": 0.6,
    "is_aside": -0.5,
}
_BIAS = -4.9


def salience(sentence: Sentence, source: Source) -> float:
    text, used = sentence.text, roots(sentence.text)
    introduced = [root for root in used if source.sentence_count(root) > 1 and source.first_use(root) == sentence.index]
    features: dict[str, float] = {name: bool(cue.search(text)) for name, cue in _CUES.items()}
    features |= {
        "length": math.log1p(min(len(used), 16)),
        "introduces": math.log1p(len(introduced)),
        "names_topic": share_in(sentence.heading, text),
        "is_aside": is_personal(text) or points_at_layout(text),
    }
    return 1 / (1 + math.exp(-_BIAS - sum(_WEIGHTS[name] * value for name, value in features.items())))


def invites(sentence: Sentence, skill: Skill) -> bool:
    """Whether the sentence has the words that go with a skill, as "because" goes with why."""
    return any(cue.search(sentence.text) for cue in _SKILL_CUES[skill])
