import math
from types import SimpleNamespace

import pytest

from quizwright import read_text
from quizwright.documents.source import Source
from quizwright.quiz.candidate import Candidate
from quizwright.quiz.prompts import Window
from quizwright.quiz.rightness import MOST_RIGHTNESS, option_rightness

SOURCE = Source(
    read_text(
        "In the open sea, emperor penguins are hunted by orcas and leopard seals. The male keeps the egg warm on his "
        "feet. The chicks gather in groups while their parents are away at sea. "
        "On the ice, emperor penguins are hunted by giant petrels."
    )
)
HUNTED = SOURCE.sentences[0]
QUESTION = Candidate(HUNTED, Window("", "", HUNTED.text), "Which animals hunt emperor penguins?", "orcas")
COMPLETION = Candidate(HUNTED, QUESTION.window, "Emperor penguins are hunted by _____.", "orcas")
CHANCES = {
    "foxes": {"screener": 0.001, "checker": 0.9},
    "seals": {"screener": 0.99, "checker": 0.01},
    "sharks": {"screener": 0.09, "checker": 0.8},
    "eagles": {"screener": 0.11, "checker": 0.05},
}


def refused(candidate, roles=("screener", "checker"), **settings):
    """The options that may be right, and those that the checker was asked about."""
    asked = {role: [] for role in roles}

    def score(role, prompts, targets):
        options = [prompt.split('"')[1].split()[-1].rstrip(".") for prompt in prompts]
        asked[role] += options
        return [[math.log(CHANCES[option][role])] for option in options]

    found = option_rightness(candidate, list(CHANCES), SOURCE, SimpleNamespace(score=score, roles=roles), **settings)
    return [option for option, chance in zip(CHANCES, found, strict=True) if chance > MOST_RIGHTNESS], asked["checker"]


def test_the_checker_sees_only_what_the_screener_is_unsure_of():
    assert refused(COMPLETION) == (["seals", "sharks"], ["sharks", "eagles"])


def test_unscreened_options_and_those_of_a_written_question_are_all_the_checkers():
    assert refused(COMPLETION, screened=False) == refused(QUESTION) == (["foxes", "sharks"], list(CHANCES))


def test_with_no_screener_installed_the_checker_sees_every_option():
    assert refused(COMPLETION, roles=["checker"]) == (["foxes", "sharks"], list(CHANCES))


@pytest.mark.models
@pytest.mark.parametrize(("candidate", "also"), [(QUESTION, "leopard seals"), (COMPLETION, "giant petrels")])
def test_the_real_cascade_refuses_a_second_right_option(models, candidate, also):
    right, wrong = option_rightness(candidate, [also, "polar bears"], SOURCE, models)
    assert wrong < MOST_RIGHTNESS < right
