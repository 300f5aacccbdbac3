"""Measures a trained network on the text that it would show a teacher."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path

from torch import Tensor

from quizwright.baselines.networks.batch import Batch
from quizwright.baselines.networks.network import Network
from quizwright.baselines.networks.refnet import RefNet
from quizwright.baselines.networks.text import fold, tokenise
from quizwright.baselines.networks.writers import write_texts
from quizwright.core.errors import InputError
from quizwright.core.monitor import Monitor
from quizwright.lab.datasets import Figures, Row, percent
from quizwright.lab.evaluation.biography import wikibio_tokens
from quizwright.lab.evaluation.metrics import text_metrics
from quizwright.lab.training.corpora import item, split_rows


def evaluate_network(
    name: str, network: Network, data: Path, split: str, beams: Sequence[int], *, limit: int | None, monitor: Monitor
) -> Figures:
    """Every figure at each number of beams, on a seeded sample of `limit` rows. RefNet's drafts are scored too."""
    rows = split_rows(name, data, split)[:limit]
    if not rows:
        raise InputError(f"{data} has no {split} rows for {name}. Lay it out as docs/developers/networks.md describes.")
    items = [item(name, row, network.settings) for row in rows]
    inputs, references = [(each.example, each.source) for each in items], [each.reference for each in items]
    asks = not name.endswith("-rnn")
    writers: dict[str, Callable[[Batch, int], Tensor]] = {"": network.write}
    if isinstance(network, RefNet):
        writers[", draft"] = lambda batch, count: network.search(network.start(batch), batch, count)

    figures: Figures = {"Rows": len(rows)}
    for count in beams:
        for kind, write in writers.items():
            texts = write_texts(network, inputs, "?" if asks else ".", count, monitor, write)
            scores = text_metrics(texts, references, questions=asks)
            scores["Outputs that repeat a pair of words (%)"] = percent(sum(map(repeats, texts)), len(texts))
            if name == "biography-rnn":
                scores["BLEU-4 on WikiBio's tokens"] = _wikibio_bleu(texts, rows)
            figures |= {f"Beam {count}{kind}: {metric}": round(score, 2) for metric, score in scores.items()}
    return figures


def repeats(text: str) -> bool:
    """Whether the text has some pair of neighbouring words twice, or one word twice running."""
    words = [fold(token) for token in tokenise(text) if token[0].isalnum()]
    pairs = list(pairwise(words))
    return len(set(pairs)) < len(pairs) or any(first == second for first, second in pairs)


def _wikibio_bleu(texts: Sequence[str], rows: Sequence[Row]) -> float:
    from sacrebleu.metrics import BLEU

    outputs = list(map(wikibio_tokens, texts))
    return BLEU(tokenize="none", force=True).corpus_score(outputs, [[row["text"] for row in rows]]).score
