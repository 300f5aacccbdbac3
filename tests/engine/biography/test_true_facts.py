"""Values that a careless reading would turn into a false statement."""

import pytest

from quizwright.biography import parse_infoboxes

POET = "Name: Ann Lee\nOccupation: Poet\n"


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ("Spouse: Divorced", "Lee is divorced."),
        ("Married: Yes", "Lee is married."),
        ("Marital status: single", "Lee is single."),
        ("Spouse: Married twice", "Spouse: Married twice."),
        ("Husband: Deceased", "Husband: Deceased."),
        ("Spouse: Unknown; Tom Reed", "Lee married Tom Reed."),
        ("Partner: Yes, since 1990", "Partner: Yes, since 1990."),
        ("Children: Several", "Lee has several children."),
        ("Children: TRUE", "Lee has children."),
        ("Children: Twelve", "Lee has twelve children."),
        ("Children: Twenty-one", "Lee has twenty-one children."),
        ("Children: None known", "Children: None known."),
        ("Children: 2 or 3", "Children: 2 or 3."),
        ("Children: Twins", "Children: Twins."),
        ("Children: Stephen", "Lee has a child, Stephen."),
        ("Father: Unknown, possibly a sailor", "Father: Unknown, possibly a sailor."),
        ("Education: No formal schooling", "Education: No formal schooling."),
        ("Awards: 3", "Awards: 3."),
        ("Influences: Unknown Pleasures", "Lee was influenced by Unknown Pleasures."),
        ("Awards: Was the first to sign", "Lee was the first to sign."),
        ("Birthplace: Possibly York", "Lee was born possibly in York."),
        ("Children: 3E+00", "Children: 3E+00."),
        ("Children: 2.5", "Children: 2.5."),
        ("Died: Cancer", "Lee died of cancer."),
        ("Died: 1970 (killed in battle)", "Lee was killed in battle."),
        ("Died: young", "Died: young."),
        ("Died: York", "Lee died in York."),
    ],
)
def test_a_word_that_stands_in_for_a_value_is_never_a_name_or_a_place(write, fields, said):
    assert [sentence.text for sentence in write(POET + fields).sentences[1:]] == [said]


@pytest.mark.parametrize("field", ["Spouse", "Children", "Birthplace", "Nationality", "Awards", "Born", "Education"])
@pytest.mark.parametrize("value", ["Not known", "Disputed", "#VALUE!", "No", "not recorded", "FALSE"])
def test_a_value_that_says_nothing_is_left_out_with_a_notice(write, field, value):
    biography = write(f"{POET}{field}: {value}")
    assert (biography.text, biography.notices) == ("Ann Lee is a poet.", (f"These fields are left out: {field}.",))


@pytest.mark.parametrize(
    ("fields", "verb"),
    [
        *((f"Died: {value}", "was") for value in ("Yes", "TRUE", "1", "x", "Deceased", "Date unknown", "74")),
        *((f"Died: {value}", "is") for value in ("No", "0", "FALSE", "Still living", "0000-00-00", "31/12/9999")),
        ("Alive: 0", "was"),
        ("Deceased: 1", "was"),
        ("Cause of death: Not applicable", "is"),
    ],
)
def test_a_flag_for_death_sets_the_tense_and_invents_no_date(write, fields, verb):
    assert write(f"{POET}Born: 1950\n{fields}").text == f"Ann Lee (born 1950) {verb} a poet."


@pytest.mark.parametrize(
    ("fields", "life"),
    [
        ("Born: 1420?", "born 1420?"),
        ("Born: 1420 (disputed)", "born 1420 (disputed)"),
        ("Born: 1420 (or 1422)", "born 1420 (or 1422)"),
        ("Born: probably 1420", "born probably 1420"),
        ("Born: ~1420", "born ~1420"),
        ("Born: Unknown, c. 1420", "born c. 1420"),
        ("Born: -412\nDied: -338", "412 BC – 338 BC"),
        ("Lived: 69–30 BC", "69 BC – 30 BC"),
        ("Born: 1,420", "born 1420"),
    ],
)
def test_a_date_keeps_its_doubt_and_its_era(write, fields, life):
    assert write(POET + fields).text == f"Ann Lee ({life}) was a poet."


@pytest.mark.parametrize(
    ("markup", "shown"),
    [
        ("{{BCE|412}}", "412 BCE"),
        ("{{circa|{{BC|412}}}}", "c. 412 BC"),
        ("{{circa|412|410}} BC", "c. 412–410 BC"),
        ("{{reign|51|30|era=BC}}", "51–30 BC"),
        ("{{reign|51|30|BCE}}", "51–30 BCE"),
        ("{{birth date|-63|9|23|df=y}}", "23 September 63 BC"),
        ("{{birthdate|1902|3|14|df=y}}", "14 March 1902"),
        ("{{Death date and age|1977|June|2|1902|March|14|df=no}}", "June 2, 1977"),
        ("{{birth date|year=1902|month=3|day=14|df=y}}", "14 March 1902"),
        ("{{death date and age|1977|||2|3|14}}", "1977"),
        ("{{birth date and age2|2010|6|11|1987|6|24|df=y}}", "24 June 1987"),
        ("{{chem|H|2|SO|4}}", "H₂SO₄"),
        ("{{chem|SO|4|2-}}", "SO₄²⁻"),
        ("{{chem2|C6H12O6}}", "C₆H₁₂O₆"),
        ("<chem>H2O</chem> and {{CO2}}", "H₂O and CO₂"),
        ("{{frac|4|1|2}} and 4{{frac|1|2}} and {{sfrac|3}}", "4 1/2 and 4 1/2 and 1/3"),
        ("{{val|6.02|e=23|u=mol}}", "6.02×10²³ mol"),
        ("10<sup>−8</sup> and 10{{sup|8}}", "10⁻⁸ and 10⁸"),
        ("{{convert|10|to|20|km|mi}}", "10 to 20 km"),
        ("{{convert|5|ft|10|in|m}}", "5 ft 10 in"),
        ("{{convert|8848|m|ft|0}}", "8848 m"),
        ("{{US$|5 million}}", "US$5 million"),
        ("<s>Tides</s> Waves", "Waves"),
        ("{{MLT}}", "Malta"),
    ],
)
def test_a_template_keeps_its_whole_meaning(markup, shown):
    (person,) = parse_infoboxes(f"{{{{Infobox person|name=Ann Lee|known_for={markup}}}}}")
    assert dict(person.fields)["known_for"] == shown


def test_an_item_with_an_unknown_template_is_left_out_with_a_notice(write):
    biography = write("{{Infobox writer|name=Ann Lee|known_for={{ubl|Sea ballads|Finding {{particle|K|0}} decay}}}}")
    assert "ballads" in biography.text and "decay" not in biography.text
    assert "{{particle}}" in biography.notices[0]


@pytest.mark.parametrize(
    ("text", "opening"),
    [
        ("{{Infobox person|name=Ann Lee|occupation=Aviator|disappeared_place=Peru}}", "was an aviator."),
        ("{{Infobox astronaut|name=Ann Lee|type=NASA astronaut|occupation=Pilot}}", "is a NASA astronaut and pilot."),
        ("{{Infobox astronaut|name=Ann Lee|occupation=Pilot}}", "is an astronaut and pilot."),
        ("{{Infobox Christian leader|name=Ann Lee|type=Bishop}}", "is a bishop."),
        (
            "Ann Lee\nOccupation\tPilot\nSpace career\nSoviet cosmonaut\nStatus\tRetired",
            "is a Soviet cosmonaut and pilot.",
        ),
        ("Name: Ann Lee\nOccupation: Heiress", "is an heiress."),
        ("Name: Ann Lee\nOccupation: Urologist", "is a urologist."),
        ("Name: Ann Lee\nOccupation: MP", "is an MP."),
        ("Name: Ann Lee\nNationality: Oman\nOccupation: Poet", "is a poet."),
    ],
)
def test_the_opening_says_what_the_person_is(write, text, opening):
    assert write(text).sentences[0].text == f"Ann Lee {opening}"


@pytest.mark.parametrize(
    "label", ["Other political\naffiliations", "Resting\nplace", "Favourite\ncolour", "Known\nfor"]
)
def test_a_label_on_two_lines_is_one_label(label):
    (person,) = parse_infoboxes(f"Ann Lee\nBorn\t1894\nOccupation\tPoet\n{label}\tHarbour")
    assert person.fields[2:] == (("Occupation", "Poet"), (label.replace("\n", " "), "Harbour"))


@pytest.mark.parametrize("name", ["", "Full name: "])
def test_people_typed_one_below_another_stay_apart(name):
    people = parse_infoboxes(f"{name}Ann Lee\nBorn: 1894\nJob: Poet\n\n{name}Tom Reed\nBorn: 1900\nJob: Judge")
    assert [(person.name, dict(person.fields)["Job"]) for person in people] == [
        ("Ann Lee", "Poet"),
        ("Tom Reed", "Judge"),
    ]


@pytest.mark.parametrize(
    "date",
    ["February or March 1945", "c. February or March 1945", "Feb/Mar 1945", "Spring 1945", "late summer of 1945"],
)
def test_the_first_words_of_a_rough_date_are_no_place(write, date):
    person = f"Name: Jo Hill\nOccupation: Poet\nBorn: 1929\nDied: {date}"
    assert write(person).text == f"Jo Hill (1929 – {date}) was a poet."
    assert write(f"{person}, Leeds").text == f"Jo Hill (1929 – {date}) was a poet. Hill died in Leeds."


def test_a_teachers_background_is_a_fact_and_a_templates_is_not(write):
    assert "background is farming" in write("Name: Jo Hill\nOccupation: Poet\nBackground: farming").text
    assert "solo" not in write("{{Infobox musical artist|name=Jo Hill|background=solo_singer|occupation=Poet}}").text


def test_a_place_may_end_in_the_name_of_a_season(write):
    assert "born in Silver Spring." in write("Name: Jo Hill\nOccupation: Poet\nBorn: Silver Spring 1945").text
