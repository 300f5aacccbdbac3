"""Tells whether an English definition has the form of one: it says what kind of thing its term is, and stands alone."""

import re

from quizwright.languages.current import is_english
from quizwright.languages.words import roots

# A remark has no noun at its head: "Found in the north", "Is very old", "Controls the flow".
_REMARK = re.compile(
    r"(?i)(?:is|are|was|were|has|have|had|can|may|it|its|they|their|he|she|this|these|in|on|at|by|from|with"
    r"|found|made|known|\w{3,}[^\We]ed(?= (?:by|in|on|at|to|for|from|with|as|an?|the)\b)|\w+[^\Ws]s(?= (?:an?|the) ))\b"
)
_OTHER_NAME = re.compile(
    r"(?i)^(?:also|another|an? (?:other|alternative)|(?:an?|the) (?:name|term|word) (?:used|for|given)\b)"
    r"|^(?:\S+ ){0,3}(?:also )?(?:called|known as|referred to as) "
)
_EXAMPLE = re.compile(r"(?i)(?:an? (?:\w+ )?example|one of (?:the )?(?:many|several))\b")
_POINTER = re.compile(r"(?i)\b(?:this|these|aforementioned|the (?:latter|former|above))\b")
# Each of these is of something, or is one of many, and so raises a question if nothing follows to say which.
_UNSPECIFIED = re.compile(
    r"\b[Tt]he (?P<noun>law|act|bill|plan|treaty|amendment|convention|agreement|war|battle|expedition|movement"
    r"|country|region|area|city|island|empire|kingdom|territory|company|group|theory|experiment|process|reaction"
    r"|equation|table|capital|leader|founder|ruler)\b(?! (?:of|that|which|who|where|when|by|in|between|for|from|to"
    r"|through|around|\w+ing|\w+ed (?:by|in|to|for))\b)"
)
_RELATIVE = re.compile(
    r"(?i)(?:an? |the )?(?:\w+ )?(?:capital|leader|founder|ruler|governor|member|part|region|sole|only|\w{3,}est)\b"
)
_OF_WHAT = re.compile(r" (?:of|in|who|that|which|where|between) ")


def is_definition(text: str) -> bool:
    """Other languages have no such rules, so there it is always true."""
    if not is_english():
        return True
    return not (_REMARK.match(text) or _OTHER_NAME.search(text) or _EXAMPLE.match(text)) and stands_alone(text)


def stands_alone(text: str) -> bool:
    """Whether it leaves no reader asking "which law?" or "the capital of what?"."""
    if not is_english():
        return True
    is_unspecified = any(not roots(each["noun"]) <= roots(text[: each.start()]) for each in _UNSPECIFIED.finditer(text))
    return not (_POINTER.search(text) or is_unspecified or (_RELATIVE.match(text) and not _OF_WHAT.search(text)))
