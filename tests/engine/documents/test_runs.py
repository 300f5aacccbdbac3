"""A look means the same in every format."""

import pytest
from engine.documents.files import docx, odt, pdf, rtf, with_runs, word_run

SENTENCES = {
    "Light covers 3 × 10⁸ m each second.": "Light covers 3 × 10|up:8| m each second.",
    "A millimetre is 10⁻³ of a metre.": "A millimetre is 10|up:−3| of a metre.",
    "The dish holds 2^x cells, or 10^0.5 units.": "The dish holds 2|up:x| cells, or 10|up:0.5| units.",
    "The mass falls as e^(-kt) does.": "The mass falls as e|up:-kt| does.",
    "Water boils at 100°C on the 2nd try.": "Water boils at 100|up:o|C on the 2|up:nd| try.",
    "The angle is 90° here.": "The angle is 90|up:o| here.",
    "It forms SO₄²⁻ ions in H₂O(l) now.": "It forms SO|down:4|up:2-| ions in H|down:2|O|down:(l)| now.",
    "Trees take in ¹⁴C from air.": "Trees take in |up:14|C from air.",
    "An alkane is CₙH₂ₙ₊₂ with speed v_max now.": "An alkane is C|down:n|H|down:2n+2| with speed v|down:max| now.",
    "The Sun has eight planets.": "The Sun has |struck:nine |eight planets.",
    "The wall was built in 1884.": "The wall was built in 1884|struck: by the many convicts|.",
    "Ice floats on water.": "Ice floats |hidden:secretly |on water.",
    "A cell is 7 μm wide, and F ∝ x.": "A cell is 7 |symbol:m|m wide, and F |symbol:µ| x.",
    "Carbon → soot.": "Carbon |wingdings:à| soot.",
}


@pytest.mark.parametrize(("sentence", "marked"), SENTENCES.items(), ids=range(len(SENTENCES)))
def test_each_look_is_written_alike_from_every_format(read, sentence, marked):
    runs = [tuple(reversed(piece.rpartition(":")[::2])) for piece in marked.split("|")]
    found = {name: read(name, content).text for name, content in with_runs(runs)}
    assert {name: text for name, text in found.items() if text != sentence} == {}


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        (r"$\frac{1}{2}mv^2$", "1/2 mv²"),
        (r"$2\frac{1}{2}$", "2 1/2"),
        (r"$\left(\frac{2}{3}\right)^2$", "(2/3)²"),
        (r"\(x = \frac{-b \pm \sqrt{b^2-4ac}}{2a}\)", "x = (−b±√(b²−4ac))/(2a)"),
        (r"$$\ce{2H2 + O2 -> 2H2O}$$", "2H₂ + O₂ → 2H₂O"),
        (r"$\ce{SO4^2-}$", "SO₄²⁻"),
        (r"$100^\circ\text{C}$", "100°C"),
        (r"${}^{14}_{6}\mathrm{C}$", "¹⁴₆C"),
        (r"$\sin\theta \leq 1$", "sin θ ≤ 1"),
        ("$5 and $10", "$5 and $10"),
        ("$5-$10", "$5-$10"),
    ],
)
@pytest.mark.parametrize("name", ["a.md", "a.txt", "a.html"])
def test_tex_is_written_out_and_prices_are_not_tex(read, name, markup, text):
    assert read(name, f"We get {markup} here.").text == f"We get {text} here."


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("V = l*w*h and 2**3**2", "V = l*w*h and 2**3**2"),
        ("(a+b)*c*(d+e)", "(a+b)*c*(d+e)"),
        ("the *n*th **big**gest", "the nth biggest"),
        ("H~2~O and 10^3^ in ~5 or ~6 days", "H₂O and 10³ in ~5 or ~6 days"),
        ("==a **key** term== if a == b", "a key term if a == b"),
        ("[[Cells#Nucleus]] and [[1, 2], [3]]", "Nucleus and [[1, 2], [3]]"),
        ("{--nine--}{++eight++}{>>check<<} ~~old~~ planets", "eight planets"),
        ("one\n\n$$\nE = mc^2\n$$\n\ntwo", "one E = mc² two"),
        ("one\n\n%%\nprivate\n\nremarks\n%%\n\n> [!NOTE]\n> two", "one two"),
        ('one\n\n!!! note "Tip"\n    two', "one Tip two"),
    ],
)
def test_markdown_marks_leave_the_words_that_they_stand_for(read, markup, text):
    assert " ".join(read("a.md", f"See {markup} here.").text.split()) == f"See {text} here."


KATEX = (
    '<span class="katex"><span class="katex-html"><span class="mord">10<span class="msupsub"><span class="vlist">'
    '<span style="top:-3.063em"><span class="pstrut" style="height:2.7em"></span><span>8</span></span>'
    "</span></span></span></span></span>"
)
MATHML = "<math><msup><mn>10</mn><mn>8</mn></msup></math>"


@pytest.mark.parametrize(
    "formula",
    [
        KATEX,
        KATEX.replace(
            '<span class="katex-html">', f'<span class="katex-mathml">{MATHML}</span><span class="katex-html">'
        ),
        f"<mjx-container><mjx-math>108</mjx-math><mjx-assistive-mml>{MATHML}</mjx-assistive-mml></mjx-container>",
        '<span class="MathJax_Preview">108</span><script type="math/tex">10^8</script>',
        '<img class="latex" alt="10^8" src="a.png">',
        '<img src="a.png" alt="10^{8}">',
        f'<span class="mwe-math-element"><span style="display: none">{MATHML}</span><img alt="10^{{8}}"></span>',
        '10<span style="position:relative;top:-4pt">8</span>',
    ],
)
def test_a_formula_on_a_web_page_is_read_once(read, formula):
    assert read("a.html", f"<p>It is {formula} m.</p>").text == "It is 10⁸ m."


def test_equations_of_rtf_and_fields_are_read(read):
    power = (
        r"{\mmath{\*\moMath{\msSup{\msSupPr{\mctrlPr\f0}}{\me{\f0{\mr\mscr0 r}}}{\msup{\mr 2}}}}{\mmathPict{\pict 00}}}"
    )
    symbol = r'{\field{\*\fldinst SYMBOL 112 \\f "Symbol"}{\fldrslt}}'
    assert read("a.rtf", rtf(f"The area is {symbol}{power}.")).text == "The area is πr²."
    field = r'<w:fldSimple w:instr="EQ \f(1,2)"/>'
    assert read("a.docx", docx(f"<w:p>{word_run('Add 2')}{field}{word_run(' cups.')}</w:p>")).text == "Add 2 1/2 cups."


def test_a_stacked_fraction_in_a_pdf_stays_in_its_sentence(read):
    assert read("a.pdf", pdf("One batch needs $2 1/2$ cups of flour.")).text == "One batch needs 2 1/2 cups of flour."


def test_an_underline_in_a_pdf_strikes_nothing_out(read):
    assert read("a.pdf", pdf("Ice #underline[floats] on water.")).text == "Ice floats on water."


def test_codes_of_sign_fonts_in_pasted_text_are_signs(read, texts):
    document = read("a.txt", "\uf0a7 Ice \uf0e0 water at 0 \uf0b0C\n\uf0b7 A cell is 5 \uf06dm wide")
    assert texts(document, "item") == ["Ice → water at 0 °C", "A cell is 5 μm wide"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.odt", odt("<p>Sap is in <ruby><ruby-base>xylem</ruby-base><ruby-text>ZY</ruby-text></ruby>.</p>")),
        ("a.html", "<p>Sap is in <ruby>xylem<rp>(</rp><rt>ZY</rt><rp>)</rp></ruby>.</p>"),
        ("a.html", "<p>Sap is in <select><option>bark<option selected>xylem</select>.</p>"),
        ("a.html", '<p>Sap is in <input value="xylem">.</p><div class="msocomtxt"><p>Too hard.</p></div>'),
        ("a.rtf", rtf(r"Sap is in xylem.{\*\atnid T}{\*\annotation Too hard.}{\header Class 7}")),
    ],
    ids=range(5),
)
def test_guides_comments_and_unchosen_entries_are_not_text(read, name, content):
    assert read(name, content).text == "Sap is in xylem."
