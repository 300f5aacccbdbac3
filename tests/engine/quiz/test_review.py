from dataclasses import replace

import pytest
from engine.quiz.scripted import BEE_TEXT, BEES, ICE_TEXT, UNSOUND, written

from quizwright import BLANK, QUESTION_TYPES, InputError, QuizOptions

WAX, FANNING = BEES[:2]
ITEM = written(WAX.stem, (WAX.key, *WAX.wrong))


def test_a_sound_item_gets_its_evidence_and_loses_an_old_warning(scripted):
    item = scripted.check(BEE_TEXT, replace(ITEM, warning="An old doubt."))
    assert (item.status, item.evidence.text, item.options) == ("ready", WAX.sentence, ITEM.options)


def test_an_item_that_is_edited_to_ask_about_another_fact_quotes_that_fact(scripted):
    queen = BEES[2]
    edited = replace(scripted.check(BEE_TEXT, ITEM), stem=queen.stem, options=(queen.key, *queen.wrong))
    assert scripted.check(BEE_TEXT, edited).evidence.text == queen.sentence


@pytest.mark.parametrize("kind", QUESTION_TYPES)
def test_our_own_items_pass_the_check(scripted, kind):
    (item,) = scripted.quiz(ICE_TEXT, QuizOptions(count=1, types=(kind,))).questions
    assert scripted.check(ICE_TEXT, item).warning is None


@pytest.mark.parametrize(
    ("item", "warning"),
    [
        (replace(ITEM, answer=1), "does not seem to support “Clay”"),
        (written(WAX.stem, ("Wax", "Clay", "Resin")), "“Resin” may be a right answer too"),
        (written(WAX.stem, ("Wax", "Clay", "Wax")), "“Wax” and “Wax” overlap"),
        (written(WAX.stem, ("Wax", "Clay", "Tuesday")), "“Tuesday” may be too easy"),
        (written("What do bees build their wax combs from?", ITEM.options), "gives its answer away"),
        (written(WAX.statement("clay"), ("True", "False"), 0, "true_false"), "does not seem to say this"),
        (written(WAX.statement("wax"), ("True", "False"), 1, "true_false"), "seems true"),
        (written(WAX.frame.format(BLANK), ("clay",), 0, "fill_blank"), "Check the key"),
        (written(FANNING.stem, ("To scare off wasps.",), 0, "essay"), "Check the key"),
        (written(FANNING.stem, (f"{FANNING.key}. It takes 12 days.",), 0, "essay"), "the text does not have 12"),
        (written("Who painted Guernica?", ("Picasso", "Goya")), "does not seem to cover"),
    ],
)
def test_a_faulty_item_is_warned_of(scripted, item, warning):
    scripted.models.facts = [replace(WAX, also_right=("Resin",)), FANNING]
    assert warning in scripted.check(BEE_TEXT, item).warning


def test_a_trivial_question_is_not_blamed_on_an_option(scripted):
    scripted.models.facts = [replace(WAX, verdict=UNSOUND)]
    assert "minor point" in scripted.check(BEE_TEXT, ITEM).warning


def test_swapped_pairs_are_warned_of(scripted):
    (item,) = scripted.quiz(ICE_TEXT, QuizOptions(count=1, types=("matching",))).questions
    first, second, *rest = item.pairs
    swapped = (replace(first, option=second.option), replace(second, option=first.option), *rest)
    assert "Check the key" in scripted.check(ICE_TEXT, replace(item, pairs=swapped)).warning


def test_more_options_are_new_and_checked(scripted):
    scripted.models.facts = [replace(WAX, later=("Clay", "Straw", "Resin", "Mud"), also_right=("Resin",))]
    assert scripted.more_options(BEE_TEXT, ITEM) == ("Straw", "Mud")


def test_only_multiple_choice_has_more_options(scripted):
    with pytest.raises(InputError, match="multiple-choice"):
        scripted.more_options(BEE_TEXT, written(WAX.stem, ("wax",), 0, "short_answer"))


@pytest.mark.parametrize("words", ["the queen", " the\nqueen, ", BEES[2].sentence])
def test_selected_words_or_their_sentence_are_asked_about(scripted, words):
    item = scripted.ask_about(BEE_TEXT, words)
    assert (item.key, len(item.options), item.status) == ("The queen", 4, "ready")


def test_words_that_cannot_be_a_key_give_a_question_on_their_sentence(scripted):
    assert scripted.ask_about(BEE_TEXT, "several years").stem == BEES[2].stem


def test_the_paragraph_tells_which_use_of_a_word_is_meant(scripted):
    assert scripted.ask_about(ICE_TEXT, "frozen", within=ICE_TEXT.text.partition("1837. ")[2]).key == "A crevasse"


def test_nothing_is_asked_about_absent_words_or_asked_twice(scripted):
    assert scripted.ask_about(BEE_TEXT, "income tax") is None
    assert scripted.ask_about(BEE_TEXT, "wax", besides=[ITEM]) is None
    with pytest.raises(InputError, match="no words"):
        scripted.ask_about(BEE_TEXT, " ")
