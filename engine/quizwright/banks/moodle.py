"""Reads Moodle XML."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from quizwright.banks import cloze, entries
from quizwright.banks.entries import Answer, Bank, CannotHold, Entry
from quizwright.banks.markup import shown
from quizwright.banks.our_exports import is_our_name, names_instructions
from quizwright.core.errors import InputError
from quizwright.core.results import BLANK, Question, Quiz

Element = Any
_NUMBERED_GAP = re.compile(r"\[\[(\d{1,3})\]\]")


def read(text: str, name: str) -> Quiz:
    """The questions of a bank. Raises `InputError` if the XML is damaged, too large or not Moodle's."""
    entries.within_limit(re.finditer(r"<question[\s/>]", text), name)
    bank = Bank(name)
    for element in _parse(text, name).iterfind("question"):
        kind = element.get("type", "")
        if kind == "category":
            bank.open_category(_raw(element.find("category")))
        elif kind == "description" and names_instructions(_raw(element.find("name"))) and not bank.instructions:
            bank.instructions = _plain(element.find("questiontext"), "html")
        else:
            bank.add(partial(_question, element), element.sourceline)
    return bank.quiz()


def _parse(text: str, name: str) -> Element:
    from lxml import etree

    advice = "Export it again from Moodle as Moodle XML."
    first_question = re.search(r"<question\s", text)
    declares_entities = f"{name} declares XML entities, which Moodle never writes and which are not read. {advice}"
    if "<!ENTITY" in text[: first_question.start() if first_question else None]:
        raise InputError(declares_entities)
    # A picture is one long text, which needs `huge_tree`.
    parser = etree.XMLParser(
        encoding="utf-8", resolve_entities=False, load_dtd=False, no_network=True, remove_comments=True, huge_tree=True
    )
    try:
        root = etree.fromstring(text.lstrip().encode(errors="replace"), parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"{name} is damaged or cut short ({error.msg}). {advice}") from error
    if next(root.iter(etree.Entity), None) is not None:
        raise InputError(declares_entities)
    if root.tag != "quiz":
        raise InputError(f"{name} is XML, but not Moodle XML, which starts with <quiz>. {advice}")
    return root


def _question(element: Element, entry: Entry) -> Question:
    kind, text_format = element.get("type", ""), _format(element.find("questiontext"), "html")
    markup = _raw(element.find("questiontext"))
    entry.name = _raw(element.find("name")) or shown(markup, text_format).text
    if kind in ("cloze", "multianswer"):
        question = cloze.question(entry, markup, text_format)
    elif kind in _READERS:
        question = _READERS[kind](element, entry, entry.text(markup, text_format))
        question = entries.with_marks(entry, question, _setting(element, "defaultgrade"))
    elif kind == "description":
        raise CannotHold("it is a description, which asks nothing")
    else:
        raise CannotHold(f"Quizwright has no question of the type “{kind}”")
    if is_our_name(entry.name, entry.number) and len(tags := element.findall("tags/tag")) == 1:
        question = replace(question, section=_raw(tags[0]))
    entry.loses_feedback |= any(map(_raw, element.iterfind("hint")))
    return entries.with_feedback(entry, question, _plain(element.find("generalfeedback"), text_format))


def _multiple_choice(element: Element, entry: Entry, stem: str) -> Question:
    single, shuffled = _is_on(element, "single", default=True), _is_on(element, "shuffleanswers", default=False)
    answers = _answers(element, lambda answer: _part(entry, answer, element))
    return entries.credited_choice(entry, stem, answers, single=single, ordered=not shuffled)


def _true_false(element: Element, entry: Entry, stem: str) -> Question:
    answers = _answers(element, lambda answer: _plain(answer, "moodle").casefold())
    right = [answer for answer in answers if answer.credit >= entries.FULL_CREDIT]
    if len(right) != 1:
        raise CannotHold("it does not say whether the statement is true or false")
    # Moodle takes answers in other words, or in another language, by their places.
    is_true = right[0].text == "true" if right[0].text in ("true", "false") else right[0] is answers[0]
    return entries.with_answer_feedback(entry, entries.statement(stem, is_true=is_true), answers)


def _short_answer(element: Element, entry: Entry, stem: str) -> Question:
    if _is_on(element, "usecase", default=False):
        entry.notes.append("capital letters no longer count in its answer")
    return entries.credited_typed(entry, stem, _answers(element, _raw))


def _numerical(element: Element, entry: Entry, stem: str) -> Question:
    if element.find("units/unit") is not None:
        raise CannotHold("its answer is a number with a choice of units")
    answers = _answers(element, lambda answer: f"{_raw(answer)}:{_setting(answer, 'tolerance')}")
    return entries.credited_number(entry, stem, answers)


def _matching(element: Element, entry: Entry, stem: str) -> Question:
    rows = [(_part(entry, row, element), _raw(row.find("answer"))) for row in element.iterfind("subquestion")]
    return entries.matching(stem, rows)


def _essay(element: Element, entry: Entry, stem: str) -> Question:
    if _raw(element.find("responsetemplate")):
        entry.notes.append("the template for the pupil's answer is not kept")
    return entries.essay(stem, _plain(element.find("graderinfo"), "html"))


def _missing_word(element: Element, entry: Entry, stem: str) -> Question:
    gaps = _NUMBERED_GAP.findall(stem)
    if len(gaps) != 1:
        raise CannotHold(cloze.too_many_gaps(len(gaps)))
    words = element.findall("selectoption") or element.findall("dragbox")
    if not 1 <= int(gaps[0]) <= len(words):
        raise CannotHold("its gap names no option")
    key = words[int(gaps[0]) - 1]
    offered = [word for word in words if _setting(word, "group") == _setting(key, "group")]
    ordered = not _is_on(element, "shuffleanswers", default=True)
    options = [_plain(word, "moodle") for word in offered]
    return entries.choice(_NUMBERED_GAP.sub(BLANK, stem), options, offered.index(key), ordered=ordered)


_READERS: dict[str, Callable[[Element, Entry, str], Question]] = {
    "multichoice": _multiple_choice,
    "truefalse": _true_false,
    "shortanswer": _short_answer,
    "numerical": _numerical,
    "matching": _matching,
    "match": _matching,
    "essay": _essay,
    "gapselect": _missing_word,
    "ddwtos": _missing_word,
}


def _answers(element: Element, text_of: Callable[[Element], str]) -> list[Answer]:
    return [
        Answer(text_of(answer), entries.percentage(answer.get("fraction", "")), _plain(answer.find("feedback"), "html"))
        for answer in element.iterfind("answer")
    ]


def _part(entry: Entry, part: Element, question: Element) -> str:
    """An option or a term, which has the question's format unless it names its own."""
    return entry.text(_raw(part), _format(part, _format(question.find("questiontext"), "html")))


def _plain(element: Element | None, default_format: str) -> str:
    return shown(_raw(element), _format(element, default_format)).text


def _raw(element: Element | None) -> str:
    """What the element's `<text>` holds. Files written by hand often have HTML in it as elements."""
    from lxml import etree

    text = None if element is None else element.find("text")
    if text is None:
        return ""
    return ((text.text or "") + "".join(etree.tostring(child, encoding="unicode") for child in text)).strip()


def _format(element: Element | None, default: str) -> str:
    return default if element is None else element.get("format", default)


def _setting(element: Element, tag: str) -> str:
    return (element.findtext(tag) or "").strip()


def _is_on(element: Element, tag: str, *, default: bool) -> bool:
    return default if element.find(tag) is None else _setting(element, tag).casefold() not in ("false", "0", "")
