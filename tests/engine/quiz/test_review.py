import pytest

from quizwright import Evidence, Question, QuizOptions, read_text
from quizwright.languages.en.words import roots

pytestmark = pytest.mark.models

TEXT = read_text(
    "Honey bees collect nectar from clover, and also from lavender. "
    "Workers fan the hive with their wings because the moving air dries the honey. "
    "The only bee in the colony that lays eggs is called the queen. "
    "Bees build their combs from wax."
)


def written(stem, options, answer=0, kind="multiple_choice"):
    return Question(type=kind, stem=stem, options=options, answer=answer, evidence=Evidence(""))


def test_a_sound_item_gets_its_evidence_and_no_warning(engine):
    item = engine.check(TEXT, written("What do bees build their combs from?", ("Wax", "Clay", "Silk", "Paper")))
    assert (item.warning, item.evidence.text) == (None, "Bees build their combs from wax.")


@pytest.mark.parametrize(
    ("item", "warning"),
    [
        (
            written("What do bees build their combs from?", ("Wax", "Clay", "Silk"), 1),
            "does not seem to support “Clay”",
        ),
        (written("Where do honey bees collect nectar?", ("Clover", "Lavender", "Moss")), "“Lavender” may be a right"),
        (written("Bees build their combs from clay.", ("True", "False"), 0, "true_false"), "seems false"),
        (written("Bees build their combs from _____.", ("clay",), 0, "fill_blank"), "Check the key"),
        (written("Who painted Guernica?", ("Picasso", "Goya")), "does not seem to cover"),
    ],
)
def test_a_faulty_item_is_warned_of(engine, item, warning):
    assert warning in engine.check(TEXT, item).warning


def test_selected_words_become_the_key(engine):
    item = engine.ask_about(TEXT, "the queen")
    assert (item.key, len(item.options)) == ("The queen", 4)


def test_added_items_do_not_repeat_the_old_ones(engine):
    (old,) = engine.quiz(TEXT, QuizOptions(count=1)).questions
    (new,) = engine.quiz(TEXT, QuizOptions(count=1), besides=[old]).questions
    assert roots(new.key) != roots(old.key)
    assert new.stem != old.stem
