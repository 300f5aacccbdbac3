"""Values that do not suit their fields, and lists that have lost their separators."""

import pytest

from quizwright.biography import check_against_fields, parse_infoboxes

POET = "Name: Ann Lee\nOccupation: Poet\n"

OFFICES = [
    ("Office: Mayor\nTerm: Incumbent", "has been Mayor."),
    ("Office: Mayor\nTerm: 1990–1994; 2010–present", "has served as Mayor from 1990 to 1994 and from 2010."),
    ("Office: Mayor (2010–present)", "has served as Mayor from 2010."),
    ("Office: Mayor\nTerm start: 2020\nTerm end: 2999", "has served as Mayor since 2020."),
    ("Office: Mayor\nTerm: 1990–1994", "served as Mayor from 1990 to 1994."),
    (
        "State house: Ohio\nDistrict: 111th",
        "has been a member of the Ohio House of Representatives for the 111th district.",
    ),
    ("Constituency: Hull\nSuccessor: Incumbent", "has represented Hull."),
    ("Office: Ohio State Senate\nTerm: 1990–1994", "served in the Ohio State Senate from 1990 to 1994."),
    (
        "State house: Ohio Ohio\nDistrict: 9th 4th\nTerm start: 2012 2006\nTerm end: 2012\n"
        "Predecessor: Tom Reed Jan Novak\nSuccessor: Incumbent Eva Horak",
        "has been a member of the Ohio House of Representatives.",
    ),
    (
        "Order: 4th\nOffice: Minister of Health Deputy Mayor of Hull\nPredecessor: Tom Reed Jan Novak",
        "has been Minister of Health and Deputy Mayor of Hull.",
    ),
    ("Office: Secretary to the Minister of Health", "has been Secretary to the Minister of Health."),
    ("Office: Premier of Fiji Elections: 1928, 1931", "has been Premier of Fiji."),
]
CAREERS = [
    ("Clubs: Brno; Leeds; York\nYears: 0000–2006; 2006–2010; 2010–", "Lee has played for Brno, Leeds and York."),
    ("Clubs: Brno; Leeds; York\nYears: 19??–1996; 1997; 1998–2001", "Lee played for Brno, Leeds and York until 2001."),
    ("Clubs: Brno; Leeds; York\nYears: 1991–1992; 1993; 1994–?", "Lee played for Brno, Leeds and York from 1991."),
    (
        "Clubs: Brno; Leeds; York\nYears: 1951; 1953; 1954–\nDied: 1999",
        "Lee played for Brno, Leeds and York from 1951.",
    ),
    ("Clubs: Brno\nYears: 0000–2006", "Lee played for Brno until 2006."),
    (
        "Clubs: Brno Leeds York\nYears: 1990–1992 1993 1994–1999",
        "Lee played for Brno, Leeds and York between 1990 and 1999.",
    ),
    (
        "Clubs: Hull City → San Remo (loan) Bristol Rovers Barrow\nYears: 1990 – 1992 1991 1993 1994 – 1999",
        "Lee played for Hull City, San Remo (loan), Bristol Rovers and Barrow between 1990 and 1999.",
    ),
    (
        "Clubs: Hull City Volyn Lutsk Brno\nYears: 1990–1992 1993 1994–1999",
        "Lee played for several teams between 1990 and 1999, including Hull City.",
    ),
    ("Clubs: Volyn Lutsk Viktoria Plzen\nYears: 1990 1991", "Lee played for more than one team between 1990 and 1991."),
    ("Clubs: Aston Villa\nYears: 1990–1992 1995–1996", "Lee played for Aston Villa between 1990 and 1996."),
    ("Clubs: Brno Brno Brno\nYears: 1990 1992 1995", "Lee played for Brno between 1990 and 1995."),
    ("Teams: Brno (2006–2007) Leeds (2008)", "Lee played for Brno from 2006 to 2007 and Leeds in 2008."),
    ("Teams: Boston Bears Denver Eagles", "Lee has played for Boston Bears and Denver Eagles."),
    ("Teams: Queens Park Rangers Football Club", "Lee has played for Queens Park Rangers Football Club."),
    ("Club: Otters, Tiel", "Lee has played for Otters, Tiel."),
    (
        "National team: United States U-19 United States\nNational years: 2001 2003–2004",
        "At international level, Lee represented United States U-19 in 2001 and the United States from 2003 to 2004.",
    ),
]
MISFITS = [
    ("Education: Phd in Physics; Yale University", "Lee studied at Yale University and earned a Phd in Physics."),
    ("Education: Diploma in nursing", "Lee earned a Diploma in nursing."),
    ("Education: Masters School", "Lee studied at Masters School."),
    ("Education: Civil engineering", "Lee studied civil engineering."),
    ("Degree: Yale University", "Lee studied at Yale University."),
    ("Genre: Jazz\nInstrument: Piano", "Lee's genre is jazz. Lee plays piano."),
    ("Spouse: Tom Reed; 2 daughters", "Lee married Tom Reed."),
    ("Spouse: Tom Reed, three children", "Lee married Tom Reed."),
    ("Spouse: Tom Reed 1918 1936; his death", "Lee married Tom Reed."),
    ("Partner: Tom Reed; Jo (daughter)", "Lee's partner is Tom Reed."),
    ("Born: 1950\nSpouse: Tom Reed (1948–2001)", "Lee married Tom Reed (1948–2001)."),
    ("Children: Jo Tom Eva", "Lee is the parent of Jo Tom Eva."),
    ("Birth name: Ann Reed\nBirthplace: 1971 8 6", "Lee was born Ann Reed."),
    ("Birth name: Ann Reed, Jr.", "Lee was born Ann Reed, Jr."),
    ("Birthplace: Adelaide, Australia, Australia", "Lee was born in Adelaide, Australia."),
    ("Birthplace: Walla Walla", "Lee was born in Walla Walla."),
    ("Party: Fidesz", "Lee belongs to the Fidesz party."),
]
LISTS = [
    ("Children: Jo Mary Lee Tom Lee", "Lee's children include Jo Mary Lee and Tom Lee."),
    (
        "Spouse: Tom Reed (1970–1975) Jan Novak (m. 1980)",
        "Lee was married to Tom Reed from 1970 to 1975, and married Jan Novak in 1980.",
    ),
    ("Spouse: Tom Reed 1998 2007 Jan Novak 2010", "Lee married Tom Reed and Jan Novak."),
    ("Spouse: Mary (Polly) Ann Todd Reed", "Lee married Mary (Polly) Ann Todd Reed."),
    ("Parents: Father: Tom Reed Mother: Eva Horak", "Lee was born to Tom Reed and Eva Horak."),
    ("Education: Yale University University of Bern", "Lee studied at Yale University and the University of Bern."),
    ("Education: Duke University Medical School", "Lee studied at Duke University Medical School."),
    ("Education: Trinity College Dublin", "Lee studied at Trinity College Dublin."),
    ("Awards: Orwell Prize Davy Medal", "Lee received the Orwell Prize and the Davy Medal."),
    ("Awards: 1990 Orwell Prize 1995 Davy Medal", "Lee's honours include 1990 Orwell Prize and 1995 Davy Medal."),
    ("Awards: Bronze Star Medal", "Lee received the Bronze Star Medal."),
    ("Battles: World War I World War II", "Lee took part in World War I and World War II."),
    ("Instrument: Guitar piano", "Lee plays guitar and piano."),
    ("Instrument: Bass guitar", "Lee plays bass guitar."),
]


def after_the_opening(biography):
    return " ".join(sentence.text for sentence in biography.sentences[1:])


@pytest.mark.parametrize(("fields", "deed"), OFFICES)
def test_an_office_is_over_only_if_its_fields_say_so_and_takes_no_other_offices_particulars(write, fields, deed):
    assert write(POET + fields).text == f"Ann Lee is a poet who {deed}"


@pytest.mark.parametrize(("fields", "said"), CAREERS)
def test_a_career_has_only_the_teams_and_the_ends_that_its_fields_give(write, fields, said):
    assert after_the_opening(write(POET + fields)) == said


@pytest.mark.parametrize(("fields", "said"), MISFITS)
def test_a_value_is_never_put_in_a_role_that_it_does_not_suit(write, fields, said):
    assert after_the_opening(write(POET + fields)) == said


@pytest.mark.parametrize(("fields", "said"), LISTS)
def test_a_list_is_parted_only_where_its_words_show_a_join(write, fields, said):
    assert after_the_opening(write(POET + fields)) == said


@pytest.mark.parametrize(
    "field",
    [
        "Birth name: Humacao, Puerto Rico",
        "Full name: 8 June 1971",
        "Birthplace: 8 June 1971",
        "Years active: 0000–present",
        "Turned pro: 0000",
        "Spouse: 2 daughters",
        "Children: With Tom Reed:",
        "Branch: United Kingdom",
    ],
)
@pytest.mark.parametrize("length", ["paragraph", "full"])
def test_a_value_in_the_wrong_field_is_left_out_with_a_notice(write, field, length):
    biography = write(POET + field, length=length)
    assert biography.text == "Ann Lee is a poet."
    assert biography.notices == (f"These fields are left out: {field.partition(':')[0]}.",)
    assert [fact.label for fact in biography.key_facts] == ["Occupation"]


@pytest.mark.parametrize(
    "field",
    [
        "Parents: Tom Reed Eva Horak",
        "Spouse: Tom Adam Reed Jan Novak",
        "Education: University of Bern Yale University",
        "Associated acts: Tom Reed Jan Novak Eva Horak",
    ],
)
def test_a_list_that_cannot_be_parted_is_left_out_and_the_teacher_is_told_what_to_do(write, field):
    biography = write(POET + field)
    (notice,) = biography.notices
    assert biography.text == "Ann Lee is a poet." and field.partition(":")[0] in notice and "“;”" in notice


@pytest.mark.parametrize(
    ("fields", "text"),
    [
        ("Profession: Professor, University of Bern", "Ann Lee is a professor."),
        ("Occupation: Chemist; Acme Corporation", "Ann Lee is a chemist."),
        ("Occupation: Professor at Yale University", "Ann Lee is a professor at Yale University."),
        ("Occupation: Banking", "Ann Lee works in banking."),
        ("Occupation: Actor singer film director", "Ann Lee is an actor, singer and film director."),
        ("Occupation: Grocer and journalist; Poet", "Ann Lee is a grocer, journalist and poet."),
        ("Occupation: Singer\nGenre: Jazz", "Ann Lee is a singer. Lee performs jazz."),
        ("Occupation: Director; Writer\nGenre: Horror", "Ann Lee is a director and writer. Lee's genre is horror."),
        ("Occupation: Poet\nNationality: Poland Polish", "Ann Lee is a Polish poet."),
        ("Occupation: Poet\nBorn: 1749\nDied: 1811 1749", "Ann Lee (born 1749) was a poet."),
        ("Occupation: Poet\nWorks: ” Tides”” Salt”", "Ann Lee is a poet whose works include Tides and Salt."),
        ("Occupation: Poet\nAwards: 40px", "Ann Lee is a poet."),
        (
            "Occupation: Poet\nYears active: 1990 & ndash; 1999",
            "Ann Lee is a poet whose career lasted from 1990 to 1999.",
        ),
        ("Position: Head coach\nSport: Tennis", "Ann Lee is a head coach. Lee's sport is Tennis."),
        ("Position: Midfielder defender", "Ann Lee has played as a midfielder and defender."),
    ],
)
def test_the_person_is_called_only_what_they_are(write, fields, text):
    assert write(f"Name: Ann Lee\n{fields}").text == text


def test_a_coach_does_not_play_for_the_team_that_they_coach(write):
    text = write("Name: Ann Lee\nPosition: Striker\nCurrent team: York\nTeams: Brno (1990)\nTeams coached: York").text
    assert text.startswith("Ann Lee played as a striker.") and "worked with York" in text


def test_a_last_year_in_one_league_does_not_end_a_career(write):
    fields = "Name: Ann Lee\nSport: Baseball\ndebutteam: Brno\nfinalyear: 2012\n"
    assert "former" in write(fields).text and "former" not in write(f"{fields}team: York").text


@pytest.mark.parametrize("fields", [fields for fields, _ in OFFICES + CAREERS + MISFITS + LISTS])
def test_the_check_of_edited_sentences_passes_what_was_written(write, fields):
    (infobox,) = parse_infoboxes(POET + fields)
    for sentence in write(POET + fields).sentences:
        assert check_against_fields(sentence, infobox).warning is None
