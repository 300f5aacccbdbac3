import random
from collections import Counter
from dataclasses import replace

import pytest
from engine.quiz.scripted import BEES, ICE, SOUND, draft_of, verified_of, written

from quizwright import QuizOptions
from quizwright.quiz.records import Item
from quizwright.quiz.select import best_next, clash, shortlist, with_key_placed

WAX, FANNING, QUEEN, _ = BEES


def item(fact, confidence=0.9, **changes):
    draft = draft_of(fact, **changes)
    return Item(written(draft.stem, (draft.key, *draft.wrong), confidence=confidence), draft)


@pytest.mark.parametrize(
    ("other", "clashes"),
    [
        (draft_of(QUEEN, stem="What are candles made of?", key="The wax"), True),
        (draft_of(WAX, stem="Which insects make wax?", key="Young workers"), True),
        (draft_of(QUEEN, stem="Who lays eggs in the wax combs that bees build?"), True),
        (draft_of(QUEEN), False),
    ],
    ids=["same key", "same sentence shows key", "another stem shows key", "apart"],
)
def test_items_that_repeat_or_reveal_each_other_clash(other, clashes):
    assert clash(draft_of(WAX), other) is clash(other, draft_of(WAX)) is clashes


@pytest.mark.parametrize(
    ("stem", "key", "clashes"),
    [
        ("Why do beekeepers say that busy young workers fan?", "It may help to dry the nectar in open cells", True),
        ("Why do workers guard the hive?", "To keep the nectar", False),
    ],
)
def test_a_question_that_is_reworded_from_another_part_of_the_text_clashes(stem, key, clashes):
    first = draft_of(FANNING, stem="Why do beekeepers say that workers fan the hive?", key="To dry the stored nectar")
    assert clash(first, draft_of(ICE[0], stem=stem, key=key)) is clashes


def test_the_surest_item_that_does_not_clash_is_next():
    waiting = [item(WAX, 0.99), item(QUEEN, 0.9), item(ICE[0], 0.2)]
    assert best_next(waiting, [], QuizOptions()) == waiting[0]
    assert best_next(waiting, waiting[:1], QuizOptions()) == waiting[1]
    assert best_next(waiting, waiting, QuizOptions()) is None


@pytest.mark.parametrize(("confidence", "is_taken"), [(0.75, True), (0.55, False)])
def test_an_item_in_doubt_gives_way_to_a_ready_one_that_is_nearly_as_good(confidence, is_taken):
    surer, ready = item(WAX, 0.8), item(QUEEN, confidence)
    doubted = replace(surer, question=replace(surer.question, warning="Check the key."))
    assert (best_next([doubted, ready], [], QuizOptions()) == ready) is is_taken


def test_a_second_number_gives_way_to_another_kind_of_fact():
    number, name = item(QUEEN, stem="How long may a queen live?", key="Five years"), item(WAX)
    assert best_next([number, name], [item(ICE[3])], QuizOptions()) == name


def test_recall_gives_way_until_a_mixed_quiz_has_enough_understanding():
    waiting = [item(QUEEN, 0.9), item(FANNING, 0.89)]
    assert best_next(waiting, [], QuizOptions(count=2)) == waiting[1]
    assert best_next(waiting, [item(ICE[1])], QuizOptions(count=2)) == waiting[0]


def drafted(fact, sound, **changes):
    return replace(verified_of(fact, **changes), verdict=replace(SOUND, sound=sound))


def test_the_shortlist_is_the_soundest_drafts_and_no_longer_than_asked():
    drafts = [drafted(WAX, 0.5), drafted(QUEEN, 0.9), drafted(ICE[0], 0.7)]
    assert shortlist(drafts, [], 2) == drafts[1:]
    assert shortlist(drafts, [], 9) == [*drafts[1:], drafts[0]]


def test_of_drafts_about_as_sound_the_shortlist_takes_the_shorter_key():
    drafts = [drafted(FANNING, 0.9), drafted(WAX, 0.85)]
    assert shortlist(drafts, [], 1) == drafts[1:]


def test_the_shortlist_keeps_the_sounder_of_two_alike_and_none_that_clashes_with_the_quiz():
    drafts = [drafted(WAX, 0.8, stem="What are combs made of?"), drafted(WAX, 0.9), drafted(QUEEN, 0.5)]
    assert shortlist(drafts, [], 2) == drafts[1:]
    assert shortlist(drafts, [draft_of(WAX)], 2) == drafts[2:]


@pytest.mark.parametrize("seed", range(10))
def test_placing_a_key_keeps_it_right_and_evens_out_the_positions(seed):
    placed = []
    for fact in random.Random(seed).sample(ICE + BEES, 8):
        placed.append(with_key_placed(item(fact).question, placed, seed))
        assert (placed[-1].key, set(placed[-1].options)) == (fact.key, {fact.key, *fact.wrong})
    assert Counter(question.answer for question in placed) == dict.fromkeys(range(4), 2)


def test_ordered_options_stay_in_order():
    question = replace(item(ICE[3]).question, ordered=True)
    assert with_key_placed(question, [question], 0) == question
