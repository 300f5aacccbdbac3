"""A document as the lines of a question paper: stems, options and answers apart, each knowing where it stands."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from string import ascii_lowercase
from typing import Literal

from quizwright.documents.document import Document, Paragraph

Zone = Literal["lesson", "questions", "answers"]
ANSWER_LABEL = r"(?:(?:suggested|correct|model|sample|possible|expected) )?(?:answers?|ans\.?|solution|key)\s*[:=]"
_NUMBERING = re.compile(r"(?i)^(?:(?:appendix|chapter|section|part|unit) \w{1,3}\b|[A-Z]?[\d.]+)\W*|[\d.:!?\s]+$")
_QUESTIONS = re.compile(
    r"(?:[\w-]+ ){0,3}(?:questions?|quiz|exercises?)(?: (?:for|on|to) .*|[:(].*)?|(?:practice |review )problems"
    r"|homework|(?:check|test) your(?:self| understanding| knowledge)|self[- ](?:test|check|assessment)|knowledge check"
    r"|multiple[- ]choice|true ?(?:or|/) ?false|short answers?|fill in the (?:blank|gap)s?|exit ticket|worksheet"
)
_ANSWERS = re.compile(
    r"(?:[\w-]+ )?(?:answers|answer (?:key|sheet)|mark(?:ing)? scheme)(?: (?:to|for) .*)?|key|solutions(?: to .*)?"
)
_NUMBER = re.compile(r"(?i)(?:(q|question|exercise) ?(\d{1,3})\b[.):]?|(q|question):|\(?(\d{1,3})[.)](?=\s))\s*")
_LETTER = re.compile(r"(?:(\*|[✓✔☑☒]) ?)?\(?([A-Ha-h])[.)]\s+")
_NEXT_QUESTION = re.compile(r"\s(?=(?:Q|Question )\d{1,3}[.):] |(\d{1,3})[.)] )")
_LONGEST_TITLE = 60


@dataclass(frozen=True, kw_only=True)
class Line:
    """`text` is without its `number` ("3.", "Q3:") or option `letter`. `is_announced` means that "Q" came before it."""

    text: str
    page: int | None
    zone: Zone
    heading: str
    paragraph: Paragraph | None = None
    is_listed: bool = False
    is_aside: bool = False
    is_heading: bool = False
    number: int | None = None
    letter: str = ""
    is_announced: bool = False


def lines_of(document: Document) -> Iterator[Line]:
    """Every heading and paragraph. A paragraph that runs a question and its options together is parted."""
    headings: list[tuple[int, str, Zone]] = []
    for section in document.sections:
        if section.heading:
            headings = [above for above in headings if above[0] < section.level]
            inherited = headings[-1][2] if headings and not section.teaching else "lesson"
            own = _zone(section.heading)
            headings.append((section.level, section.heading, inherited if own == "lesson" else own))
        zone = headings[-1][2] if headings else "lesson"
        topic = next((heading for _, heading, kind in reversed(headings) if kind == "lesson"), "")
        page = section.paragraphs[0].page if section.paragraphs else None
        if section.heading:
            yield _labelled(Line(text=section.heading, page=page, zone=zone, heading=topic, is_heading=True))
        for paragraph in section.paragraphs:
            if paragraph.role != "item" and (named := _zone(paragraph.text)) != "lesson":
                zone = named
                yield Line(text=paragraph.text, page=paragraph.page, zone=zone, heading=topic, is_heading=True)
                continue
            yield from _parted(paragraph, zone, topic)


def _zone(title: str) -> Zone:
    label = _NUMBERING.sub("", title).casefold() if len(title) <= _LONGEST_TITLE else ""
    if _ANSWERS.fullmatch(label) and not label.startswith("short"):
        return "answers"
    return "questions" if _QUESTIONS.fullmatch(label) and not title.endswith(("?", ".")) else "lesson"


def _parted(paragraph: Paragraph, zone: Zone, heading: str) -> Iterator[Line]:
    line = Line(
        text="",
        page=paragraph.page,
        zone=zone,
        heading=heading,
        paragraph=paragraph,
        is_listed=paragraph.role == "item",
        is_aside=paragraph.role == "aside",
    )
    if zone == "answers":
        yield replace(line, text=paragraph.text)
        return
    for question in _questions_in(paragraph.text):
        asked, *answer = re.split(rf"(?<=\S)\s+(?=(?=[A-Z])(?i:{ANSWER_LABEL}))", question, maxsplit=1)
        if re.match(rf"(?i){ANSWER_LABEL}", question):
            asked, answer = question, []
        for text in (*_options_in(asked), *answer):
            yield _labelled(replace(line, text=text))


def _questions_in(text: str) -> list[str]:
    """The paragraph, cut where the question with the next number starts."""
    first = _NUMBER.match(text)
    if not first:
        return [text]
    cuts, expected = [0], int(first[2] or first[4] or 0) + 1
    for start in _NEXT_QUESTION.finditer(text):
        is_next = start[1] == str(expected) and first[4] and re.search(r"\?|___", text[cuts[-1] : start.start()])
        if is_next or not start[1]:
            cuts.append(start.end())
            expected += 1
    return [text[start:end].strip() for start, end in zip(cuts, [*cuts[1:], None], strict=True)]


def _options_in(text: str) -> list[str]:
    """The text, cut before each option, if their letters run on in order and in one style."""
    first = _LETTER.match(text) or re.search(r"(?<=[?:._] )(?:(\*) ?)?\(?([Aa])[.)]\s+", text)
    if not first:
        return [text]
    cuts, bracket = [first.start()], first[0].rstrip()[-1]
    for letter in ascii_lowercase[ascii_lowercase.index(first[2].lower()) + 1 :]:
        label = re.compile(rf"(?<= )\*?\(?{letter.upper() if first[2].isupper() else letter}{re.escape(bracket)} ")
        following = label.search(text, cuts[-1] + 3)
        if not following:
            break
        cuts.append(following.start())
    if len(cuts) == 1 and cuts[0] and text[cuts[0] - 2] != "?":
        return [text]
    return [part for start, end in zip([0, *cuts], [*cuts, None], strict=True) if (part := text[start:end].strip())]


def _labelled(line: Line) -> Line:
    if (number := _NUMBER.match(line.text)) and line.text[number.end() :]:
        digits = number[2] or number[4]
        text, is_announced = line.text[number.end() :], not number[4]
        return replace(line, text=text, number=int(digits) if digits else None, is_announced=is_announced)
    if letter := _LETTER.match(line.text):
        return replace(line, text=(letter[1] or "") + line.text[letter.end() :], letter=letter[2].lower())
    return line
