import pytest

from quizwright import read_text
from quizwright.documents.source import Source
from quizwright.quiz.candidate import Candidate
from quizwright.quiz.planning import Planner
from quizwright.quiz.prompts import Window

SOURCE = Source(
    read_text(
        "Bees gather nectar from flowers and carry it home to the hive. "
        "Workers build the comb out of wax from their own glands. "
        "The queen lays one egg in each empty cell of the comb. "
        "A strong colony holds 50,000 bees in summer. "
        "Karl von Frisch explained their dance in 1927."
    )
)


def asking(index, stem, key):
    return Candidate(SOURCE.sentences[index], Window("", "", ""), stem, key)


def test_two_good_items_are_preferred_to_a_better_one_that_shuts_both_out():
    best = asking(0, "Bees gather nectar from flowers and carry it home to _____.", "the hive")
    first, second = asking(0, "What do bees gather?", "nectar"), asking(2, "Where does the queen lay?", "in the hive")
    planner = Planner(SOURCE, 2)
    assert planner.plan({best: 0.5, first: 0.4, second: 0.3}, 2) == [first, second]
    assert planner.plan({best: 0.5, first: 0.4, second: 0.3}, 1) == [best]


def test_a_stem_that_prints_another_key_costs_the_pair():
    wax = asking(1, "What do workers build with?", "wax")
    hinting, plain = (asking(2, f"Who lays an egg in each {kind} cell?", "the queen") for kind in ("wax", "empty"))
    planner = Planner(SOURCE, 4)
    assert planner.fit(hinting, [wax]) == planner.fit(wax, [hinting]) < planner.fit(plain, [wax]) == 1


def test_a_second_number_gives_way_to_another_kind_of_fact():
    size, year = asking(3, "How many bees can a colony hold?", "50,000"), asking(4, "When was the dance read?", "1927")
    name = asking(1, "What do workers build with?", "wax")
    assert Planner(SOURCE, 2).plan({size: 0.5, year: 0.45, name: 0.4}, 2) == [size, name]


@pytest.mark.parametrize(
    ("repeats", "earlier", "second"), [(20, 0, "near"), (200, 0, "far"), (200, 4, "near")], ids=["page", "book", "more"]
)
def test_a_book_gives_each_item_a_part_of_its_own(repeats, earlier, second):
    source = Source(read_text(f"{SOURCE.document.text}\n\n" * repeats))

    def at(share, stem, key):
        return Candidate(source.sentences[int(share * len(source.sentences))], Window("", "", ""), stem, key)

    items = {
        "best": at(0.05, "What do bees gather?", "nectar"),
        "near": at(0.4, "What do workers build with?", "wax"),
        "far": at(0.9, "Who lays the eggs?", "the queen"),
    }
    values = dict(zip(items.values(), (0.5, 0.4, 0.3), strict=True))
    assert Planner(source, 2, earlier).plan(values, 2) == [items["best"], items[second]]
