import pytest

from quizwright.biography import parse_infoboxes


def fields(text):
    (infobox,) = parse_infoboxes(text)
    return dict(infobox.fields)


@pytest.mark.parametrize(
    ("markup", "plain"),
    [
        ("{{birth date|1931|3|14|df=y}}", "14 March 1931"),
        ("{{Birth date and age|1931|03|04}}", "March 4, 1931"),
        ("{{death date and age|2004|6|2|1931|3|14|df=y}}", "2 June 2004"),
        ("{{circa|965}}", "c. 965"),
        ("[[Brno]], [[Czech lands|Moravia]]", "Brno, Moravia"),
        ("{{plainlist|\n* [[One]]\n* Two\n}}", "One; Two"),
        ("{{hlist|One|Two}}", "One; Two"),
        ("One<br />Two", "One; Two"),
        ("One<ref name=a>{{cite web|title=No}}</ref><ref name=a/><!-- no -->{{efn|no}}", "One"),
        ("''One''&nbsp;<small>(1950)</small>", "One (1950)"),
        ("[[File:Flag.svg|20px]] [https://example.org One]", "One"),
        ("E=mc<sup>2</sup>", "E=mc²"),
        ("{{marriage|[[Jan Novák]]|1955|1990}}", "Jan Novák (1955 – 1990)"),
        ("{{marriage|Jan Novák|1955|end=div}}", "Jan Novák (m. 1955, divorced)"),
        ("{{navy|United Kingdom}}", "Royal Navy"),
        ("{{HMS|Beagle}}", "HMS Beagle"),
    ],
)
def test_markup_becomes_what_a_reader_sees(markup, plain):
    assert fields(f"{{{{Infobox person\n| name = Eva Horák\n| sample = {markup}\n}}}}")["sample"] == plain


def test_pictures_and_empty_fields_are_dropped():
    found = fields("{{Infobox person|name=Eva Horák|image=Eva.jpg|caption=In 1950|signature=E.svg|spouse=}}")
    assert found == {"infobox_type": "person", "name": "Eva Horák"}


def test_a_whole_article_gives_its_person_and_the_name_in_bold():
    article = "{{Infobox book|name=Tides}}{{Infobox person|occupation=Chemist}}\n'''Eva Horák''' lived in [[Brno]]."
    assert fields(article) == {"infobox_type": "person", "name": "Eva Horák", "occupation": "Chemist"}


def test_an_embedded_infobox_adds_its_fields():
    text = "{{Infobox person|name=Eva Horák|module={{Infobox musical artist|embed=yes|genre=Jazz}}}}"
    assert fields(text)["genre"] == "Jazz"


@pytest.mark.parametrize("opening", ["{{Infobox person\n", ""])
def test_a_copy_that_is_cut_short_is_read(opening):
    assert fields(f"{opening}| name = Eva Horák\n| occupation = Chemist")["occupation"] == "Chemist"
