"""The words that exports put around a result's own text, in its language."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache

from quizwright.core.assets import asset_path

_FALLBACK = "en"


@dataclass(frozen=True, kw_only=True)
class Labels:
    """One table of `labels.toml`. A label with `{}` takes a number, a letter or some words there."""

    language: str
    name: str
    group: str
    date: str
    marks: str
    one_mark: str
    many_marks: str
    decimal_sign: str
    colon: str
    quotation: str
    version: str
    page: str
    page_of: str
    cited_page: str
    true: str
    false: str
    true_or_false: str
    how_to_choose: str
    how_to_type: str
    how_to_match: str
    word_bank: str
    glossary: str
    revision_sheet: str
    summary: str
    questions: str
    instructions: str
    answer_key: str
    answer: str
    also_accept: str
    mark_scheme: str
    model_answer: str
    ready: str
    unchecked: str
    in_doubt: str
    evidence: str
    from_the_text: str
    fields: str
    sources_heading: str
    not_addressed: str
    your_answer: str
    choose: str
    check: str
    mark_all: str
    start_again: str
    show_answer: str
    right: str
    partly_right: str
    wrong: str
    unanswered: str
    compare: str
    own_mark: str
    score: str

    def number(self, value: float) -> str:
        """A number of marks, with no needless decimals."""
        return f"{round(value, 2):g}".replace(".", self.decimal_sign)

    def worth(self, marks: float) -> str:
        """Such as "1 mark" or "2.5 marks"."""
        return (self.one_mark if marks == 1 else self.many_marks).format(self.number(marks))


@cache
def labels_for(language: str) -> Labels:
    """The labels for a code such as "es" or "pt-BR", or the English ones if there are none for it."""
    tables = tomllib.loads(asset_path("print/labels.toml").read_text("utf-8"))
    code = re.split(r"[-_]", language.lower())[0]
    code = code if code in tables else _FALLBACK
    return Labels(language=code, **tables[code])
