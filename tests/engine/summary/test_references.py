"""References that a reader of the summary could not resolve. The texts are model-written."""

import pytest

from quizwright import read_text
from quizwright.documents.source import Source
from quizwright.summary.joining import joined
from quizwright.summary.references import is_loose, is_vague, unpointed, with_names

FILLER = "Barges carried coal and iron between the towns of the north. Horses walked beside them along a gravel path."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("In return, the town gave up its tolls.", True),
        ("One example is the Kelby tunnel.", True),
        ("Two years later, the canal closed.", True),
        ("“The canal is safe,” he said.", True),
        ("Boats from the coal fields of the north and the west all had to pay these tolls.", True),
        ("Tolls paid for the locks, the bridges and the long tunnels, and boatmen hated these tolls.", False),
        ("Once a lock is full, its gates open.", False),
        ("Locks lift boats uphill.", False),
    ],
)
def test_a_sentence_that_needs_the_one_before_it_is_loose(text, expected):
    assert is_loose(text) == expected


@pytest.mark.parametrize(
    ("text", "said", "expected"),
    [
        ("The plan failed.", "Locks leak.", True),
        ("The plan failed.", "Brindley drew up a plan.", False),
        ("The plan to dig a tunnel failed.", "", False),
    ],
)
def test_the_plan_is_vague_until_one_is_brought_up(text, said, expected):
    assert is_vague(text, said) == expected


@pytest.mark.parametrize(("query", "first"), [("Why were the deep locks built?", "The"), ("locks", "These")])
def test_a_pointer_goes_only_if_the_query_names_the_thing(query, first):
    assert unpointed("These deep locks were built for coal.", query) == f"{first} deep locks were built for coal."


@pytest.mark.parametrize(
    ("before", "said", "named", "cited"),
    [
        ("Owners backed the Kelby Act.", "", "Boatmen hated the Kelby Act.", 2),
        ("Owners backed the Kelby Act.", "An act set the tolls.", "Boatmen hated the act.", 1),
        ("Owners backed the Kelby Act and the Towpath Act.", "", "Boatmen hated the act.", 1),
    ],
)
def test_a_vague_noun_gets_its_name_if_there_is_just_one(before, said, named, cited):
    source = Source(read_text(f"{FILLER} {before} Boatmen hated the act."))
    sentence = with_names(joined(source.sentences[3:], source), said, source.sentences[:3])
    assert (sentence.text, len(sentence.evidence)) == (named, cited)
