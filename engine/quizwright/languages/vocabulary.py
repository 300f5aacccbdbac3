"""The few words of each language that comparing texts depends on."""

import re
from dataclasses import dataclass
from functools import cache

from quizwright.languages.current import ENGLISH, current_language
from quizwright.languages.naming import language_name

_ARTICLES = {
    "en": "a an the",
    "es": "el la los las un una unos unas",
    "fr": "le la les l un une des",
    "de": "der die das den dem des ein eine einen einem einer eines",
    "pt": "o a os as um uma uns umas",
    "it": "il lo la i gli le l un uno una",
}
_NEGATIONS = {
    "en": "no not never t cannot without non",
    "es": "no ni nunca sin ningún ninguno ninguna",
    "fr": "pas non ni jamais sans aucun aucune",
    "de": "nicht nie niemals ohne kein keine keinen keinem keiner keines",
    "pt": "não nem nunca sem nenhum nenhuma",
    "it": "non né mai senza nessun nessuno nessuna",
}
_ENGLISH_FUNCTION_WORDS = """
    a an the this that these those some any each every such another other own same both either all
    i me my we us our you your he him his she her it its they them their itself himself herself themselves
    am is are was were be been being have has had having do does did can could will would shall should may might
    must of in on at to for from by with as into onto about than through during upon within
    and or but so if because since while although though however also then there here thus therefore very just
    what which who whom whose when where why how s t"""
# Snowball's stop words lack most of the words that a question is asked with.
_MISSING_FROM_STOP_WORDS = {
    "es": "cuál cuáles quién quiénes cómo cuándo dónde cuánto cuánta cuántos cuántas ser sido puede pueden debe deben "
    "cada si así según hacia",
    "fr": "quel quelle quels quelles lequel laquelle quoi quand où comment pourquoi combien a être avoir peut peuvent "
    "doit doivent cet cette cela elles leurs dont comme si aussi très chaque tout tous toute toutes car donc selon",
    "de": "wer wen wem wessen wann warum weshalb wieso wodurch wofür womit woraus worin wozu woher wohin wurde wurden "
    "worden müssen konnte konnten beim deshalb daher dabei dadurch",
    "pt": "quê quais onde porque porquê quanto quanta quantos quantas pode podem deve devem têm ter sido cada uns umas "
    "todo toda todos todas sobre durante",
    "it": "cosa qual quali quando essere avere può possono deve devono viene vengono ogni d fra durante quindi",
}
# They count these as well, each of which can be all that tells a right option from a wrong one.
_MEANINGFUL_STOP_WORDS = {
    "es": "más mucho muchos poco antes contra entre fuera nada estado estados sentido sentidos",
    "fr": "été",
    "de": "vor nach über unter hinter zwischen gegen viel nur nichts",
    "pt": "mais muito depois entre fora só",
    "it": "più contro sei",
}


@dataclass(frozen=True)
class Vocabulary:
    """In lower case. `function_words` say nothing of a text's subject, and never include the `negations`."""

    articles: frozenset[str]
    negations: frozenset[str]
    function_words: frozenset[str]

    @property
    def any_article(self) -> str:
        """A pattern for one of the articles."""
        return f"(?:{'|'.join(sorted(self.articles))})"


def vocabulary() -> Vocabulary:
    """That of the current language."""
    return vocabulary_of(current_language())


@cache
def vocabulary_of(code: str) -> Vocabulary:
    articles, negations = _listed(_ARTICLES[code]), _listed(_NEGATIONS[code])
    if code == ENGLISH:
        return Vocabulary(articles, negations, _listed(_ENGLISH_FUNCTION_WORDS))
    from bm25s import stopwords  # Slow to import.

    published = frozenset(getattr(stopwords, f"STOPWORDS_{language_name(code).upper()}"))
    meaningful = negations | _listed(_MEANINGFUL_STOP_WORDS[code])
    return Vocabulary(
        articles, negations, (published | articles | _listed(_MISSING_FROM_STOP_WORDS[code])) - meaningful
    )


def _listed(words: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", words))
