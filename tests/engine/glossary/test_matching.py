from dataclasses import replace

import pytest
from engine.glossary.scripted import MEANINGS

from quizwright import Glossary, GlossaryEntry, matching_quiz

ENTRIES = tuple(GlossaryEntry(term, meaning, checked=True) for term, meaning in MEANINGS.items())
MORE = tuple(GlossaryEntry(*each, checked=True) for each in [("Glacier tongue", "Its low end."), ("Firn", "Old snow.")])


def quiz_of(*entries, language="en"):
    return matching_quiz(Glossary(title="Ice", entries=entries, language=language))


def keys(question):
    return {pair.term: question.options[pair.option] for pair in question.pairs}


def test_each_term_is_paired_with_its_definition_in_another_order():
    (question,) = quiz_of(*ENTRIES).questions
    assert keys(question) == MEANINGS and question.options != tuple(MEANINGS.values())
    assert question.status == "ready"


def test_many_terms_make_even_questions_and_like_terms_stand_apart():
    first, second = map(keys, quiz_of(*ENTRIES[1:], ENTRIES[0], *MORE).questions)
    assert sorted(map(len, (first, second))) == [3, 4]
    assert ("Glacier" in first) != ("Glacier tongue" in first)


def test_a_definition_does_not_give_its_term_away():
    quoted = GlossaryEntry("Esker", "Eskers are winding ridges, and an esker is made of gravel.")
    (question,) = quiz_of(*ENTRIES[:2], quoted).questions
    assert keys(question)["Esker"] == "… are winding ridges, and an … is made of gravel."


@pytest.mark.parametrize(("change", "status"), [({"checked": False}, "unchecked"), ({"warning": "No."}, "doubt")])
def test_a_question_is_no_surer_than_its_entries(change, status):
    assert quiz_of(*ENTRIES[:2], replace(ENTRIES[2], **change)).questions[0].status == status


def test_two_terms_are_too_few_and_are_named():
    quiz = quiz_of(*ENTRIES[:2])
    assert quiz.questions == () and quiz.notices[0].startswith("No question has Crevasse, Fjord.")


def test_the_stem_is_in_the_glossarys_language():
    quiz = quiz_of(*ENTRIES, language="de")
    assert (quiz.language, quiz.questions[0].stem) == ("de", "Ordne jedem Begriff seine Beschreibung zu.")
