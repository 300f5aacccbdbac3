"""What tables, charts and diagrams say is taught, and what cannot be read is named."""

from io import BytesIO

import pptx
import pytest
from engine.documents import files
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE

TABLES = [
    (
        [["Planet", "Moons", "Notes"], ["Mars", "2", "It is red because its soil holds rust."], ["Venus", "0", ""]],
        [
            "Planet: Mars; Moons: 2.",
            "Planet: Mars – It is red because its soil holds rust.",
            "Planet: Venus; Moons: 0.",
        ],
    ),
    (
        [["Capital", "Lima"], ["Currency", "Sol"], ["Language", "Spanish"]],
        ["Capital: Lima.", "Currency: Sol.", "Language: Spanish."],
    ),
    (
        [
            ["Myth", "Fact"],
            ["Bats are blind.", "Bats can see quite well."],
            ["Bats are mice.", "Bats are their own order."],
        ],
        ["Bats can see quite well.", "Bats are their own order."],
    ),
    (
        [
            ["Statement", "True or false?"],
            ["Bats are blind", "False"],
            ["Bats have fur", "True"],
            ["Bats lay eggs", "F"],
        ],
        ["Bats have fur."],
    ),
]


@pytest.mark.parametrize(("rows", "said"), TABLES, ids=["header", "pairs", "myths", "verdicts"])
def test_a_table_says_the_same_in_every_format(read, taught, rows, said):
    found = {name: taught(read(name, content)) for name, content in files.with_table(rows)}
    if rows[0][0] == "Capital":  # Markdown's tables always have a header.
        del found["a.md"], found["bars.txt"]
    assert {name: sentences for name, sentences in found.items() if sentences != said} == {}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "a.html",
            "<table><tr><th rowspan=2>Town<th colspan=2>Rain<tr><th>May<th>June"
            "<tr><td rowspan=2>Ayr<td>50<td>60<tr><td><td>70</table>",
        ),
        (
            "a.pdf",
            files.pdf(
                "#table(columns: 3, table.cell(rowspan: 2)[*Town*], table.cell(colspan: 2)[*Rain*], [*May*], [*June*],"
                "table.cell(rowspan: 2)[Ayr], [50], [60], [], [70])"
            ),
        ),
    ],
    ids=["html", "pdf"],
)
def test_merged_and_empty_cells_keep_values_under_their_headers(read, taught, name, content):
    assert taught(read(name, content)) == ["Town: Ayr; Rain, May: 50; Rain, June: 60.", "Town: Ayr; Rain, June: 70."]


def test_a_table_keeps_its_header_over_a_page_break(read, taught):
    rows = "".join(f"[Town{number}], [{number}0], [Wales]," for number in range(1, 13))
    document = read(
        "a.pdf", files.pdf(f"#set page(width: 7cm, height: 8cm)\n#table(columns: 3, [Name], [Rain], [Land], {rows})")
    )
    assert document.page_count > 1
    assert taught(document) == [f"Name: Town{number}; Rain: {number}0; Land: Wales." for number in range(1, 13)]


def test_a_chart_gives_its_title_and_its_values_as_shown(read, taught):
    deck, data, buffer = pptx.Presentation(), CategoryChartData(number_format="0%"), BytesIO()
    data.categories = ["Nitrogen", "Oxygen"]
    data.add_series("Share of dry air", [0.78, 0.21])
    slide = deck.slides.add_slide(deck.slide_layouts[5])
    slide.shapes.title.text = "Air"
    slide.shapes.add_chart(XL_CHART_TYPE.PIE, 0, 0, 100, 100, data)
    deck.save(buffer)
    assert taught(read("a.pptx", buffer.getvalue())) == [
        "Nitrogen – Share of dry air: 78%.",
        "Oxygen – Share of dry air: 21%.",
    ]


def test_a_chart_in_opendocument_gives_its_title_and_values(read, taught):
    rows = "".join(
        f"<table-row><table-cell><p>{name}</p></table-cell><table-cell><p>{value}</p></table-cell></table-row>"
        for name, value in [("", "Rain"), ("May", "50")]
    )
    chart = f"<x><chart><chart><title><p>Spring is wet</p></title><table>{rows}</table></chart></chart></x>"
    content = files.odt('<p>See below.<frame><object href="./one"/></frame></p>', one=chart)
    assert taught(read("a.odt", content)) == ["See below.", "Spring is wet", "May – Rain: 50."]


def test_words_drawn_in_svg_are_read(read, taught):
    page = "<h1>Rocks</h1><svg><title>Figure</title><text>Heat melts rock.</text><text>Magma cools.</text></svg>"
    assert taught(read("a.html", page)) == ["Heat melts rock.", "Magma cools."]


WORD_PICTURE = '<w:inline><w:extent cx="3000000" cy="2000000"/>'
WORD_PICTURE += "<a:graphic><a:graphicData><a:pic/></a:graphicData></a:graphic></w:inline>"


@pytest.mark.parametrize(
    ("name", "content", "notice"),
    [
        (
            "a.docx",
            files.docx(f"<w:p>{files.word_run('Look.')}<w:r><w:drawing>{WORD_PICTURE}</w:drawing></w:r></w:p>"),
            "1 picture could not be read: near “Look.”",
        ),
        ("a.docx", files.docx(f"<w:p>{files.word_run('Look.')}<w:r><w:object/></w:r></w:p>"), "1 embedded object"),
        ("a.rtf", files.rtf(r"Look.{\object{\*\objclass Excel.Sheet}}"), "1 embedded object"),
        ("a.md", "# Rocks\n\nLook.\n\n```mermaid\nA --> B\n```", "1 diagram could not be read: under “Rocks”"),
        ("a.md", r"It is $\unknown{x}$ long.", "1 equation"),
        (
            "a.pptx",
            files.pptx(files.text_box("<p><r><t>Look.</t></r></p>") + "<x><nv><cNvPr/></nv><oleObj/></x>"),
            "on slide 1",
        ),
    ],
    ids=range(6),
)
def test_what_cannot_be_read_is_named_with_its_place(read, name, content, notice):
    (found,) = read(name, content).notices
    assert notice in found
