from dataclasses import replace

import pytest
from engine.quiz.scripted import BEE_TEXT, BEES, MISKEYED, SOUND, SOURCE, ScriptedModels, draft_of, verified_of

from quizwright import Monitor, QuizOptions, read_text
from quizwright.documents.source import Source
from quizwright.quiz import verifying
from quizwright.quiz.checks.verifier import Verifier
from quizwright.quiz.writers.tuned import TunedWriter

pytestmark = pytest.mark.usefixtures("scripted_judge")

WAX, FANNING = BEES[:2]


@pytest.mark.parametrize(
    ("changes", "stands"),
    [
        ({}, True),
        ({"stem": "What do bees in Portugal build their combs from?"}, False),
        ({"stem": "What do bees build their 400 combs from?"}, False),
        ({"key": "Wax from Lisbon"}, False),
        ({"key": "400 grams"}, False),
        ({"stem": "What did Agassiz see bees build their combs from?"}, True),
        ({"stem": "What would Maria find that a comb is built from?", "skill": "example"}, True),
    ],
    ids=["plain", "name", "number", "name in key", "number in key", "name from elsewhere in the text", "new example"],
)
def test_a_draft_with_a_name_or_number_that_the_text_lacks_is_dropped(changes, stands):
    draft = draft_of(WAX, **changes)
    verifier = Verifier(SOURCE, ScriptedModels([replace(WAX, stem=draft.stem, key=draft.key)]))
    assert len(verifying.standing([draft], SOURCE, verifier)) == stands


@pytest.mark.parametrize(("between", "stands"), [(0, True), (10, True), (30, False)])
def test_a_year_must_stand_in_the_drafts_own_part_of_the_text(between, stands):
    filler = " ".join(f"Hive number {number} stood by the hedge." for number in range(between))
    source = Source(read_text(f"The keeper came in 1833. {filler} {BEE_TEXT.text}"))
    draft = draft_of(WAX, source, stem="What did bees build their combs from in 1833?")
    verifier = Verifier(source, ScriptedModels([replace(WAX, stem=draft.stem)]))
    assert len(verifying.standing([draft], source, verifier)) == stands


def test_the_writer_is_asked_for_options_only_where_a_draft_has_none():
    models, drafts = ScriptedModels(), [verified_of(WAX, wrong=()), replace(verified_of(FANNING), distractors=())]
    found = verifying.with_options(drafts, SOURCE, models, TunedWriter(models, 0), Verifier(SOURCE, models))
    assert set(models.optioned) == {WAX.stem}
    assert [tuple(option.text for option in each.distractors) for each in found] == [WAX.wrong, FANNING.wrong]


def test_no_options_are_written_for_a_draft_that_fails_the_check(scripted):
    scripted.models.facts = [replace(WAX, verdict=MISKEYED), FANNING]
    scripted.quiz(BEE_TEXT, QuizOptions(count=4))
    assert WAX.stem in dict(scripted.models.drafted)
    assert set(scripted.models.optioned) == {FANNING.stem}


def test_a_sentence_whose_draft_failed_is_asked_about_again_and_no_other_is(scripted):
    scripted.models.facts = [replace(WAX, verdict=MISKEYED), FANNING]
    scripted.quiz(BEE_TEXT, QuizOptions(count=4))
    assert scripted.models.drafted.count((WAX.stem, "recall")) == 2
    assert scripted.models.drafted.count((FANNING.stem, "why")) == 1


@pytest.mark.parametrize(("has_guest", "rounds"), [(False, 2), (True, 1)])
def test_an_item_in_doubt_waits_for_a_second_round_unless_a_guest_wrote_it(scripted, has_guest, rounds):
    scripted.models.has_guest = has_guest
    scripted.models.facts = [replace(WAX, verdict=replace(SOUND, sound=0.55)), replace(FANNING, verdict=MISKEYED)]
    steps = []
    quiz = scripted.quiz(BEE_TEXT, QuizOptions(count=1), monitor=Monitor(progress=lambda step, _: steps.append(step)))
    assert [(each.stem, bool(each.warning)) for each in quiz.questions] == [(WAX.stem, True)]
    assert steps.count("Choosing the best: 0 of 1 ready") == rounds


def test_a_minor_point_is_asked_about_only_if_the_teacher_chooses_it(scripted):
    scripted.models.facts = [replace(WAX, verdict=replace(SOUND, trivial=0.4)), FANNING]
    assert [each.stem for each in scripted.quiz(BEE_TEXT, QuizOptions(count=4)).questions] == [FANNING.stem]
    assert scripted.ask_about(BEE_TEXT, "wax").stem == WAX.stem


@pytest.mark.parametrize(("more", "is_advised"), [(0, True), (60, False)])
def test_a_longer_text_is_advised_only_if_this_one_was_used_up(scripted, more, is_advised):
    others = [f"Colony number {number} stored plenty of dark honey before the winter." for number in range(more)]
    quiz = scripted.quiz(read_text(" ".join([*(fact.sentence for fact in BEES), *others])), QuizOptions(count=6))
    (notice,) = [each for each in quiz.notices if "that you asked for" in each]
    assert ("A longer text" in notice) == is_advised
