import pytest
from engine.glossary.scripted import ICE, MEANINGS, ScriptedEngine

from quizwright import Engine, GlossaryEntry, GlossaryOptions, InputError, read_document, read_text, sample_paths

CREVASSE = "A crevasse is a deep crack that opens in a frozen surface."
FOREIGN = {
    "es": (
        "La lava es la roca fundida que sale de un volcán. Los gases salen por el cráter, una abertura redonda en "
        "la cima de la montaña. Muchos viajeros suben cada verano para verlo de cerca.",
        {"Cráter": "Abertura redonda en la cima de la montaña.", "Lava": "Roca fundida que sale de un volcán."},
    ),
    "fr": (
        "La lave est une roche fondue qui sort d’un volcan. Les gaz sortent par le cratère, une ouverture ronde au "
        "sommet de la montagne. Beaucoup de voyageurs y montent chaque été.",
        {"Cratère": "Ouverture ronde au sommet de la montagne.", "Lave": "Roche fondue qui sort d’un volcan."},
    ),
    "de": (
        "Die Lava ist das geschmolzene Gestein aus einem Vulkan. Heiße Gase entweichen durch den Krater, eine runde "
        "Öffnung auf dem Gipfel des Berges. Viele Reisende steigen jeden Sommer hinauf.",
        {"Krater": "Eine runde Öffnung auf dem Gipfel.", "Lava": "Geschmolzenes Gestein aus einem Vulkan."},
    ),
    "pt": (
        "A lava é a rocha derretida que sai de um vulcão. Os gases saem pela cratera, uma abertura redonda no topo "
        "da montanha. Muitos viajantes sobem todos os verões para a ver de perto.",
        {"Cratera": "Abertura redonda no topo da montanha.", "Lava": "Rocha derretida que sai de um vulcão."},
    ),
    "it": (
        "La lava è la roccia fusa che esce da un vulcano. I gas escono dal cratere, un’apertura rotonda sulla cima "
        "della montagna. Molti viaggiatori salgono ogni estate per vederlo da vicino.",
        {"Cratere": "Apertura rotonda sulla cima della montagna.", "Lava": "Roccia fusa che esce da un vulcano."},
    ),
}


def meanings(glossary):
    return {entry.term: entry.definition for entry in glossary.entries}


def test_the_terms_of_every_page_come_in_the_alphabets_order_with_their_evidence(monkeypatch):
    glossary = ScriptedEngine(monkeypatch).glossary(ICE, GlossaryOptions(count=5))
    assert list(meanings(glossary).items()) == list(MEANINGS.items())
    assert [entry.page_label for entry in glossary.entries] == ["4", "4", "1", "2", "3"]
    assert [each.text for each in glossary.entries[0].evidence] == [CREVASSE]
    assert {entry.status for entry in glossary.entries} == {"ready"} and glossary.notices == ()


def test_the_order_may_be_the_texts_and_a_shortfall_is_said(monkeypatch):
    glossary = ScriptedEngine(monkeypatch).glossary(ICE, GlossaryOptions(count=9, order="text"))
    assert list(meanings(glossary)) == ["Glacier", "Louis Agassiz", "Moraine", "Crevasse", "Fjord"]
    assert glossary.notices[0].startswith("This text gave 5 of the 9 terms")


@pytest.mark.parametrize(
    "draft",
    [
        " A deep crack that closes a frozen surface.\n",
        " A deep crack in a frozen surface",
        " A crevasse that opens in a frozen surface.\n",
        " A deep crack in a frozen surface of Norway.\n",
        " A crack 30 metres deep in a frozen surface.\n",
        " Una grieta profunda en una superficie helada.\n",
        "\n",
    ],
    ids=["unsupported", "cut off", "circular", "new name", "new number", "other language", "empty"],
)
def test_a_faulty_definition_gives_way_to_the_sources_own_words(monkeypatch, draft):
    # Only the first is for the checker to catch. It would believe the others.
    believed = MEANINGS if "closes" in draft else MEANINGS | {"Crevasse": draft.strip().removesuffix(".") + "."}
    glossary = ScriptedEngine(monkeypatch, believed, Crevasse=draft).glossary(ICE, GlossaryOptions(count=5))
    assert glossary.entries[0].definition == CREVASSE and glossary.entries[0].is_quoted
    assert "own words stand for Crevasse," in glossary.notices[0]


@pytest.mark.parametrize(
    "draft",
    [" A crevasse is a deep crack in a frozen surface\n", " A deep crack in a frozen surface, making travel very"],
)
def test_a_repeated_term_and_an_afterthought_are_taken_off(monkeypatch, draft):
    assert meanings(ScriptedEngine(monkeypatch, Crevasse=draft).glossary(ICE))["Crevasse"] == MEANINGS["Crevasse"]


def test_her_own_terms_are_all_kept_and_one_that_the_text_lacks_is_named(monkeypatch):
    options = GlossaryOptions(count=1, terms=("stony soil", "fjords", " ", "Fjords", "iceberg", "1837"))
    glossary = ScriptedEngine(monkeypatch).glossary(ICE, options)
    assert list(meanings(glossary)) == ["1837", "Fjords", "Stony soil"]
    assert meanings(glossary)["Stony soil"] == "Farmers dislike the stony soil."
    assert glossary.notices[0] == "The text does not use “iceberg”. Check the spelling."


def test_the_others_fill_the_room_that_her_terms_leave(monkeypatch):
    terms = list(meanings(ScriptedEngine(monkeypatch).glossary(ICE, GlossaryOptions(count=3, terms=("glacier",)))))
    assert len(set(terms)) == 3 and terms.count("Glacier") == 1


@pytest.mark.parametrize("language", FOREIGN)
def test_a_text_in_another_language_is_read_and_defined_in_that_language(monkeypatch, language):
    text, known = FOREIGN[language]
    engine = ScriptedEngine(monkeypatch, known)
    glossary = engine.glossary(read_text(text))
    assert (glossary.language, meanings(glossary)) == (language, known)
    chat = engine.models.chats[0]
    assert "English" not in chat.system and "Rivers" not in chat.examples[0][0]


@pytest.mark.parametrize(
    ("term", "definition", "warning", "page"),
    [
        ("Moraine", MEANINGS["Moraine"], None, "3"),
        ("Glaciers", "A slow river of ice", None, "1"),
        ("Moraine", "A narrow inlet between cliffs.", "does not seem to describe", "3"),
        ("Fjord", "A narrow inlet of Norway.", "“Norway”", "4"),
        ("Iceberg", "A slow river of ice.", "does not use this term", ""),
    ],
)
def test_an_edited_entry_is_checked_again(monkeypatch, term, definition, warning, page):
    checked = ScriptedEngine(monkeypatch).check_entry(ICE, GlossaryEntry(term, definition))
    assert (checked.term, checked.definition, checked.checked, checked.page_label) == (term, definition, True, page)
    assert warning in checked.warning if warning else checked.warning is None


@pytest.mark.parametrize("wrong", [{"count": 0}, {"order": "random"}])
def test_wrong_options_are_refused(wrong):
    with pytest.raises(InputError, match="glossary"):
        GlossaryOptions(**wrong)


@pytest.mark.models
def test_the_real_models_define_the_terms_of_a_sample():
    document = read_document(next(path for path in sample_paths() if path.stem == "volcanoes"))
    entries = Engine().glossary(document, GlossaryOptions(count=6)).entries
    assert len(entries) >= 4 and sum(not entry.is_quoted for entry in entries) >= 3
    assert all(each.text in document.text for entry in entries for each in entry.evidence)


def test_outside_english_a_definition_takes_no_trait_from_another_sentence(monkeypatch):
    lava = "La lava es la roca fundida que sale de un volcán."
    text = f"{lava} El granito tiene cristales grandes y duros. Muchos viajeros suben cada verano para verlo de cerca."
    engine = ScriptedEngine(monkeypatch, {"Lava": "Roca fundida que sale de un volcán con cristales grandes."})
    assert meanings(engine.glossary(read_text(text), GlossaryOptions(count=1))) == {"Lava": lava}
