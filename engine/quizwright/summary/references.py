"""Finds what a sentence leaves unexplained in a written summary. In other languages it finds nothing."""

import re
from collections.abc import Sequence
from dataclasses import replace

from quizwright.core.results import SummarySentence
from quizwright.documents.source import Sentence
from quizwright.languages.current import is_english
from quizwright.languages.en.reference import leans_back, without_connective
from quizwright.languages.words import roots

_TIE = re.compile(
    r"^(?:(?:One|An) example (?:is|was)|Similar |\w+ other |In (?:each|either) case|In (?:exchange|return|response),"
    r"|In the same \w+,|(?:\w+ ){2,3}later,|Otherwise|Afterwards|There,|\w+ that [a-z]+ (?:is|was) )"
    r"|[\"”] (?:he|she|they) \w+[.,]"
)
# As after "When", a pronoun in the main clause has its noun in this one.
_SUBORDINATE = re.compile(r"^(?:Once(?! more| again| upon)|Until|Unless|Whenever|Though|Even (?:if|though|when)) ")
_POINTED = re.compile(r"\b(?:this|these|those|such) (?!(?:as|that|who|with|is|are|was|were|century|year)\b)(\w+)")
_POINTING_OPENER = re.compile(r"^(?:This|These|Those) (?=((?:\w+ ){1,3}?)(?:is|are|was|were|can|has|have|had)\b)")
_VAGUE = re.compile(
    r"\b[Tt]he (?:new |same |first |second |two |other )?(plan|project|scheme|process|amendment|bill|law|act|treaty"
    r"|agreement|proposal|study|survey|report|experiment|theory|model|method|idea|problem|issue|question|event|change"
    r"|result|reaction|group|team|researcher|men|man|woman|fellow|company|city|town|area|region|expedition|movement"
    r"|route|meeting|convention|war|territory|colony|empire|compromise|committee)s?\b"
    r"(?! (?:of|that|to|for|which|who|between|called|known)\b)"
)


def is_loose(text: str) -> bool:
    """Whether it needs the sentence before it: by an opening pronoun, a tie such as "In return," or a late "these"."""
    text = _SUBORDINATE.sub("When ", text)
    return leans_back(text) or (is_english() and bool(_TIE.search(without_connective(text)) or _points_outside(text)))


def _points_outside(text: str) -> bool:
    """A "these" in a later clause mostly means something in an earlier one."""
    pointed = _POINTED.search(re.split(r"[;:]|, (?:and|but) ", text)[0])
    return bool(pointed and not roots(pointed[1]) <= roots(text[: pointed.start()]))


def is_vague(text: str, said: str) -> bool:
    """Whether it speaks of "the plan" or the like, when neither it nor what was `said` has brought one up."""
    return bool(_vague_in(text, said))


def _vague_in(text: str, said: str) -> list[re.Match[str]]:
    matches = _VAGUE.finditer(text) if is_english() else ()
    return [match for match in matches if not roots(match[1]) <= roots(said) | roots(text[: match.start()])]


def with_names(sentence: SummarySentence, said: str, earlier: Sequence[Sentence]) -> SummarySentence:
    """A vague "the treaty" gets its name, if the `earlier` sentences give just one. That sentence is cited too."""
    text, evidence = sentence.text, sentence.evidence
    for vague in reversed(_vague_in(text, said)):
        name = re.compile(rf"\b[Tt]he ((?:[A-Z][\w-]+ )+{vague[1].capitalize()})\b(?! of)")
        naming = {found: other for other in earlier for found in name.findall(other.text)}
        if len(naming) == 1 and vague[0].lower() == f"the {vague[1]}":
            [(found, other)] = naming.items()
            text = f"{text[: vague.start(1)]}{found}{text[vague.end() :]}"
            evidence = tuple(dict.fromkeys((other.evidence, *evidence)))
    return replace(sentence, text=text, evidence=evidence)


def unpointed(text: str, query: str) -> str:
    """ "These ice ages were" becomes "The ice ages were" if the query has named them."""
    opener = _POINTING_OPENER.match(text) if is_english() else None
    is_named = opener and roots(opener[1]) and roots(opener[1]) <= roots(query)
    return f"The {text[opener.end() :]}" if opener and is_named else text
