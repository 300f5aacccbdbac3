"""Learns a network's vocabulary from its training rows, and gives its words their first vectors."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

import torch
from torch import Tensor

from quizwright.baselines.networks.batch import Example
from quizwright.baselines.networks.pretrained import base_weights, word_pieces
from quizwright.baselines.networks.settings import Settings
from quizwright.baselines.networks.text import fold
from quizwright.baselines.networks.vocabulary import SPECIALS, Vocabulary
from quizwright.core.monitor import Monitor

_MID_SENTENCE = re.compile(r"(?<=[\w,] )[^\W\d](?:(?:\.[^\W\d])+\.|[\w-]*)")
_LONG_NAME = re.compile(r"[A-Z][a-z]+(?: [A-Z][a-z]+)+")


def learn_vocabulary(
    examples: Sequence[Example], settings: Settings, cased_texts: Iterable[str], pieces: Sequence[str] = ()
) -> Vocabulary:
    """First the words most often needed where they cannot be copied. Then `pieces`, or else the commonest words."""
    seen: Counter[str] = Counter()
    needed: Counter[str] = Counter()
    for example in examples:
        source, target = set(map(fold, example.source)), list(map(fold, example.target))
        seen.update(source.union(target, map(fold, example.side)))
        needed.update(word for word in target if word not in source)
    # Debatepedia's training rows have # for every number.
    del needed["#"]

    def commonest(counts: Counter[str]) -> list[str]:
        return sorted((word for word in counts if counts[word] >= settings.least_count), key=lambda w: (-counts[w], w))

    known = set(pieces)
    written = [*SPECIALS, *(word for word in commonest(needed) if word in known or not pieces)][
        : settings.written_words
    ]
    words = list(dict.fromkeys([*written, *(pieces or commonest(seen))]))
    forms = _usual_forms(cased_texts)
    kept = words if pieces else words[: max(settings.words, len(written))]
    return Vocabulary(tuple(forms.get(word, word) for word in kept), len(written))


def word_vectors(vocabulary: Vocabulary, size: int, monitor: Monitor) -> Tensor:
    """Vectors (words, at most `size`): the main components of MiniLM's word pieces, averaged over each word."""
    table = base_weights("minilm", monitor)["embeddings.word_embeddings.weight"]
    found = word_pieces().encode_batch(
        [word.strip("<>") or word for word in vocabulary.words], add_special_tokens=False
    )
    vectors = torch.stack([table[word.ids or [0]].mean(0) for word in found])
    vectors = torch.nn.functional.normalize(vectors - vectors.mean(0))
    vectors = vectors @ torch.linalg.eigh(vectors.T @ vectors).eigenvectors[:, -size:]
    return 0.5 * vectors / vectors.square().mean(1, keepdim=True).sqrt().clamp(min=1e-6)


def _usual_forms(texts: Iterable[str]) -> dict[str, str]:
    """Each word's commonest case where it does not open a sentence. "European Footballer" counts for little."""
    text = "\n".join(texts)
    counts = Counter(_MID_SENTENCE.findall(text))
    in_names = Counter(word for name in _LONG_NAME.findall(text) for word in name.split())
    evidence = {word: max(count - in_names[word], count / 10) for word, count in counts.items()}
    return {fold(word): word for word in sorted(evidence, key=evidence.__getitem__) if evidence[word] >= 1}
