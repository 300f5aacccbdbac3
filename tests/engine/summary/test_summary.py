import numpy as np
import pytest

from quizwright import SummaryOptions, read_document, read_text
from quizwright.core.assets import asset_path
from quizwright.documents.source import Source
from quizwright.summary import refine
from quizwright.summary.attention import Attention
from quizwright.summary.check import checked
from quizwright.summary.plan import Point
from quizwright.summary.quoting import with_paired_quotes

VOLCANOES = read_document(asset_path("samples/volcanoes.txt"))
BEES = Source(
    read_text(
        "Bees carry pollen from flower to flower. Pollen is carried between flowers by bees. "
        "A hive has a single queen. She lays all the eggs of the colony in spring."
    )
)


def chosen(weights, count, gate):
    vectors = np.array([[1, 0, 0], [0.8, 0.6, 0], [0, 0, 1], [0, 1, 0]])
    return [s.index for s in refine.choose(Attention(BEES.sentences, vectors, np.array(weights)), BEES, count, gate)]


def test_the_hard_projection_leaves_nothing_of_what_is_covered_and_the_soft_one_some():
    vectors, covered = np.array([[3.0, 4.0]]), np.array([2.0, 0.0])
    assert refine.project_out(vectors, covered, refine.HARD)[0] == pytest.approx([0, 4])
    assert 0 < refine.project_out(vectors, covered, refine.SOFT)[0, 0] < 3
    assert refine.project_out(vectors, np.zeros(2), refine.HARD)[0] == pytest.approx([3, 4])


def test_refine_passes_over_a_repeat():
    assert chosen([1, 0.9, 0.8, 0], 2, refine.OFF) == [0, 1]
    assert chosen([1, 0.9, 0.8, 0], 2, refine.SOFT) == [0, 2]


def test_a_pronoun_comes_with_its_noun_or_not_at_all():
    assert chosen([0.5, 0, 0, 1], 2, refine.SOFT) == [2, 3]
    assert chosen([0.5, 0, 0, 1], 1, refine.SOFT) == [0]


def test_a_sentence_that_only_passes_a_pronoun_along_is_skipped():
    source = Source(
        read_text(
            "The Vikings sailed from Norway in long wooden ships. They traded furs along the rivers of Russia. "
            "They settled on the coast of Greenland. They left that coast because the winters grew colder."
        )
    )
    attention = Attention(source.sentences, np.eye(4), np.array([0, 0, 0, 1]))
    assert [sentence.index for sentence in refine.choose(attention, source, 2, refine.SOFT)] == [0, 3]


@pytest.mark.parametrize(
    ("cut", "whole"),
    [
        ('"The ice is thin.', '"The ice is thin."'),
        ("Come back,” she said.", "“Come back,” she said."),
        ("Billed as “the best ”, it failed.", "Billed as “the best ”, it failed."),
        ('The so-called "ice road" melts.', 'The so-called "ice road" melts.'),
    ],
)
def test_a_sentence_cut_from_a_speech_has_paired_quotes(cut, whole):
    assert with_paired_quotes(cut) == whole


@pytest.mark.models
@pytest.mark.parametrize("rewrite", [False, True])
def test_the_answer_comes_first_with_its_evidence(engine, rewrite):
    options = SummaryOptions(query="Why do people farm near volcanoes?", sentences=3, rewrite=rewrite)
    summary = engine.summary(VOLCANOES, options)
    assert "soil" in " ".join(sentence.text for sentence in summary.sentences[:2])
    assert all(sentence.evidence[0].text in VOLCANOES.text for sentence in summary.sentences)
    assert rewrite or all(sentence.text in VOLCANOES.text for sentence in summary.sentences)


@pytest.mark.models
def test_a_query_off_the_topic_is_declined(engine):
    summary = engine.summary(VOLCANOES, SummaryOptions(query="How do banks set interest rates?"))
    assert summary.sentences == ()
    assert "does not seem to address" in summary.notices[0]


@pytest.mark.models
def test_with_no_query_the_whole_text_is_summed_up(engine):
    summary = engine.summary(VOLCANOES, SummaryOptions())
    places = [VOLCANOES.text.index(sentence.evidence[0].text) for sentence in summary.sentences]
    assert len(places) == 5
    assert places == sorted(places)
    assert places[0] < len(VOLCANOES.text) / 2 < places[-1]
    asked = SummaryOptions(query="What are the main points?")
    assert engine.summary(VOLCANOES, asked).sentences == summary.sentences


@pytest.mark.models
@pytest.mark.parametrize(
    ("draft", "is_kept"),
    [
        ("The Romans defeated the Gauls at Alesia.", True),
        ("The Gauls defeated the Romans at Alesia.", False),
        ("The Romans defeated the Gauls at Alesia in 58 BC.", False),
        ("The Romans under Nero defeated the Gauls at Alesia.", False),
        ("The Romans never defeated the Gauls at Alesia.", False),
    ],
)
def test_a_rewrite_that_the_source_does_not_support_gives_way(models, draft, is_kept):
    sentence = "After a long siege, the Romans defeated the Gauls at Alesia in 52 BC."
    first = tuple(Source(read_text(f"{sentence} {VOLCANOES.text}")).sentences[:1])
    [written] = checked([Point("detail", first, first)], [f"{draft}\n"], "", "standard", models)
    assert (written is not None) == is_kept


@pytest.mark.models
def test_a_book_is_searched_without_weighing_all_its_sentences(engine, models, monkeypatch):
    filler = [f"Crate {number} of the cargo held rope, nails and salted beef." for number in range(3200)]
    answer = "Coral reefs grow upward as the island beneath them slowly sinks."
    book = read_text("\n\n".join([*filler[:2900], answer, *filler[2900:]]))
    embedded, embed = set(), models.embed
    monkeypatch.setattr(models, "embed", lambda texts: embedded.update(texts) or embed(texts))
    summary = engine.summary(book, SummaryOptions(query="How are coral reefs formed?", sentences=1, rewrite=False))
    assert summary.text == answer
    assert len(embedded) < 100
