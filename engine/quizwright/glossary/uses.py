"""The signs, in one sentence, that some words are a term and are being explained."""

import re
from dataclasses import dataclass
from functools import cached_property

from quizwright.documents.source import Sentence
from quizwright.glossary import wording
from quizwright.glossary.phrases import COPULAS, Phrase
from quizwright.glossary.rarity import rarity_of
from quizwright.languages.current import current_language, is_english
from quizwright.languages.german import may_be_name
from quizwright.languages.vocabulary import vocabulary
from quizwright.languages.words import roots, words

_NEAR = 40
# A longer run before a comma or an "is" is more often a clause.
_MOST_ROOTS = 2
_INDEFINITE = ("un", "um", "ein", "des")
_EVERYDAY = 0.25
_GLOSSED, _LISTED = re.compile(r"[”\"»]? ?[(–—]"), re.compile(r" ?:")
_OPENING_QUOTE, _CLOSING_QUOTE = re.compile(r"[“\"«„] ?$"), re.compile(r"[,.]? ?[”\"»“]")


@dataclass(frozen=True)
class Use:
    """A phrase in its sentence."""

    sentence: Sentence
    phrase: Phrase

    @property
    def is_named(self) -> bool:
        """Whether an English sentence says that something is called so."""
        return is_english() and wording.is_named(self.phrase)

    @cached_property
    def is_introduced(self) -> bool:
        """Whether the sentence has the form of a definition: by its wording in English, or else by its shape."""
        if is_english():
            return wording.is_defined(self.phrase)
        is_short = len(self.phrase.key) <= _MOST_ROOTS
        return self._is_listed or (self.phrase.is_whole and is_short and (self._is_equated or self._is_in_apposition))

    @property
    def is_described(self) -> bool:
        """Whether an English sentence is about it."""
        return is_english() and wording.is_described(self.phrase)

    @property
    def is_marked(self) -> bool:
        """Whether it stands in quotes, or before a bracket, colon or dash, as new terms do in any language."""
        phrase = self.phrase
        is_quoted = _OPENING_QUOTE.search(phrase.before[-2:]) and _CLOSING_QUOTE.match(phrase.after)
        return bool(is_quoted or self._is_listed or (phrase.is_whole and _GLOSSED.match(phrase.after)))

    @property
    def is_subject(self) -> bool:
        """Whether no word of meaning comes before it."""
        return len(self.phrase.before) < _NEAR and not roots(self.phrase.before)

    @property
    def is_last(self) -> bool:
        """Whether it ends the sentence, where a new name is often put."""
        return self.phrase.is_whole and self.phrase.after == "."

    @property
    def is_bare(self) -> bool:
        """Whether it is one word between a word of meaning and a stop, outside English.

        A noun seldom goes there with no article, unless it is being named: "appelée magma,", "detto vassallo."
        """
        phrase = self.phrase
        is_one_word = " " not in phrase.words and not phrase.is_whole
        return not is_english() and is_one_word and phrase.after.startswith((".", ","))

    @property
    def is_topic(self) -> bool:
        """Whether it is two words that open a sentence after an article, where no wording is known to look for."""
        opens = self.is_subject and self._follows_article
        return not is_english() and opens and len(self.phrase.words.split()) == len(self.phrase.key) == 2

    @property
    def is_name(self) -> bool:
        """Whether it is a whole run of capitalised words. A sentence's first capital proves little."""
        phrase = self.phrase
        own = [word for word in phrase.words.split() if roots(word)]
        beside = [*re.findall(r"([\w-]+) $", phrase.before[-_NEAR:]), *re.findall(r"^ (\w+)", phrase.after)]
        return (
            all(word[0].isupper() for word in own)
            and (phrase.start > 0 or (len(own) > 1 and (phrase.is_closed or rarity_of({own[0]}) > _EVERYDAY)))
            and not phrase.is_list
            and (current_language() != "de" or may_be_name(own[0], phrase.before))
            and not any(word[0].isupper() and roots(word) for word in beside)
        )

    @property
    def _follows_article(self) -> bool:
        return not vocabulary().articles.isdisjoint(words(self.phrase.before[-_NEAR:])[-1:])

    @property
    def _is_listed(self) -> bool:
        """As in a document's own list of terms: "Lava: molten rock"."""
        return bool(_LISTED.match(self.phrase.after)) and self.is_subject

    @property
    def _is_equated(self) -> bool:
        """As in "La lave est du magma"."""
        following = words(self.phrase.after[:_NEAR])[:2]
        return self.is_subject and len(following) == 2 and following[0] in COPULAS and not roots(following[1])

    @property
    def _is_in_apposition(self) -> bool:
        """As in "le cratère, une ouverture", or at the end: "un réservoir profond, la chambre magmatique"."""
        after, before = re.match(r", (\w+)", self.phrase.after), self.phrase.before[-_NEAR:]
        if after and after[1] in vocabulary().articles:
            # "The" there more often opens the main clause.
            return after[1].startswith(_INDEFINITE)
        return self.is_last and self._follows_article and bool(re.search(r", \w+[ '’]$", before))
