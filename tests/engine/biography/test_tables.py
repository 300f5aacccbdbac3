from datetime import date

import pytest
from openpyxl import Workbook

from quizwright.biography import parse_infoboxes, read_infoboxes

ROWS = (("Name", "Zoë Müller"), ("Born", "14 March 1931"), ("Birthplace", "Bonn, Germany"))


@pytest.mark.parametrize(
    "table",
    [
        'Name,Born,Birthplace\nZoë Müller,1931-03-14,"Bonn, Germany"',
        "Name;Born;Birthplace\r\nZoë Müller;14 March 1931;Bonn, Germany\r\n;;\r\n",
        'Year 9 scientists\n\nName,Born,Birthplace\nZoë Müller,14 March 1931,"Bonn, Germany"\nTotal,1,',
        "Name,Zoë Müller\nBorn,14 March 1931\nBirthplace,Bonn, Germany",
        "Field,Value\nName,Zoë Müller\nBorn,14 March 1931\nBirthplace,Bonn, Germany",
        'Value,Field\nZoë Müller,Name\n14 March 1931,Born\n"Bonn, Germany",Birthplace',
        'Field,Value,Seen\nName,Zoë Müller,ok\nBorn,14 March 1931,ok\nBirthplace,"Bonn, Germany",ok',
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_each_layout_gives_the_same_person(tmp_path, table, encoding):
    path = tmp_path / "people.csv"
    path.write_bytes(table.encode(encoding))
    assert [person.fields for person in read_infoboxes(path)] == [ROWS]


def test_cells_pasted_from_a_spreadsheet():
    people = parse_infoboxes("Name\tBorn\tOccupation\nEva Horák\t1931\tChemist\nJan Novák\t1940\tPoet")
    assert [dict(person.fields)["Occupation"] for person in people] == ["Chemist", "Poet"]


@pytest.mark.parametrize("one_field_a_row", [False, True])
def test_a_workbook_in_either_direction(tmp_path, one_field_a_row):
    rows = [("Name", "Born", "Birthplace"), ("Zoë Müller", date(1931, 3, 14), "Bonn, Germany"), ("Jan Novák", 1940, "")]
    book = Workbook()
    for row in zip(*rows, strict=True) if one_field_a_row else rows:
        book.active.append(row)
    book.save(tmp_path / "people.xlsx")
    people = read_infoboxes(tmp_path / "people.xlsx")
    assert [person.fields for person in people] == [ROWS, (("Name", "Jan Novák"), ("Born", "1940"))]
