"""Scores questions on SQuAD dev, for the drafter's first pass and for its second."""

from pathlib import Path

from quizwright.lab.datasets import Figures, percent, read_rows, seeded_sample, squad_window
from quizwright.lab.evaluation.metrics import text_metrics
from quizwright.languages.en.stand_ins import restore
from quizwright.models.backend import Decoding
from quizwright.models.runtime import Models
from quizwright.quiz import prompts

_ROWS = 1000
_DECODING = Decoding(beams=4, max_tokens=32)


def evaluate_stems(data: Path, models: Models, *, limit: int | None = None) -> Figures:
    """On the rows and by the metrics of the trained networks. The drafter is given the row's answer."""
    rows = seeded_sample(read_rows(data, "squad/dev"), limit or _ROWS)
    cases = [(squad_window(row), row["answer"]) for row in rows]

    def written(step: str, texts: list[str]) -> list[str]:
        models.monitor.progress(step, 0)
        models.require("t5-baseline")
        outputs = models.generate("t5-baseline", texts, _DECODING)
        return [restore(beams[0].text, window.text()) for beams, (window, _) in zip(outputs, cases, strict=True)]

    def scores(name: str, stems: list[str]) -> Figures:
        found = text_metrics(stems, [row["question"] for row in rows], questions=True)
        return {f"{name}: {metric}": round(score, 1) for metric, score in found.items()}

    drafts = written("Drafting", [prompts.ask_prompt(*case) for case in cases])
    refined = written("Refining", [prompts.refine_prompt(*c, draft) for c, draft in zip(cases, drafts, strict=True)])
    return {
        "SQuAD dev rows": len(rows),
        **scores("Drafts", drafts),
        **scores("Refined", refined),
        "Drafts that refining changed (%)": percent(sum(map(str.__ne__, drafts, refined)), len(rows)),
    }
