"""Moodle XML, and the rules of Moodle's question bank that GIFT and Aiken files also meet."""

import math
import re
from collections.abc import Iterable
from typing import assert_never
from xml.etree.ElementTree import Element

from quizwright.core.results import Biography, Glossary, Quiz, Result, Summary
from quizwright.export.job import ExportJob, NumberedQuestion, Unfit, bank_name, convert, one_line, shorten
from quizwright.export.lms.elements import element, to_bytes
from quizwright.export.wording import answer_text, as_html, entry_sources, key_points, page_note, prose, sourced

_MAX_FIELD = 255
_MAX_TAG = 50
_MAX_NAME = 80
# The answer box of an essay has 5, 10, 15 and so on up to 40 lines.
_BOX_LINES_A_MARK, _MOST_BOX_LINES = 5, 40
_TAG_START = re.compile(r"<(?=\S)")


def write(job: ExportJob[Result]) -> bytes:
    return document([category([job.result.title]), *entries(job)])


def document(questions: Iterable[Element]) -> bytes:
    return to_bytes(element("quiz", *questions))


def category(levels: Iterable[str]) -> Element:
    """The entry that files all that follows it."""
    return element("question", _plain("category", category_path(levels)), type="category")


def entries(job: ExportJob[Result]) -> list[Element]:
    """A quiz's instructions and questions, or one description that holds any other result."""
    result = job.result
    if isinstance(result, Glossary):
        return [_glossary(result, job)]
    if not isinstance(result, Quiz):
        return [_reading(result, job)]
    questions = convert(result, _question, job.notices)
    if not result.instructions:
        return questions
    return [_description(bank_name(result, 0, job.labels.instructions), as_html(result.instructions)), *questions]


def category_path(levels: Iterable[str]) -> str:
    """Moodle reads `//` as a slash within a name, and needs a space between such a slash and a separating one."""
    names = (shorten(label(level), _MAX_FIELD).replace("/", "//") or "Quizwright" for level in levels)
    return "/".join(["top", *(f" {name} " if name != name.strip("/") else name for name in names)]).strip()


def label(name: str) -> str:
    """A name that survives Moodle's removal of anything that looks like a tag."""
    return _TAG_START.sub("< ", name)


def literal(answer: str) -> str:
    """A typed answer with no `*` left as a wildcard."""
    return answer.replace("*", r"\*")


def match_rows(item: NumberedQuestion) -> list[tuple[str, str]]:
    """Each term with its definition, then each spare definition with an empty term."""
    pairs = item.question.pairs
    definitions = [one_line(option, "Moodle's drop-down lists") for option in item.question.options]
    used = {pair.option for pair in pairs}
    rows = [(pair.term, definitions[pair.option]) for pair in pairs]
    rows += [("", definition) for index, definition in enumerate(definitions) if index not in used]
    if len(rows) < 3:
        raise Unfit("Moodle needs at least three definitions in a matching question")
    if any(len(definition) > _MAX_FIELD for _, definition in rows):
        raise Unfit(f"a definition is over Moodle's limit of {_MAX_FIELD} characters")
    if any(_TAG_START.search(definition) for _, definition in rows):
        item.notes.append("Moodle may hide what follows < in a definition. Put a space after the <")
    return rows


def note_lost_order(item: NumberedQuestion) -> None:
    """For the formats that cannot turn Moodle's shuffling off."""
    if item.question.ordered and not item.question.is_statement:
        item.notes.append("its options are in order, but Moodle will shuffle them. Turn that off after the import")


def _question(item: NumberedQuestion) -> Element:
    question = item.question
    moodle_type, body = _answers(item)
    if question.section:
        body.append(element("tags", _plain("tag", shorten(question.section, _MAX_TAG))))
    return _entry(moodle_type, item.name, as_html(question.stem), item.feedback, question.marks, body)


def _answers(item: NumberedQuestion) -> tuple[str, list[Element]]:
    question = item.question
    shuffle = element("shuffleanswers", "false" if question.ordered else "true")
    match question.shape:
        case "choice" if question.is_statement:
            return "truefalse", [_answer(text.lower(), text == question.key) for text in question.options]
        case "choice":
            options = [_answer(as_html(text), i == question.answer, "html") for i, text in enumerate(question.options)]
            return "multichoice", [element("single", "true"), shuffle, element("answernumbering", "ABCD"), *options]
        case "typed":
            # Moodle puts the answer box in place of a run of underscores, so this serves a blank too.
            return "shortanswer", [element("usecase", "0"), *(_answer(literal(text)) for text in item.typed_answers)]
        case "pairs":
            rows = [_html("subquestion", as_html(term), _plain("answer", text)) for term, text in match_rows(item)]
            return "matching", [shuffle, *rows]
        case "written":
            lines = min(math.ceil(question.marks) * _BOX_LINES_A_MARK, _MOST_BOX_LINES)
            settings = {
                "responseformat": "editor",
                "responserequired": 1,
                "responsefieldlines": lines,
                "attachments": 0,
            }
            mark_scheme = _html("graderinfo", as_html(answer_text(question, item.labels)))
            return "essay", [*(element(name, str(value)) for name, value in settings.items()), mark_scheme]
        case _:
            assert_never(question.shape)


def _reading(result: Summary | Biography, job: ExportJob[Result]) -> Element:
    query = result.query if isinstance(result, Summary) else ""
    heading = f"<p><strong>{as_html(query)}</strong></p>" if query else ""
    cited = sourced(result, job.labels) if job.options.cites_prose else []
    evidence = "\n".join(source for _, sources in cited for source in sources)
    name = shorten(query or result.title, _MAX_NAME) or "Reading"
    points = "".join(f"<li>{as_html(text)}</li>" for text in key_points(result))
    body = f"<ul>{points}</ul>" if points else f"<p>{as_html(prose(result, job.labels))}</p>"
    return _description(name, heading + body, evidence)


def _glossary(glossary: Glossary, job: ExportJob[Result]) -> Element:
    rows, sources = [], []
    for entry in glossary.entries:
        meaning = f"{entry.definition} {page_note(entry, job.labels)}".rstrip()
        rows.append(f"<dt>{as_html(entry.term)}</dt><dd>{as_html(meaning)}</dd>")
        sources += entry_sources(entry, job.labels) if job.options.cites_prose else []
    name = shorten(f"{job.labels.glossary}: {glossary.title}", _MAX_NAME)
    return _description(name, f"<dl>{''.join(rows)}</dl>", "\n".join(sources))


def _description(name: str, markup: str, feedback: str = "") -> Element:
    return _entry("description", name, markup, feedback, 0, [])


def _entry(moodle_type: str, name: str, markup: str, feedback: str, marks: float, body: list[Element]) -> Element:
    head = [_plain("name", label(name)), _html("questiontext", markup), _html("generalfeedback", as_html(feedback))]
    return element("question", *head, element("defaultgrade", f"{marks:g}"), *body, type=moodle_type)


def _answer(text: str, right: bool = True, style: str = "moodle_auto_format") -> Element:
    return element("answer", element("text", text), fraction="100" if right else "0", format=style)


def _plain(tag: str, text: str) -> Element:
    return element(tag, element("text", text))


def _html(tag: str, markup: str, *rest: Element) -> Element:
    return element(tag, element("text", markup), *rest, format="html")
