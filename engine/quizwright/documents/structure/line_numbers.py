"""Tells the numbers in the margin of a reading passage from numbers that belong to its text."""

from itertools import pairwise

_STEPS = (1, 2, 3, 4, 5, 10)
_LEAST_WHEN_EVERY_LINE = 5


def counts_lines(numbered: list[tuple[int, int]]) -> bool:
    """Whether numbers, each given after the index of its line, go up evenly and in step with the lines."""
    if len(numbered) < 2:
        return False
    step = numbered[1][1] - numbered[0][1]
    if step not in _STEPS or numbered[1][1] % step or (step == 1 and len(numbered) < _LEAST_WHEN_EVERY_LINE):
        return False
    # A blank line may be counted, or a heading not.
    slack = 0 if step == 1 else 1 + step // 5
    return all(
        later - number == step and abs(below - line - step) <= slack
        for (line, number), (below, later) in pairwise(numbered)
    )
