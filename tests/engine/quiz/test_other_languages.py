import random

import pytest
from engine.quiz.scripted import SOUND, ScriptedModels

from quizwright import BLANK, QuizOptions, read_text
from quizwright.documents.source import Source
from quizwright.languages import numbers
from quizwright.languages.current import in_language
from quizwright.languages.punctuation import as_question
from quizwright.quiz import options
from quizwright.quiz.checks.rules import draft_flaw, option_flaw
from quizwright.quiz.options import kinds
from quizwright.quiz.passages import around
from quizwright.quiz.records import Draft, Verified
from quizwright.quiz.types import ITEM_TYPES
from quizwright.quiz.types.workshop import Workshop

SOURCE = Source(
    read_text(
        "El paso de líquido a gas se llama vaporización y lleva a la formación de nubes. Las nubes se forman porque el "
        "aire se enfría al subir por la ladera. En Europa llueve más en el oeste que en el este del continente."
    )
)


def draft(stem, key, skill="recall"):
    return Draft(around(SOURCE.sentences[0], SOURCE), SOURCE.sentences[0], skill, stem, key)


def made(kind, draft, statement=""):
    models = ScriptedModels()
    models.replies = lambda chats, *_: [statement for chat in chats if chat.examples[0][0].startswith("Question: ¿")]
    with in_language("es"):
        items = ITEM_TYPES[kind].make([Verified(draft, SOUND)], Workshop(SOURCE, QuizOptions(), models))
    return [item.question for item in items]


@pytest.mark.parametrize(
    ("language", "key", "below", "above"),
    [
        ("es", "Unos 100.000 habitantes", "Unos 50.000 habitantes", "Unos 200.000 habitantes"),
        ("es", "En el año 710", "En el año 700", "En el año 720"),
        ("es", "El 14 de julio", "El 12 de julio", "El 16 de julio"),
        ("de", "Um 6,4 °C", "Um 3,2 °C", "Um 13,0 °C"),
        ("de", "Im 17. Jahrhundert", "Im 15. Jahrhundert", "Im 19. Jahrhundert"),
        ("de", "Am 1. Januar 1830", "Am 1. Januar 1820", "Am 1. Januar 1840"),
        ("de", "Fast 6.000 Kilometer", "Fast 3.000 Kilometer", "Fast 12.000 Kilometer"),
        ("fr", "Environ 78 %", "Environ 63 %", "Environ 93 %"),
        ("fr", "8 000 mètres", "4 000 mètres", "16 000 mètres"),
        ("it", "Nel 50 a.C.", "Nel 40 a.C.", "Nel 60 a.C."),
        ("pt", "2 litros", None, "3 litros"),
    ],
)
def test_other_values_are_written_as_the_key_is(language, key, below, above):
    with in_language(language):
        assert numbers.is_quantity(key)
        lower, higher = numbers.neighbours(key, random.Random(0))
    assert (lower[-1] if lower else None, higher[0]) == (below, above)


def test_numbers_are_read_with_a_decimal_comma():
    with in_language("de"):
        assert [numbers.magnitude(text) for text in ("3,5 km", "1.500 km", "Fassung 1.2.3")] == [3.5, 1500, None]
        assert not numbers.is_quantity("Weil CO2 entsteht")
        assert not numbers.is_quantity("Weil 1871 das Deutsche Reich gegründet wurde")
        assert numbers.is_bound("Mehr als 50 Jahre")
        assert (numbers.spellings("4 Kammern")[1], numbers.spellings("Vier")) == ("vier Kammern", ["4"])


@pytest.mark.parametrize(
    ("language", "stem", "expected"),
    [
        ("es", "Qué es el magma?", "¿Qué es el magma?"),
        ("es", "Ana calienta agua. Qué ocurre?", "Ana calienta agua. ¿Qué ocurre?"),
        ("es", "Quién gobernaba en el 44 a. C.?", "¿Quién gobernaba en el 44 a. C.?"),
        ("es", "En Roma, ¿quién mandaba?", "En Roma, ¿quién mandaba?"),
        ("fr", "Qu'est-ce que le magma?", "Qu'est-ce que le magma ?"),
        ("en", "What is magma?", "What is magma?"),
    ],
)
def test_a_question_gets_the_marks_of_its_language(language, stem, expected):
    with in_language(language):
        assert as_question(stem) == expected


@pytest.mark.parametrize(
    ("language", "option", "flaw"),
    [
        ("de", "Die Temperatur steigt an", None),
        ("de", "Zellen, die die Nahrung aufnehmen", None),
        ("fr", "De l'or", None),
        ("fr", "Un an", None),
        ("es", "Porque aumenta la", "is cut short"),
        ("es", "La sangre sangre venosa", "is garbled"),
    ],
)
def test_an_option_is_judged_by_the_grammar_of_its_language(language, option, flaw):
    with in_language(language):
        assert option_flaw(option) == flaw


def test_a_stem_with_a_stressed_negation_is_refused():
    with in_language("de"):
        assert draft_flaw("Welches Gas ist NICHT brennbar?", "Helium") == "is negative"


def test_no_english_gets_into_the_options():
    europe = draft("¿Dónde llueve más en el oeste?", "Asia")
    assert list(kinds.variations("Asia"))
    with in_language("es"):
        assert kinds.of_the_same_kind(europe, SOURCE, ScriptedModels()) == []
        assert not options.is_printable("The cooling of air", SOURCE)
        assert options.is_printable("Un agujero negro", SOURCE)
        assert not options.is_printable("La tortura", SOURCE)


def test_a_typed_answer_keeps_its_accent_and_may_come_with_its_article():
    (question,) = made("short_answer", draft("¿Cómo se llama el paso de líquido a gas?", "La vaporización"))
    assert question.options == ("vaporización", "La vaporización")
    assert made("short_answer", draft("¿Cuál de los siguientes es un cambio de estado?", "La vaporización")) == []


def test_a_blank_is_made_from_examples_in_the_language_and_has_no_english_article():
    asked = draft("¿A qué lleva calentar un líquido?", "A vaporización")
    (question,) = made("fill_blank", asked, "Calentar un líquido lleva a vaporización.")
    assert question.stem == f"Calentar un líquido lleva a {BLANK}."


def test_a_question_for_reasons_can_be_a_written_one():
    assert len(made("essay", draft("¿Por qué se forman las nubes?", "Porque el aire se enfría", "why"))) == 1
    assert made("essay", draft("¿Cómo se llama el paso de líquido a gas?", "Vaporización")) == []
