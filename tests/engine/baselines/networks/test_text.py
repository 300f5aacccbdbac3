import pytest

from quizwright.baselines.networks import tags
from quizwright.baselines.networks.examples import INSIDE, biography_example, question_example, wikibio_fields
from quizwright.baselines.networks.settings import Settings
from quizwright.baselines.networks.text import restore
from quizwright.core.errors import InputError

CASED = {"the": "the", "what": "what", "june": "June", "american": "American", "water": "water"}


@pytest.mark.parametrize(
    ("tokens", "source", "expected"),
    [
        ("what did newton 's law explain ?", "It is Newton's law.", "What did Newton's law explain?"),
        ("what is the water in the Hague", "Water runs in The Hague.", "What is the water in The Hague?"),
        ("is free trade free", "A free man joined the Free Trade Party.", "Is Free Trade free?"),
        ("who won $ 5 ( 20 % ) in june", "", "Who won $5 (20%) in June?"),
        ('who said " no " ( twice ? ?', "", "Who said “no” twice?"),
        ("what is de ##forest ##ation in the u . s . army", "the U.S. Army", "What is deforestation in the U.S. Army?"),
        ("what is 3 . 5 and x - rays", "3.5 by X-rays", "What is 3.5 and X-rays?"),
        ("who was ł ##ukasz", "said Łukasz", "Who was Łukasz?"),
        ("? )", "", ""),
    ],
)
def test_tokens_are_restored_to_natural_case_and_punctuation(tokens, source, expected):
    assert restore(tokens.split(), source, CASED, "?") == expected


@pytest.mark.parametrize(
    ("sentence", "answer"),
    [
        ("word " * 50 + "red dwarf" + " word" * 50, "red dwarf"),
        ("Reddish is not red.", "red"),
        ("A sentence without it.", "red dwarf"),
        ("", "red"),
    ],
)
def test_the_window_always_marks_the_answer(sentence, answer):
    example = question_example(("", sentence, answer), Settings(source_tokens=10), whole_paragraph=False)
    assert len(example.source) <= 10
    assert [
        token for token, tag in zip(example.source, example.tags, strict=True) if tag[0] == INSIDE
    ] == answer.split()


def test_an_infobox_gets_wikibios_names_in_a_fixed_order_without_layout():
    fields = [("Name", "Ada King"), ("Image", "a.png"), ("Date of birth", "1815"), ("Job", "poet; writer")]
    example = biography_example(wikibio_fields(fields, {"<name>"}), Settings())
    assert example.side == ["<article_title>", "<birth_date>", "<name>", "<occupation>"]
    assert example.source == ["Ada", "King", "1815", "Ada", "King", "poet", ",", "writer"]


def test_entities_are_told_apart():
    words = ["The", "Royal", "College", "paid", "Newton", "40", "in", "Paris", "in", "1687"]
    found = {word: kind for word, kind in zip(words, tags.entities(words), strict=True) if kind != tags.NO_ENTITY}
    assert found == {
        "Royal": tags.ORGANISATION,
        "College": tags.ORGANISATION,
        "Newton": tags.NAME,
        "40": tags.QUANTITY,
        "Paris": tags.PLACE,
        "1687": tags.DATE,
    }


@pytest.mark.parametrize("change", ["size=3", "hidden=wide", "hidden=0", "rate=nan", "dropout=1", "refine=D3", "batch"])
def test_a_bad_setting_is_refused_by_name(change):
    with pytest.raises(InputError, match=change.partition("=")[0]):
        Settings().changed([change])
