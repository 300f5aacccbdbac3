"""What WordNet knows of a noun: its sense in a sentence, and the nouns that stand beside it."""

from collections.abc import Iterable, Sequence
from typing import Any

from quizwright.languages.en.wordnet import load_wordnet
from quizwright.languages.words import roots

Synset = Any


def senses(phrase: str) -> list[Synset]:
    """Its senses as a noun, commonest first."""
    return load_wordnet().synsets(phrase.replace(" ", "_"), pos="n")


def sense_in(phrase: str, sentence: str, other_nouns: Sequence[str]) -> Synset | None:
    """The commoner of two guesses: Lesk's, by the words of the gloss, and Wu and Palmer's, by the other nouns."""
    choices = senses(phrase)
    if len(choices) < 2:
        return next(iter(choices), None)
    context = roots(sentence) - roots(phrase)
    others = [found[0] for noun in other_nouns if roots(noun) != roots(phrase) and (found := senses(noun))]
    by_gloss = max(choices, key=lambda sense: len(context & roots(" ".join([sense.definition(), *sense.examples()]))))
    by_nouns = max(choices, key=lambda sense: sum(sense.wup_similarity(other) or 0 for other in others))
    return min(by_gloss, by_nouns, key=choices.index)


def sisters(sense: Synset) -> list[str]:
    """The other kinds of what it is a kind of."""
    return _names(other for parent in sorted(sense.hypernyms())[:1] for other in parent.hyponyms() if other != sense)


def fellow_parts(sense: Synset) -> list[str]:
    """The other parts or members of what it belongs to."""
    wholes = sense.part_holonyms() + sense.member_holonyms()
    return _names(part for whole in wholes for part in whole.part_meronyms() + whole.member_meronyms() if part != sense)


def vocabulary_around(phrase: str) -> list[str]:
    """Nouns one or two links from any sense of the phrase, or else of its last word. Commoner senses come first."""
    names = []
    for sense in senses(phrase) or senses(phrase.split()[-1]):
        parents = sense.hypernyms() + sense.instance_hypernyms()
        beside = [other for parent in parents for other in parent.hyponyms() + parent.instance_hyponyms()]
        names += _names([*parents, *beside]) + _names(sense.hyponyms())
    return list(dict.fromkeys(names))


def _names(synsets: Iterable[Synset]) -> list[str]:
    # NLTK gives links in an order that changes from run to run.
    return list(dict.fromkeys(synset.lemma_names()[0].replace("_", " ") for synset in sorted(synsets)))
