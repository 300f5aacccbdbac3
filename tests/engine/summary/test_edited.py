import json
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

import quizwright
from quizwright import Evidence, Summary, SummarySentence, read_text
from quizwright.core.doubts import screened
from quizwright.documents.source import Source
from quizwright.languages.words import share_in
from quizwright.summary.edited import checked

MOON, BULGE = "The Moon pulls on the oceans.", "It raises a bulge of water on the near side."
FUNDY, NEAP = "The Bay of Fundy has a range of 16 metres.", "Neap tides come twice in each month."
TEXT = f"# Tides\n\n{MOON} {BULGE}\n\n# Places\n\nSome coasts have 4 tides a day. Others have one. {FUNDY} {NEAP}"
MODELS = SimpleNamespace(embed=lambda texts: np.zeros((len(texts), 2)))


@pytest.fixture
def check(monkeypatch):
    """With a checker that believes whatever has nine tenths of its words in the passage."""
    monkeypatch.setattr(
        "quizwright.models.checker.support", lambda _, cases: [share_in(claim, text) for text, claim in cases]
    )
    source = Source(read_text(TEXT))

    def check(text, *evidence):
        found = checked(SummarySentence(text, tuple(map(Evidence, evidence)), checked=False), source, MODELS)
        return found.warning or found.status, [each.text for each in found.evidence]

    return check


def test_a_reworded_sentence_keeps_its_evidence_whose_it_is_explained_by_the_sentence_before(check):
    assert check("The Moon raises a bulge.", BULGE) == ("ready", [BULGE])


def test_an_edit_that_moves_to_another_fact_gets_other_evidence(check):
    assert check("Neap tides come each month.", BULGE) == ("ready", [NEAP])


def test_a_new_sentence_may_rest_on_several(check):
    assert check("The Moon pulls the oceans, and neap tides come twice a month.") == ("ready", [MOON, NEAP])


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("The Bay of Biscay has a range of 17 metres.", "The text does not have “17”, “Biscay”."),
        ("The Bay of Fundy has a range of 4 metres.", "The text does not have “4” where it speaks of this."),
        ("The Bay of Fundy has a dangerous range.", "The text does not seem to say this."),
    ],
)
def test_a_doubt_gives_its_reason_and_the_nearest_words(check, text, reason):
    assert check(text) == (reason, [FUNDY])


def test_some_is_not_all(check):
    assert check("All coasts have 4 tides a day.")[0] == "The text seems less sweeping than “all”."


def test_a_true_sentence_does_not_carry_a_false_one_that_is_typed_with_it(check):
    assert check(f"{BULGE} {NEAP} {FUNDY} Oceans freeze.")[0] == "The text does not seem to say this."


def test_a_verdict_is_saved_and_an_older_file_has_none_to_lose(tmp_path):
    doubted = SummarySentence("Tides are cheese.", (), warning="The text does not seem to say this.")
    summary = Summary(title="Tides", query="", sentences=(doubted, replace(doubted, warning=None, checked=False)))
    quizwright.save(summary, tmp_path / "new.json")
    assert quizwright.load(tmp_path / "new.json") == summary
    old = {"format_version": 1, "kind": "summary", "title": "T", "query": ""}
    (tmp_path / "old.json").write_text(json.dumps(old | {"sentences": [{"text": MOON, "evidence": [], "warning": 1}]}))
    (sentence,) = quizwright.load(tmp_path / "old.json").sentences
    assert (sentence.status, sentence.other_keys) == ("ready", {"own_warning": 1})


def test_an_export_names_the_sentences_in_doubt_or_leaves_them_out():
    doubted, ready = SummarySentence("Tides are cheese.", (), warning="Not so."), SummarySentence(MOON, ())
    summary = Summary(title="Tides", query="", sentences=(doubted, ready))
    assert screened(summary, (), with_reasons=True) == (summary, ("“Tides are cheese.” is in doubt: Not so.",))
    assert screened(summary, ("doubt",), with_reasons=True)[0].sentences == (ready,)
