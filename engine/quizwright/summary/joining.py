"""Makes one sentence of a few of the source's, by rule: asides and loose connectives go, and a semicolon joins them."""

import re
from collections.abc import Sequence

from quizwright.core.results import SummarySentence
from quizwright.documents.cleaning import ends_sentence
from quizwright.documents.source import Sentence, Source, is_personal
from quizwright.languages.current import is_english
from quizwright.languages.en.dictionary import english_words
from quizwright.languages.en.reference import points_at_layout, unjoined
from quizwright.languages.words import capitalised, roots
from quizwright.summary.quoting import quoted
from quizwright.summary.references import unpointed

BRACKETS = re.compile(r" \([^()]*\)")
_LONGEST_GLOSS = 9
_ORDINAL = re.compile(r"(?:First|Second|Third|Fourth|Fifth)(?:ly)?, ")
_LOOSE = re.compile(
    r"^(?:But|And|Now|Above all else|In the meantime|In the end), |^(?:So now|So) (?=[A-Z]|the |s?he |they )"
    r"| aforementioned|, (?:for (?:example|instance)|however),(?= )|, however(?=\.)"
    r"|(?<!but) also(?! (?:known|called|named|referred))| instead(?! of)"
)
_FORWARD = re.compile(r"^As we (?:shall|will) see, (?:however, )?|, as we (?:shall|will) see[^,.;]*(?:,|(?=\.))")


def joined(
    sentences: Sequence[Sentence],
    source: Source,
    after: Sentence | None = None,
    *,
    query: str = "",
    is_easy: bool = False,
) -> SummarySentence:
    """`after` is the source's sentence that the summary has just given, if any. Easy sentences stay apart."""
    previous = [after, *sentences]
    first, *rest = (_trimmed(sentence, before, query) for sentence, before in zip(sentences, previous, strict=False))
    for text in rest:
        is_open = first.endswith(".") and not first.endswith("..")
        mark = "," if text.startswith(("But ", "And ")) else ";"
        first = f"{first[:-1]}{mark} {_uncapitalised(text, source)}" if is_open and not is_easy else f"{first} {text}"
    if _needs_heading(sentences[0], after):
        first = f"{sentences[0].heading}: {first}"
    return SummarySentence(first, tuple(sentence.evidence for sentence in sentences))


def can_join(first: Sentence, second: Sentence) -> bool:
    """Whether a semicolon can stand between them."""
    is_plain = first.text.endswith(".") or not ends_sentence(first.text)
    opens_anew = second.text.startswith(('"', "“", "«")) or _ORDINAL.match(second.text)
    is_speech = first.speaker != second.speaker or re.search(r'["“”]', first.text[:1])
    return is_plain and first.topic == second.topic and not opens_anew and not is_speech


def _trimmed(sentence: Sentence, previous: Sentence | None, query: str) -> str:
    follows = previous is not None and previous.index + 1 == sentence.index
    text = quoted([previous, sentence] if previous else [sentence])[-1].text
    text = capitalised(_FORWARD.sub("", text))
    if ordinal := _ORDINAL.match(text):
        text = text[ordinal.end() :]
    elif not follows:
        text = _LOOSE.sub("", unpointed(unjoined(text), query))
    return capitalised(BRACKETS.sub(lambda match: "" if _is_aside(match[0]) else match[0], text))


def _is_aside(brackets: str) -> bool:
    return is_personal(brackets) or points_at_layout(brackets) or len(brackets.split()) > _LONGEST_GLOSS


def _needs_heading(sentence: Sentence, previous: Sentence | None) -> bool:
    """A bullet such as "Tell the teacher first" means little away from its slide."""
    is_new = previous is None or previous.topic != sentence.topic
    heading = roots(sentence.heading)
    return is_new and not ends_sentence(sentence.text) and not heading <= roots(sentence.text)


def _uncapitalised(text: str, source: Source) -> str:
    """A first word keeps its capital if it may be a name, a symbol or a German noun."""
    word, following, *_ = [*re.findall(r"\w+", text), "", ""]
    is_listed = is_english() and word.lower() in english_words() and not following[:1].isupper()
    is_common = is_listed or not roots(word) or re.search(rf"\b{word.lower()}\b", source.document.text)
    is_name = word == "I" or word in source.proper_words or word[1:] != word[1:].lower()
    return text[0].lower() + text[1:] if is_common and not is_name else text
