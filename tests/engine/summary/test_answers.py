"""Choosing the sentences of a whole answer, and joining them by rule. The texts are model-written."""

import numpy as np
import pytest
from engine.quiz.scripted import ScriptedModels

from quizwright import read_document, read_text
from quizwright.documents.source import Source
from quizwright.languages.words import share_in
from quizwright.summary import answering, plan, refine
from quizwright.summary.answering import answer_chances
from quizwright.summary.attention import Attender, Attention
from quizwright.summary.joining import joined

FILLER = "Barges carried coal and iron between the towns of the north. Horses walked beside them along a gravel path."


class Matching(ScriptedModels):
    """Judges by shared words alone."""

    def relevance(self, query, texts):
        return np.array([20 * share_in(query, text) - 10 for text in texts])

    def chances(self, begun, labels, adapter, monitor):
        return np.array([[0.9, 0.1]] * len(begun))

    def entailment(self, cases):
        return [0.001 + 0.9 * share_in(claim.partition(": ")[2], text) ** 2 for text, claim in cases]


def answer(document, query, count=5):
    source, models = Source(document), Matching()
    attention, _ = Attender(source, models).to_query(query)
    points = plan.answer(attention, answer_chances(attention, count, models), source, count, refine.SOFT)
    return " ".join(sentence.text for point in points for sentence in point.sentences)


def planned(text, chances, count):
    source = Source(read_text(text))
    attention = Attention(source.sentences, np.eye(len(chances)), np.array(chances))
    points = plan.answer(attention, np.array(chances), source, count, refine.SOFT)
    return [[sentence.index for sentence in point.sentences] for point in points]


def test_a_numbered_list_is_given_whole_although_one_item_has_the_querys_words():
    items = ["First, the drawback of canals was low speed.", "Second, winter ice shut every route for weeks."]
    items += ["Third, summer droughts emptied upland reservoirs."]
    given = answer(read_text("\n\n".join([FILLER, *items])), "drawback of canals")
    assert given == " ".join(items)


def test_a_slide_is_found_by_its_heading_and_given_whole(tmp_path):
    bullets = ["Tell the teacher at once", "Neutralise acids with soda", "Sweep broken glass with a brush"]
    slides = "## Spills\n\n" + "".join(f"- {bullet}\n" for bullet in bullets)
    (tmp_path / "lab.md").write_text(f"# Lab\n\n## History\n\n{FILLER}\n\n{slides}")
    assert answer(read_document(tmp_path / "lab.md"), "spills") == " ".join(bullets)


def test_each_side_of_a_comparison_is_given():
    locks = "Locks lift boats uphill. Locks have wooden gates. Locks waste much water. Locks slow all traffic."
    given = answer(read_text(f"{locks}\n\n{FILLER}\n\nTunnels pierce whole hills."), "locks vs tunnels", count=2)
    assert "Locks" in given and "Tunnels" in given


def test_a_query_about_steps_gets_the_paragraph_that_tells_them_in_order():
    steps = "First the boat enters a chamber. When both gates are shut, paddles open. The water then rises slowly."
    text = f"Locking raises a boat in a few steps.\n\n{FILLER}\n\n{steps}"
    given = answer(read_text(text), "the steps of locking")
    assert given == f"Locking raises a boat in a few steps. {steps}"


def test_a_term_that_is_asked_about_gets_the_sentence_that_brings_it_up():
    source = Source(read_text(f"{FILLER} Each canal has a towpath, a track along its bank. A towpath needs care."))
    attention = Attention(source.sentences, np.eye(4), np.ones(4), "What is a towpath?")
    assert list(answering._introductions(np.array([0.2, 0.2, 0.2, 0.9]), attention)) == [2]


def test_an_answer_stops_at_a_sentence_that_stands_far_above_the_rest():
    text = f"Frost shut the canal. Locks lift boats uphill. {FILLER}"
    assert planned(text, [0.95, 0.3, 0, 0], 5) == [[0]]
    assert planned(text, [0.6, 0.3, 0, 0], 5) == [[0], [1]]


def test_an_authors_aside_is_left_out_of_an_answer():
    assert planned(f"Frost shut the canal. We shall return to frost later. {FILLER}", [0.9, 0.7, 0, 0], 5) == [[0]]


@pytest.mark.parametrize("count", [1, 2, 3, 6])
def test_short_sentences_are_joined_so_that_an_answer_fits(count):
    groups = planned(" ".join(f"Barge {n} carried {n + 2} tons." for n in range(6)), [0.9] * 6, count)
    assert len(groups) == count and [index for group in groups for index in group] == list(range(6))


def test_distant_sentences_are_not_joined_and_the_weaker_goes():
    assert planned(f"Locks lift boats uphill.\n\n{FILLER}\n\nTunnels pierce whole hills.", [0.6, 0, 0, 0.9], 1) == [[3]]


def test_a_weak_paragraph_does_not_come_before_the_answer():
    assert planned(f"Locks lift boats uphill.\n\n{FILLER}\n\nTunnels pierce whole hills.", [0.3, 0, 0, 0.9], 5) == [[3]]


def test_a_doubtful_sentence_does_not_drag_in_the_one_that_it_leans_on():
    text = f"Tunnels pierce whole hills.\n\nLocks lift boats uphill. They waste much water.\n\n{FILLER}"
    assert planned(text, [0.9, 0, 0.4, 0, 0], 5) == [[0]]


@pytest.mark.parametrize(
    ("text", "whole"),
    [
        ("Locks lift boats. They waste water.", "Locks lift boats; they waste water."),
        ("Locks lift boats. James Brindley built many.", "Locks lift boats; James Brindley built many."),
        ("Acid burns skin. DNA is an acid.", "Acid burns skin; DNA is an acid."),
        ("Locks (as we shall see) leak. Gates (doors) rot.", "Locks leak; gates (doors) rot."),
        ("Locks, however, also leak. However, gates last.", "Locks leak; however, gates last."),
        ("Locks leak. But gates last.", "Locks leak, but gates last."),
        ("As we shall see, however, locks leak. Gates rot.", "Locks leak; gates rot."),
        ("Locks and gates also leak. Gates rot.", "Locks and gates leak; gates rot."),
        ("Locks not only leak but also jam. Gates rot.", "Locks not only leak but also jam; gates rot."),
        ("Second, locks leak. Gates rot.", "Locks leak; gates rot."),
    ],
)
def test_two_sentences_become_one_without_asides_or_loose_connectives(text, whole):
    source = Source(read_text(f"{FILLER} {text} {FILLER}"))
    sentence = joined(source.sentences[2:4], source)
    assert sentence.text == whole
    assert " ".join(each.text for each in sentence.evidence) == text
