import pytest

from quizwright import sample_paths
from quizwright.biography import parse_infoboxes, read_infoboxes, write_biography
from quizwright.core.options import BiographyOptions

COPIED = """Her Excellency
Eva Horák
Horák in 1994
3rd President of Ruritania
In office
10 May 1994 – 14 June 1999
Preceded by\tJan Novák
Personal details
Born\tEva Marie Svoboda
18 July 1918
Brno, Moravia
Died\t5 December 2013 (aged 95)[1]
Prague
Alma mater\t
Charles University
University of Leeds
Signature\t
"""


@pytest.mark.parametrize("line", ["{}: {}", "{} = {}", "- **{}:** {}", "{} – {}", "{}\t{}"])
def test_typed_lines(line):
    rows = (("Name", "Eva Horák"), ("Born", "1931"), ("Occupation", "Chemist"))
    (infobox,) = parse_infoboxes("\r\n".join(line.format(*row) for row in rows))
    assert infobox.fields == rows


def test_a_second_name_starts_another_person():
    people = parse_infoboxes("Name: Eva Horák\nBorn: 1931\n\nName: Novák, Jan\nBorn: 1940")
    assert [person.name for person in people] == ["Eva Horák", "Jan Novák"]


def test_a_browsers_copy_keeps_the_office_with_its_dates(write):
    text = write(COPIED, length="full").text
    assert text.startswith(
        "Eva Horák (18 July 1918 – 5 December 2013) served as the 3rd President of Ruritania "
        "from 10 May 1994 to 14 June 1999."
    )
    assert "Eva Marie Svoboda in Brno, Moravia" in text
    assert "Charles University and the University of Leeds" in text
    assert "[1]" not in text and "aged" not in text and "Excellency" not in text


@pytest.mark.parametrize(
    ("field", "copied", "parted"),
    [
        ("Fields", "Physicschemistry", "Physics; chemistry"),
        ("Occupations", "Activistpoliticianlawyer", "Activist; politician; lawyer"),
        ("Children", "IrèneÈveMcKenzie", "Irène; Ève; McKenzie"),
        ("Occupation", "Astrophotographer", "Astrophotographer"),
        ("Occupation", "Screenwriter", "Screenwriter"),
    ],
)
def test_items_that_a_browser_runs_together_are_parted(field, copied, parted):
    (infobox,) = parse_infoboxes(f"Eva Horák\nBorn\t1931\n{field}\t{copied}")
    assert dict(infobox.fields)[field] == parted


def test_the_sample_is_told_in_full():
    (infobox,) = read_infoboxes(next(path for path in sample_paths() if path.name == "ada-lovelace.txt"))
    biography = write_biography(infobox, BiographyOptions())
    assert biography.text.startswith("Ada Lovelace (10 December 1815 – 27 November 1852) was a British mathematician")
    assert biography.notices == ()
