"""One web page that marks itself, for practice at home. It loads nothing and sends nothing."""

import base64
import hashlib
import html
import json
from typing import assert_never

from quizwright.core.assets import asset_path
from quizwright.core.results import BLANK, Quiz
from quizwright.export.job import ExportJob, NumberedQuestion, convert, shorten
from quizwright.export.versions import version
from quizwright.export.wording import answer_text, letter

_DEFINITION_IN_LIST = 40
_WRITING_ROWS = 6
_SAID_BY_THE_SCRIPT = ("right", "partly_right", "wrong", "unanswered", "compare", "score", "colon")


class _Markup(str):
    """HTML that `_tag` made. Any other string is text, and is escaped."""


def write(job: ExportJob[Quiz]) -> bytes:
    quiz, labels = version(job.result, 0), job.labels
    style, script = (asset_path(f"practice/{name}").read_text("utf-8") for name in ("page.css", "marking.js"))
    body = [_tag("h1", quiz.title)]
    if quiz.instructions:
        body.append(_tag("p", quiz.instructions))
    section = ""
    for question, form in zip(quiz.questions, convert(quiz, _form, job.notices), strict=True):
        if question.section and question.section != section:
            body.append(_tag("h2", question.section))
        section = question.section
        body.append(form)
    buttons = _tag("button", labels.mark_all, id="mark-all"), _tag("button", labels.start_again, id="start-again")
    body.append(_tag("footer", *buttons, _tag("p", id="score", role="status"), hidden=""))
    said = {name: getattr(labels, name) for name in _SAID_BY_THE_SCRIPT}
    policy = f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}; form-action 'none'"
    head = _tag(
        "head",
        _tag("meta", charset="utf-8"),
        _tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        _tag("meta", http_equiv="Content-Security-Policy", content=policy),
        _tag("title", quiz.title),
        _tag("style", _Markup(style)),
    )
    page = _tag("body", _tag("main", *body, data_labels=json.dumps(said)), _tag("script", _Markup(script)))
    return f"<!DOCTYPE html>\n{_tag('html', head, page, lang=labels.language)}\n".encode()


def _form(item: NumberedQuestion) -> _Markup:
    question, labels = item.question, item.labels
    controls, key = _controls(item)
    marks = _tag("small", labels.worth(question.marks))
    stem = _tag("legend", _tag("b", f"{item.number}."), _tag("span", question.stem, dir="auto"), marks)
    heading = labels.model_answer if question.shape == "written" else labels.show_answer
    # Where scripts do not run, as in a phone's preview of a file, the pupil can still open this.
    answer = [_tag("summary", heading), _tag("p", answer_text(question, labels), class_="key")]
    answer += [_tag("p", item.feedback)] if item.feedback else []
    if question.shape == "written":
        own_mark = _tag("input", type="number", name="mark", min="0", max=f"{question.marks:g}", step="any")
        answer.append(_tag("label", labels.own_mark.format(labels.number(question.marks)), own_mark))
    return _tag(
        "form",
        _tag("fieldset", stem, *controls),
        _tag("button", labels.check, hidden=""),
        _tag("p", class_="verdict", role="status"),
        _tag("details", *answer),
        autocomplete="off",
        novalidate="",
        data_shape=question.shape,
        data_marks=f"{question.marks:g}",
        data_key=json.dumps(key),
    )


def _controls(item: NumberedQuestion) -> tuple[list[_Markup], list[str]]:
    """Where the pupil answers, and the values that `marking.js` takes as right."""
    question, named = item.question, item.labels.your_answer
    match question.shape:
        case "choice":
            return [_choice(item, index) for index in range(len(question.options))], [letter(question.answer)]
        case "typed":
            unaided = {"autocapitalize": "off", "autocorrect": "off", "spellcheck": "false"}
            placeholder = BLANK if question.has_blank else ""
            box = _tag("input", type="text", name="answer", aria_label=named, placeholder=placeholder, **unaided)
            return [box], item.typed_answers
        case "pairs":
            return _pairs(item), [letter(pair.option) for pair in question.pairs]
        case "written":
            return [_tag("textarea", name="answer", aria_label=named, rows=str(_WRITING_ROWS))], []
        case _:
            assert_never(question.shape)


def _choice(item: NumberedQuestion, index: int) -> _Markup:
    radio = _tag("input", type="radio", name="answer", value=letter(index))
    label = [] if item.question.is_statement else [_tag("b", f"{letter(index)}.")]
    return _tag("label", radio, *label, _tag("span", item.shown_options[index], dir="auto"), class_="choice")


def _pairs(item: NumberedQuestion) -> list[_Markup]:
    # A phone cuts long entries of a drop-down list short, so the definitions stand in full above.
    definitions = list(enumerate(item.question.options))
    listed = _tag("ul", *(_tag("li", _tag("b", f"{letter(i)}."), _tag("span", text)) for i, text in definitions))
    entries = [_tag("option", item.labels.choose, value="")]
    for index, text in definitions:
        entries.append(_tag("option", shorten(f"{letter(index)}. {text}", _DEFINITION_IN_LIST), value=letter(index)))
    drop_down = _tag("select", *entries, name="answer")
    return [listed, *(_tag("label", _tag("span", pair.term), drop_down, class_="pair") for pair in item.question.pairs)]


def _tag(tag: str, /, *content: str, **attributes: str) -> _Markup:
    """An element. An attribute's name has `_` for `-`, and may end in `_` if it is a word of Python's."""
    named = ((name.rstrip("_").replace("_", "-"), html.escape(value)) for name, value in attributes.items())
    start = f"<{tag}" + "".join(f' {name}="{value}"' for name, value in named) + ">"
    if tag in ("input", "meta"):
        return _Markup(start)
    inside = "".join(part if isinstance(part, _Markup) else html.escape(part, quote=False) for part in content)
    return _Markup(f"{start}{inside}</{tag}>")


def _digest(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
