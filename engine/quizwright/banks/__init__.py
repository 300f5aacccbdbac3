"""Questions that already exist: in question banks, in saved quizzes and in a document's own exercises."""

from quizwright.banks.merging import merge_quizzes
from quizwright.banks.own.finding import OwnQuestion, own_questions
from quizwright.banks.reading import SUFFIXES, parse_questions, read_questions
from quizwright.banks.searching import Match, search_quizzes

__all__ = [
    "SUFFIXES",
    "Match",
    "OwnQuestion",
    "merge_quizzes",
    "own_questions",
    "parse_questions",
    "read_questions",
    "search_quizzes",
]
