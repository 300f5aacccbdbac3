from random import Random

import pytest

from quizwright import read_text, select
from quizwright.documents.source import Source
from quizwright.languages.current import current_language, in_language
from quizwright.languages.en.reference import leans_back
from quizwright.languages.numbers import magnitude, neighbours, spellings
from quizwright.languages.sentences import split_sentences
from quizwright.languages.words import capitalised, holds, joined, roots, share_in, unsupported_facts

TEXTS = {
    "en": "Volcanoes are openings in the crust through which magma comes out. Most of them lie at the edges of the "
    "plates, where one plate sinks under another. Their ash makes the soil fertile.",
    "es": "Los volcanes son aberturas de la corteza por las que sale el magma. La mayoría se encuentra en los bordes "
    "de las placas, donde una placa se hunde debajo de otra. Sus cenizas hacen fértil el suelo.",
    "fr": "Les volcans sont des ouvertures de la croûte par lesquelles sort le magma. La plupart se trouvent au bord "
    "des plaques, là où une plaque plonge sous une autre. Leurs cendres rendent le sol fertile.",
    "de": "Vulkane sind Öffnungen der Erdkruste, durch die Magma austritt. Die meisten liegen an den Rändern der "
    "Platten, wo eine Platte unter eine andere sinkt. Ihre Asche macht den Boden fruchtbar.",
    "pt": "Os vulcões são aberturas da crosta por onde sai o magma. A maioria fica nas bordas das placas, onde uma "
    "placa mergulha por baixo de outra. As suas cinzas tornam o solo fértil.",
    "it": "I vulcani sono aperture della crosta da cui esce il magma. La maggior parte si trova ai margini delle "
    "placche, dove una placca sprofonda sotto un'altra. Le loro ceneri rendono fertile il suolo.",
}
SWEDISH = "Sverige är ett land i norra Europa som har många sjöar och stora skogar. " * 4


@pytest.mark.parametrize("language", TEXTS)
def test_a_document_knows_its_language(language):
    document = read_text(TEXTS[language])
    source = Source(document)
    assert (document.language, source.language, document.notices) == (language, language, ())
    assert (len(source.sentences), source.is_spoken) == (3, False)
    assert current_language() == "en"


def test_an_unsupported_language_is_named_on_opening_and_a_supported_part_can_be_chosen():
    document = read_text(f"# Sverige\n\n{SWEDISH * 5}\n\n# Volcanes\n\n{TEXTS['es']}")
    assert document.language == "sv"
    assert "seems to be in Swedish" in document.notices[0]
    part = select(document, sections=[1])
    assert (part.language, part.notices) == ("es", ())


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("de", ["Im 19. Jahrhundert lebten dort ca. 3,5 Mio. Menschen.", "Es endete 1918.", "Der 2. Weltkrieg kam."]),
        ("de", ["Fluor steht in Gruppe 17.", "Chlor steht darunter.", "„Wo ist er?“, fragte sie."]),
        ("es", ["El Sr. Pérez nació en el 44 a. C. en Roma.", "¿Dónde vivió?"]),
        ("fr", ["Il prend de la vitamine C.", "Elle le protège."]),
        ("fr", ["M. Dupont est né en 52 av. J.-C. à Paris.", "Il dit : « Où est-il ? »", "Pourquoi ?", "Il pleut."]),
        ("pt", ["O Sr. Silva e D. Pedro chegaram no séc. XIX ao Brasil.", "Em 44 a.C. houve guerra."]),
        ("it", ["Il prof. Bianchi nel 44 a.C. era lì, ad es. a Roma.", "L'acqua bolle.", "È finita."]),
    ],
)
def test_sentences_are_not_cut_at_abbreviations_or_ordinals(language, sentences):
    with in_language(language):
        assert split_sentences(" ".join(sentences)) == sentences


@pytest.mark.parametrize(
    ("language", "question", "statement"),
    [
        ("es", "¿Cuál es la fuerza del volcán?", "Los volcanes tienen fuerzas."),
        ("fr", "Quelle est l'énergie d'une cellule ?", "Les cellules ont des énergies."),
        ("de", "Warum wurde die Zelle geteilt?", "Zellen werden geteilt."),
        ("pt", "Quais são as células da planta?", "Uma célula tem plantas."),
        ("it", "Qual è l'energia della cellula?", "Le cellule hanno energie."),
    ],
)
def test_words_are_compared_by_the_stems_and_stop_words_of_the_language(language, question, statement):
    assert share_in(question, statement) < 1
    with in_language(language):
        assert len(roots(question)) == 2
        assert share_in(question, statement) == 1
    assert share_in(question, statement) < 1


def test_a_negation_carries_meaning_and_an_article_does_not():
    with in_language("es"):
        assert roots("no se disuelve") != roots("se disuelve")
        assert holds("Chocan unas placas tectónicas.", "la placa tectónica")


@pytest.mark.parametrize(
    ("language", "claim", "source", "missing"),
    [
        ("es", "Mide 3,5 km y tiene 12 000 años. Luego creció.", "Con 12.000 años, mide 3,5 km.", []),
        ("es", "Mide 35 km, según Álvarez.", "Mide 3,5 km.", ["35", "Álvarez"]),
        ("fr", "Il vient de l'Italie en 1500.", "Il vient d'Espagne en 1 500.", ["Italie"]),
        ("de", "Bei diesem Vorgang entstehen Sauerstoff, Wärme und Zuckermoleküle aus Licht.", "Es wächst.", []),
        ("de", "Der Kaiser traf Napoleon in Berlin und Frankreich.", "Er kam.", ["Napoleon", "Berlin", "Frankreich"]),
        ("de", "Dort sind Luft, Steinkohle und Wasserdampf.", "Es raucht.", []),
        ("de", "Es war Bismarcks Plan.", "Bismarck plante es.", []),
    ],
)
def test_only_new_names_and_numbers_are_unsupported(language, claim, source, missing):
    with in_language(language):
        assert unsupported_facts(claim, source) == missing


def test_english_rules_leave_other_languages_alone():
    assert leans_back("He visto el mar.")
    with in_language("es"):
        assert not leans_back("He visto el mar.")
        assert joined("Va a ", "África", ".") == "Va a África."
    assert [capitalised(text) for text in ("¿qué es?", "él vino", "µm")] == ["¿Qué es?", "Él vino", "µm"]


@pytest.mark.parametrize(("key", "value", "next_up"), [("0.125 g", 0.125, "0.250 g"), ("3.1416", 3.1416, "6.2832")])
def test_a_decimal_point_is_read_and_written_as_one(key, value, next_up):
    with in_language("es"):
        assert (magnitude(key), neighbours(key, Random(0))[1][0], spellings(key)) == (value, next_up, [key])


@pytest.mark.parametrize("language", ["en", "de"])
def test_a_minus_sign_counts_in_the_order_of_options_and_a_dash_in_a_range_does_not(language):
    with in_language(language):
        assert list(map(magnitude, ("-40 °C", "ca. −5 °C", "10-20 °C"))) == [-40, -5, 10]
