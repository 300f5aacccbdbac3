import pytest

from quizwright.biography import parse_infoboxes

FLAT = '{"name": "Eva Horák", "born": 1931, "occupation": ["Chemist", "Teacher"]}'


@pytest.mark.parametrize(
    "text",
    [
        FLAT,
        f"[{FLAT}]",
        f'{{"people": [{FLAT}]}}',
        f"```json\n{FLAT}\n```",
        f"// exported\n{FLAT}",
        FLAT.replace("1931", "1931.0"),
        FLAT.replace("}", ', "children": NaN, "spouse": null}'),
        FLAT.replace("Eva Horák", "<b>Eva Horák</b>&nbsp;"),
        FLAT.replace("Eva Horák", "**Eva Horák**"),
        FLAT.replace("Chemist", "[[Chemistry|Chemist]]"),
        '{"Eva Horák": {"born": 1931, "occupation": ["Chemist", "Teacher"]}}',
        '[["name", "Eva Horák"], ["born", "1931"], ["occupation", "Chemist; Teacher"]]',
    ],
)
def test_each_shape_gives_the_same_person(text):
    (infobox,) = parse_infoboxes(text)
    assert infobox.fields == (("name", "Eva Horák"), ("born", "1931"), ("occupation", "Chemist; Teacher"))


def test_nested_values_keep_their_meaning(write):
    text = write(
        '{"firstName": "Eva", "lastName": "Horák", "occupation": "Chemist",'
        ' "birth": {"date": "1931-03-14", "place": "Brno"}, "spouse": {"name": "Jan Novák", "from": 1955, "to": 1990}}'
    ).text
    assert text.startswith("Eva Horák (born 14 March 1931) is a chemist.")
    assert "in Brno" in text and "married to Jan Novák from 1955 to 1990" in text


def test_one_record_a_line_gives_one_person_each():
    people = parse_infoboxes(f"{FLAT}\n{FLAT.replace('Eva', 'Jan')}")
    assert [person.name for person in people] == ["Eva Horák", "Jan Horák"]
