from datetime import date, datetime, time, timedelta

import pytest
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font, PatternFill

from quizwright.biography import read_infoboxes, write_biography
from quizwright.biography.read.cell_formats import displayed
from quizwright.core.errors import InputError
from quizwright.core.options import BiographyOptions


@pytest.fixture
def sheet():
    sheet = Workbook().active
    sheet.append(["Name", "Born", "Occupation", "Medical notes", "Address"])
    sheet.append(["Tom Reed", 2011, "Student", "Epilepsy", "Mill Lane"])
    sheet.append(["Amy Hill", 2012, "Student", "Asthma", "Quay Road"])
    sheet.append(["Jo Park", 2013, "Student"])
    return sheet


@pytest.fixture
def read(sheet, tmp_path):
    def read():
        sheet.parent.save(tmp_path / "class.xlsx")
        return read_infoboxes(tmp_path / "class.xlsx")

    return read


def hide_row(sheet):
    sheet.row_dimensions[3].hidden = True


def close_group(sheet):
    sheet.row_dimensions.group(3, 3, hidden=True)


def flatten_row(sheet):
    sheet.row_dimensions[3].height = 0.1


def strike_row(sheet):
    sheet["A3"].font = Font(strike=True)


@pytest.mark.parametrize("hide", [hide_row, close_group, flatten_row, strike_row])
def test_a_row_that_is_not_shown_is_left_out_and_named_by_number_alone(sheet, read, hide):
    hide(sheet)
    people = read()
    assert [person.name for person in people] == ["Tom Reed", "Jo Park"]
    (notice,) = write_biography(people[0], BiographyOptions()).notices
    assert "row 3" in notice and "Amy" not in notice


def test_a_run_of_hidden_columns_is_left_out(sheet, read):
    sheet.column_dimensions.group("D", "E", hidden=True)
    tom = read()[0]
    assert [field for field, _ in tom.fields] == ["Name", "Born", "Occupation"]
    assert tom.notices == ("Hidden columns are left out: columns D to E.",)


@pytest.mark.parametrize(
    "style",
    [
        {"number_format": ";;;"},
        {"font": Font(strike=True)},
        {"font": Font(color="FFFFFF")},
        {"fill": PatternFill("solid", fgColor="000000")},
        {"value": "#REF!"},
        {"value": "=B2+1"},
    ],
)
def test_a_cell_that_shows_no_value_is_left_out_with_a_notice(sheet, read, style):
    for name, value in style.items():
        setattr(sheet["D2"], name, value)
    tom = read()[0]
    assert "Medical notes" not in dict(tom.fields) and "cell D2" in tom.notices[0]


def test_white_headings_on_a_colour_are_read(sheet, read):
    for cell in sheet[1]:
        cell.font, cell.fill = Font(color="FFFFFF"), PatternFill("solid", fgColor="203864")
    assert len(read()) == 3


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_a_hidden_sheet_and_one_without_people_are_named(sheet, read, state):
    secret = sheet.parent.copy_worksheet(sheet)
    secret.sheet_state = state
    sheet.parent.create_sheet("Rooms").append(["Room", "Seats"])
    people = read()
    assert len(people) == 3
    assert "sheet 2" in people[0].notices[0] and "“Rooms”" in people[0].notices[1]


def test_a_workbook_whose_names_are_hidden_says_so(sheet, read):
    sheet.column_dimensions["A"].hidden = True
    with pytest.raises(InputError, match="column A"):
        read()


def test_a_fault_is_named_by_the_row_number_in_the_sheet(sheet, read):
    sheet["B9"], sheet["C9"] = 1990, "Poet"
    with pytest.raises(InputError, match="Row 9"):
        read()


def test_a_formatted_empty_cell_far_away_adds_nothing(sheet, read):
    sheet["XFD1048576"].font = Font(bold=True)
    assert [(person.name, person.notices) for person in read()] == [("Tom Reed", ()), ("Amy Hill", ()), ("Jo Park", ())]


def test_a_merged_cell_holds_for_each_of_its_rows(sheet, read):
    sheet["C5"] = "Carer"
    sheet.merge_cells("C2:C3")
    sheet.merge_cells("A4:A5")
    _, amy, jo = read()
    assert dict(amy.fields)["Occupation"] == "Student"
    assert [value for field, value in jo.fields if field == "Occupation"] == ["Student", "Carer"]


def test_raised_and_struck_parts_of_a_cell(sheet, read):
    raised, struck = InlineFont(vertAlign="superscript"), InlineFont(strike=True)
    sheet["E2"] = CellRichText([TextBlock(struck, "Old Road "), "10", TextBlock(raised, "8")])
    assert dict(read()[0].fields)["Address"] == "10⁸"


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (0.62, "0%", "62%"),
        (0.125, "0%", "13%"),
        (0.956, "0.0%", "95.6%"),
        (22 / 3, "0.0", "7.3"),
        (7, "0.0", "7.0"),
        (2.5, "0", "3"),
        (22 / 3, "General", "7.333333333"),
        (0.1 + 0.2, "General", "0.3"),
        (1950.0, "General", "1950"),
        (-412, "General", "-412"),
        (1500, '"£"#,##0.00', "£1,500.00"),
        (1500, "[$€-407]#,##0", "€1,500"),
        (1500, "#,##0.00\\ [$zł-415]", "1,500.00 zł"),
        (1500, '_-"£"* #,##0.00_-;\\-"£"* #,##0.00_-;_-"£"* "-"??_-;_-@_-', "£1,500.00"),
        (0, '_-"£"* #,##0_-;\\-"£"* #,##0_-;_-"£"* "-"??_-;_-@_-', "£-"),
        (-5, "0;(0)", "(5)"),
        (-5, "0;[Red]0", "-5"),
        (-5, "$0", "-$5"),
        (1.82, '0.00" m"', "1.82 m"),
        (412, '0" BC"', "412 BC"),
        (-412, '0" AD";0" BC"', "412 BC"),
        (7, "000", "007"),
        (5551234, "000\\-0000", "555-1234"),
        (2_500_000, '0.0,,"M"', "2.5M"),
        (1500, '[>=1000]0.0,"k";0', "1.5k"),
        (15, '[>=1000]0.0,"k";0', "15"),
        (123456, "0.00E+00", "1.23E+05"),
        (4.5, "# ?/?", "4 1/2"),
        (0.75, "?/8", "6/8"),
        (1950, "@", "1950"),
        ("Reed", '"Dr "@', "Dr Reed"),
        (True, "General", "TRUE"),
        (datetime(1931, 3, 14), "mm-dd-yy", "14 March 1931"),
        (date(1931, 3, 14), "[$-F800]dddd\\,\\ mmmm\\ dd\\,\\ yyyy", "14 March 1931"),
        (datetime(1931, 3, 1), "mmm-yy", "March 1931"),
        (datetime(1931, 1, 1), "yyyy", "1931"),
        (datetime(2026, 3, 14), "d-mmm", "14 March"),
        (datetime(1931, 3, 14, 9, 5), "dd/mm/yyyy hh:mm", "14 March 1931 (09:05)"),
        (datetime(1931, 3, 14), "yyyy-mm-dd h:mm:ss", "14 March 1931"),
        (time(0, 4, 5), "mm:ss", "04:05"),
        (time(0, 3, 59, 400000), "m:ss.0", "3:59.4"),
        (time(12, 30), "h:mm AM/PM", "12:30 PM"),
        (time(0, 0), "dd/mm/yyyy", ""),
        (timedelta(hours=26, minutes=5), "[h]:mm", "26:05"),
    ],
)
def test_a_value_is_read_as_its_format_shows_it(value, number_format, shown):
    assert displayed(value, number_format) == shown
