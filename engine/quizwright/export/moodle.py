"""Moodle XML, and the rules of Moodle's question bank that GIFT and Aiken files also meet."""

import re
from collections.abc import Iterable
from xml.etree.ElementTree import Element

from quizwright.core.results import Biography, Question, Quiz, Result, Summary
from quizwright.export.elements import element, to_bytes
from quizwright.export.job import Item, Job, Unfit, convert, shorten
from quizwright.export.wording import accepted, as_html, feedback, match_rows, one_line, prose, sourced

_MAX_FIELD = 255
_TAG_START = re.compile(r"<(?=\S)")


def write(job: Job[Result]) -> bytes:
    return document([category([job.result.title]), *entries(job.result, job.notices)])


def document(questions: Iterable[Element]) -> bytes:
    return to_bytes(element("quiz", *questions))


def category(levels: Iterable[str]) -> Element:
    """The entry that files all that follows it."""
    return element("question", _plain("category", category_path(levels)), type="category")


def entries(result: Result, notices: list[str]) -> list[Element]:
    """A quiz's questions, or one description that holds a summary or biography."""
    return convert(result, _question, notices) if isinstance(result, Quiz) else [_description(result)]


def category_path(levels: Iterable[str]) -> str:
    """Moodle reads `//` as a slash within a name, and needs a space between such a slash and a separating one."""
    names = (shorten(label(level), _MAX_FIELD).replace("/", "//") or "Quizwright" for level in levels)
    return "/".join(["top", *(f" {name} " if name != name.strip("/") else name for name in names)]).strip()


def label(name: str) -> str:
    """A name that survives Moodle's removal of anything that looks like a tag."""
    return _TAG_START.sub("< ", name)


def typed_answers(question: Question) -> list[str]:
    """The accepted answers, with no `*` left as a wildcard."""
    return [answer.replace("*", r"\*") for answer in accepted(question)]


def checked_match_rows(item: Item) -> list[tuple[str, str]]:
    """The terms and definitions of a matching question, which Moodle shows in drop-down lists."""
    rows = [(term, one_line(definition)) for term, definition in match_rows(item.question)]
    if len(rows) < 3:
        raise Unfit("Moodle needs at least three definitions in a matching question")
    if any(len(definition) > _MAX_FIELD for _, definition in rows):
        raise Unfit(f"a definition is over Moodle's limit of {_MAX_FIELD} characters")
    if any(_TAG_START.search(definition) for _, definition in rows):
        item.notes.append("Moodle may hide what follows < in a definition. Put a space after the <")
    return rows


def note_lost_order(item: Item) -> None:
    """For the formats that cannot turn Moodle's shuffling off."""
    if item.question.ordered and item.question.type == "multiple_choice":
        item.notes.append("its options are in order, but Moodle will shuffle them. Turn that off after the import")


def _question(item: Item) -> Element:
    question = item.question
    shuffle = element("shuffleanswers", "false" if question.ordered else "true")
    if question.type == "multiple_choice":
        kind, body = "multichoice", [element("single", "true"), shuffle, element("answernumbering", "ABCD")]
        body += [_answer(as_html(text), i == question.answer, "html") for i, text in enumerate(question.options)]
    elif question.type == "true_false":
        kind, body = "truefalse", [_answer(text.lower(), text == question.key) for text in question.options]
    elif question.type == "matching":
        kind, body = "matching", [shuffle]
        body += [_html("subquestion", as_html(term), _plain("answer", text)) for term, text in checked_match_rows(item)]
    else:
        # Moodle puts the answer box in place of a run of underscores, so this serves a blank too.
        kind, body = "shortanswer", [element("usecase", "0"), *(_answer(text) for text in typed_answers(question))]
    return _entry(kind, item.name, as_html(question.stem), feedback(question), element("defaultgrade", "1"), *body)


def _description(result: Summary | Biography) -> Element:
    query = result.query if isinstance(result, Summary) else ""
    heading = f"<p><strong>{as_html(query)}</strong></p>" if query else ""
    evidence = "\n".join(source for _, sources in sourced(result) for source in sources)
    name = shorten(query or result.title, 80) or "Reading"
    text = f"{heading}<p>{as_html(prose(result))}</p>"
    return _entry("description", name, text, as_html(evidence), element("defaultgrade", "0"))


def _entry(kind: str, name: str, text: str, evidence: str, *body: Element) -> Element:
    head = [_plain("name", label(name)), _html("questiontext", text), _html("generalfeedback", evidence)]
    return element("question", *head, *body, type=kind)


def _answer(text: str, right: bool = True, style: str = "moodle_auto_format") -> Element:
    return element("answer", element("text", text), fraction="100" if right else "0", format=style)


def _plain(tag: str, text: str) -> Element:
    return element(tag, element("text", text))


def _html(tag: str, markup: str, *rest: Element) -> Element:
    return element(tag, element("text", markup), *rest, format="html")
