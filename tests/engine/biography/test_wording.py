import re

import pytest

POET = "Name: Mary Hill\nOccupation: Poet\nEducation: Yale University\nGenre: Satire\nChildren: 2\nResidence: Leeds\n"


def pronouns(text):
    return set(re.findall(r"\b(?:he|his|she|her|they|their)\b", text.lower()))


def test_a_name_never_gives_a_pronoun(write):
    assert pronouns(write(POET + "Husband: John Hill").text) == set()


@pytest.mark.parametrize(
    ("field", "option", "expected"),
    [
        ("Gender: Female", None, {"she", "her"}),
        ("Pronouns: he/him", None, {"he", "his"}),
        ("", "she", {"she", "her"}),
        ("Gender: Female", "they", {"they", "their"}),
    ],
)
def test_the_teacher_or_else_the_infobox_gives_the_pronoun(write, field, option, expected):
    assert pronouns(write(f"{POET}Religion: Quaker\n{field}", pronoun=option).text) == expected


def test_verbs_agree_with_they(write):
    assert "They have two children and live in Leeds." in write(POET, pronoun="they").text


@pytest.mark.parametrize(
    "sign",
    [
        "Died: 2004",
        "Died: unknown",
        "Resting place: York",
        "Status: Deceased",
        "Alive: no",
        "Born: 1790",
        "Dates: 1931-2004",
    ],
)
def test_the_dead_are_in_the_past_tense(write, sign):
    text = write(f"{POET}Known for: Odes\nWorks: Tides\nAwards: OBE; FRSL\n{sign}").text
    assert "was a poet" in text
    assert not re.search(r"\b(?:is|are|has|lives|include)\b", text)


@pytest.mark.parametrize("sign", ["Born: 1990", "Died: N/A", "Died: still alive", "Alive: yes"])
def test_the_living_are_in_the_present_tense(write, sign):
    text = write(POET + sign).text
    assert "is a poet" in text and "lives in Leeds" in text


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ("Known for: Invented the telephone", "is a writer who invented the telephone."),
        ("Known for: She led the march.", "Known for: She led the march."),
        ("Known for: Unified field theory", "known for unified field theory."),
        ("Known for: Hawking radiation; Polymer research", "known for Hawking radiation and polymer research."),
        ("Known for: Turing machine", "known for the Turing machine."),
        ("Known for: Aristotelian logic", "known for Aristotelian logic."),
        ("Known for: First woman to fly solo", "known for being the first woman to fly solo."),
        ("Education: Taught by her mother", "Hawking was taught by her mother."),
        ("Awards: Knighted in 1705", "Hawking was knighted in 1705."),
        ("Awards: Orwell Prize (2009), Princess of Asturias Award (2016)", "(2009) and the Princess of Asturias"),
        ("Spouse: Never married", "Hawking has never married."),
        ("Spouse: Jan Novák (m. 1955, divorced)", "divorced"),
        ("Siblings: 8", "Hawking has 8 siblings."),
        ("Siblings: 0", "Hawking has no siblings."),
        ("Children: about 2", "Hawking has about 2 children."),
        ("Children: 1", "Hawking has one child."),
        ("Discipline: Classics", "works in classics."),
        ("Era: Ancient\nSchool: Stoicism\nMain interests: Ethics", "associated with Stoicism."),
        ("Place of death: HMS Victory", "died aboard HMS Victory."),
        ("Favourite colour: Blue", "Hawking's favourite colour is Blue."),
        ("Office: Mayor\nTerm start: 1990; 2004\nTerm end: 1994; 2008", "from 1990 to 1994 and from 2004 to 2008"),
    ],
)
def test_a_value_is_fitted_to_its_sentence(write, fields, words):
    assert words in write(f"Name: Jo Hawking\nOccupation: Writer\n{fields}").text


@pytest.mark.parametrize(
    ("fields", "claim"),
    [
        ("office=White House Counsel|party=Democratic", "politician"),
        ("office=Leader of the Opposition|primeminister=Jan Novák", "under"),
        ("occupation=Poet|birth_place=Paris, France", "French"),
        ("occupation=Poet|birth_name=Marie Horák", "“Eva”"),
    ],
)
@pytest.mark.parametrize("length", ["sentence", "paragraph"])
def test_a_likely_guess_is_not_made(write, fields, claim, length):
    text = write(f"{{{{Infobox person|name=Eva Horák|{fields}}}}}", length=length).text
    assert text.startswith("Eva Horák") and claim not in text
