import pytest

from quizwright import BiographyOptions, Engine, ExportOptions, InputError, as_text, parse_infoboxes, read_text

FIELDS = "Name: Eva Horák\nBorn: 1931, Brno\nOccupation: Chemist\nKnown for: Waterproof glue"
DISCOVERY = "In 1962, Horák discovered a cheap way to clean river water."


def with_article(text, **options):
    (infobox,) = parse_infoboxes(FIELDS)
    return Engine().biography(infobox, BiographyOptions(**options), article=read_text(text, name="life.txt"))


def taken(text, **options):
    return [sentence.text for sentence in with_article(text, **options).sentences if sentence.evidence]


def test_an_articles_own_sentence_follows_the_lead_and_is_cited():
    biography = with_article(f"Rivers were dirty in those days. {DISCOVERY}")
    lead, added, birth = biography.sentences
    assert "known for" in lead.text and added.text == DISCOVERY and "Brno" in birth.text
    assert f"“{DISCOVERY}” (life.txt)" in as_text(biography, ExportOptions(evidence=True))


@pytest.mark.parametrize(
    "text",
    [
        "Eva Horák was a chemist known for waterproof glue.",
        "Horák used this to clean the rivers of Moravia.",
        "Horák's brother discovered a comet near the Sun.",
        "Jan Horák discovered a comet near the Sun. Horák named the comet after a cat.",
        "Horák met Jana Malá. She discovered a comet near the Sun.",
        "Horák had a sister. She discovered a comet near the Sun.",
        "Horák liked tea.\n\nShe discovered a comet near the Sun.",
        "Myth: Horák invented the telephone in a garden shed.",
        "Marie Curie discovered radium and polonium in Paris.",
    ],
)
def test_a_sentence_that_repeats_leans_or_may_be_about_another_is_not_taken(text):
    biography = with_article(text)
    assert not any(sentence.evidence for sentence in biography.sentences)
    assert "Nothing is taken from life.txt" in biography.notices[-1]


def test_a_pronoun_counts_only_if_it_follows_the_person_and_is_theirs():
    text = f"{DISCOVERY} She founded a school for young engineers.[3]"
    assert taken(text) == [DISCOVERY, "She founded a school for young engineers."]
    assert taken(text, pronoun="he") == [DISCOVERY]


def test_deeds_come_before_habits_and_nothing_is_said_twice():
    text = f"Horák walked to work along the canal. {DISCOVERY} Horák discovered the way to clean river water in 1962."
    assert taken(text, length="short") == [DISCOVERY]
    assert taken(text) == ["Horák walked to work along the canal.", DISCOVERY]


def test_a_different_year_of_birth_is_reported_and_not_used():
    biography = with_article(f"Eva Horák was born in a small village in 1933. {DISCOVERY}")
    assert "1933" not in biography.text and "1931" in biography.notices[0] and "1933" in biography.notices[0]


def test_an_article_that_cannot_be_used_is_never_ignored_in_silence():
    assert "no room for life.txt" in with_article(DISCOVERY, length="sentence").notices[0]
    with pytest.raises(InputError, match="takes no article"):
        with_article(DISCOVERY, method="eard-rnn")


def test_an_article_in_another_language_adds_nothing_to_the_english_text():
    biography = with_article("Horák descubrió una manera barata de limpiar el agua de los ríos. " * 3)
    assert "descubrió" not in biography.text and "seems to be in Spanish" in biography.notices[-1]
