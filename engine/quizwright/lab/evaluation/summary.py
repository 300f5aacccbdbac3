"""Measures the choice of sentences: queries answered and declined, whole answers, ROUGE, and repetition."""

import json
from collections import defaultdict
from dataclasses import replace
from functools import cache
from itertools import combinations, groupby
from pathlib import Path
from statistics import fmean
from types import SimpleNamespace
from typing import Any

from quizwright.core.errors import InputError
from quizwright.core.options import SummaryOptions
from quizwright.core.results import Summary
from quizwright.documents import Document, read_document, read_text
from quizwright.documents.source import Source
from quizwright.lab.datasets import Figures, Row, lab_file, percent, read_rows, seeded_sample
from quizwright.models.runtime import Models
from quizwright.summary import plan, refine
from quizwright.summary.answering import answer_chances
from quizwright.summary.attention import Attender
from quizwright.summary.maker import Summariser

_GATES = {"off": refine.OFF, "soft": refine.SOFT, "hard": refine.HARD}
_QUOTED = SummaryOptions(rewrite=False)
_DEBATE_ROWS = 200
_SAYS_THE_SAME = 0.7


def evaluate_summary(data: Path, models: Models, *, limit: int | None = None) -> Figures:
    """Every figure. `limit` caps the queries, documents or rows of each set."""
    figures = own_queries(_own_rows("summary-queries")[:limit], data, models)
    figures |= whole_answers(_own_rows("summary-answers-dev")[:limit], data, models)
    for name, path in (("SQuALITY", "squality_test"), ("QMSum", "qmsum_test")):
        figures |= long_documents(name, read_rows(data, f"long_summaries/{path}")[:limit], models)
    debates = [row for row in read_rows(data, "debatepedia/test") if not row["near_copy_in_train"]]
    return figures | _debatepedia(seeded_sample(debates, limit or _DEBATE_ROWS), models)


def _own_rows(name: str) -> list[Row]:
    return [json.loads(line) for line in lab_file(f"evaluation/{name}.jsonl").read_bytes().splitlines()]


def whole_answers(rows: list[Row], data: Path, models: Models) -> Figures:
    """How much of each answer a written summary plans to give. A row numbers the sentences `needed`, and `fitting`."""
    count, recalls, strays = SummaryOptions().sentences, [], []
    for row in rows:
        source = Source(read_document(data / "texts" / row["text"]))
        attention, _ = Attender(source, models).to_query(row["query"])
        points = plan.answer(attention, answer_chances(attention, count, models), source, count, refine.SOFT)
        given = {sentence.index for point in points for sentence in point.sentences}
        recalls.append(fmean(index in given for index in row["needed"]))
        strays.append(len(given - {*row["needed"], *row["fitting"]}))
    return {
        "Development answers that are whole": f"{recalls.count(1)} of {len(rows)}",
        "Needed sentences given (%), stray sentences an answer": f"{100 * fmean(recalls):.0f}, {fmean(strays):.1f}",
    }


def own_queries(rows: list[Row], data: Path, models: Models) -> Figures:
    """The project's queries, at the default length. Repetition is the share of summaries with two like sentences."""
    answered: dict[bool, list[bool]] = {True: [], False: []}
    closest: dict[str, list[float]] = defaultdict(list)
    for name, group in groupby(sorted(rows, key=lambda row: row["text"]), lambda row: row["text"]):
        summariser = Summariser(Source(read_document((data / "texts" / name).with_suffix(".txt"))), models)
        for row in group:
            options = replace(_QUOTED, query=row["query"])
            answered[row["on_topic"]].append(bool(summariser.summary(options).sentences))
            for gate, value in _GATES.items():
                closest[gate] += _closest_pair(summariser.summary(options, value), models)
    figures: Figures = {
        "Queries on topic answered": f"{sum(answered[True])} of {len(answered[True])}",
        "Queries off topic declined": f"{answered[False].count(False)} of {len(answered[False])}",
    }
    for gate, values in closest.items():
        repeating = percent(sum(value >= _SAYS_THE_SAME for value in values), len(values))
        figures[f"Refine {gate}: closest pair's cosine, repeating (%)"] = f"{fmean(values or [0]):.2f}, {repeating}"
    return figures


def long_documents(name: str, rows: list[Row], models: Models) -> Figures:
    """Every system's output is cut to the references' mean length. A declined query scores 0."""
    scores: dict[str, list[list[float]]] = defaultdict(list)
    declined = 0
    for done, row in enumerate(rows):
        models.monitor.progress(name, done / len(rows))
        document = _document(row["document"])
        summariser = Summariser(Source(document), models)
        for case in row["queries"]:
            length = round(fmean(len(reference.split()) for reference in case["summaries"]))
            outputs = {
                "with the query": _of_length(summariser, replace(_QUOTED, query=case["query"]), length),
                "query hidden": _of_length(summariser, _QUOTED, length),
                "opening": document.text,
            }
            declined += not outputs["with the query"]
            for system, text in outputs.items():
                scores[system].append(_rouge(" ".join(text.split()[:length]), case["summaries"]))
    figures: Figures = {f"{name} queries, declined": f"{len(scores['opening'])}, {declined}"}
    return figures | {f"{name} ROUGE-1/2/L, {system}": _mean(values) for system, values in scores.items()}


def _debatepedia(rows: list[Row], models: Models) -> Figures:
    scores: dict[str, list[list[float]]] = defaultdict(list)
    unanswered = 0
    for row in rows:
        try:
            source = Source(read_text(_in_sentence_case(row["document"])))
        except InputError:
            continue
        text = Summariser(source, models).summary(replace(_QUOTED, query=row["query"], sentences=1)).text
        unanswered += not text
        scores["with the query"].append(_rouge(text, [row["summary"]]))
        scores["opening"].append(_rouge(source.sentences[0].text, [row["summary"]]))
    figures: Figures = {"Debatepedia rows long enough, unanswered": f"{len(scores['opening'])}, {unanswered}"}
    return figures | {
        f"Debatepedia ROUGE-1/2/L, {system}": _mean(values) for system, values in scores.items() if values
    }


def _in_sentence_case(tokens: str) -> str:
    return ". ".join(part.strip().capitalize() for part in tokens.split(" . "))


def _document(text: str) -> Document:
    return read_text(text if "\n\n" in text else text.replace("\n", "\n\n"))


def _of_length(summariser: Summariser, options: SummaryOptions, length: int) -> str:
    """The summary with the fewest sentences that reach `length` words, or the longest that the text gives."""
    count = max(1, length // 40)
    while True:
        summary = summariser.summary(replace(options, sentences=count))
        if len(summary.text.split()) >= length or len(summary.sentences) < count - 2:
            return summary.text
        count += max(1, (length - len(summary.text.split())) // 30)


def _closest_pair(summary: Summary, models: Models) -> list[float]:
    vectors = models.embed([sentence.text for sentence in summary.sentences])
    return [max(float(first @ second) for first, second in combinations(vectors, 2))] if len(vectors) > 1 else []


def _rouge(text: str, references: list[str]) -> list[float]:
    """F1 of ROUGE-1, 2 and L, with stemming, averaged over the references."""
    scorer = _scorer()
    scores = [scorer.score(reference, text) for reference in references]
    return [fmean(score[kind].fmeasure for score in scores) for kind in scorer.rouge_types]


@cache
def _scorer() -> Any:
    from rouge_score.rouge_scorer import RougeScorer
    from rouge_score.tokenizers import DefaultTokenizer

    # Stemming takes most of the time, and the same words come again and again.
    stemmed = cache(DefaultTokenizer(use_stemmer=True).tokenize)
    tokenizer = SimpleNamespace(tokenize=lambda text: [token for word in text.split() for token in stemmed(word)])
    return RougeScorer(["rouge1", "rouge2", "rougeL"], tokenizer=tokenizer)


def _mean(scores: list[list[float]]) -> str:
    return " / ".join(f"{100 * fmean(column):.1f}" for column in zip(*scores, strict=True))
