from dataclasses import replace

import pytest
from engine.quiz.scripted import BEE_TEXT, BEES

from quizwright import QuizOptions, read_text
from quizwright.documents.source import Source
from quizwright.quiz.locating import anchored
from quizwright.quiz.passages import around
from quizwright.quiz.records import Draft

SOURCE = Source(
    read_text(
        "The outer layer of a tooth is called enamel. It is the hardest substance in the body. "
        "Dentine lies beneath, and carries pain to the nerves. Fluoride protects teeth against acid from bacteria."
    )
)


def draft_on(number, stem, key):
    sentence = SOURCE.sentences[number]
    return Draft(around(sentence, SOURCE), sentence, "recall", stem, key)


@pytest.mark.parametrize(
    ("named", "stem", "key", "found"),
    [
        (0, "What protects teeth against acid?", "Fluoride", 3),
        (3, "What does dentine carry to the nerves?", "Pain", 2),
        (3, "What protects teeth against acid?", "Fluoride", 3),
        (1, "What is the hardest substance in the body?", "Enamel", 1),
        (1, "Which substance in the human body is hardest of all to scratch?", "Enamel", 1),
    ],
    ids=["later", "earlier", "as named", "the key is 'it'", "the key is 'it', and the stem is reworded"],
)
def test_a_draft_rests_on_the_sentence_that_it_asks_about(named, stem, key, found):
    assert anchored(draft_on(named, stem, key), SOURCE.sentences).sentence == SOURCE.sentences[found]


def test_a_draft_is_not_moved_to_a_sentence_that_may_not_be_asked_about():
    draft = draft_on(0, "What protects teeth against acid?", "Fluoride")
    assert anchored(draft, SOURCE.sentences[:3]) == draft


@pytest.mark.usefixtures("scripted_judge")
def test_an_item_quotes_the_sentence_that_holds_its_answer_and_not_the_one_that_the_writer_named(scripted):
    wax, fanning = BEES[:2]
    scripted.models.facts = [replace(fanning, sentence=wax.sentence), replace(fanning, skill="none")]
    [question] = scripted.quiz(BEE_TEXT, QuizOptions(count=1)).questions
    assert (question.stem, question.evidence.text) == (fanning.stem, fanning.sentence)
