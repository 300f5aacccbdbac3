import pytest

from quizwright.languages.words import joined, with_article


@pytest.mark.parametrize(
    "phrase",
    [
        "an hour",
        "a uterus",
        "an honest man",
        "a European",
        "an MP",
        "an unidentified object",
        "a one-way valve",
        "an 18th-century poet",
        "an 1805 battle",
        "a 100 m race",
        "an émigré",
        "an “open” circuit",
    ],
)
def test_the_article_follows_the_sound(phrase):
    assert with_article(phrase.split(" ", 1)[1]) == phrase


def test_an_article_before_a_blank_is_made_to_suit_its_filler():
    assert joined("An ", "uterus", " is an organ.") == "A uterus is an organ."
    assert joined("It lasts a ", "hour", ".") == "It lasts an hour."
    assert joined("It is in Java ", "island", ".") == "It is in Java island."
