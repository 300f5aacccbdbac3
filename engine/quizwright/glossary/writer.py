"""The two things that a glossary asks of the language model: whether some words name a thing, and what they mean."""

import tomllib
from collections.abc import Sequence
from functools import cache

from quizwright.core.assets import asset_path
from quizwright.glossary.passages import Passage
from quizwright.languages.current import current_language
from quizwright.languages.naming import language_name
from quizwright.models.chat import Begun, Chat, Style, token_limit
from quizwright.models.runtime import Models

_LABELLING = "Label the grammar of each {language} phrase: noun, name, verb, adjective, adverb or fragment."
_LABELLED = """lava flows downhill: fragment
shield volcano: noun
erupted: verb
Ring of Fire: name
Pliny wrote: fragment
very hot: adjective
suddenly: adverb
viscosity: noun
melt rocks: verb
roca volcánica: noun
"""
_NAMING_LABELS, _OTHER_LABELS = (" noun", " name"), (" verb", " adjective", " adverb", " fragment")
_DEFINING = (
    "You write a glossary for pupils, in {language}. Say what kind of thing the term is, in under 15 words, "
    "using only what the text says."
)
# The model's tokens are shorter in other languages.
_TOKENS = 36
# Leans the model to the passage's words, and so away from what it remembers of the term.
_FAVOUR = 2.0


def noun_chances(phrases: Sequence[str], models: Models) -> list[float]:
    """The chance that each phrase is a noun phrase or a name. Asked if it is a key term, the model seldom says no."""
    chat = Chat(_LABELLING.format(language=language_name(current_language())), (), "Go on.")
    begun = [Begun(chat, f"{_LABELLED}{phrase}:") for phrase in phrases]
    if not begun:
        return []
    chances = models.decoder.chances(begun, (*_NAMING_LABELS, *_OTHER_LABELS), None, models.monitor)
    return [float(row[: len(_NAMING_LABELS)].sum()) for row in chances]


def definitions(passages: Sequence[Passage], models: Models) -> list[str]:
    """An unchecked definition of each passage's term. It ends in a newline unless it was cut off."""
    language = current_language()
    system, examples = _DEFINING.format(language=language_name(language)), _examples(language)
    begun = [
        Begun(Chat(system, examples, _request(each.text, each.term)), f"{each.term}:", favoured=each.text)
        for each in passages
    ]
    style = Style(max_tokens=token_limit(_TOKENS), lines=1, favour=_FAVOUR)
    return models.decoder.continuations(begun, style, models.monitor) if begun else []


def _request(text: str, term: str) -> str:
    return f"{text}\nTerm: {term}"


@cache
def _examples(language: str) -> tuple[tuple[str, str], ...]:
    examples = tomllib.loads(asset_path("glossary/examples.toml").read_text("utf-8"))[language]
    return tuple((_request(each["text"], each["term"]), f"{each['term']}: {each['definition']}") for each in examples)
