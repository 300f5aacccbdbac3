from datetime import date

import pytest
from openpyxl import Workbook

from quizwright.biography import parse_infoboxes, read_infoboxes
from quizwright.core.errors import InputError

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


def read_csv(tmp_path, table):
    (tmp_path / "people.csv").write_text(table, encoding="utf-8")
    return read_infoboxes(tmp_path / "people.csv")


@pytest.mark.parametrize(
    "table",
    [
        "Name,Born,Occupation\nTom Reed,1950,Poet\nAmy Hill,,\nJo Park,1960,Judge",
        "Name\nTom Reed\nAmy Hill\nJo Park",
        "Name,Born\nTom Reed,1950\nAmy Hill,1951\n\nOccupation,Name\nJudge,Jo Park",
        "Name,Tom Reed\nBorn,1950\n\nName,Amy Hill\nBorn,1951\nName,Jo Park\nBorn,1960",
        'Name,Born,Awards\nTom Reed,1950,"Ode Prize\nSea Medal, first class, twice"\nAmy Hill,1951,\nJo Park,1960,',
    ],
)
def test_nobody_vanishes_from_a_table_or_merges_with_another(tmp_path, table):
    assert [person.name for person in read_csv(tmp_path, table)] == ["Tom Reed", "Amy Hill", "Jo Park"]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ('Name,Born,Known for\nTom Reed,1950,"Ballads\nAmy Hill,1951,Dyes\n', "Row 2 .* quotation mark"),
        ('Name,Born,Known for\nTom Reed,1950,"Ballads\nAmy Hill,1951,"Dyes"\n', "Row 2 .* quotation mark"),
        ('Name;Born;Known for\nJo Park;1;Law\nTom Reed;1950;"Odes\nAmy Hill;1951;Dyes"\n', "Row 3 .* quotation mark"),
        ('Name,Tom Reed\nBorn,"1950\nOccupation,Poet\n', "Row 2 .* quotation mark"),
        ("Name,Birthplace,Occupation\nTom Reed,Bonn, Germany,\n", "Row 2 .* more values"),
        ("Name,Tom Reed,,Jo Park\nBorn,1950,1951,1960\n", "no name .* “1951”"),
    ],
)
def test_a_table_whose_rows_run_together_is_refused_at_the_row(tmp_path, table, cause):
    with pytest.raises(InputError, match=cause):
        read_csv(tmp_path, table)


def test_a_row_that_is_no_person_is_named(tmp_path):
    (tom,) = read_csv(tmp_path, "Name,Born,Mark\nYear 9,,\nTom Reed,2011,7\nAverage,,7")
    assert [notice[:5] for notice in tom.notices] == ["Row 2", "Row 4"]
