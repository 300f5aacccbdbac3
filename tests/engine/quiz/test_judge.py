"""The real readings and heads, over made-up states and weights."""

import zlib
from dataclasses import replace

import numpy as np
import pytest
from engine.quiz.scripted import BEES, HIGH, LOW, SOUND, SOURCE, UNSOUND, ScriptedModels, draft_of, verified_of

from quizwright.languages.current import in_language
from quizwright.quiz.checks import doubts, judge
from quizwright.quiz.checks.reading import read_drafts, read_options
from quizwright.quiz.checks.verifier import Verifier
from quizwright.quiz.records import Distractor, Verified

DRAFTS = [draft_of(fact) for fact in BEES]
CASES = [(draft, option) for draft in DRAFTS for option in draft.wrong]


@pytest.fixture
def reader():
    def states(begun, last, layers, monitor):
        seeds = (zlib.crc32(each.reply.encode()) for each in begun)
        return np.stack([np.random.default_rng(seed).normal(size=(last, len(layers), 8)) for seed in seeds])

    models = ScriptedModels()
    models.states = states
    return models


def read_our_drafts(drafts, models):
    return read_drafts(drafts, SOURCE, models)


@pytest.mark.parametrize(("read", "cases"), [(read_our_drafts, DRAFTS), (read_options, CASES)])
def test_a_reading_is_finite_and_does_not_depend_on_its_batch(reader, read, cases):
    vectors = np.stack([reading.vector for reading in read(cases, reader)])
    assert np.isfinite(vectors).all()
    assert len(np.unique(vectors, axis=0)) == len(cases)
    assert (read(cases[-1:], reader)[0].vector == vectors[-1]).all()
    assert read([], reader) == []


def test_an_option_is_read_with_the_key_in_view(reader):
    first, second = read_options([(DRAFTS[0], "Clay"), (replace(DRAFTS[0], key="Resin"), "Clay")], reader)
    assert (first.states != second.states).any()


def test_the_checkers_opinion_of_a_key_moves_the_verdict(reader, monkeypatch):
    monkeypatch.setattr(judge, "chances", lambda head, rows: [0.5] * len(rows))
    right, wrong = Verifier(SOURCE, reader).verdicts([DRAFTS[0], draft_of(BEES[0], key="Clay")])
    assert right.sound > 0.5 > wrong.sound
    assert right.wrong_key < 0.5 < wrong.wrong_key


@pytest.mark.parametrize("opinion", [0.0, 1.0])
def test_a_checker_that_is_certain_leaves_the_judge_a_say(opinion):
    assert 0 < judge.with_checker("wrong_key", 0.1, opinion) < judge.with_checker("wrong_key", 0.9, opinion) < 1


def test_each_head_fills_its_own_field(reader, monkeypatch):
    chances = {"sound": 0.9, "wrong_key": 0.1, "unclear": 0.2, "trivial": 0.3, "good": 0.6, "right": 0.4}
    monkeypatch.setattr(judge, "chances", lambda head, rows: [chances[head]] * len(rows))
    verifier, draft = Verifier(SOURCE, reader), DRAFTS[0]
    (verdict,), (distractor,) = verifier.verdicts([draft]), verifier.distractors([(draft, "Clay")])
    joined = {head: judge.with_checker(head, chances[head], HIGH) for head in ("sound", "wrong_key")}
    assert vars(verdict) | vars(distractor) == chances | joined | {"text": "Clay", "good": pytest.approx(0.6 * 0.6)}
    assert verifier.rightness([(draft, "Clay"), (draft, draft.key)]) == pytest.approx([0.4, 1 - verdict.wrong_key])


def test_an_option_that_implies_the_key_or_a_better_option_is_dropped(reader):
    implied = {("The pH remains steady.", "The pH stays steady."), ("The pH rises.", "The pH rises a little.")}
    reader.entailment = lambda cases, *_: [HIGH if case in implied else LOW for case in cases]
    texts = ["The pH remains steady", "The pH rises a little", "The pH falls", "The pH stays steady"]
    judged = [Distractor(text, 0.6 + place / 10, LOW) for place, text in enumerate(texts)]
    best = Verifier(SOURCE, reader).best_distractors(draft_of(BEES[0], key="The pH rises"), judged)
    assert [each.text for each in best] == ["The pH stays steady", "The pH falls"]


def test_kindred_terms_are_not_taken_for_repeats_whatever_the_checker_says(reader):
    reader.entailment = lambda cases, *_: [HIGH] * len(cases)
    reader.embed = lambda texts: np.ones((len(texts), 1))
    judged = [Distractor(text, 0.8, LOW) for text in ("Potential energy", "Energy of movement")]
    best = Verifier(SOURCE, reader).best_distractors(draft_of(BEES[0], key="Kinetic energy"), judged)
    assert [each.text for each in best] == ["Potential energy"]


def test_the_reason_for_doubt_is_the_likeliest_fault():
    sound = verified_of(BEES[0])
    assert doubts.likeliest_fault(sound, sound.distractors) is None
    assert "minor point" in doubts.likeliest_fault(Verified(sound.draft, UNSOUND), sound.distractors)
    assert "“Resin” may be a right" in doubts.likeliest_fault(sound, [Distractor("Resin", LOW, HIGH)])
    assert "“Tuesday” may be too easy" in doubts.likeliest_fault(sound, [Distractor("Tuesday", LOW, LOW)])


def test_the_checker_sees_every_option_that_the_teacher_has_chosen(reader, monkeypatch):
    monkeypatch.setattr(judge, "chances", lambda head, readings: [0.2] * len(readings))
    draft = draft_of(BEES[0], key="Resin")
    found = Verifier(SOURCE, reader).chosen_distractors(replace(draft, wrong=(BEES[0].key,)))
    assert list(doubts.key_doubts(verified_of(BEES[0]), found)) == ["“Wax” may be a right answer too."]


def test_a_key_that_only_distant_sentences_bear_out_is_dropped(reader, monkeypatch):
    whole = DRAFTS[0].passage.text
    reader.entailment = lambda cases, _: [HIGH if whole in text else 0.5 for text, _ in cases]
    monkeypatch.setattr(judge, "chances", lambda head, rows: [HIGH if head == "sound" else LOW] * len(rows))
    assert Verifier(SOURCE, reader).borne_out(DRAFTS[:1]) == []


@pytest.mark.parametrize(
    ("support", "wrong_key", "ours", "guests"),
    [
        (0.99, 0.1, "ready", "ready"),
        (0.85, 0.2, "dropped", "doubt"),
        (0.99, 0.6, "dropped", "doubt"),
        (0.3, LOW, "dropped", "dropped"),
        (0.99, 0.9, "dropped", "dropped"),
    ],
)
def test_a_key_needs_both_checks_and_a_guests_likely_one_stays_in_doubt(
    reader, monkeypatch, support, wrong_key, ours, guests
):
    def fate(*, has_guest):
        reader.has_guest = has_guest
        for each in Verifier(SOURCE, reader).borne_out(DRAFTS[:1]):
            return "doubt" if "Check the key" in (doubts.likeliest_fault(each) or "") else "ready"
        return "dropped"

    chances = {"sound": HIGH, "wrong_key": wrong_key}
    reader.entailment = lambda cases, _: [support] * len(cases)
    monkeypatch.setattr(judge, "chances", lambda head, rows: [chances.get(head, LOW)] * len(rows))
    assert (fate(has_guest=False), fate(has_guest=True)) == (ours, guests)


def test_a_key_that_the_checker_believes_still_needs_the_judge(reader, monkeypatch):
    monkeypatch.setattr(judge, "chances", lambda head, rows: [HIGH] * len(rows))
    assert Verifier(SOURCE, reader).borne_out(DRAFTS) == []


@pytest.mark.parametrize(
    "faulty",
    [
        ("To fight", "To rest", "To sing"),
        ("To scare off wasps", "To scare off large wasps", "To call the swarm"),
    ],
    ids=["short beside the key", "two alike"],
)
def test_options_that_are_good_alone_can_fail_together(faulty):
    def confidence(texts):
        return doubts.confidence(verified_of(BEES[1]), [Distractor(text, 0.8, LOW) for text in texts])

    assert confidence(faulty) < 0.8 * confidence(BEES[1].wrong)


def test_two_like_options_are_named_as_the_reason_for_doubt():
    verified = replace(verified_of(BEES[1]), verdict=replace(SOUND, sound=0.5))
    alike = [Distractor(text, 0.8, LOW) for text in ("To scare off wasps", "To scare off large wasps", "To call out")]
    assert "are much alike" in doubts.likeliest_fault(verified, alike)


@pytest.mark.parametrize(("read", "cases"), [(read_our_drafts, DRAFTS[:1]), (read_options, CASES[:1])])
def test_a_reading_tells_the_heads_whether_it_is_of_english(reader, read, cases):
    with in_language("es"):
        assert not read(cases, reader)[0].counts["is_english"]
    assert read(cases, reader)[0].counts["is_english"]
