"""`cloze-wordnet`: blanks keyphrases in a summary's sentences, and takes the distractors from WordNet."""

from collections.abc import Iterator

import numpy as np
from sklearn.cluster import KMeans
from sklearn.metrics import pairwise_distances_argmin

from quizwright.baselines.classic import lexicon
from quizwright.baselines.classic.keyphrases import keyphrases
from quizwright.baselines.classic.reading import Reading, holding, pattern_for
from quizwright.baselines.items import Item
from quizwright.core.results import BLANK
from quizwright.documents.source import Sentence
from quizwright.languages.words import capitalised

_SUMMARY_SHARE = 0.4
_SHORT_SENTENCE_CHARACTERS = 20


def items(reading: Reading) -> Iterator[Item]:
    """One for each of the best keyphrases that the summary and WordNet have. Twenty are tried for ten items."""
    summary = [sentence for sentence in _summary(reading) if len(sentence.text) > _SHORT_SENTENCE_CHARACTERS]
    parses = dict(zip(reading.sentences, reading.parses, strict=True))
    for phrase in keyphrases(reading.parses)[: max(20, 2 * reading.count)]:
        for sentence in holding(phrase, summary)[:1]:
            sense = lexicon.sense_in(phrase, sentence.text, [noun for noun, _ in parses[sentence].nouns])
            others = (lexicon.sisters(sense) or lexicon.fellow_parts(sense)) if sense else []
            stem = pattern_for(phrase).sub(BLANK, sentence.text)
            yield Item(sentence, stem, capitalised(phrase), tuple(map(capitalised, others)))


def _summary(reading: Reading) -> list[Sentence]:
    """The sentence nearest the centre of each k-means cluster of sentence vectors."""
    vectors = reading.models.embed([sentence.text for sentence in reading.sentences])
    count = max(1, round(_SUMMARY_SHARE * len(np.unique(vectors, axis=0))))
    centres = KMeans(count, n_init=1, random_state=reading.chance.getrandbits(32)).fit(vectors).cluster_centers_
    return [reading.sentences[row] for row in sorted(set(pairwise_distances_argmin(centres, vectors)))]
