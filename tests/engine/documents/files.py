"""Writes the same runs of text, or the same table, in each format."""

from io import BytesIO
from zipfile import ZipFile

import typst

WORD = 'xmlns:w="w" xmlns:m="m" xmlns:r="x/relationships" xmlns:a="a"'


def zipped(members):
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def links(**targets):
    entries = (f'<Relationship Id="{name}" Type="x/{name}" Target="{target}"/>' for name, target in targets.items())
    return f"<Relationships>{''.join(entries)}</Relationships>"


def docx(body, **parts):
    """`parts` are the names and contents of linked parts, which are XML unless they are given as (name, content)."""
    named = {
        key: part if isinstance(part, tuple) else (f"{key}.xml", f"<x {WORD}>{part}</x>") for key, part in parts.items()
    }
    return zipped(
        {
            "word/document.xml": f"<w:document {WORD}><w:body>{body}</w:body></w:document>",
            "word/_rels/document.xml.rels": links(**{key: name for key, (name, _) in named.items()}),
            **{f"word/{name}": content for name, content in named.values()},
        }
    )


def word_run(text, look=""):
    return f"<w:r><w:rPr>{look}</w:rPr><w:t>{text}</w:t></w:r>"


def pptx(shapes):
    return zipped(
        {
            "ppt/presentation.xml": f'<x {WORD}><sldIdLst><sldId r:id="slide"/></sldIdLst></x>',
            "ppt/_rels/presentation.xml.rels": links(slide="slide.xml"),
            "ppt/slide.xml": f"<sld {WORD}><cSld><spTree>{shapes}</spTree></cSld></sld>",
        }
    )


def text_box(paragraphs, left=0, top=0, settings=""):
    place = f'<off x="{left}000000" y="{top}000000"/><ext cx="2000000" cy="500000"/>'
    return (
        f"<sp><nvSpPr><cNvPr {settings}/></nvSpPr><spPr><xfrm>{place}</xfrm></spPr><txBody>{paragraphs}</txBody></sp>"
    )


def odt(body, styles="", **members):
    return zipped(
        {
            "META-INF/manifest.xml": "<x/>",
            "styles.xml": f"<x>{styles}</x>",
            "content.xml": f"<x><body><text>{body}</text></body></x>",
            **{f"{name}/content.xml": content for name, content in members.items()},
        }
    )


def rtf(body):
    escaped = "".join(letter if letter.isascii() else f"\\u{ord(letter)}?" for letter in body)
    return r"{\rtf1\ansi{\fonttbl{\f0 Arial;}{\f1\fcharset2 Symbol;}{\f2\fcharset2 Wingdings;}}" + escaped + "}"


def epub(body, css):
    item = '<item id="a" href="a.xhtml" media-type="application/xhtml+xml"/>'
    return zipped(
        {
            "META-INF/container.xml": '<container><rootfile full-path="book.opf"/></container>',
            "book.opf": f'<package><manifest>{item}</manifest><spine><itemref idref="a"/></spine></package>',
            "a.xhtml": f'<html><head><link href="css/book.css"/></head><body>{body}</body></html>',
            "css/book.css": css,
        }
    )


def pdf(markup):
    return typst.compile(markup.encode(), ignore_system_fonts=True)


# By format, how each look is written around a text.
_WORD_LOOKS = {
    "up": '<w:vertAlign w:val="superscript"/>',
    "down": '<w:vertAlign w:val="subscript"/>',
    "struck": "<w:strike/>",
    "hidden": "<w:vanish/>",
    "symbol": '<w:rFonts w:ascii="Symbol"/>',
    "wingdings": '<w:rFonts w:ascii="Wingdings"/>',
}
_CSS = {
    "up": "vertical-align: super",
    "down": "vertical-align: -0.3em",
    "struck": "text-decoration: line-through",
    "hidden": "display: none",
    "symbol": "font-family: Symbol",
    "wingdings": "font-family: 'Wingdings', serif",
}
_SLIDE = {
    "up": '<rPr baseline="30000"/>',
    "down": '<rPr baseline="-25000"/>',
    "struck": '<rPr strike="sngStrike"/>',
    "symbol": '<rPr><latin typeface="Symbol"/></rPr>',
    "wingdings": '<rPr><latin typeface="Wingdings"/></rPr>',
}
_OPEN = {
    "up": 'text-position="33% 58%"',
    "down": 'text-position="sub 58%"',
    "struck": 'text-line-through-style="solid"',
    "hidden": 'display="none"',
    "symbol": 'font-name="Symbol"',
    "wingdings": 'font-name="Wingdings"',
}
_RICH = {"up": "super", "down": "dn6", "struck": "strike", "hidden": "v", "symbol": "f1", "wingdings": "f2"}
_TAGS = {"up": "sup", "down": "sub", "struck": "s"}
_TYPST = {"up": "super.with(typographic: false)", "down": "sub.with(typographic: false)", "struck": "strike"}


def with_runs(runs):
    """Each format that can show these (text, look) pairs, as a file's name and contents."""

    def written(looks, styled, plain="{0}"):
        return "".join((styled if look else plain).format(text, looks.get(look)) for text, look in runs)

    names = {look: look for look in _CSS}
    word_styles = "".join(
        f'<w:style w:styleId="{n}"><w:rPr>{look}</w:rPr></w:style>' for n, look in _WORD_LOOKS.items()
    )
    open_styles = "".join(f'<style name="{name}"><text-properties {look}/></style>' for name, look in _OPEN.items())
    css, spans = (
        "".join(f"span.{n} {{ {look} }}" for n, look in _CSS.items()),
        written(names, '<span class="{1}">{0}</span>'),
    )
    yield "a.docx", docx(f"<w:p>{written(_WORD_LOOKS, word_run('{0}', '{1}'), word_run('{0}'))}</w:p>")
    styled = written(names, word_run("{0}", '<w:rStyle w:val="{1}"/>'), word_run("{0}"))
    yield "styled.docx", docx(f"<w:p>{styled}</w:p>", styles=word_styles)
    yield "a.odt", odt("<p>" + written(names, '<span style-name="{1}">{0}</span>') + "</p>", open_styles)
    yield "a.rtf", rtf(written(_RICH, "{{\\{1} {0}}}"))
    yield "a.html", f"<style>{css}</style><p>{spans}</p>"
    yield "a.epub", epub(f"<p>{spans}</p>", css)
    yield "a.md", written(_CSS, '<span style="{1}">{0}</span>')
    used = {look for _, look in runs if look}
    if used <= set(_SLIDE):
        yield "a.pptx", pptx(text_box(f"<p>{written(_SLIDE, '<r>{1}<t>{0}</t></r>', '<r><t>{0}</t></r>')}</p>"))
    if used <= set(_TAGS):
        yield "a.srt", "1\n00:00:01,000 --> 00:00:02,000\n" + written(_TAGS, "<{1}>{0}</{1}>")
        yield "a.pdf", pdf(written(_TYPST, '#{1}("{0}");', '#"{0}";'))


def with_table(rows):
    """Each format's table of these rows, with no sign of a header unless the format needs one."""

    def written(row, cell, between=""):
        return "".join(row.format(between.join(cell.format(text) for text in texts)) for texts in rows)

    yield (
        "a.docx",
        docx(f"<w:tbl>{written('<w:tr>{}</w:tr>', '<w:tc><w:p>' + word_run('{}') + '</w:p></w:tc>')}</w:tbl>"),
    )
    table = written("<tr>{}</tr>", "<tc><txBody><p><r><t>{}</t></r></p></txBody></tc>")
    graphic = f'<graphic><graphicData uri="x/table"><tbl>{table}</tbl></graphicData></graphic>'
    yield "a.pptx", pptx(f"<graphicFrame><nv><cNvPr/></nv>{graphic}</graphicFrame>")
    yield "a.odt", odt(f"<table>{written('<table-row>{}</table-row>', '<table-cell><p>{}</p></table-cell>')}</table>")
    yield "a.rtf", rtf(written(r"\trowd\pard\intbl {}\row ", r"{}\cell "))
    yield "a.html", f"<figure><table>{written('<tr>{}', '<td>{}')}</table></figure>"
    head, _, body = written("|{}|\n", " {} ", "|").partition("\n")
    yield "a.md", f"{head}\n{'|---' * len(rows[0])}|\n{body}"
    yield "bars.txt", f"{head}\n{'|---' * len(rows[0])}|\n{body}"
    yield "tabs.txt", written("{}\n", "{}", "\t")
    cells = written("{}", '"{}",')
    yield "ruled.pdf", pdf(f"#set page(width: 13cm)\n#table(columns: {len(rows[0])}, {cells})")
    yield (
        "unruled.pdf",
        pdf(f"#set page(width: 25cm)\n#table(columns: {len(rows[0])}, stroke: none, column-gutter: 2em, {cells})"),
    )
