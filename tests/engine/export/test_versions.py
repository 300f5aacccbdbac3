from collections import Counter

import pytest

from quizwright import Evidence, Question, Quiz
from quizwright.export.versions import version


def keyed(places, size=4):
    options = tuple(f"Option {number}" for number in range(size))
    questions = (
        Question(stem=f"Question {row}?", options=options, answer=place, evidence=Evidence(""))
        for row, place in enumerate(places)
    )
    return Quiz(title="Bank", questions=tuple(questions))


def letters(quiz):
    return {question.stem: question.answer for question in quiz.questions}


@pytest.mark.parametrize(
    ("places", "size"), [([0] * 3, 4), ([0] * 12, 4), ([2] * 10, 3), ([0] * 8, 2), ([0, 1] * 6, 4)]
)
def test_crowded_keys_are_spread_evenly_in_the_later_versions(places, size):
    quiz = keyed(places, size)
    keys = {question.stem: question.key for question in quiz.questions}
    assert version(quiz, 0) == quiz
    for index in (1, 2, 3):
        later = version(quiz, index)
        counts = Counter(letters(later).values())
        assert max(counts.values()) - min(counts[place] for place in range(size)) <= 1
        assert {question.stem: question.key for question in later.questions} == keys
        assert version(quiz, index) == later


def test_spread_keys_have_another_letter_in_each_later_version():
    versions = [letters(version(keyed([0] * 12), index)) for index in (1, 2, 3)]
    assert all(len({each[stem] for each in versions}) == 3 for stem in versions[0])


@pytest.mark.parametrize("index", [1, 2, 3])
def test_keys_that_are_mixed_already_move_on_by_one_letter_a_version(index):
    quiz = keyed([2, 0, 3, 1, 1, 2, 0, 3, 1])
    assert letters(version(quiz, index)) == {stem: (place + index) % 4 for stem, place in letters(quiz).items()}
