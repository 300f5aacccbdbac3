"""The seven failures that were recorded of the classic pipelines, each on a passage written for the purpose."""

import re
from itertools import combinations

import pytest

from quizwright import QuizOptions, read_text
from quizwright.documents.source import Source
from quizwright.languages.en.words import overlap, roots
from quizwright.quiz.candidate import Candidate, Distractor
from quizwright.quiz.distractors import check_next, is_checked, propose_distractors
from quizwright.quiz.keys import check_key
from quizwright.quiz.prompts import Window
from quizwright.quiz.proposals import Proposer

pytestmark = pytest.mark.models

PENGUINS = (
    "The little penguin of Australia weighs about 1 kg. "
    "The emperor penguin weighs 25 to 40 kg (55 to 90 pounds), and stands 120 cm tall. "
    "In the open sea, emperor penguins are hunted by orcas, or killer whales. "
    "Explorers first found an emperor penguin colony in 1902, and today satellites count the birds. "
    "The male keeps the egg warm on his feet because the ice would freeze it."
)
GOLD = (
    "Gold was found in a California river in 1848. "
    "Within a year, thousands of miners had arrived to pan the streams for gold. "
    "Merchants grew rich by selling them shovels, and farmers fed the new towns."
)


def candidate_on(text, stem, key):
    source = Source(read_text(text))
    sentence = next(sentence for sentence in source.sentences if key in sentence.text)
    return Candidate(sentence, Window("", "", sentence.text), stem, key, score=0.5), source


def distractors(models, text, stem, key, proposer=None):
    candidate, source = candidate_on(text, stem, key)
    propose_distractors([candidate], proposer or Proposer(source, models))
    while not is_checked(candidate):
        check_next(candidate, source, models)
    return [distractor.text.lower() for distractor in candidate.distractors]


@pytest.fixture(scope="module")
def quiz(engine):
    return engine.quiz(read_text(PENGUINS), QuizOptions(count=4))


def test_1_options_keep_the_sense_of_the_word(models):
    found = distractors(models, GOLD, "Who came to California to pan for gold?", "miners")
    assert len(found) >= 3
    assert not re.search("coin|crypto|chain|hash|wallet|software", " ".join(found))


def test_2_another_name_or_unit_for_the_key_is_no_distractor(models):
    class Offering:
        def propose(self, candidates):
            return [
                [Distractor(t, score=0.9) for t in ("killer whales", "foxes", "eagles", "walruses")] for _ in candidates
            ]

    stem = "Which animals hunt emperor penguins in the open sea?"
    assert distractors(models, PENGUINS, stem, "orcas", Offering()) == ["foxes", "eagles", "walruses"]
    assert "pound" not in " ".join(
        distractors(models, PENGUINS, "How much does an emperor penguin weigh?", "25 to 40 kg")
    )


@pytest.mark.parametrize(
    ("stem", "key", "form"),
    [
        ("How much does an emperor penguin weigh?", "25 to 40 kg", r"\d+ to \d+ kg"),
        ("When did explorers first find an emperor penguin colony?", "1902", r"1[89]\d\d"),
    ],
)
def test_3_options_are_of_the_keys_kind(models, stem, key, form):
    found = distractors(models, PENGUINS, stem, key)
    assert len(found) >= 3
    assert all(re.fullmatch(form, text) for text in found), found


def test_4_a_key_from_the_wrong_subject_is_refused(models):
    stem = "How much does an emperor penguin weigh?"
    (wrong, source), (right, _) = (candidate_on(PENGUINS, stem, key) for key in ("about 1 kg", "25 to 40 kg"))
    for candidate in (wrong, right):
        check_key(candidate, source, models)
    assert (wrong.key_stands, right.key_stands) == (False, True)


def test_5_every_item_has_four_different_options(quiz):
    assert {len({roots(option) for option in question.options}) for question in quiz.questions} == {4}


def test_6_no_item_repeats_another_or_shows_its_key(quiz):
    for first, second in combinations(quiz.questions, 2):
        assert overlap(first.stem, second.stem) <= 0.8
        assert roots(first.key) != roots(second.key)
        if first.evidence == second.evidence:
            assert not roots(first.key) <= roots(second.stem)
            assert not roots(second.key) <= roots(first.stem)


def test_7_a_short_text_still_gives_questions(quiz):
    assert len(quiz.questions) >= 3
