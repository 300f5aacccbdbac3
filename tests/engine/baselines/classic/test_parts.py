import math

import numpy as np
import pytest

from quizwright.baselines.classic import lexicon
from quizwright.baselines.classic.keyphrases import graph, keyphrases, topics
from quizwright.baselines.classic.neighbours import far_apart
from quizwright.baselines.classic.parsing import Parse


def sentence(*nouns):
    return Parse(10, tuple((noun, 3 * place) for place, noun in enumerate(nouns)), (), ())


def test_phrases_that_share_words_are_one_topic():
    tide, spring_tide, moon = topics([("tide",), ("spring", "tide"), ("moon",)])
    assert tide == spring_tide != moon


def test_the_graph_links_only_other_topics_and_favours_a_topics_first_phrase():
    weights = graph([[0, 10], [2], [6]], np.array([1, 2, 1]))
    near, far = 1 / 2 + 1 / 8, 1 / 4
    assert weights == pytest.approx(np.array([[0, near, 0], [near + 1.1 * math.e * far, 0, far], [0, far, 0]]))


def test_the_noun_that_meets_the_most_others_ranks_first():
    parses = [sentence("sea", "Tides"), sentence("moon", "tide", "coast"), sentence("tides", "ship"), sentence()]
    ranked = keyphrases(parses)
    assert ranked[0] == "Tides" and sorted(ranked[1:]) == ["coast", "moon", "sea", "ship"]


@pytest.mark.parametrize("nouns", [[], ["tide"], ["tide", "spring tide"]])
def test_few_nouns_need_no_graph(nouns):
    assert keyphrases([sentence(*nouns)]) == nouns


def test_near_spellings_are_dropped():
    assert list(far_apart(["Volcano", "volcanoes", "Lava", "lava flow", "crust"])) == ["Volcano", "Lava", "crust"]


def test_distractors_come_from_kinds_and_else_from_parts(classic_data):
    assert "tiger" in lexicon.sisters(lexicon.sense_in("lions", "Lions hunt zebras.", ["zebras"]))
    egypt = lexicon.sense_in("Egypt", "Egypt is a country in Africa.", ["country", "Africa"])
    assert not lexicon.sisters(egypt) and "Libya" in lexicon.fellow_parts(egypt)
    assert lexicon.sense_in("flurbs", "Flurbs glow.", []) is None
