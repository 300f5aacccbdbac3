"""Typed answers accept what a keyboard types, and code keeps its indent."""

from dataclasses import replace

import docx
import pypdfium2
import pytest
from engine.export.readers import READERS, canvas_files
from engine.export.samples import CHOICE, SHORT, quiz_of

from quizwright.export import as_text
from quizwright.export.typed import typed_answers

CODE = "What does this print?\nfor n in range(2):\n    if n:\n\t\tprint('a  b')"


def asking_for(key, stem="Which?"):
    return replace(SHORT, stem=stem, options=(key,), answer=0)


@pytest.mark.parametrize(
    ("key", "typed"),
    [
        ("Boyle’s law", ["Boyle's law"]),
        ("Boyle's law", ["Boyle’s law"]),
        ("CO₂", ["CO2"]),
        ("SO₄²⁻", ["SO4^2-", "SO42-"]),
        ("Ca²⁺", ["Ca2+", "Ca^2+"]),
        ("¹⁴C", ["14C"]),
        ("9.8 m/s²", ["9.8 m/s2", "9.8 m/s^2"]),
        ("3 × 10⁸", ["3 x 10^8", "3*10^8", "3x10^8"]),
        ("10⁻³", ["10^-3", "10^(-3)"]),
        ("2ⁿ⁺¹", ["2^(n+1)"]),
        ("19ᵗʰ", ["19th"]),
        ("1914–1918", ["1914-1918"]),
        ("−40 °C", ["-40 °C", "-40°C", "-40 C", "-40C"]),
        ("1½", ["1 1/2"]),
        ("1914 – 1918", ["1914-1918"]),
        ("5 Ω", ["5 ohms"]),
        ("√2", ["sqrt(2)"]),
        ("x ≥ 4", ["x >= 4"]),
        ("5\u00a0µm", ["5 um"]),
        ("α particle", ["alpha particle"]),
        ("Sa\u0303o Paulo", ["São Paulo", "Sao Paulo"]),
        ("Łódź", ["Lodz"]),
        ("“ﬁnal” offer", ['"final" offer', "“final” offer"]),
        ("12,500", ["12500"]),
        ("Coal.", ["Coal"]),
        ("Ampère’s 2ⁿᵈ law of H₂O–ice", ["Ampere's 2nd law of H2O-ice", "Ampère’s 2nd law of H2O-ice"]),
    ],
)
def test_an_answer_may_be_typed_on_any_keyboard(key, typed):
    forms = typed_answers(asking_for(key), "en")
    assert forms[0].split() == key.split()
    assert set(typed) <= set(forms)


@pytest.mark.parametrize(
    ("key", "wrong"),
    [("10⁸", "108"), ("101₂", "1012"), ("1½", "11/2"), ("2ⁿ⁺¹", "2^n+1"), ("0,125", "0125"), ("−5", "5"), ("2ᵉ", "2e")],
)
def test_no_form_has_another_value(key, wrong):
    assert wrong not in typed_answers(asking_for(key), "en")


def test_accents_count_where_they_may_be_the_point():
    assert typed_answers(asking_for("él"), "es") == ["él"]
    assert typed_answers(asking_for("été", "What is summer in French?"), "en") == ["été"]


@pytest.mark.parametrize("format", ["moodle", "gift", "canvas", "blackboard", "brightspace"])
def test_every_learning_system_accepts_the_typed_forms(write, format):
    law, gas = READERS[format](write(quiz_of(asking_for("Boyle’s law"), asking_for("CO₂")), format).data)
    assert (law.right, gas.right) == ({"Boyle’s law", "Boyle's law"}, {"CO₂", "CO2"})


def test_gift_keeps_a_question_whose_typed_form_it_cannot_hold(write):
    written = write(quiz_of(asking_for("A → B")), "gift")
    assert next(READERS["gift"](written.data)).right == {"A → B"}
    assert "cannot accept ->" in written.notices[0]


@pytest.mark.parametrize("format", ["moodle", "gift", "canvas", "blackboard", "brightspace", "anki"])
def test_code_keeps_its_indent_in_html(write, format):
    data = write(quiz_of(replace(SHORT, stem=CODE)), format).data
    markup = canvas_files(data)[0].findtext(".//{*}mattext") if format == "canvas" else data.decode()
    markup = markup.replace("&amp;", "&").replace("&lt;", "<").replace("&gt;", ">").replace("\\:", ":")
    assert f"<br>{'&nbsp;' * 4}if n:<br>{'&nbsp;' * 8}print('a&nbsp; b')" in markup


def test_code_keeps_its_indent_in_print(write):
    quiz = quiz_of(replace(SHORT, stem=CODE))
    assert "\n   for n in range(2):\n       if n:\n           print('a  b')" in as_text(quiz)
    assert CODE.expandtabs(4) in [paragraph.text for paragraph in docx.Document(write(quiz, "docx").path).paragraphs]
    page = pypdfium2.PdfDocument(write(quiz, "pdf").data)[0].get_textpage()
    lefts = [page.get_charbox(page.search(word).get_next()[0])[0] for word in ("for n", "if n", "print(")]
    assert [left - lefts[0] for left in lefts] == pytest.approx([0, 24, 48], abs=1)


@pytest.mark.parametrize("format", ["aiken", "kahoot"])
def test_a_format_of_one_line_leaves_code_out_and_says_so(write, format):
    assert (
        "Question 2 was left out: it has indented"
        in write(quiz_of(CHOICE, replace(CHOICE, stem=CODE)), format).notices[0]
    )


@pytest.mark.parametrize(
    ("key", "forms"),
    [("12.000 km", ["12000 km"]), ("12 000", ["12000"]), ("23,5", ["23.5"]), ("1,500", []), ("1.2.300", [])],
)
def test_a_number_with_a_decimal_comma_may_be_typed_in_other_ways_with_the_same_value(key, forms):
    assert typed_answers(asking_for(key), "de") == [key, *forms]
