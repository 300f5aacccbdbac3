import pytest

from quizwright import Evidence
from quizwright.documents.source import Sentence
from quizwright.quiz.candidate import Candidate, asks_for_reasoning
from quizwright.quiz.completion import as_completion
from quizwright.quiz.flaws import clash, key_flaw, reading_flaw
from quizwright.quiz.prompts import Window


def draft(text, key, stem="", index=0):
    return Candidate(Sentence(text, Evidence(text), index, 0, ""), Window("", "", text), stem, key)


@pytest.mark.parametrize(
    ("text", "key", "stem", "blanked"),
    [
        ("Bees store honey in a hive.", "hive", "Bees store honey in _____.", "a hive"),
        ("However, bees make honey from nectar.", "from nectar", "Bees make honey from _____.", "nectar"),
        ("Bees also make honey from nectar.", "nectar", "Bees make honey from _____.", "nectar"),
        ("After all, bees make honey from nectar.", "nectar", "Bees make honey from _____.", "nectar"),
        ("Wild bees, however, make honey from nectar.", "nectar", "Wild bees make honey from _____.", "nectar"),
        ("Bees dance and also make wax from honey.", "honey", "Bees dance and also make wax from _____.", "honey"),
        ("Male honey bees are also called drones.", "drones", "Male honey bees are also called _____.", "drones"),
        ("Wasps hunt flies; bees make honey from nectar.", "nectar", "Bees make honey from _____.", "nectar"),
        ("The queen lays all eggs in spring.", "the queen", "_____ lays all eggs in spring.", "the queen"),
        (
            "They make sweet honey from nectar.",
            "nectar",
            "Complete the quotation: “They make sweet honey from _____.”",
            "nectar",
        ),
    ],
)
def test_the_key_becomes_a_blank_in_the_texts_own_words(text, key, stem, blanked):
    made = as_completion(draft(text, key))
    assert (made.stem, made.key) == (stem, blanked)


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("Bees gather nectar and turn the nectar into honey.", "nectar"),
        ("Bees gather nectar and pollen in warm weather.", "pollen"),
        ("The dance of bees was decoded by Karl Frisch.", "Frisch"),
        ("Bees count the light that people call ultraviolet (UV) among colours.", "UV"),
        ("Young workers make up 60% of a summer hive.", "60"),
        ("Young bees are fed on royal jelly for days.", "royal"),
        ("Bees make honey from nectar.", "pollen"),
    ],
)
def test_a_blank_that_would_be_unfair_is_not_made(text, key):
    assert as_completion(draft(text, key)) is None


def test_a_blank_after_because_asks_for_reasoning():
    assert asks_for_reasoning("Bees swarm because _____.")
    assert not asks_for_reasoning("Because hives grow full, _____ swarm.")


@pytest.mark.parametrize(
    ("text", "stem", "key", "flaw"),
    [
        ("Bees swarm because the hive is full.", "Why do bees swarm?", "the hive is full", None),
        ("Bees swarm because the hive is full.", "Why is the hive full?", "bees swarm", "takes an effect for a cause"),
        ("Bees fly, although rain is falling.", "Why do bees fly?", "rain is falling", "takes a contrast for a cause"),
        ("Bees make honey.", "Which bees make honey for bees?", "workers", "repeats a word"),
        ("A hive holds 900 drones.", "What does a hive hold?", "900 drones", "asks for no number"),
        ("A hive holds 900 drones.", "How many drones does a hive hold?", "900 drones", None),
        ("The hive is warm.", "What is the hive called?", "warm", "asks for a name that is not given"),
    ],
)
def test_a_draft_that_misreads_its_sentence(text, stem, key, flaw):
    assert reading_flaw(draft(text, key, stem)) == flaw


def test_a_bare_count_is_no_key():
    assert key_flaw("two basic problems") == "has an empty key"
    assert key_flaw("two chambers") is None


def test_a_short_and_a_full_name_are_one_key():
    first = draft("Karl Frisch studied bees.", "Karl Frisch", "Who studied bees?")
    second = draft("Frisch won a prize.", "Frisch", "Who won a prize?", index=9)
    assert clash(first, second) == "same key"
