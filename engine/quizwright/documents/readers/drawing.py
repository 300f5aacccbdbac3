"""Reads what Word and PowerPoint draw alike: text in shapes, tables on slides, charts and SmartArt."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta

from quizwright.documents.blocks import Block, unread
from quizwright.documents.cleaning import ends_mid_sentence, ends_sentence
from quizwright.documents.readers.archive import Element, attribute, tag_of
from quizwright.documents.readers.equations import omml_text, with_tex_read
from quizwright.documents.readers.numbering import numeral
from quizwright.documents.readers.package import Part, link_id
from quizwright.documents.runs import Look, Run, Shift, render
from quizwright.documents.structure.tables import Cell, chart_blocks, table_blocks
from quizwright.documents.symbols import in_font, symbol_font

EMU_PER_POINT = 12_700
_ON = ("1", "true")
_FIRST_DAY = date(1899, 12, 30)
_CROSSES = ("✗", "✘", "❌")


def text_blocks(body: Element | None) -> list[Block]:
    """The paragraphs of a shape, a cell or a title."""
    blocks: list[Block] = []
    letters = 0
    for paragraph in () if body is None else body.iterfind("{*}p"):
        text = with_tex_read(render(run for child in paragraph for run in _runs(child)))
        if not text.strip():
            continue
        depth = int(attribute(paragraph.find("{*}pPr"), "lvl") or 0)
        numbering = attribute(paragraph.find("{*}pPr/{*}buAutoNum"), "type")
        letters = letters + 1 if numbering.startswith("alpha") else 0
        if blocks and not numbering and _goes_on(blocks[-1], text, depth, paragraph):
            blocks[-1].text += f" {text}"
        else:
            label = f"{numeral(letters, 'letter')}) " if letters else _cross(paragraph)
            blocks.append(Block(label + text, "item", depth=depth))
    return blocks


def _goes_on(point: Block, text: str, depth: int, paragraph: Element) -> bool:
    """Whether Enter was pressed in the middle of a point, to keep it clear of a picture."""
    before = point.text.strip()
    if not text.strip()[0].islower() or ends_sentence(before) or before.endswith((":", ",", ";", " and", " or")):
        return False
    unbulleted = paragraph.find("{*}pPr/{*}buNone") is not None or text[0].isspace()
    return depth == point.depth and " " in before and (unbulleted or ends_mid_sentence(before))


def graphic_blocks(data: Element, part: Part) -> Iterator[Block]:
    """What a `graphicData` element shows, if that is a table, a chart or a diagram."""
    kind = data.get("uri", "").rpartition("/")[2]
    if kind == "table":
        yield from _table(data.find("{*}tbl"))
    elif kind in ("chart", "chartex"):
        chart = part.linked(link_id(data[0]))
        yield from _chart(chart.root) if chart else [unread("chart")]
    elif kind == "diagram":
        diagram = part.linked(link_id(data[0], "dm"))
        yield from _diagram(diagram.root) if diagram else [unread("diagram")]


def _runs(element: Element) -> Iterator[Run]:
    tag = tag_of(element)
    if tag == "m":
        yield Run(omml_text(element), Look(equation=True))
    elif tag == "br":
        yield Run(" ")
    elif text := element.findtext("{*}t"):
        settings = element.find("{*}rPr")
        height = 0.0 if settings is None else float(settings.get("baseline", "0").rstrip("%"))
        shift: Shift = "raised" if height > 0 else "lowered" if height < 0 else "level"
        look = Look(shift, struck=settings is not None and settings.get("strike", "noStrike") != "noStrike")
        letters, signs = _font(element, "rPr/{*}latin"), _font(element, "rPr/{*}sym")
        # The second font is for private codes only, and stays on a run when ordinary words are typed into it.
        for piece in re.findall("[\uf000-\uf0ff]+|[^\uf000-\uf0ff]+", text):
            yield Run(piece, replace(look, font=(signs or letters) if "\uf000" <= piece < "\uf100" else letters))


def _font(element: Element, path: str) -> str:
    found = element.find("{*}" + path)
    return "" if found is None else symbol_font(found.get("typeface", ""))


def _cross(paragraph: Element) -> str:
    """A bullet that marks its point as wrong."""
    bullet, font = paragraph.find("{*}pPr/{*}buChar"), _font(paragraph, "pPr/{*}buFont")
    sign = "" if bullet is None else in_font(bullet.get("char", ""), font) if font else bullet.get("char")
    return f"{sign} " if sign in _CROSSES else ""


def _table(table: Element) -> list[Block]:
    settings = table.find("{*}tblPr")
    has_header = settings is not None and settings.get("firstRow") in _ON
    rows = [
        [
            Cell(
                text_blocks(cell.find("{*}txBody")),
                columns=int(cell.get("gridSpan", 1)),
                continues=cell.get("vMerge") in _ON,
                stands_out=has_header and not number,
            )
            for cell in row.iterfind("{*}tc")
            if cell.get("hMerge") not in _ON
        ]
        for number, row in enumerate(table.iterfind("{*}tr"))
    ]
    return table_blocks(rows)


def _chart(root: Element) -> list[Block]:
    is_scatter = root.find(".//{*}xVal") is not None
    value_title = _axis_title(root, "valAx", -1)
    category_title = _axis_title(root, "valAx" if is_scatter else "catAx", 0)
    names: list[str] = []
    rows: dict[tuple[str, int], dict[int, str]] = defaultdict(dict)  # By category, and how often it came before.
    for series in root.iter("{*}ser"):
        categories, repeats = _points(series.find("{*}xVal" if is_scatter else "{*}cat")), Counter[str]()
        for index, value in sorted(_points(series.find("{*}yVal" if is_scatter else "{*}val")).items()):
            category = categories.get(index, str(index + 1))
            rows[category, repeats[category]][len(names)] = value
            repeats[category] += 1
        name = " ".join(series.xpath("*[local-name()='tx']//*[local-name()='v']/text()"))
        names.append(", ".join(dict.fromkeys(filter(None, (name, value_title)))))
    title = _title(root.find("{*}chart"))
    if not rows or not any(re.search(r"[^\W\d]", text) for text in (*names, *(category for category, _ in rows))):
        return [Block(title, "item"), unread("chart")]  # Bare numbers say nothing.
    values = [[category, *(row.get(column, "") for column in range(len(names)))] for (category, _), row in rows.items()]
    return chart_blocks(title, [category_title, *(name or "Value" for name in names)], values)


def _title(holder: Element | None) -> str:
    words = None if holder is None else holder.find("{*}title/{*}tx")
    if words is None:
        return ""
    return " ".join(block.text for block in text_blocks(words.find("{*}rich"))) or words.findtext(".//{*}v") or ""


def _axis_title(root: Element, axis: str, which: int) -> str:
    axes = root.findall(f".//{{*}}{axis}")
    # With a second scale, a title may belong to another series.
    has_two_scales = len(axes) > 1 and root.find(".//{*}xVal") is None
    return _title(axes[which]) if axes and not has_two_scales else ""


def _points(data: Element | None) -> dict[int, str]:
    """The values that the chart last drew. Of categories in groups, the innermost."""
    if data is None:
        return {}
    code = data.findtext(".//{*}formatCode") or ""
    level = data.find(".//{*}lvl")
    points = (data if level is None else level).iter("{*}pt")
    return {int(point.get("idx")): _shown(point.findtext("{*}v") or "", code) for point in points}


def _shown(value: str, code: str) -> str:
    if not code or not re.fullmatch(r"-?\d+(?:\.\d+)?(?:[Ee][-+]?\d+)?", value):
        return value
    bare = re.sub(r'"[^"]*"|\\.|\[[^\]]*\]', "", code)
    if "%" in bare:
        return f"{float(value) * 100:.10g}%"
    if re.search("yy|dd|mmm", bare):
        return (_FIRST_DAY + timedelta(float(value))).isoformat()
    currency = re.search(r"[£€¥]|(?<!\[)\$", code)
    return f"{currency[0] if currency else ''}{float(value):.12g}{'%' * ('%' in code)}"


def _diagram(root: Element) -> Iterator[Block]:
    """Each box before those under it, which are named after it if it is only a label."""
    points = [point for point in root.iter("{*}pt") if point.get("type") != "pres"]
    texts = {point.get("modelId"): " ".join(b.text for b in text_blocks(point.find("{*}t"))) for point in points}
    children: dict[str, list[str]] = defaultdict(list)
    links = (link for link in root.iter("{*}cxn") if link.get("type", "parOf") == "parOf")
    for link in sorted(links, key=lambda link: int(link.get("srcOrd", 0))):
        children[link.get("srcId")].append(link.get("destId"))
    inner = {name for names in children.values() for name in names}
    waiting = [(name, "") for name in reversed(texts) if name not in inner]
    while waiting:
        name, label = waiting.pop()
        if text := texts.pop(name, "").strip():
            yield Block(f"{label}: {text}" if label else text, "item")
        below = children.pop(name, [])
        waiting += [(child, "" if ends_sentence(text) else text.rstrip(":")) for child in reversed(below)]
