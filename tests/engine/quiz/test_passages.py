import random
import sys

import pytest
from engine.quiz.scripted import SOURCE, ScriptedModels

from quizwright import read_text
from quizwright.documents.source import Source
from quizwright.quiz.lesson import MOST_SENTENCES
from quizwright.quiz.orders import OrderBook
from quizwright.quiz.passages import around, askable, cut
from quizwright.quiz.records import SKILLS

SENTENCES = [sentence.text for sentence in SOURCE.sentences]


def book(paragraphs, seed=0):
    rng = random.Random(seed)
    texts = (" ".join(rng.choices(SENTENCES, k=rng.randint(1, 12))) for _ in range(paragraphs))
    return Source(read_text("\n\n".join(texts)))


def orders_of(waves):
    return [order for wave in waves for order in wave]


@pytest.mark.parametrize("seed", range(5))
def test_passages_hold_every_sentence_once_and_fit_the_lesson(seed):
    source = book(20, seed)
    passages = cut(source)
    assert [sentence for passage in passages for sentence in passage.sentences] == source.sentences
    assert max(len(passage.sentences) for passage in passages) <= MOST_SENTENCES
    assert all(around(passage.sentences[-1], source) == passage for passage in passages)


def test_a_passage_ends_at_a_heading():
    source = Source(read_text(f"# Ice\n\n{' '.join(SENTENCES[:6])}\n\n# Bees\n\n{' '.join(SENTENCES[8:])}"))
    assert [len(passage.sentences) for passage in cut(source)] == [6, 4]


def test_a_question_a_fragment_and_a_row_of_figures_are_not_asked_about():
    others = "Why do some frozen rivers move faster? Quite so. Totals 12 340 77 9081 45 66 1200 13 58."
    source = Source(read_text(f"{' '.join(SENTENCES[:3])} {others}"))
    assert [sentence.text for sentence in askable(source, (), ScriptedModels())] == SENTENCES[:3]


@pytest.mark.parametrize("seed", range(8))
def test_orders_keep_to_open_sentences_and_to_the_count(seed):
    rng, source = random.Random(seed), book(10, seed)
    allowed, taken = (set(rng.sample(source.sentences, len(source.sentences) // part)) for part in (2, 4))
    drafts = rng.randint(1, 60)
    orders = orders_of(OrderBook(source, allowed, taken).waves(drafts, SKILLS))
    assert 0 < sum(order.count for order in orders) <= drafts
    assert len({order.passage for order in orders}) == len(orders)
    assert all(set(order.sentences) <= (allowed - taken) & set(order.passage.sentences) for order in orders)


def test_nothing_is_ordered_on_closed_sentences():
    orders = OrderBook(SOURCE, SOURCE.sentences, ())
    orders.close(SOURCE.sentences)
    assert orders.waves(10, SKILLS) == []


def test_orders_span_a_book_and_the_first_wave_is_small():
    source = book(600)
    waves = OrderBook(source, source.sentences, ()).waves(30, SKILLS)
    quarters = {4 * order.sentences[0].index // len(source.sentences) for order in orders_of(waves)}
    assert quarters == {0, 1, 2, 3}
    assert sum(order.count for order in orders_of(waves)) == 30
    assert len(waves[0]) < len(waves[1])


def calls_to_order(source):
    """Unlike a time, a count of calls is the same on a busy machine."""
    calls = []
    sys.setprofile(lambda *_: calls.append(None))
    try:
        OrderBook(source, askable(source, (), ScriptedModels()), ()).waves(30, SKILLS)
    finally:
        sys.setprofile(None)
    return len(calls)


def test_ten_times_the_text_takes_about_ten_times_the_work():
    assert calls_to_order(book(600, seed=1)) < 15 * calls_to_order(book(60, seed=2))
