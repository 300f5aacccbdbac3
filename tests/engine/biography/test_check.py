import pytest

from quizwright.biography.write import writer
from quizwright.biography.write.check import unsupported
from quizwright.biography.write.facts import Fact
from quizwright.biography.write.voice import Clause
from quizwright.core.results import BiographySentence

FACTS = (Fact("Birthplace", "Brno", "birth_place"), Fact("Nationality", "France", "nationality"))


@pytest.mark.parametrize(
    ("sentence", "words"),
    [
        ("Horák was born in Brno.", []),
        ("She was French.", []),
        ("Horák was born in Prague.", ["prague"]),
        ("Horák was born in Brno in 1931.", ["1931"]),
        ("Horák died in Brno.", ["died"]),
        ("Horák worked at NASA.", ["worked", "nasa"]),
    ],
)
def test_words_that_the_fields_lack_are_found(sentence, words):
    assert unsupported(sentence, FACTS, "Eva Horák") == words


def test_a_sentence_that_says_too_much_gives_way_to_its_fields(write, monkeypatch):
    def embroider(facts):
        yield Clause(f"studied at {facts.take('education')} and NASA")

    monkeypatch.setitem(writer._PARAGRAPH, "education", embroider)
    sentences = write("Name: Eva Horák\nJob: Chemist\nEducation: Yale").sentences
    assert sentences[1:] == (BiographySentence("Education: Yale.", ("Education",)),)
