"""The window's rules that need no window."""

import json
from dataclasses import replace
from itertools import groupby

import pytest
from desktop.fake_engine import make_question
from hypothesis import given, settings
from hypothesis import strategies as st

from quizwright import QUESTION_TYPES, Evidence, Pair
from quizwright_desktop.pages.forms import focus_in
from quizwright_desktop.review.editor import QuestionEditor
from quizwright_desktop.review.question_types import QuestionTypes
from quizwright_desktop.session.draft import load_draft
from quizwright_desktop.session.sections import settled

QUESTION = make_question("multiple_choice", 1, Evidence("It is so."))


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["", "A", "B", "C"]), min_size=2, max_size=7), st.data())
def test_moving_questions_never_parts_a_section(sections, data):
    questions = [replace(QUESTION, stem=f"{number}?", section=name) for number, name in enumerate(sorted(sections))]
    moved = data.draw(
        st.lists(st.sampled_from(questions), min_size=1, unique=True).map(
            lambda each: sorted(each, key=questions.index)
        )
    )
    rest = [question for question in questions if question not in moved]
    place = data.draw(st.integers(0, len(rest)))
    result = settled([*rest[:place], *moved, *rest[place:]], range(place, place + len(moved)))
    headings = [name for name, _ in groupby(question.section for question in result) if name]
    assert len(headings) == len(set(headings)) and all(question in result for question in rest)


@pytest.mark.parametrize(
    ("typed", "focus"),
    [
        (" Moon, neap tide;, ", ("Moon", "neap tide")),
        (
            "1. Explain how heat, light and wind act\n\n• Define tide",
            ("Explain how heat, light and wind act", "Define tide"),
        ),
        ("1,000 years, 3.5 GHz", ("1,000 years", "3.5 GHz")),
    ],
)
def test_the_focus_is_terms_or_whole_objectives(typed, focus):
    assert focus_in(typed) == focus


def test_every_type_has_its_words():
    assert tuple(QuestionTypes().all()) == QUESTION_TYPES


def test_changing_the_marks_of_an_unusual_question_changes_nothing_else(app):
    pairs = tuple(Pair(term, option, Evidence("")) for term, option in (("cat", 1), ("oak", 0), ("dog", 1)))
    shared = replace(QUESTION, type="matching", options=("plant", "animal"), answer=1, pairs=pairs)
    code = replace(QUESTION, stem="    print(1)\n", options=(" a", "b\u00a0c", "d"))
    for question in (shared, code):
        editor = QuestionEditor(replace(question, marks=1 / 3))
        assert editor.question().marks == 1 / 3
        editor.marks.setValue(2)
        assert editor.question() == replace(question, marks=2)
    editor = QuestionEditor(shared)
    editor.rows[2].term.setPlainText("fox")
    assert [(pair.term, pair.option) for pair in editor.question().pairs] == [("cat", 1), ("oak", 0), ("fox", 1)]


def test_a_draft_that_the_first_release_left_opens(tmp_path):
    draft = {"kind": "short_answer", "stem": "Why?", "rows": [["So", ""]], "key": None, "truth": 0, "spares": []}
    (tmp_path / "question.draft").write_text(json.dumps({"draft": draft, "place": None}))
    assert load_draft(tmp_path / "question.draft").draft.question_type == "short_answer"
