import pytest
from engine.languages.test_other_languages import TEXTS

from quizwright import read_text
from quizwright.documents.cleaning import PAGE_NUMBER, ends_sentence
from quizwright.documents.source import Source
from quizwright.documents.structure.hyphens import Joiner


@pytest.mark.parametrize(
    ("language", "heading", "other"),
    [
        ("es", "Ejercicios", "Explica con tus palabras cómo se forma un volcán."),
        ("de", "Literaturverzeichnis", "Ein Buch über die Vulkane der Erde, erschienen in Berlin."),
        ("it", "Immagini", "Tabella 2: I vulcani attivi della penisola."),
    ],
)
def test_exercises_references_and_captions_are_not_taught(language, heading, other):
    source = Source(read_text(f"# Magma\n\n{TEXTS[language]}\n\n## {heading}\n\n{other}"))
    assert " ".join(sentence.text for sentence in source.sentences) == TEXTS[language]


@pytest.mark.parametrize(
    ("language", "lines", "joined"),
    [
        ("es", ["la pro-", "pone"], "la propone"),
        ("de", ["das Gas-", "lager"], "das Gaslager"),
        ("de", ["Ein-", "und Ausfuhr"], "Ein- und Ausfuhr"),
        ("de", ["die UV-", "Strahlung"], "die UV-Strahlung"),
        ("fr", ["elle peut-", "être"], "elle peut-être"),
        ("fr", ["la mon-", "tagne"], "la montagne"),
    ],
)
def test_a_word_that_is_broken_at_the_margin_is_joined_by_the_spelling_of_its_language(language, lines, joined):
    assert Joiner([TEXTS[language], *lines]).join(lines) == joined


def test_page_numbers_and_closing_quotation_marks_are_known():
    assert all(map(PAGE_NUMBER.fullmatch, ("Página 3 de 12", "Seite 3 von 12", "Page 3 sur 12")))
    assert all(map(ends_sentence, ("Il dit : « Viens ! »", "Er rief: „Komm!“")))


def test_a_german_text_has_only_its_names_as_proper_words():
    text = f"{TEXTS['de']} Im Jahr 1787 bestieg Goethe bei Neapel einen Vulkan voller Lava und Gestein."
    assert {"Goethe", "Neapel"} <= Source(read_text(text)).proper_words <= {"Goethe", "Neapel", "Lava", "Magma"}
