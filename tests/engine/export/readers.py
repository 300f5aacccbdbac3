"""Reads each format back by its importer's rules, into what a pupil would see. Shares no code with the writers."""

import csv
import io
import re
from html.parser import HTMLParser
from typing import NamedTuple
from xml.etree import ElementTree
from zipfile import ZipFile

import docx
import openpyxl
import pypdfium2


class Seen(NamedTuple):
    """`right` holds the key, every accepted answer, or each (term, definition). No `feedback` is None."""

    stem: str
    options: list
    right: set
    feedback: str | None = None


def flat(text):
    return " ".join(text.split())


def shown(markup):
    parts = []
    parser = HTMLParser()
    parser.handle_data = parts.append
    parser.handle_starttag = lambda tag, _: parts.append(" " if tag in ("br", "p") else "")
    parser.feed(markup or "")
    parser.close()
    return flat("".join(parts))


def chosen(stem, marked, feedback=None):
    return Seen(stem, [text for text, _ in marked], {text for text, right in marked if right}, feedback)


def typed_in_moodle(answers):
    assert not any(re.search(r"(?<!\\)\*", answer) for answer in answers), "a wildcard"
    return {answer.replace("\\*", "*") for answer in answers}


def moodle(data):
    for entry in ElementTree.fromstring(data).findall("question")[1:]:
        stem, feedback = (shown(entry.findtext(f"{tag}/text")) for tag in ("questiontext", "generalfeedback"))
        answers = [(answer.findtext("text"), answer.get("fraction") == "100") for answer in entry.findall("answer")]
        kind = entry.get("type")
        if kind == "matching":
            rows = {(shown(row.findtext("text")), row.findtext("answer/text")) for row in entry.findall("subquestion")}
            yield Seen(stem, [], {row for row in rows if row[0]}, feedback)
        elif kind == "shortanswer":
            yield Seen(stem, [], typed_in_moodle([text for text, right in answers if right]), feedback)
        else:
            read = {"multichoice": shown, "truefalse": {"true": "True", "false": "False"}.get}[kind]
            yield chosen(stem, [(read(text), right) for text, right in answers], feedback)


def gift(data):
    def text(part):
        part = re.sub(r"^\[(html|plain|markdown|moodle)\]", "", part.strip())
        return re.sub(r"&&(\d{3});", lambda code: chr(int(code[1])), part)

    def answer(part):
        return text(re.sub(r"^%-?[\d.]+%", "", part.strip()).split("#")[0])

    for block in data.decode().strip().split("\n\n")[1:]:
        block = re.sub(r"(?m)^\s*//.*", "", block)
        block = re.sub(r"\\([\\:#={}~n])", lambda sign: f"&&{10 if sign[1] == 'n' else ord(sign[1]):03};", block)
        stem, body = re.fullmatch(r"(?s)::.*?::(\[html\][^{}]*)\{([^{}]*)\}", block).groups()
        body, feedback = body.rsplit("####", 1)
        stem, feedback = shown(text(stem)), shown(text(feedback))
        parts = re.findall(r"([=~])([^=~]*)", body)
        if "~" in body:
            yield chosen(stem, [(shown(answer(part)), sign == "=") for sign, part in parts], feedback)
        elif "->" in body:
            rows = [part.split("->", 1) for _, part in parts]
            yield Seen(stem, [], {(shown(text(a)), text("." + b)[1:].strip()) for a, b in rows if a.strip()}, feedback)
        elif body.strip() in ("TRUE", "FALSE"):
            yield Seen(stem, ["True", "False"], {body.strip().title()}, feedback)
        else:
            yield Seen(stem, [], typed_in_moodle([answer(part) for _, part in parts]), feedback)


def aiken(data):
    stem, options = None, []
    for line in (line.strip() for line in data.decode().split("\n")):
        if len(line.encode()) < 2:
            continue
        if re.match(r"[A-Z][.)]", line):
            options.append(line[2:].strip())
        elif line.startswith("ANSWER:"):
            yield Seen(stem, options, {options[ord(line[7:].strip()) - ord("A")]})
        else:
            stem, options = line.removeprefix("\u2060"), []


def blackboard(data):
    for kind, stem, *rest in (row.split("\t") for row in data.decode().split("\r\n")):
        twos = list(zip(rest[::2], rest[1::2], strict=False))
        if kind == "MC":
            yield chosen(shown(stem), [(shown(text), mark == "correct") for text, mark in twos])
        elif kind == "TF":
            yield Seen(shown(stem), ["True", "False"], {rest[0].title()})
        else:
            yield Seen(shown(stem), [], {"FIB": set(rest), "MAT": {(shown(a), shown(b)) for a, b in twos}}[kind])


def brightspace(data):
    def text(cell, flag):
        return shown(cell) if flag == "HTML" else cell

    blocks = []
    for row in csv.reader(io.StringIO(data.decode("utf-8-sig"))):
        assert len(row) == 5
        if row[0] == "NewQuestion":
            blocks.append({})
        blocks[-1].setdefault(row[0], []).append(row[1:])
    for rows in blocks:
        stem, feedback = text(*rows["QuestionText"][0][:2]), text(*rows["Feedback"][0][:2])
        kind = rows["NewQuestion"][0][0]
        if kind == "MC":
            yield chosen(stem, [(text(*row[1:3]), row[0] == "100") for row in rows["Option"]], feedback)
        elif kind == "TF":
            yield chosen(stem, [(word, rows[word.upper()][0][0] == "100") for word in ("True", "False")], feedback)
        elif kind == "SA":
            yield Seen(stem, [], {row[1] for row in rows["Answer"] if row[0] == "100"}, feedback)
        else:
            choices = {row[0]: text(*row[1:3]) for row in rows["Choice"]}
            yield Seen(stem, [], {(text(*row[1:3]), choices[row[0]]) for row in rows["Match"]}, feedback)


def kahoot(data):
    # With `data_only`, a cell that was saved as a formula reads as None.
    sheet = openpyxl.load_workbook(io.BytesIO(data), data_only=True).active
    for _, stem, *options, seconds, right in sheet.iter_rows(min_row=9, values_only=True):
        assert seconds in (5, 10, 20, 30, 60, 90, 120, 240)
        yield Seen(stem, [option for option in options if option], {options[right - 1]})


def canvas_files(data):
    """The quiz and its settings, found as Canvas finds them: through the manifest."""
    package = ZipFile(io.BytesIO(data))
    manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
    quiz = manifest.find(".//{*}resource[@type='imsqti_xmlv1p2']")
    settings = manifest.find(f".//{{*}}resource[@identifier='{quiz.find('{*}dependency').get('identifierref')}']")
    return [ElementTree.fromstring(package.read(part.find("{*}file").get("href"))) for part in (quiz, settings)]


def canvas(data):
    def text(parent):
        material = parent.find(".//{*}mattext")
        return shown(material.text) if material.get("texttype") == "text/html" else material.text

    for item in canvas_files(data)[0].findall("{*}assessment/{*}section/{*}item"):
        link = item.find(".//{*}displayfeedback").get("linkrefid")
        stem, feedback = text(item.find("{*}presentation")), text(item.find(f"{{*}}itemfeedback[@ident='{link}']"))
        scored = item.findall(".//{*}respcondition[{*}setvar]/{*}conditionvar/{*}varequal")
        kind = item.findtext(".//{*}fieldentry")
        if kind == "short_answer_question":
            yield Seen(stem, [], {test.text for test in scored}, feedback)
            continue
        labels = {label.get("ident"): text(label) for label in item.findall(".//{*}response_label")}
        if kind == "matching_question":
            terms = {response.get("ident"): text(response) for response in item.findall(".//{*}response_lid")}
            yield Seen(stem, [], {(terms[test.get("respident")], labels[test.text]) for test in scored}, feedback)
        else:
            yield Seen(stem, list(labels.values()), {labels[test.text] for test in scored}, feedback)


READERS = {read.__name__: read for read in (moodle, gift, aiken, blackboard, brightspace, kahoot, canvas)}


def pages(written):
    return [flat(page.get_textpage().get_text_range()) for page in pypdfium2.PdfDocument(written.data)]


def word_paragraphs(document):
    """In reading order, with those in tables."""
    for part in document.iter_inner_content():
        yield from (cell.paragraphs[0] for row in part.rows for cell in row.cells) if hasattr(part, "rows") else [part]


def word_lines(document):
    """Each paragraph after the number or letter that Word would give it."""
    counts = {}
    for paragraph in word_paragraphs(document):
        numbering = paragraph._p.pPr.numPr if paragraph._p.pPr is not None else None
        if numbering is None:
            yield paragraph.text
            continue
        number, option = counts.get(numbering.numId.val, (0, 0))
        number, option = (number, option + 1) if numbering.ilvl.val else (number + 1, 0)
        counts[numbering.numId.val] = number, option
        yield f"{chr(64 + option) if option else number}. {paragraph.text}"


def printed(written):
    if written.path.suffix == ".pdf":
        return " ".join(pages(written))
    return flat(" ".join(word_lines(docx.Document(written.path))))
