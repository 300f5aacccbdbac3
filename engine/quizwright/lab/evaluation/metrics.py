"""The published measures of generated text, with one reference for each row."""

from collections.abc import Sequence
from statistics import fmean
from types import SimpleNamespace
from typing import Any

from nltk.translate.meteor_score import single_meteor_score
from rouge_score.rouge_scorer import RougeScorer
from sacrebleu.metrics import BLEU
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

from quizwright.core.errors import ModelError
from quizwright.lab.evaluation.answerability import q_bleu
from quizwright.languages.en.wordnet import load_wordnet

_ROUGES = {"ROUGE-1": "rouge1", "ROUGE-2": "rouge2", "ROUGE-L": "rougeL"}


def text_metrics(hypotheses: Sequence[str], references: Sequence[str], *, questions: bool) -> dict[str, float]:
    """BLEU-1 to 4, METEOR, ROUGE-1, 2 and L, and for `questions` Q-BLEU1 and Q-BLEU4, each from 0 to 100.

    BLEU is over the corpus, and the rest are means over rows. ROUGE is the F1 of stemmed words. Only Q-BLEU looks at
    case. Without WordNet, METEOR matches words and stems only, and is named "METEOR without synonyms".
    """
    if not hypotheses or len(hypotheses) != len(references):
        raise ValueError(f"{len(hypotheses)} hypotheses cannot be scored against {len(references)} references")
    pairs = list(zip(hypotheses, references, strict=True))
    figures = {}
    for order in range(1, 5):
        bleu = BLEU(lowercase=True, force=True, max_ngram_order=order)
        figures[f"BLEU-{order}"] = bleu.corpus_score(list(hypotheses), [list(references)]).score
    figures |= _meteor(pairs)
    scorer = RougeScorer(list(_ROUGES.values()), use_stemmer=True)
    rouges = [scorer.score(reference, hypothesis) for hypothesis, reference in pairs]
    figures |= {name: 100 * fmean(row[key].fmeasure for row in rouges) for name, key in _ROUGES.items()}
    if questions:
        figures |= {f"Q-BLEU{order}": 100 * fmean(q_bleu(*pair, order) for pair in pairs) for order in (1, 4)}
    return {name: round(value, 2) for name, value in figures.items()}


def _meteor(pairs: list[tuple[str, str]]) -> dict[str, float]:
    wordnet: Any
    try:
        name, wordnet = "METEOR", load_wordnet()
    except ModelError:
        name, wordnet = "METEOR without synonyms", SimpleNamespace(synsets=lambda word: [])
    tokenize = Tokenizer13a()
    scores = (
        single_meteor_score(tokenize(reference).split(), tokenize(hypothesis).split(), wordnet=wordnet)
        for hypothesis, reference in pairs
    )
    return {name: 100 * fmean(scores)}
