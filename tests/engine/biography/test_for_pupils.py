import pytest

from quizwright import BiographyOptions, read_infoboxes
from quizwright.biography import write_biography

CHEMIST = """Name: Eva Horák FRS
Born: 14 March 1931, Brno
Died: 2 June 2004, Leeds
Occupation: Chemist
Education: Charles University (1949–1953; BSc); Yale University (honorary, 1990)
Supervisor: Jan Novák
Thesis: On Glue
Rank: Captain (April 21, 1952 – May 27, 1953)
Known for: Vaccines; Radium; Penicillin; Calculus; Algebra
Awards: ForMemRS (1980); Copley Medal (1975); OBE; Nobel Prize in Chemistry (1981)
Spouse: Petr Malý (4 May 1955 – 1 June 1990)
Children: Jana (1956–2001); Karel (born 1958)
Residence: Leeds"""


@pytest.mark.parametrize(
    ("fields", "lead"),
    [
        ("Known for: Calculus\nWorks: Tides", "a writer known for calculus."),
        ("Known for: Was the first to sign", "a writer who was the first to sign."),
        ("Works: Unknown Pleasures", "a writer whose works include Unknown Pleasures."),
        ("Awards: Booker Prize; Orwell Prize; Costa Award", "a writer who received the Booker Prize."),
        ("Awards: Booker Prize (shortlisted)", "a writer."),
        ("Awards: Ig Nobel Prize", "a writer."),
        ("Member of: The Kites", "a writer who has been a member of The Kites."),
        ("Office: President of the Royal Society\nKnown for: Calculus", "a writer known for calculus."),
        ("Office: President of Peru\nTerm: 1990–1994\nKnown for: Calculus", "a writer who served as President of Peru"),
    ],
)
@pytest.mark.parametrize("length", ["sentence", "short", "paragraph", "full"])
def test_the_first_sentence_says_what_the_person_is_known_for(write, fields, lead, length):
    assert write(f"Name: Jo Lee\nJob: Writer\n{fields}", length=length).text.startswith(f"Jo Lee is {lead}")


def test_a_long_list_goes_on_in_the_second_sentence(write):
    first, second, *_ = write(CHEMIST).sentences
    assert first.text.startswith("Eva Horák (14 March 1931") and first.text.endswith("radium and penicillin.")
    assert second.text == "Horák was also known for calculus and algebra." and second.fields == ("Known for",)


def test_what_a_pupil_cannot_use_is_left_out_and_the_teacher_is_told(write):
    biography, full = write(CHEMIST), write(CHEMIST, length="full")
    for particular in ("ForMemRS", "1949", "BSc", "Novák", "On Glue", "April 21", "4 May", "1956"):
        assert particular in full.text and particular not in biography.text
    for kept in ("Yale University (honorary)", "rank of Captain", "from 1955 to 1990", "OBE", "Jana and Karel"):
        assert kept in biography.text
    assert "included the Nobel Prize in Chemistry (1981), the Copley Medal" in biography.text
    assert all(field in " ".join(biography.notices) for field in ("Supervisor", "Thesis", "Awards", "Rank"))
    assert not full.notices


def test_a_term_within_one_year_keeps_its_days(write):
    assert (
        "from 4 March 1841 to 4 April 1841"
        in write("Name: Jo Lee\nOffice: Mayor\nTerm: 4 March 1841 – 4 April 1841").text
    )


def test_a_list_in_order_of_time_keeps_its_end(write):
    wars = "; ".join(f"{name} War" for name in ("Cod", "Pig", "Emu", "Pastry", "Bucket", "Civil"))
    assert "the Civil War" in write(f"Name: Jo Lee\nJob: Soldier\nBattles: {wars}").text


def test_other_parties_are_kept(write):
    assert "Harbour League" in write("Name: Jo Lee\nParty: Green\nOther parties: Harbour League").text


def test_short_lies_between_a_sentence_and_a_paragraph(write):
    short = write(CHEMIST, length="short")
    assert 1 < len(short.sentences) <= 5 < len(write(CHEMIST).sentences)
    assert "Brno" in short.text and "Nobel Prize" in short.text and "also known" not in short.text


@pytest.mark.parametrize(
    ("field", "title", "opening"),
    [
        ("Better known as: Sam Stone", "Sam Stone", "Sam Stone (Jo Lee; born 1990) is a poet. Stone lives"),
        ("Stage name: Pixie", "Pixie", "Pixie (Jo Lee; born 1990) is a poet. Pixie lives"),
        ("Best known as: The Bard of Hull", "Jo Lee", "Jo Lee (born 1990), known as the Bard of Hull, is a poet."),
        ("Known as: Iron Jo", "Jo Lee", "Jo Lee (born 1990), known as Iron Jo, is a poet. Lee lives"),
        ("Pen name: Boz", "Jo Lee", "Jo Lee (born 1990) is a poet."),
    ],
)
def test_the_person_goes_by_the_name_that_they_are_known_by(write, field, title, opening):
    biography = write(f"Name: Jo Lee\n{field}\nBorn: 1990\nJob: Poet\nResidence: Hull")
    assert biography.title == title and biography.text.startswith(opening)


def test_one_sentence_keeps_the_everyday_name(write):
    text = write("Name: Jo Lee\nFull name: Joanna Mary Lee\nJob: Poet", length="sentence").text
    assert text == "Jo Lee is a poet."


@pytest.mark.parametrize(
    ("stem", "title"), [("jo_lee", "Jo Lee"), ("old_lee", "Joanna Lee"), ("at-home", "Joanna Lee")]
)
def test_a_files_name_stands_for_a_missing_name_only_if_a_caption_bears_it_out(tmp_path, stem, title):
    path = tmp_path / f"{stem}.wiki"
    path.write_text("{{Infobox person|caption=Jo Lee At Home|birth_name=Joanna Lee|occupation=Poet}}")
    biography = write_biography(*read_infoboxes(path), BiographyOptions())
    assert biography.title == title and title in biography.notices[0]


def test_key_facts_are_the_fields_own_words(write):
    assert [(fact.label, fact.value) for fact in write(CHEMIST, length="sentence").key_facts] == [
        ("Born", "14 March 1931, Brno"),
        ("Died", "2 June 2004, Leeds"),
        ("Known for", "Vaccines; Radium; Penicillin"),
        ("Honours", "Nobel Prize in Chemistry (1981); Copley Medal (1975); OBE"),
        ("Occupation", "Chemist"),
    ]


CLUBS = "Teams: " + "; ".join(
    f"Club {name} ({1980 + n}–{1981 + n + 9 * (name == 'I')})" for n, name in enumerate("ABCDEFGHI")
)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ("Teams: Brno (1980–85); Leeds (1985); Brno (1999–01)", "played for Brno and Leeds between 1980 and 2001."),
        ("Teams: Brno (2010–2012); Leeds (2013); York (2014–)", "has played for Brno, Leeds and York since 2010."),
        ("Teams: Brno (1980); Leeds; York (1990)", "played for Brno, Leeds and York."),
        ("Teams: Brno (2014–present)", "has played for Brno since 2014."),
        (CLUBS, "several teams between 1980 and 1998, including Club A, Club B, Club C, Club D, Club E and Club I."),
        ("National team: Peru\nNational caps: 9\nNational goals: 1", "9 appearances and scored 1 goal for Peru."),
        ("Draft year: 1990\nDrafted by: Leeds", "was drafted by Leeds in 1990."),
        ("Highlights: 2× AFL champion (1960, 1961)", "was an AFL champion in 1960 and 1961."),
        ("Highlights: 3× All-Star (1960, 1961)", "highlights include 3× All-Star (1960, 1961)."),
        ("Years active: 1980s–2012", "a writer whose career lasted from the 1980s to 2012."),
        ("Years active: 1969–present", "a writer whose career began in 1969."),
        ("Genre: Science fiction; Satire", "writes science fiction and satire."),
        ("Genre: Gothic; Noir", "genres include Gothic and noir."),
        ("Awards: Hugo Award (nominated)", "honours include the Hugo Award (nominated)."),
        ("Current team: York\nTeams: Brno (2014–2016)", "Hill played for Brno from 2014 to 2016."),
        ("Nationality: Indian\nCitizenship: Indian", "is an Indian writer."),
        ("Commands: 2nd Cavalry", "commanded the 2nd Cavalry."),
        ("Commands: Chief of Staff", "commands included Chief of Staff."),
        ("Birthplace: Tyler, Texas, U.S.\nOrigin: Tyler, Texas", "writer. Hill was born in Tyler, Texas."),
        ("Birthplace: Chicago, U.S.", "was born in Chicago, U.S."),
        ("Origin: Ghanaian", "is a Ghanaian writer."),
        ("Birth name: Юлия\nNickname: Jo\nBirthplace: Sliven", "writer. Hill was born in Sliven."),
        ("Residence: Leeds\nPlace of death: York", "lived in Leeds and died in York."),
        ("Place of death: York\nBuried: York", "died and was buried in York."),
        ("article_title: Jo Hill\nsinglesrecord: 3–2", "is a writer."),
    ],
)
def test_a_table_of_facts_becomes_prose(write, fields, words):
    assert write(f"Name: Jo Hill\nOccupation: Writer\n{fields}").text.endswith(words)


def test_the_full_length_keeps_the_years_of_each_team(write):
    assert "Club B (1981–1982), Club C" in write(f"Name: Jo Hill\n{CLUBS}", length="full").text


def test_a_trade_and_a_death_are_named_once(write):
    assert write("Name: Jo Hill\nOccupation: Film director; Film producer").text.endswith("film director and producer.")
    assert write("Name: Jo Hill\nDied: 1950, York").text == "Jo Hill died in 1950 in York."


@pytest.mark.parametrize("field", ["Education", "Employer", "Rank", "Children"])
def test_a_value_with_nothing_but_particulars_is_left_out(write, field):
    biography = write(f"Name: Jo Hill\nOccupation: Poet\n{field}: (1920)")
    assert biography.text == "Jo Hill is a poet." and field in biography.notices[-1]
