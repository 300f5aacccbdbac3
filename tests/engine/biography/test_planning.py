import pytest

from quizwright.biography import Infobox, write_biography
from quizwright.core.options import BiographyOptions

LIFE = """Name: Łucja Čermáková
Place of death: Ústí nad Labem
Spouse: Jan Novák
Awards: Heyrovský Medal
Known for: α-helix models at ≥ 25 µm
Education: Charles University
Birthplace: Brno
Occupation: Chemist
Born: 14 March 1931
Died: 2 June 2004
Height: 1.70 m
Photo: lucja.jpg"""
OFFICES = """{{Infobox officeholder
| name = Eva Horák
| term_start3 = 1980 | office2 = Minister of Health | term_end = 1999
| office = Prime Minister | term_start2 = 1990 | office3 = Mayor of Brno | predecessor2 = Jan Novák
| term_start = 1994 | term_end3 = 1984 | term_end2 = 1992
}}"""


def test_groups_come_in_order_and_each_value_is_copied_once(write):
    text = write(LIFE).text
    values = ["Łucja Čermáková", "14 March 1931", "α-helix models at ≥ 25 µm", "Brno", "Charles University"]
    values += ["Heyrovský Medal", "Jan Novák", "Ústí nad Labem"]
    assert [text.count(value) for value in values] == [1] * len(values)
    assert sorted(values, key=text.index) == values


def test_each_sentence_names_its_fields(write):
    sentences = write(LIFE).sentences
    assert set(sentences[0].fields) == {"Name", "Born", "Died", "Occupation", "Known for"}
    assert next(each for each in sentences if "Ústí" in each.text).fields == ("Place of death",)


def test_a_field_that_is_left_out_is_named_unless_it_is_layout(write):
    assert write(LIFE).notices == ("These fields are left out: Height.",)


def test_one_sentence(write):
    (sentence,) = write(LIFE, length="sentence").sentences
    assert sentence.text == (
        "Łucja Čermáková (14 March 1931 – 2 June 2004) was a chemist known for α-helix models at ≥ 25 µm."
    )


def test_numbered_fields_stay_together(write):
    first, *others = (each.text for each in write(OFFICES, length="full").sentences)
    assert first == "Eva Horák served as Prime Minister from 1994 to 1999."
    assert others == [
        "From 1980 to 1984, Horák served as Mayor of Brno.",
        "Horák served as Minister of Health from 1990 to 1992, succeeding Jan Novák.",
    ]


def test_numbered_teams_keep_their_years(write):
    text = write(
        "{{Infobox football biography|name=Eva Horák|years2=1985–1988|clubs1=Brno|clubs2=Leeds|years1=1980–1985}}"
    ).text
    assert "former footballer" in text and "Brno from 1980 to 1985 and Leeds from 1985 to 1988" in text


def test_a_long_list_is_cut_and_the_teacher_is_told(write):
    biography = write("Name: Eva Horák\nJob: Poet\nInfluenced: " + "; ".join(f"Poet {n}" for n in "ABCDEFGHIJ"))
    assert "Poet D, among others" in biography.text and "Poet E" not in biography.text
    assert "Influenced" in biography.notices[0]


@pytest.mark.parametrize("pronoun", [None, "he", "she", "they"])
def test_only_the_first_sentence_has_the_full_name(write, pronoun):
    first, *others = write(LIFE, pronoun=pronoun).sentences
    assert first.text.startswith("Łucja Čermáková") and len(others) > 2
    assert not [each for each in others if "Łucja" in each.text]


def test_rows_edited_in_the_window_need_no_reader():
    rows = (("Name", " Eva Horák "), ("Occupation", "Chemist\nPoet"), ("Died", ""), ("", ""))
    assert write_biography(Infobox(rows), BiographyOptions()).text == "Eva Horák is a chemist and poet."


def test_a_date_in_figures_is_not_interpreted(write):
    assert "(born 03/04/1988)" in write("Name: Eva Horák\nBorn: 03/04/1988\nJob: Poet").text
