"""A network's quiz. The network and the sentence vectors are stand-ins, except where a test is marked."""

import zlib
from types import SimpleNamespace

import numpy as np
import pytest

from quizwright import CLASSIC_METHODS, QUIZ_METHODS, Engine, Monitor, QuizOptions, read_document, read_text
from quizwright.baselines import OtherMethods, choice
from quizwright.baselines.items import Item, fit_to_show, unchecked_quiz
from quizwright.baselines.quiz import make_network_quiz
from quizwright.core.assets import asset_path
from quizwright.documents.source import Source
from quizwright.languages.words import roots

NETWORK_METHODS = [method for method in QUIZ_METHODS[1:] if method not in CLASSIC_METHODS]


def embed(texts):
    """Texts are near only if they share words."""
    vectors = np.full((len(texts), 4096), 1e-6)
    for row, text in enumerate(texts):
        vectors[row, [zlib.crc32(root.encode()) % 4096 for root in roots(text)]] = 1
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


MODELS = SimpleNamespace(embed=embed, monitor=Monitor())


def babble(cases):
    """Stems that every check of the default would refuse."""
    assert all(answer in sentence and sentence in paragraph for paragraph, sentence, answer in cases)
    return [f"what what of of {answer}" for _, _, answer in cases]


@pytest.fixture(scope="module")
def source():
    return Source(read_document(asset_path("samples/volcanoes.txt")))


def quiz_of(source, write=babble, besides=(), **options):
    return make_network_quiz(source, QuizOptions(method="bert-qg", **options), MODELS, write, besides)


@pytest.mark.parametrize("choices", [3, 4])
def test_what_the_network_writes_is_given_unchecked_with_full_options(source, choices):
    quiz = quiz_of(source, count=6, choices=choices)
    assert len({question.key for question in quiz.questions}) == 6
    assert len(quiz.notices) == 1 and "unchecked" in quiz.notices[0]
    for question in quiz.questions:
        assert question.status == "unchecked" and question.stem.lower() == f"what what of of {question.key}".lower()
        assert question.key.lower() in question.evidence.text.lower()
        assert len({option.lower() for option in question.options}) == choices
        assert question.spares and not set(question.spares) & set(question.options)


def test_questions_come_from_all_over_the_text_in_its_order(source):
    places = [source.document.text.index(q.evidence.text) for q in quiz_of(source, count=4).questions]
    assert places == sorted(set(places))
    assert places[0] < len(source.document.text) / 3 < 2 * len(source.document.text) / 3 < places[-1]


def test_the_seed_decides_the_quiz(source):
    assert quiz_of(source, seed=1) == quiz_of(source, seed=1) != quiz_of(source, seed=2)


def test_more_questions_have_new_keys_and_new_sentences(source):
    first = quiz_of(source, count=4).questions
    both = first + quiz_of(source, count=4, besides=first).questions
    assert len({question.key for question in both}) == len({question.evidence for question in both}) == 8


def test_the_focus_chooses_the_sentences(source):
    questions = quiz_of(source, count=2, focus=("magma",)).questions
    assert len(questions) == 2 and all("magma" in question.evidence.text.lower() for question in questions)
    assert "nothing on cricket" in quiz_of(source, focus=("cricket",)).notices[0]


def test_types_take_turns_and_one_that_it_cannot_write_is_named(source):
    quiz = quiz_of(source, count=4, types=("multiple_choice", "matching", "short_answer", "essay"))
    assert [question.type for question in quiz.questions] == [
        "multiple_choice",
        "short_answer",
        "essay",
        "multiple_choice",
    ]
    assert quiz.questions[2].key == quiz.questions[2].evidence.text
    assert "cannot write these types: matching" in quiz.notices[1]


@pytest.mark.parametrize(("stem", "given"), [(" ", 0), ("Who is the idiot?", 0), ("What is it?", 1)])
def test_an_empty_indecent_or_repeated_stem_is_left_out(source, stem, given):
    quiz = quiz_of(source, lambda cases: [stem] * len(cases), count=3)
    assert len(quiz.questions) == given and f"gave {given} of the 3" in quiz.notices[-1]


def test_a_number_gets_other_numbers():
    text = "the old stone bridge over the river fell in 1872, after a long and bitter winter of floods."
    source = Source(read_text(f"{text.capitalize()} Did they ever build it again, or did they have to use the ferry?"))
    [question] = quiz_of(source, count=1).questions
    assert question.key == "1872" and all(1800 < int(option) < 1950 for option in question.options)


def test_indecent_and_twice_spelt_options_are_left_out(source):
    item = Item(source.sentences[0], "Which?", "Lava", ("Murder", "LAVA", "ash", "Ash", "Gas", "Mud"))
    items = list(fit_to_show([item], source, ()))
    [question] = unchecked_quiz(items, ["multiple_choice"], source, QuizOptions(count=1, choices=3), ()).questions
    assert (sorted(question.options), question.key, question.spares) == (["Ash", "Gas", "Lava"], "Lava", ("Mud",))


@pytest.mark.parametrize("method", QUIZ_METHODS[1:])
def test_a_baseline_asks_only_for_the_models_that_it_needs(source, monkeypatch, method):
    def load_models(*roles):
        raise StopIteration(set(roles))

    monkeypatch.setattr(choice, "require", lambda method: None)
    with pytest.raises(StopIteration) as asked:
        OtherMethods("cpu").quiz(source, QuizOptions(method=method), load_models, print, ())
    roles = asked.value.value
    assert roles and "writer" not in roles
    assert ("t5-baseline" in roles, "checker" in roles) == (method.startswith("t5"), method == "t5-entities")


@pytest.mark.models
@pytest.mark.parametrize("method", NETWORK_METHODS)
def test_every_shipped_network_fills_a_quiz(source, method):
    heard = []
    quiz = Engine(device="cpu").quiz(source.document, QuizOptions(count=5, method=method), on_question=heard.append)
    assert list(quiz.questions) == heard
    assert [(len(question.options), question.status) for question in heard] == [(4, "unchecked")] * 5
