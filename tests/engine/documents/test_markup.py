"""HTML, Markdown, EPUB and RTF."""

import pytest

from quizwright.core.errors import InputError

BEES = "A honey bee colony has one queen, a few hundred drones and many thousands of workers that gather its food."


def test_web_page_keeps_the_article_and_marks_its_menus(read, texts):
    document = read(
        "bees.html",
        f"""<title>Bees | Nature Site</title><body class="has-sidebar"><nav><h2>Menu</h2><a href="/">Home</a></nav>
        <div class="cookie-banner">We use cookies to improve this site.</div><script>let x = "no";</script>
        <h1>Bees</h1><p>{BEES}<sup><a href="#n1">[1]</a></sup> A hive holds 10<sup>4</sup> of them and makes
        CO<sub>2</sub>, as <a class="reference" href="b.html">this <b>st</b>udy</a> shows.</p><p hidden>Unseen.</p>
        <figure><figcaption>A worker.</figcaption></figure><table><tr><td>Queen<td>1</table><pre>count()</pre>
        <ul><li>Wax</ul><footer>Contact us today.</footer>""",
    )
    assert document.title == "Bees"
    assert texts(document) == [f"{BEES} A hive holds 10⁴ of them and makes CO₂, as this study shows."]
    assert texts(document, "aside") == ["A worker.", "count()"]
    assert texts(document, "row") == ["Queen: 1."]
    assert texts(document, "item") == ["Wax"]
    assert "Contact us today." in texts(document, teaching=False)


def test_a_table_that_only_lays_out_the_page_keeps_its_prose(read, texts):
    assert texts(read("old.htm", f"<table><tr><td>{BEES}<br>\n<br>{BEES}</td></tr></table>")) == [BEES, BEES]


def test_mathml_is_written_into_its_sentence(read):
    formula = "<math><mi>y</mi><mo>=</mo><mfrac><msup><mi>x</mi><mn>2</mn></msup><mn>4</mn></mfrac></math>"
    assert read("curve.html", f"<p>The curve {formula} opens upwards.</p>").text == "The curve y = x²/4 opens upwards."


def test_markdown_loses_its_marks_and_takes_its_title_from_the_front_matter(read, texts):
    document = read(
        "bees.md",
        '---\r\ntitle: "Hive life"\r\n---\r\n## Food\r\n\r\nBees *store* [nectar][n]\r\nas honey.[^1]\r\n\r\n'
        "::: challenge\r\nDraw it.\r\n:::\r\n\r\n```\r\ncode\r\n```\r\n\r\n[n]: nectar.html\r\n[^1]: Mostly.\r\n",
    )
    assert document.title == "Hive life"
    assert texts(document) == ["Bees store nectar as honey."]
    assert texts(document, "aside") == ["code", "Mostly."]
    assert texts(document, teaching=False) == ["Draw it."]


def test_markdown_attributes_are_not_text(read):
    text = "# Bees {#top}\n\n![](a.png){alt='A bee.'}\n\nThe set {1, 2} holds [two](b.html){.link} numbers.\n{: .note}"
    assert read("bees.md", text).text == "Bees\n\nThe set {1, 2} holds two numbers."


def test_markdown_with_control_codes_keeps_its_heading(read):
    assert read("bees.md", f"\x1b[32m# Bees\x1b[0m\0\n\n{' '.join([BEES] * 9)}").title == "Bees"


def book(**extra):
    items = "".join(f'<item id="{n}" href="{n}%20.xhtml" media-type="application/xhtml+xml"/>' for n in "abc")
    return {
        "META-INF/container.xml": '<container><rootfile full-path="text/book.opf"/></container>',
        "text/book.opf": f"""<package><metadata><title>Hive Life</title></metadata><manifest>{items}</manifest>
            <spine><itemref idref="c"/><itemref idref="b"/><itemref idref="a"/></spine>
            <guide><reference type="cover" href="c%20.xhtml"/></guide></package>""",
        "text/a .xhtml": "<html><head><title/></head><body><h1>Winter</h1><p>Bees huddle.</p></body></html>",
        "text/b .xhtml": f"<h1>Summer</h1><p>{BEES}</p>",
        "text/c .xhtml": "<p>A book for schools.</p>",
        **extra,
    }


def test_epub_follows_its_spine(read, texts, zipped):
    document = read("hive.epub", zipped(book()))
    assert (document.title, texts(document)) == ("Hive Life", [BEES, "Bees huddle."])


@pytest.mark.parametrize("kind", ['epub:type="frontmatter copyright-page"', 'epub:type="index"', 'role="doc-credits"'])
def test_a_whole_file_that_an_epub_declares_as_other_matter_is_not_teaching(read, texts, zipped, kind):
    matter = {"text/a .xhtml": f"<body><section {kind}><p>This book was printed in Wales.</p></section></body>"}
    assert texts(read("hive.epub", zipped(book(**matter)))) == [BEES]


def test_copy_protected_epub_is_refused(read, zipped):
    lock = {"META-INF/encryption.xml": '<encryption><CipherReference URI="text/a%20.xhtml"/></encryption>'}
    with pytest.raises(InputError, match="copy-protected"):
        read("hive.epub", zipped(book(**lock)))


def test_rtf_keeps_accents_powers_and_link_text(read, texts):
    document = read(
        "bees.rtf",
        r"{\rtf1\ansi Bees\par Caf\'e9 hives hold 10{\super 4} bees in 1 m\super 3\nosupersub  of "
        r'{\field{\*\fldinst{HYPERLINK "comb.html"}}{\fldrslt{comb}}}.\par}',
    )
    assert (document.title, texts(document)) == ("Bees", ["Café hives hold 10⁴ bees in 1 m³ of comb."])


def test_rtf_keeps_a_quoted_word_in_brackets_and_unescaped_letters(read):
    sentence = 'The queen ("mother") of a hive near the Rhône isn’t a ruler, and her cell is 2 cm³.'
    assert read("bees.rtf", rf"{{\rtf1\ansi {sentence}\par}}").text == sentence


@pytest.mark.parametrize("tag", ['<font face="Arial">', "<div>", '<span id="s{}">', "<blockquote><b>"])
def test_tags_that_are_never_closed_cut_nothing_off(read, tag):
    page = "".join(f"{tag.format(number)}Fact {number} is 10<sup>2</sup>.<br>" for number in range(2500))
    assert read("old.html", page).text.count("10².") == 2500


def test_markdown_nested_past_all_reason_is_refused_and_not_cut_short(read):
    with pytest.raises(InputError, match="levels deep"):
        read("deep.md", "> " * 200 + "A fact.")
