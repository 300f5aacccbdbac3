import pytest

from quizwright import BiographyOptions, Infobox, Monitor
from quizwright.baselines.biography import network_biography

ADA = Infobox(
    (
        ("Name", "Ada Lovelace"),
        ("Born", "10 December 1815, London"),
        ("Died", "27 November 1852"),
        ("Nationality", "France"),
        ("Occupation", "Mathematician; writer"),
        ("Spouse", "William King (1835–1852)"),
    )
)
DATES = "10 December 1815 – 27 November 1852"


def written(draft, infobox=ADA, length="sentence"):
    return network_biography(infobox, BiographyOptions(length=length), Monitor(), lambda infoboxes: [draft])


@pytest.mark.parametrize(
    ("draft", "fields"),
    [
        (f"Ada Lovelace ({DATES}) was a French mathematician.", ("Name", "Born", "Died", "Nationality", "Occupation")),
        ("Ada Lovelace was a writer.", ("Name", "Occupation")),
        ("Ada Lovelace (1815–1852) was a writer.", ("Name", "Born", "Died", "Occupation")),
        ("Ada Lovelace (born 10 December 1815 in London) was a writer.", ("Name", "Born", "Occupation")),
    ],
)
def test_a_faithful_sentence_names_its_fields(draft, fields):
    biography = written(draft)
    assert [(each.text, each.fields) for each in biography.sentences] == [(draft, fields)]
    assert biography.notices == ()


@pytest.mark.parametrize(
    ("draft", "fault"),
    [
        (f"Ada Lovelace ({DATES}) was an American politician.", "does not give: american, politician"),
        ("Ada Lovelace (27 November 1852 – 10 December 1815) was a writer.", "another birth date"),
        ("Ada Lovelace (10 December 1815 – 10 November 1852) was a writer.", "another death date"),
        ("Ada Lovelace (born 27 November 1852) was a writer.", "but the infobox"),
        (f"Ada Lovelace ({DATES}) is a writer.", "tense"),
        ("Ada Lovelace was a writer and writer.", "repeats itself"),
        ("Ada Lovelace was a writer and he was a mathematician.", "pronoun"),
        ("Ada Lovelace was a.", "tells nothing"),
        ("", "tells nothing"),
    ],
)
def test_a_faulty_sentence_gives_way_to_the_default(draft, fault):
    biography = written(draft)
    assert fault in biography.notices[-1] and f"“{draft}”" in biography.notices[-1]
    assert biography.text.startswith("Ada Lovelace (") and biography.text != draft and biography.sentences[0].fields


def test_the_network_is_given_wikipedias_field_names():
    given = []
    network_biography(ADA, BiographyOptions(), Monitor(), lambda infoboxes: given.extend(infoboxes) or [""])
    assert given[0][:3] == [("name", "Ada Lovelace"), ("birth_date", "10 December 1815"), ("birth_place", "London")]


def test_a_paragraph_is_not_promised():
    assert "only a biography's first sentence" in written("Ada Lovelace was a writer.", length="paragraph").notices[0]


def test_articles_and_capitals_suit_a_sentence():
    given = []
    draft = "Ada Lovelace was an French mathematician."
    biography = network_biography(ADA, BiographyOptions(), Monitor(), lambda boxes: given.extend(boxes) or [draft])
    assert biography.text == "Ada Lovelace was a French mathematician."
    assert dict(given[0])["occupation"] == "mathematician; writer"
