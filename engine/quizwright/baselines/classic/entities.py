"""`t5-entities`: T5 asks about named entities, and the distractors are the text's other entities."""

from collections.abc import Iterator

from quizwright.baselines.classic.reading import Reading
from quizwright.baselines.items import Item
from quizwright.baselines.t5 import Window, ask
from quizwright.models import checker

# The original asks about every entity, which would take hours on a long text with a CPU.
_TRIES_AN_ITEM = 4


def items(reading: Reading) -> Iterator[Item]:
    """The likeliest pairs of question and answer first. The checker judges each on its sentence."""
    mentions = [
        (sentence, text, label)
        for sentence, parse in zip(reading.sentences, reading.parses, strict=True)
        for text, label in dict.fromkeys(parse.entities)
    ]
    labels = {text: label for _, text, label in mentions}
    asked = reading.chance.sample(mentions, min(len(mentions), _TRIES_AN_ITEM * reading.count))
    stems = ask([(Window(sentence.text), text) for sentence, text, _ in asked], reading.models)
    reading.models.monitor.progress("Ranking the questions", 0.6)
    pairs = list(zip(stems, asked, strict=True))
    scores = checker.rightness(reading.models, [(own.text, stem, text) for stem, (own, text, _) in pairs])
    for row in sorted(range(len(pairs)), key=lambda row: -scores[row]):
        stem, (sentence, key, label) = pairs[row]
        others = [text for text in labels if text.casefold() != key.casefold()]
        reading.chance.shuffle(others)
        yield Item(sentence, stem, key, tuple(sorted(others, key=lambda text: labels[text] != label)[:3]))
