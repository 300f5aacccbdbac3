import pytest

from quizwright.biography import Infobox, read_infoboxes, write_biography
from quizwright.biography.infobox import ACCEPTED_FORMS
from quizwright.core.errors import Cancelled, InputError
from quizwright.core.monitor import Monitor
from quizwright.core.options import BiographyOptions


def refusal(path, content):
    path.write_text(content, encoding="utf-8")
    with pytest.raises(InputError) as caught:
        read_infoboxes(path)
    assert path.name in str(caught.value)
    return str(caught.value)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("prose.txt", "The tide rises twice a day.\nThe Moon pulls the sea.", "not an infobox"),
        ("blank.txt", " \n\n", "not an infobox"),
        ("nameless.txt", "Born: 1931\nOccupation: Chemist", "no name"),
        ("second.json", '[{"name": "Eva Horák"}, {"born": 1940}]', "Person 2"),
        ("numbers.json", "[]", "not an infobox"),
        ("town.wiki", "{{Infobox settlement|name=Brno|population=400000}}", "not about a person"),
        ("band.wiki", "{{Infobox musical artist|name=The Tides|past_members=Eva}}", "not about a person"),
        ("paper.txt", "%PDF-1.7", "not plain text"),
    ],
)
def test_what_is_no_infobox_is_shown_the_accepted_forms(tmp_path, name, content, cause):
    message = refusal(tmp_path / name, content)
    assert cause in message and ACCEPTED_FORMS in message


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("empty.txt", "", "is empty"),
        ("broken.json", '{"name": "Eva Horák",\n "born" 1931}', "line 2"),
        ("damaged.xlsx", "Name,Born", "damaged"),
        ("gap.csv", "Name,Born,Job\nEva Horák,1931,Chemist\n,1940,Poet", "Row 3"),
        ("comma.csv", "Name,Birthplace\nEva Horák,Brno,Moravia", "quotation marks"),
        ("serial.csv", "Name,Born\nEva Horák,11396", "11396"),
    ],
)
def test_a_faulty_file_is_told_its_fault(tmp_path, name, content, cause):
    assert cause in refusal(tmp_path / name, content)


def test_a_table_edited_to_have_no_name_is_refused():
    with pytest.raises(InputError, match="no name"):
        write_biography(Infobox((("Name", " "), ("Born", "1931"))), BiographyOptions())


def test_a_name_alone_gives_a_notice_and_no_sentences(write):
    biography = write("Name: Eva Horák")
    assert biography.sentences == () and "nothing to say" in biography.notices[0]


def test_cancel_stops_the_writing():
    with pytest.raises(Cancelled):
        write_biography(Infobox((("Name", "Eva Horák"),)), BiographyOptions(), Monitor(should_stop=lambda: True))
