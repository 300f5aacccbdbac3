import pytest

from quizwright import Evidence
from quizwright.documents.source import Sentence
from quizwright.quiz import judge
from quizwright.quiz.candidate import Candidate
from quizwright.quiz.phrases import noun_phrases
from quizwright.quiz.prompts import Window


def asking(stem, key):
    return Candidate(Sentence("", Evidence(""), 0, 0, "The Heart"), Window("", "", ""), stem, key)


def test_only_the_key_and_the_options_are_in_brackets():
    text = judge.item_text("Acids: pH", "The sign [H] in _____ means hydrogen.", "a formula", ["a [note]"])
    assert text == "Acids: The sign (H) in [a formula] means hydrogen. [a (note)]"
    assert judge.bracketed(["[CLS]", "[", "a", "]", "is", "[", "b", "]", "[", "cut"]) == [slice(1, 4), slice(5, 8)]


def test_noun_phrases_follow_an_article_or_a_preposition():
    found = noun_phrases("Blood leaves through the aorta, and returns with carbon dioxide.")
    assert found == ["Blood leaves", "aorta", "carbon dioxide"]


@pytest.mark.models
def test_a_term_makes_a_better_blank_than_an_idiom_or_half_a_phrase(models):
    term, *others = judge.question_logits(
        [
            asking("The largest artery in the body is called _____.", "the aorta"),
            asking("The heart pumps only a little blood at _____.", "a time"),
            asking("Doctors must _____ out why the valve is leaking.", "find"),
        ],
        models,
    )
    assert term > 0 > max(others)


@pytest.mark.models
def test_an_option_of_the_keys_kind_beats_a_stray_word_in_a_pool_of_any_size(models):
    strays = ["the year", "the doctor", "happily", "the word", "the table", "a colour", "quickly", "the people"]
    candidate = asking("The largest artery in the body is called _____.", "the aorta")
    *others, vessel = judge.option_logits(candidate, [*strays, "the vena cava"], models)
    assert len(others) == len(strays)
    assert vessel > max(others)
