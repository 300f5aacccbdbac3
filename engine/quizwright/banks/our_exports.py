"""Reads back what our own exports put into a bank's names and feedback, in any of their languages."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache

from quizwright.core.assets import asset_path
from quizwright.core.results import Evidence


@dataclass(frozen=True)
class Feedback:
    """A question's general feedback, taken apart. `language` is "" unless one of our labels shows it."""

    explanation: str
    evidence: tuple[Evidence, ...] = ()
    model_answer: str = ""
    language: str = ""


@cache
def _labels() -> dict[str, dict[str, str]]:
    return tomllib.loads(asset_path("print/labels.toml").read_text("utf-8"))


def names_instructions(name: str) -> bool:
    """Whether a description with this name holds a quiz's instructions."""
    return any(name.lstrip("0 ") == labels["instructions"] for labels in _labels().values())


def is_our_name(name: str, number: int) -> bool:
    """Whether this is how we name a quiz's question, so that its tag is a section's heading."""
    return bool(re.match(rf"(?=\d\d)0*{number} ", name))


def parted_feedback(text: str, *, is_essay: bool) -> Feedback:
    """The model answer, the explanation and the quotations from the source that the text holds."""
    for language, labels in _labels().items():
        opening, closing = map(re.escape, labels["quotation"].split("{}"))
        lead = re.escape(labels["from_the_text"] + labels["colon"])
        quotation = re.compile(rf"(?ms)^{lead} {opening}(.*?){closing}(?: \(([^\n]*)\))?$")
        evidence = tuple(_evidence(words, place, labels["cited_page"]) for words, place in quotation.findall(text))
        rest = quotation.sub("", text).strip()
        if is_essay and rest.startswith(label := f"{labels['model_answer']}{labels['colon']} "):
            return Feedback("", evidence, rest.removeprefix(label), language)
        if evidence:
            return Feedback(rest, evidence, language=language)
    return Feedback(text)


def _evidence(text: str, place: str, cited_page: str) -> Evidence:
    found = re.fullmatch(r"(?:(.*), )?" + cited_page.format(r"(\S+)"), place)
    document, page = (found[1] or "", found[2]) if found else (place, "")
    return Evidence(text, int(page), document) if page.isdecimal() else Evidence(text, None, document, page)
