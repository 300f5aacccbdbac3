import pytest

from quizwright.quiz.types.wordings import other_names, other_wordings

ROCK = "Which kind of rock forms from lava?"
WHO = "Who led the crossing?"


@pytest.mark.parametrize(
    ("term", "stem", "text", "wordings"),
    [
        ("igneous", ROCK, "Igneous rocks form from lava.", {"igneous rock", "igneous rocks"}),
        ("igneous rock", ROCK, "Igneous rock forms from lava.", {"igneous"}),
        ("igneous rock", "Which material forms from lava?", "Igneous rock forms from lava.", set()),
        ("acid", "Which substance lowers the pH?", "An acid lowers the pH.", set()),
        ("negative", "Which charge does a chloride ion have?", "The negative chloride ion moves.", set()),
        ("nine", "How many days did the frost last?", "It lasted nine days.", {"nine days"}),
        (
            "Humboldt",
            "Which current cools Peru?",
            "The Humboldt Current cools it.",
            {"Humboldt Current", "Humboldt current"},
        ),
        ("dominant", "What is a trait that shows called?", "That is a dominant trait.", {"dominant trait"}),
        ("group 18", "Which group holds neon?", "Neon is in group 18.", {"18"}),
        ("Strait of Dover", "Which strait parts them?", "The Strait of Dover parts them.", {"Dover"}),
        ("inertia", "Which law says so?", "The law of inertia says so.", {"law of inertia"}),
        ("atomic number", "Which property of atoms counts?", "The atomic number counts.", set()),
        ("pelagic", "Which sediment is it?", "Pelagic deposits sink, and pelagic deposits stay.", {"pelagic deposits"}),
        ("metal", "Which material is it?", "A metal conducts. A metal is hard. It is a metal.", set()),
        ("Red Army", "Which term named the new army?", "The army was named the Red Army.", set()),
    ],
)
def test_the_noun_that_the_stem_asks_for_may_be_given_or_left_out(term, stem, text, wordings):
    assert set(other_wordings(term, stem, "", text)) == wordings


@pytest.mark.parametrize(
    ("term", "text", "wordings"),
    [
        ("Acids", "Acids are sour. Vinegar is an acid.", ["Acid"]),
        ("hydrogen bonds", "Water has hydrogen bonds.", ["hydrogen bond"]),
        ("arteries", "Blood leaves by the arteries.", ["artery"]),
        ("artery", "An artery is thick, and arteries stretch.", ["arteries"]),
        ("physics", "It is part of physics.", []),
        ("mitosis", "Cells divide by mitosis.", []),
        ("Wales", "It lies in Wales.", []),
    ],
)
def test_a_term_may_be_singular_or_plural(term, text, wordings):
    assert other_wordings(term, "What is it called?", "", text) == wordings


@pytest.mark.parametrize(
    ("term", "stem", "text", "wordings"),
    [
        ("Roald Amundsen", WHO, "Roald Amundsen set out. In May, Amundsen came back.", ["Amundsen"]),
        ("Mao Zedong", "Which leader spoke?", "Mao Zedong spoke, and Mao was heard.", ["Mao"]),
        (
            "Grant",
            WHO,
            "He sent General Ulysses S. Grant. The Land Grant gave land.",
            ["Ulysses S. Grant", "Ulysses Grant"],
        ),
        ("Ada Lovelace", WHO, "It was Ada Lovelace.", ["Lovelace"]),
        ("Amundsen", WHO, "Yesterday Amundsen came back.", []),
        ("John Adams", WHO, "He met John Adams and Samuel Adams, and Adams spoke.", []),
        ("Adams", WHO, "He met John Adams and Samuel Adams.", []),
        ("Native Americans", WHO, "It was the Native Americans, whom Americans followed.", []),
        ("West Virginia", "Which state left?", "So West Virginia left, and Virginia did not.", []),
    ],
)
def test_a_person_may_be_named_in_full_or_as_the_text_does(term, stem, text, wordings):
    assert other_wordings(term, stem, "", text) == wordings


@pytest.mark.parametrize(
    ("term", "text", "names"),
    [
        ("Domain Name System", "The Domain Name System finds hosts. Each host asks DNS.", ["DNS"]),
        ("DNS", "It asks the Domain Name System (DNS).", ["Domain Name System"]),
        ("DNS", "It asks a server for names (DNS).", []),
        ("upper stratum", "The upper stratum is thin in the US.", []),
    ],
)
def test_an_abbreviation_and_its_words_stand_for_each_other(term, text, names):
    assert other_names(term, text) == names


@pytest.mark.parametrize(
    ("term", "sentence", "wordings"),
    [
        ("pea", "He grew the garden pea.", ["garden pea"]),
        ("Florida", "They marched into Spanish Florida.", ["Spanish Florida"]),
        ("osmosis", "He coined the term osmosis.", []),
        ("osmosis", "This is called osmosis.", []),
    ],
)
def test_a_term_may_come_with_the_word_that_its_sentence_describes_it_by(term, sentence, wordings):
    assert other_wordings(term, "Which is it?", sentence, sentence) == wordings
