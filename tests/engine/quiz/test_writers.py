from dataclasses import replace

import numpy as np
import pytest
from engine.quiz.scripted import BEE_TEXT, BEES, ScriptedModels, draft_of
from hypothesis import given, settings
from hypothesis import strategies as st

from quizwright.documents.source import Source
from quizwright.languages.current import SUPPORTED, in_language
from quizwright.languages.naming import language_name
from quizwright.quiz.passages import cut
from quizwright.quiz.records import SKILLS, Order
from quizwright.quiz.writers.prompted import PromptedWriter
from quizwright.quiz.writers.tuned import TunedWriter

(PASSAGE,) = cut(Source(BEE_TEXT))
ORDER = Order(PASSAGE, PASSAGE.sentences, SKILLS, 4)
WAX, FANNING = BEES[:2]
STEM = WAX.stem


def replying(reply):
    models = ScriptedModels()
    models.replies = models.continuations = lambda prompts, *_: [reply] * len(prompts)
    return models


def parts(drafts):
    return [(draft.stem, draft.key, draft.wrong) for draft in drafts]


@pytest.mark.parametrize(
    "reply",
    [
        f"Kind: recall\nQuestion: {STEM}\nAnswer: Wax\nWrong: Clay | Silk | Paper",
        f"Sure!\n\n1. **Kind:** Recall\n**Question:** {STEM}\n**Answer:** Wax.\n**Wrong:** Clay; Silk; Paper",
        f"### Question 1:\n{STEM}\n\nCorrect answer: A) Wax\nWrong options:\nB) Clay\nC) Silk\nD) Paper\n\nGood luck!",
        f"1. Question: {STEM}\r\n   Answer: Wax\r\n   Wrong: Clay, Silk, Paper\r\n\r\nThat is all.",
        f"- Question: {STEM}\n- Answer: Wax\n- Wrong:\n  * Clay\n  * Silk\n  * Paper\nExplanation: It says so.",
        f"Question: {STEM}\nAnswer: Wax\nWrong: Clay | Silk | Paper |\nKind: why\nQuestion: Why do wor",
        f"Question: Who has no answer?\n\nQuestion: {STEM}\nAnswer: Wax\nWrong: Clay | Silk | Paper",
    ],
    ids=["plain", "bold", "lettered", "commas", "bullets", "cut off", "no answer"],
)
def test_a_prompted_reply_is_read_in_any_usual_layout(reply):
    assert parts(PromptedWriter(replying(reply)).drafts([ORDER])) == [(STEM, "Wax", WAX.wrong)]


def test_each_prompted_draft_gets_its_skill_and_sentence():
    drafts = PromptedWriter(ScriptedModels()).drafts([ORDER])
    assert [(each.skill, each.sentence.text) for each in drafts] == [(fact.skill, fact.sentence) for fact in BEES]


def test_an_initial_is_no_bullet():
    reply = "Question: Which germ lives in the gut?\nAnswer: E. coli\nWrong: B. subtilis | C. tetani"
    assert parts(PromptedWriter(replying(reply)).drafts([ORDER]))[0][1:] == ("E. coli", ("B. subtilis", "C. tetani"))


@pytest.mark.parametrize("reply", ["", "I cannot help with that.", '{"question": 1}', "Question:\nAnswer:", "\n" * 300])
def test_a_malformed_reply_gives_no_draft(reply):
    assert PromptedWriter(replying(reply)).drafts([ORDER]) == TunedWriter(replying(reply), 0).drafts([ORDER]) == []


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(["Question: ", "\nAnswer: ", "\nWrong: ", "Kind: ", "\n", " | ", "wax", "?", "1. "])))
def test_any_jumble_gives_only_drafts_on_the_order_with_no_empty_option(pieces):
    models = replying("".join(pieces))
    for draft in PromptedWriter(models).drafts([ORDER]) + TunedWriter(models, 0).drafts([ORDER]):
        assert draft.sentence in ORDER.sentences
        assert draft.skill in SKILLS
        assert all(option.strip() for option in draft.wrong)


def test_a_guest_is_not_called_for_nothing():
    models = ScriptedModels()
    models.writer = None
    assert PromptedWriter(models).drafts([]) == PromptedWriter(models).wrong_options([]) == []


def test_the_tuned_writer_takes_the_likeliest_skill_of_each_ordered_sentence():
    drafts = TunedWriter(ScriptedModels(), 0).drafts([Order(PASSAGE, PASSAGE.sentences[:2], SKILLS, 2)])
    assert set(parts(drafts)) == {(fact.stem, fact.key, ()) for fact in (WAX, FANNING)}


@pytest.mark.parametrize(
    ("ending", "wrong"),
    [("Clay | Silk | Paper\n", WAX.wrong), ("Clay | Silk | Pap", WAX.wrong[:2]), ("Clay || Silk\nMore", WAX.wrong[:2])],
)
def test_the_tuned_writer_drops_an_option_that_was_cut_off(ending, wrong):
    assert TunedWriter(replying(f" {ending}"), 0).wrong_options([draft_of(WAX)]) == [wrong]


@pytest.mark.parametrize(("ending", "found"), [("Wax.\n", {(STEM, "Wax", ())}), ("Wa", set())])
def test_the_tuned_writer_drops_a_draft_whose_key_was_cut_off(ending, found):
    orders = [replace(ORDER, skills=("effect",))]
    assert set(parts(TunedWriter(replying(f"{STEM}\nAnswer: {ending}"), 0).drafts(orders))) == found


@pytest.mark.parametrize("new_writer", [PromptedWriter, lambda models: TunedWriter(models, 0)])
def test_a_writer_that_is_asked_again_gives_other_options(new_writer):
    writer, drafts = new_writer(ScriptedModels([replace(WAX, later=("Straw",))])), [draft_of(WAX)]
    assert writer.wrong_options(drafts) == [WAX.wrong]
    assert writer.wrong_options(drafts, again=True) == [("Straw",)]


def test_of_skills_that_the_model_likes_equally_the_one_that_the_sentence_invites_is_asked():
    models = ScriptedModels()
    models.chances = lambda begun, labels, *_: np.ones((len(begun), len(labels)))
    TunedWriter(models, 0).drafts([Order(PASSAGE, PASSAGE.sentences[:1], ("why", "recall"), 1)])
    assert models.drafted == [(STEM, "recall")]


def test_the_seed_decides_between_sentences_that_are_about_as_good():
    orders = [Order(PASSAGE, PASSAGE.sentences[1::2], ("why",), 1)]
    assert len({TunedWriter(ScriptedModels(), seed).drafts(orders)[0].stem for seed in range(40)}) == 2


def recording(reply):
    models = ScriptedModels()
    models.asked = []
    models.continuations = lambda begun, style, _: models.asked.append((begun, style)) or [reply] * len(begun)
    return models


def test_an_idea_that_is_tried_again_is_drawn_by_chance():
    models, orders = recording(f"{STEM}\nAnswer: Wax\n"), [Order(PASSAGE, PASSAGE.sentences[:1], ("recall",), 1)]
    writer = TunedWriter(models, 0)
    writer.drafts(orders)
    writer.drafts(orders)
    assert [{each.temperature > 0 for each in begun} for begun, _ in models.asked] == [{False}, {True}]


def test_a_sentence_is_also_asked_about_in_a_stem_that_wants_a_name():
    models = recording(" member lays eggs?\nAnswer: The queen\n")
    drafts = TunedWriter(models, 0).drafts([Order(PASSAGE, PASSAGE.sentences[1:2], SKILLS, 2)])
    assert [(each.skill, each.sentence) for each in drafts if each.stem == "Which member lays eggs?"] == [
        ("recall", PASSAGE.sentences[1])
    ]


@pytest.mark.parametrize(("language", "skills"), [("en", ("why", "effect")), ("de", SKILLS)])
def test_no_stem_is_begun_for_the_writer_outside_english_recall(language, skills):
    models = recording("\n")
    with in_language(language):
        TunedWriter(models, 0).drafts([replace(ORDER, skills=skills)])
    assert {begun.reply[-1] for begun in models.asked[0][0]} == {"\n"}


def test_a_draft_that_is_written_twice_is_given_once():
    order = Order(PASSAGE, PASSAGE.sentences[2:3], ("recall",), 1)
    assert parts(TunedWriter(ScriptedModels(), 0).drafts([order])) == [(BEES[2].stem, BEES[2].key, ())]


@pytest.mark.parametrize(("drafts", "lists"), [(1, 4), (5, 3), (12, 3)])
def test_fewer_drafts_get_more_lists_of_options_and_each_keeps_its_own(drafts, lists):
    models = ScriptedModels()
    models.continuations = lambda begun, *_: [f" {each.reply.split()[-2]} {each.temperature}\n" for each in begun]
    found = TunedWriter(models, 0).wrong_options([draft_of(WAX, key=f"key{number}") for number in range(drafts)])
    assert [[option.split()[0] for option in own] for own in found] == [[f"key{n}"] * lists for n in range(drafts)]


@pytest.mark.parametrize("language", SUPPORTED[1:])
def test_the_writer_is_told_the_documents_language(language):
    models = recording("¿Qué?\nAnswer: Cera\n")
    with in_language(language):
        TunedWriter(models, 0).drafts([ORDER])
    assert all(begun.chat.request.endswith(f"in {language_name(language)}.") for begun in models.asked[0][0])
