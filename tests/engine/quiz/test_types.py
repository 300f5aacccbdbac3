from dataclasses import replace

import pytest
from engine.quiz.scripted import BEES, HIGH, ICE, LOW, SOURCE, ScriptedModels, document_of, draft_of, verified_of

from quizwright import BLANK, QuizOptions
from quizwright.documents.source import Source
from quizwright.quiz.checks.verifier import Verifier
from quizwright.quiz.records import Definition, Distractor
from quizwright.quiz.types import ITEM_TYPES, matching, typed
from quizwright.quiz.types.statements import statements
from quizwright.quiz.types.workshop import Workshop

WAX, FANNING = BEES[:2]


def made(kind, *drafts, models=None, source=SOURCE):
    items = ITEM_TYPES[kind].make(drafts, Workshop(source, QuizOptions(), models or ScriptedModels()))
    return [item.question for item in items]


def test_the_best_options_that_do_not_overlap_are_chosen_and_the_rest_are_spares():
    goods = {"Clay": HIGH, "Wet clay": 0.98, "Silk": 0.97, "Paper": 0.96, "Straw": 0.9}
    verified = replace(verified_of(WAX), distractors=tuple(Distractor(*each, LOW) for each in goods.items()))
    (question,) = made("multiple_choice", verified)
    assert (set(question.options), question.key) == ({"Wax", "Clay", "Silk", "Paper"}, "Wax")
    assert question.spares == ("Straw",)


@pytest.mark.parametrize("wrong", [("To rest", "To play", "To sing"), FANNING.wrong[:2]], ids=["short", "few"])
def test_there_is_no_item_without_a_lawful_set(wrong):
    assert made("multiple_choice", verified_of(FANNING, wrong=wrong)) == []


def test_numbers_stand_in_order():
    (question,) = made("multiple_choice", verified_of(ICE[3], wrong=("1887", "1737", "1787")))
    assert (question.options, question.key, question.ordered) == (("1737", "1787", "1837", "1887"), "1837", True)


@pytest.mark.parametrize(
    ("term", "meaning", "support"),
    [
        ("Iceberg", "A slow river of ice", HIGH),
        ("Glacier", "A glacier of slow ice in a valley", HIGH),
        ("Slow river", "A river of ice in a valley", HIGH),
        ("Glacier", "Glacial ice that flows down a valley", HIGH),
        ("Glacier", "Ice", HIGH),
        ("Glacier", "A fast river of warm mud", LOW),
    ],
    ids=["term of its own", "names its term", "names a part", "echoes it", "says too little", "not borne out"],
)
def test_a_faulty_definition_is_not_matched(term, meaning, support, monkeypatch):
    sentence, models = draft_of(ICE[0]).sentence, ScriptedModels()
    sound = Definition("Glacier", "A slow river of ice", sentence)
    monkeypatch.setattr(matching, "definitions", lambda *_: [Definition(term, meaning, sentence), sound])
    models.entailment = lambda cases, *_: [support if claim == f"{term}: {meaning}." else HIGH for _, claim in cases]
    assert matching.to_match(SOURCE.sentences, SOURCE, 1, models) == [sound]


@pytest.mark.usefixtures("scripted_judge")
def test_a_statement_that_the_checker_disagrees_with_is_dropped():
    drafts, doubter = [verified_of(fact) for fact in BEES], ScriptedModels()
    doubter.entailment = ScriptedModels(facts=()).entailment
    assert sorted(question.key for question in made("true_false", *drafts)) == ["False", "False", "True", "True"]
    assert [question.key for question in made("true_false", *drafts, models=doubter)] == ["False", "False"]


def test_a_false_statement_takes_the_option_that_is_surest_to_be_wrong():
    rights = {"Clay": 0.08, "Silk": 0.01, "Paper": 0.05}
    verified = replace(verified_of(WAX), distractors=tuple(Distractor(text, HIGH, rights[text]) for text in rights))
    false = [question.stem for question in made("true_false", verified, verified) if question.key == "False"]
    assert false == [WAX.statement("Silk")]


@pytest.mark.parametrize(
    "reply",
    [
        "Honey bees build their combs from clay.",
        "Honey bees do not build their combs from wax.",
        "Honey bees build their combs from wax, using tiny glands under the abdomen.",
        "Honey bees build their combs from wax",
        f"Honey bees build their {BLANK} combs from wax.",
        "It is wax.",
        "",
    ],
)
def test_an_unfaithful_statement_is_refused(reply):
    models = ScriptedModels()
    models.replies = lambda *_: [reply]
    assert statements([(WAX.stem, WAX.key)], models) == [None]


def test_a_blank_hides_the_term_and_whether_it_begins_with_a_vowel():
    (question,) = made("fill_blank", verified_of(ICE[2]))
    assert (question.stem, question.options) == (f"A ridge of broken rock is called a(n) {BLANK}.", ("moraine",))


def made_on(kind, sentence, stem, key, models=None):
    """Of a draft on that sentence, in the text on bees."""
    fact = replace(WAX, sentence=sentence, stem=stem, key=key)
    source = Source(document_of([*BEES, fact]))
    return made(kind, verified_of(fact, source), models=models, source=source)


def test_a_blank_does_not_accept_the_word_that_is_printed_after_it(monkeypatch):
    monkeypatch.setattr(typed, "statements", lambda *_: ["Worker bees guard the door."])
    draft = ("The door is guarded by worker bees.", "Which kind of bee guards the door?", "Worker")
    assert made_on("short_answer", *draft)[0].options == ("worker", "worker bees", "worker bee", "workers")
    assert made_on("fill_blank", *draft)[0].options == ("worker", "workers")


@pytest.mark.parametrize(
    ("sentence", "is_asked"),
    [
        ("Bees take nectar from clover, lavender and heather.", False),
        ("Bees take nectar from lavender and the clover.", False),
        ("Bees take nectar from clover and moss.", True),
        ("Bees take nectar from clover, which outgrows lavender.", True),
    ],
)
def test_one_of_several_right_answers_is_neither_typed_nor_made_false(sentence, is_asked):
    def on_claims(cases, *_):
        return [HIGH if claim.endswith(("lavender.", "Clover.")) else LOW for _, claim in cases]

    models = ScriptedModels()
    models.entailment = on_claims
    models.replies = lambda chats, *_: [
        f"Bees take nectar from the plant {chat.request.split()[-1]}." for chat in chats
    ]
    fact = replace(WAX, sentence=sentence, stem="Which plant do bees take nectar from?", key="Clover")
    source = Source(document_of([*BEES, fact]))
    twice = [verified_of(fact, source), verified_of(fact, source, wrong=("Fern",))]
    assert bool(made("short_answer", *twice, models=models, source=source)) == is_asked
    keys = {question.key for question in made("true_false", *twice, models=models, source=source)}
    assert keys == ({"True", "False"} if is_asked else {"True"})


@pytest.mark.parametrize("kind", ["fill_blank", "short_answer"])
def test_a_typed_item_needs_a_sounder_draft_to_be_ready_than_one_with_options(kind):
    sure = verified_of(ICE[2])
    loose = replace(sure, verdict=replace(sure.verdict, sound=0.85))
    ready, doubted = made(kind, sure, loose)
    assert (ready.status, made("multiple_choice", loose)[0].status) == ("ready", "ready")
    assert "a right answer that is not accepted" in doubted.warning


def test_a_letter_keeps_its_capital_though_other_words_hold_it():
    (question,) = made_on("short_answer", "The parents are named P in a cross.", "What are the parents named?", "P")
    assert question.key == "P"


@pytest.mark.parametrize("kind", ["fill_blank", "short_answer"])
def test_only_the_texts_own_term_is_typed(kind):
    assert made(kind, verified_of(FANNING), verified_of(WAX, key="Beeswax")) == []


@pytest.mark.parametrize(
    ("sentence", "key", "typings"),
    [
        ("Resting bees breathe out CO₂ all night.", "CO₂", {"CO₂", "CO2"}),
        ("Warm hives obey Newton’s law of cooling.", "Newton’s law", {"Newton’s law", "Newton's law"}),
        ("Every adult worker walks on six legs.", "Six", {"six", "6"}),
        ("The colony depends on the queen for eggs.", "The queen", {"queen", "The queen"}),
        ("Muscles burn adenosine triphosphate (ATP) in flight.", "Adenosine triphosphate", {"ATP"}),
        ("Hives are sealed with propolis (or bee glue) in autumn.", "Propolis", {"propolis", "bee glue"}),
        ("Cracks are filled with propolis, also known as bee glue, in autumn.", "Propolis", {"bee glue"}),
    ],
)
def test_a_short_answer_accepts_what_a_keyboard_types(sentence, key, typings):
    (question,) = made_on("short_answer", sentence, "What is it called?", key)
    assert typings <= set(question.options)


def test_an_alternative_is_not_taken_for_another_name():
    sentence = "Cracks are filled with propolis, or mud, in autumn."
    (question,) = made_on("short_answer", sentence, "Which resin is it?", "Propolis")
    assert question.options == ("propolis",)


@pytest.mark.parametrize(
    ("stem", "key", "is_asked"),
    [
        ("What is a hive like in a frost?", "Quite warm", False),
        ("What keeps a hive warm?", "Shivering", False),
        ("What is the trembling that warms a hive called?", "Shivering", True),
        ("Which action warms a hive?", "Shivering", True),
        ("Which action is an example of making heat?", "Shivering", False),
        ("Who measured the warmth of a hive?", "Huber", True),
        ("How many days did the frost last?", "Nine", True),
    ],
)
@pytest.mark.parametrize("kind", ["fill_blank", "short_answer"])
def test_an_answer_is_typed_only_where_it_has_one_wording(kind, stem, key, is_asked, monkeypatch):
    monkeypatch.setattr(typed, "statements", lambda cases, _: [f"The answer is {key}." for _ in cases])
    sentence = "In nine days of frost Huber found that shivering keeps a hive quite warm."
    assert bool(made_on(kind, sentence, stem, key)) == is_asked


def test_only_a_question_that_asks_for_reasons_is_an_essay():
    (question,) = made("essay", verified_of(WAX), verified_of(FANNING))
    assert (question.stem, question.marks) == (FANNING.stem, 2)
    assert FANNING.sentence in question.key


def matching_question(facts=ICE, seed=0):
    waiting = matching.to_match(SOURCE.sentences, SOURCE, 1, ScriptedModels())
    item = matching.matching_item(waiting, SOURCE, Verifier(SOURCE, ScriptedModels(facts)), seed)
    return item and item.question


def test_each_term_is_paired_with_its_own_meaning_and_the_key_varies(scripted_judge):
    questions = [matching_question(seed=seed) for seed in range(12)]
    keys = {tuple(pair.option for pair in question.pairs) for question in questions}
    assert len(keys) > 5
    assert (0, 1, 2, 3) not in keys
    for question in questions:
        assert [pair.term for pair in question.pairs] == ["Glacier", "Moraine", "Crevasse", "Fjord"]
        assert all(question.options[pair.option].lower() in pair.evidence.text for pair in question.pairs)


def test_matching_keys_vary_with_the_terms_under_one_seed(scripted_judge):
    questions = [matching_question([fact for fact in ICE if fact != left_out]) for left_out in ICE[::2]]
    assert len({tuple(pair.option for pair in question.pairs) for question in questions}) > 1


def test_a_term_that_fits_two_meanings_is_left_out_and_two_pairs_are_too_few(scripted_judge):
    question = matching_question([replace(ICE[0], also_right=("Fjord",)), *ICE[1:]])
    assert [pair.term for pair in question.pairs] == ["Glacier", "Moraine", "Crevasse"]
    assert matching_question(ICE[:3]) is None
