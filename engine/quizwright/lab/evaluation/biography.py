"""Measures biographies: first-sentence BLEU on WikiBio, and faithfulness and coverage on real infoboxes."""

import re
from pathlib import Path

from quizwright.biography import Infobox, read_infoboxes, write_biography
from quizwright.biography.values import comma_items, without_notes
from quizwright.biography.write.check import unsupported
from quizwright.biography.write.facts import Fact, Facts
from quizwright.core.errors import InputError
from quizwright.core.monitor import SILENT, Monitor
from quizwright.core.options import BiographyOptions
from quizwright.core.results import Biography
from quizwright.lab.datasets import Figures, Row, read_rows

CORE_ROLES = (
    "name",
    "birth_date",
    "death_date",
    "birth_place",
    "occupation",
    "office",
    "education",
    "known_for",
    "awards",
)
_MARKUP = re.compile(r"[{}<>|\[\]]|''|&#?\w+;|\\u\w{4}|https?:|\.(?:jpe?g|png|svg)\b|-[lr]rb-")
_TOKENS = {"-lrb-": "(", "-rrb-": ")", "-lsb-": "[", "-rsb-": "]", "--": "–", "``": "“", "''": "”"}


def evaluate_biography(data: Path, *, limit: int | None = None, monitor: Monitor = SILENT) -> Figures:
    """Each figure by name, from `wikibio/test.jsonl.gz` and `infoboxes/*.wiki` in the folder `data`."""
    if limit is not None and limit < 1:
        raise InputError(f"The limit must be 1 or more, not {limit}.")
    rows = read_rows(data / "wikibio", "test")[:limit]
    # A file whose name ends in a language code is not from English Wikipedia.
    paths = [path for path in sorted((data / "infoboxes").glob("*.wiki")) if not path.stem.endswith("_zh")][:limit]
    if not rows or not paths:
        raise InputError(
            f"{data} has no WikiBio rows or no infoboxes/*.wiki. Lay it out as docs/developers/biography.md says."
        )

    def write(boxes: list[Infobox], options: BiographyOptions) -> list[Biography]:
        biographies = []
        for done, box in enumerate(boxes):
            monitor.progress(f"Writing biographies ({options.length})", done / len(boxes))
            biographies.append(write_biography(box, options, Monitor(should_stop=monitor.should_stop)))
        return biographies

    first_sentences = write([wikibio_infobox(row) for row in rows], BiographyOptions(length="sentence"))
    boxes = [box for path in paths for box in read_infoboxes(path)]
    return _bleu(first_sentences, rows) | _faithfulness(boxes, write(boxes, BiographyOptions(length="full")))


def wikibio_infobox(row: Row) -> Infobox:
    """A WikiBio row with its tokens joined up again. It stays in lower case."""
    fields = []
    born = dict(row["fields"]).get("birth_date", "")
    for field, value in row["fields"]:
        if field == "death_date" and born:
            # WikiBio kept the date of birth that Wikipedia's template takes only to work out an age.
            value = re.sub(rf"(?<=\d{{4}}) {re.escape(born)}\b.*", "", value)
        text = " ".join(_TOKENS.get(token, token) for token in value.split())
        text = re.sub(r"(?<=[(\[“]) | (?=[)\]”,;:]|'s\b)", "", text)
        # Wikipedia shows "4 may", but WikiBio kept the template's "04".
        text = re.sub(r"^0(?=\d [a-z])", "", text)
        fields.append((field, without_notes(text) if field == "article_title" else text))
    return Infobox(tuple(fields))


def wikibio_tokens(text: str) -> str:
    """A sentence in WikiBio's form: lower case, with its punctuation as tokens."""
    text = re.sub(r"([()\[\]“”–;:]|,(?!\d{3})|'s\b|\.$)", r" \1 ", text.lower())
    written = {character: token for token, character in _TOKENS.items()}
    return " ".join(written.get(token, token) for token in text.split())


def _bleu(biographies: list[Biography], rows: list[Row]) -> Figures:
    from sacrebleu.metrics import BLEU

    outputs = [wikibio_tokens(biography.text) for biography in biographies]
    score = BLEU(tokenize="none", force=True).corpus_score(outputs, [[row["text"] for row in rows]])
    return {
        "WikiBio rows": len(rows),
        "First-sentence BLEU-4": round(score.score, 1),
        "Length against the reference": round(score.ratio, 2),
    }


def _faithfulness(boxes: list[Infobox], biographies: list[Biography]) -> Figures:
    sentences = invented = marked_up = 0
    fields: list[list[bool]] = []
    for box, biography in zip(boxes, biographies, strict=True):
        facts = Facts(box).all
        for sentence in biography.sentences:
            sentences += 1
            invented += bool(unsupported(sentence.text, facts, box.name))
            marked_up += bool(_MARKUP.search(sentence.text))
        fields += [_items_present(fact, biography.text) for fact in facts if fact.role in CORE_ROLES]
    return {
        "Infoboxes": len(boxes),
        "Sentences": sentences,
        "Sentences with a word that the fields lack": invented,
        "Sentences with markup": marked_up,
        "Core fields": len(fields),
        "Core fields present (%)": _percent([any(field) for field in fields]),
        "Core fields with every item present (%)": _percent([all(field) for field in fields]),
    }


def _items_present(fact: Fact, text: str) -> list[bool]:
    parts = [part for item in comma_items(fact.value) for part in without_notes(item).split("/")]
    return [part.casefold() in text.casefold() for part in parts]


def _percent(outcomes: list[bool]) -> float:
    return round(100 * sum(outcomes) / max(1, len(outcomes)), 1)
