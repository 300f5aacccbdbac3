import pytest

from quizwright import read_text
from quizwright.documents.source import Source
from quizwright.quiz.records import SKILLS
from quizwright.quiz.salience import invites, salience

SOURCE = Source(
    read_text(
        "Water that moves through a thin membrane is called an osmotic flow. "
        "Plant cells keep their shape because the strong wall resists the water. "
        "Roots hold far more water in spring, whereas leaves hold less. "
        "I hope you enjoyed our trip last week. "
        "Farmers grow many kinds of potato in sandy fields."
    )
)
DEFINITION, REASON, CONTRAST, ASIDE, PLAIN = SOURCE.sentences


def test_definitions_and_reasons_outrank_plain_sentences():
    assert 0 < salience(PLAIN, SOURCE) < min(salience(each, SOURCE) for each in (DEFINITION, REASON)) < 1


def test_an_aside_ranks_below_a_definition():
    assert salience(ASIDE, SOURCE) < salience(DEFINITION, SOURCE)


@pytest.mark.parametrize(
    ("sentence", "skills"),
    [(DEFINITION, {"recall", "example"}), (REASON, {"why", "effect"}), (CONTRAST, {"contrast"}), (PLAIN, set())],
)
def test_a_sentence_invites_the_skills_that_its_words_go_with(sentence, skills):
    assert {skill for skill in SKILLS if invites(sentence, skill)} == skills
