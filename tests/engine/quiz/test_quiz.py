"""Whole quizzes, through the engine, on the scripted model."""

from collections import Counter
from dataclasses import replace

import pytest
from engine.quiz.scripted import BEE_TEXT, BEES, ICE, ICE_TEXT, MISKEYED, SOURCE, UNSOUND, ScriptedEngine
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from quizwright import QUESTION_TYPES, Cancelled, InputError, Monitor, QuizOptions, read_text
from quizwright.core.options import DEMANDS

pytestmark = pytest.mark.usefixtures("scripted_judge")

TEXT = SOURCE.document
FACTS = {fact.stem: fact for fact in ICE + BEES}


def quiz(facts=ICE + BEES, document=TEXT, **options):
    return ScriptedEngine(facts).quiz(document, QuizOptions(**options))


def test_items_are_ready_keyed_and_in_the_order_of_the_text():
    made = quiz(count=8)
    places = [TEXT.text.index(question.evidence.text) for question in made.questions]
    assert (len(made.questions), made.notices) == (8, ())
    assert places == sorted(places)
    for question in made.questions:
        fact = FACTS[question.stem]
        assert (question.key, question.status, len(set(question.options))) == (fact.key, "ready", 4)
        assert question.evidence.text.endswith(fact.sentence)
        assert fact.sentence in question.explanation


@pytest.mark.parametrize("choices", [3, 4])
def test_keys_are_spread_over_the_positions(choices):
    questions = quiz([fact for fact in FACTS.values() if fact.key != "1837"], count=8, choices=choices).questions
    positions = Counter(question.answer for question in questions)
    assert {len(question.options) for question in questions} == {choices}
    assert len(positions) == choices
    assert max(positions.values()) - min(positions.values()) <= 1


def test_a_guest_model_gives_a_quiz_through_the_same_checks(scripted):
    scripted.models.has_guest = True
    scripted.models.facts = (replace(BEES[0], verdict=MISKEYED), *BEES[1:])
    made = scripted.quiz(BEE_TEXT, QuizOptions(count=4))
    assert [question.key for question in made.questions] == [fact.key for fact in BEES[1:]]
    assert scripted.models.drafted == []


@pytest.mark.parametrize("documents", [[TEXT], [ICE_TEXT, BEE_TEXT]], ids=["one", "two"])
def test_progress_rises_and_agrees_with_the_items_streamed(scripted, documents):
    streamed, reports = [], []
    monitor = Monitor(progress=lambda step, share: reports.append((step, share, len(streamed))))
    made = scripted.quiz(documents, QuizOptions(count=9), monitor=monitor, on_question=streamed.append)
    shares = [share for _, share, _ in reports]
    assert Counter(streamed) == Counter(made.questions)
    assert shares == sorted(shares)
    assert 0 <= shares[0] < shares[-1] <= 1
    assert all(step.endswith(f"{given} of 9 ready") for step, _, given in reports[1:])


def test_a_document_that_gives_nothing_passes_its_share_on_and_progress_never_falls():
    shares = []
    monitor = Monitor(progress=lambda step, share: shares.append(share))
    made = ScriptedEngine(ICE).quiz([BEE_TEXT, ICE_TEXT], QuizOptions(count=6), monitor=monitor)
    assert len(made.questions) == 6
    assert shares == sorted(shares)


def test_on_a_long_text_an_item_comes_before_the_writing_ends_and_cancel_keeps_it(scripted):
    filler = "Students copied several careful drawings into their notebooks during the long afternoon. " * 8
    document, streamed = read_text("\n\n".join(f"{fact.sentence} {filler}" for fact in FACTS.values())), []
    monitor = Monitor(should_stop=lambda: bool(streamed))
    with pytest.raises(Cancelled):
        scripted.quiz(document, QuizOptions(count=10), monitor=monitor, on_question=streamed.append)
    assert 0 < len(streamed) < 10
    assert len({stem for stem, _ in scripted.models.drafted}) < 10


def test_a_cancelled_quiz_writes_nothing_and_leaves_the_engine_fit_for_use(scripted):
    with pytest.raises(Cancelled):
        scripted.quiz(TEXT, monitor=Monitor(should_stop=lambda: True))
    assert scripted.models.drafted == []
    assert len(scripted.quiz(TEXT, QuizOptions(count=2)).questions) == 2


def test_a_seed_repeats_its_quiz_and_another_changes_it():
    assert quiz(count=3, seed=5) == quiz(count=3, seed=5)
    assert len({quiz(count=3, seed=seed) for seed in range(3)}) > 1


@pytest.mark.parametrize(("demand", "recalled"), [("recall", {True}), ("understanding", {False})])
def test_the_demand_decides_what_is_ordered(scripted, demand, recalled):
    questions = scripted.quiz(TEXT, QuizOptions(count=3, demand=demand)).questions
    assert {skill == "recall" for _, skill in scripted.models.drafted} == recalled
    assert {FACTS[question.stem].skill == "recall" for question in questions} == recalled


def test_a_mixed_quiz_tests_both_recall_and_understanding():
    assert {FACTS[question.stem].skill == "recall" for question in quiz(count=8).questions} == {True, False}


def test_a_focus_narrows_the_quiz_and_one_that_is_absent_is_said():
    assert [question.key for question in quiz(count=1, focus=("moraine",)).questions] == ["A moraine"]
    absent = quiz(focus=("income tax",))
    assert absent.questions == ()
    assert "does not seem to cover income tax" in absent.notices[0]


@pytest.mark.parametrize("verdict", [UNSOUND, MISKEYED])
def test_a_short_quiz_says_so_and_is_not_padded(verdict):
    made = quiz([*BEES[:2], *(replace(fact, verdict=verdict) for fact in BEES[2:])], BEE_TEXT, count=10)
    assert [question.key for question in made.questions] == [fact.key for fact in BEES[:2]]
    assert "gave 2 of the 10 questions" in made.notices[0]


def test_a_quiz_with_no_sound_draft_says_so():
    made = quiz((), BEE_TEXT, count=3)
    assert made.questions == ()
    assert "It has 4 sentences to ask about, and the writer gave no draft that could be read." in made.notices[0]


def test_a_huge_count_gives_what_the_text_has():
    assert len(quiz(BEES, BEE_TEXT, count=100_000).questions) == len(BEES)


def test_a_second_right_option_is_replaced_by_asking_the_writer_again():
    fact = replace(BEES[0], also_right=("Paper",), later=("Straw",))
    (question,) = quiz([fact], BEE_TEXT, count=1).questions
    assert set(question.options) == {"Wax", "Clay", "Silk", "Straw"}


def test_a_sound_why_question_with_too_few_options_asks_for_a_written_answer():
    facts = [BEES[0], *(replace(fact, wrong=fact.wrong[:1]) for fact in BEES[1:3])]
    made = quiz(facts, BEE_TEXT, count=3)
    assert [question.type for question in made.questions] == ["multiple_choice", "essay"]
    assert made.questions[1].key == f"To dry the nectar. “{BEES[1].sentence}”"
    assert "written answer" in made.notices[-1]


def test_replacing_one_multiple_choice_item_never_gives_a_written_one():
    assert quiz([replace(BEES[1], wrong=BEES[1].wrong[:1])], BEE_TEXT, count=1).questions == ()


def test_every_type_gets_its_share():
    made = quiz(count=len(QUESTION_TYPES), types=QUESTION_TYPES)
    assert sorted(question.type for question in made.questions) == sorted(QUESTION_TYPES)


def test_some_statements_are_true_and_some_false():
    questions = quiz(count=6, types=("true_false",)).questions
    truths = {fact.statement(fact.key) for fact in FACTS.values()}
    assert min(sum(question.key == key for question in questions) for key in ("True", "False")) >= 2
    assert all((question.stem in truths) == (question.key == "True") for question in questions)


@pytest.mark.parametrize("count", [1, 3])
def test_a_type_that_the_text_cannot_give_is_said_and_the_others_take_its_place(count):
    made = quiz(BEES, BEE_TEXT, count=count, types=("matching", "multiple_choice"))
    assert [question.type for question in made.questions] == ["multiple_choice"] * count
    assert made.notices == ("This text gave no matching question: it defines fewer than three terms.",)


@pytest.mark.parametrize("kind", QUESTION_TYPES)
def test_items_can_be_added_beside_one_of_any_type(scripted, kind):
    (old,) = scripted.quiz(TEXT, QuizOptions(count=1, types=(kind,))).questions
    added = scripted.quiz(TEXT, QuizOptions(count=4), besides=[old]).questions
    used = {old.evidence, *(pair.evidence for pair in old.pairs)}
    assert len(added) == 4
    assert used.isdisjoint(question.evidence for question in added)


def test_documents_share_the_count_by_size_and_evidence_names_each():
    made = quiz(document=[ICE_TEXT, BEE_TEXT], count=6)
    assert [question.evidence.document for question in made.questions] == ["ice.txt"] * 4 + ["bees.txt"] * 2


def test_a_fact_in_two_documents_is_asked_once():
    made = quiz(document=[BEE_TEXT, read_text(BEE_TEXT.text, name="copy.txt")], count=8)
    assert sorted(question.key for question in made.questions) == sorted(fact.key for fact in BEES)


def test_no_document_is_an_error():
    with pytest.raises(InputError, match="no document"):
        quiz(document=[])


@settings(max_examples=25, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(
    st.builds(
        QuizOptions,
        count=st.integers(1, 14),
        types=st.lists(st.sampled_from(QUESTION_TYPES), min_size=1, max_size=4).map(tuple),
        demand=st.sampled_from(DEMANDS),
        choices=st.sampled_from([3, 4]),
        seed=st.integers(0, 99),
    ),
    st.sets(st.sampled_from(ICE + BEES)),
    st.sampled_from([[TEXT], [BEE_TEXT, ICE_TEXT]]),
)
def test_any_options_give_only_sound_distinct_items_and_explain_a_shortfall(options, miskeyed, documents):
    facts = [replace(fact, verdict=MISKEYED) if fact in miskeyed else fact for fact in FACTS.values()]
    made = ScriptedEngine(facts).quiz(documents, options)
    asked = [each.evidence.text for question in made.questions for each in question.pairs or [question]]
    assert len(made.questions) <= options.count
    assert (len(made.questions) < options.count) == any("that you asked for" in notice for notice in made.notices)
    assert {question.type for question in made.questions} <= {*options.types, "essay"}
    assert len(asked) == len(set(asked))
    assert {fact.sentence for fact in miskeyed}.isdisjoint(asked)
