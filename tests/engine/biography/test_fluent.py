import pytest

from quizwright import BiographyOptions, Engine, InputError, parse_infoboxes
from quizwright.biography import write_biography
from quizwright.cli import main
from quizwright.models.runtime import Models

PERSON = """Name: Eva Horák
Occupation: Chemist
Birth name: Eva Malá
Birthplace: Brno, Moravia
Died: 2004
Education: Yale University
Influences: Jan Novák"""
FAMILY = "Name: Jo Hill\nOccupation: Poet\nSpouse: Al Roy (m. 1990)\nChildren: Ann; Tom"
JOINED = "Born in X, Lee studied at Y and was influenced by Z."


def fluent(draft, text=PERSON, asked=None, **options):
    def replies(chats, max_tokens):
        (asked if asked is not None else []).extend(chat.request for chat in chats)
        return [draft] * len(chats)

    return write_biography(parse_infoboxes(text)[0], BiographyOptions(fluent=True, **options), replies=replies)


def test_the_model_sees_no_value_and_the_values_come_back_with_their_fields():
    asked = []
    biography = fluent(JOINED, asked=asked)
    assert asked == ["Lee was born in X. She studied at Y. She was influenced by Z."]
    (_, joined) = biography.sentences
    assert joined.text == (
        "Born Eva Malá in Brno, Moravia, Horák studied at Yale University and was influenced by Jan Novák."
    )
    assert joined.fields == ("Birth name", "Birthplace", "Education", "Influences") and not biography.notices


@pytest.mark.parametrize(
    "draft",
    [
        "Born in X, the brilliant Lee studied at Y and was influenced by Z.",
        "Born in X, Lee studied at Y because she was influenced by Z.",
        "Born in X, Lee studied at Y, where she was influenced by Z.",
        "Born in X, Lee studied at Y and later was influenced by Z.",
        "Born in X, Lee studied at Y and influenced Z.",
        "Born in Y, Lee studied at X and was influenced by Z.",
        "Born in X, Lee was influenced by Z, who studied at Y.",
        "Lee was influenced by Z, born in X, and studied at Y.",
        "Born in X, Lee was influenced by Z and studied at Y.",
        "Born in X, Lee studied at Y and is influenced by Z.",
        "Born in X in 1931, Lee studied at Y and was influenced by Z.",
        "Born in X, Lee studied at Y.",
        "Born in X, Lee studied at Y, studied at Y and was influenced by Z.",
        "Born in X, Lee studied at Y and was influenced by Z",
        "Lee was born in X. She studied at Y and was influenced by Z.",
        "",
    ],
)
def test_a_draft_that_adds_drops_or_moves_anything_or_gains_nothing_gives_way_to_the_patterns(write, draft):
    biography = fluent(draft)
    assert biography.sentences == write(PERSON).sentences and "the plain wording" in biography.notices[0]


@pytest.mark.parametrize(("pronoun", "subject"), [(None, "Horák"), ("he", "he"), ("they", "Horák")])
def test_the_stand_in_s_pronoun_is_never_the_person_s(pronoun, subject):
    draft = "Born in X, she attended Y and was influenced by Z."
    assert f"Moravia, {subject} attended Yale University and was" in fluent(draft, pronoun=pronoun).text


def test_what_is_said_of_the_children_is_not_run_on_into_a_predicate():
    text = fluent("Lee married X and has children including Y.", FAMILY).text
    assert text.endswith("Hill married Al Roy in 1990 and has children, including Ann and Tom.")
    assert fluent("Her children include Y and married X.", FAMILY).notices


def test_the_lead_and_a_death_are_not_joined_to_the_rest():
    asked = []
    fluent("", f"{PERSON}\nPlace of death: Leeds\nKnown for: A; B; C; D; E", asked)
    assert asked == ["Lee was born in X. She studied at Y. She was influenced by Z."]


def test_only_the_default_method_has_a_fluent_form():
    with pytest.raises(InputError, match="no fluent form"):
        BiographyOptions(fluent=True, method="eard-rnn")


def test_the_command_line_and_a_batch_ask_the_model_only_with_the_flag_and_once_for_like_people(
    monkeypatch, tmp_path, capsys
):
    class Scripted(Models):
        def __init__(self):
            self._results, self.decoder, self.rows = {}, self, 0

        def replies(self, chats, max_tokens, monitor):
            self.rows += len(chats)
            return [JOINED] * len(chats)

    models, people = Scripted(), tmp_path / "people"
    monkeypatch.setattr(Engine, "_models", lambda *_: models)
    people.mkdir()
    (people / "eva.txt").write_text(PERSON, "utf-8")
    (people / "ida.txt").write_text(PERSON.replace("Eva", "Ida"), "utf-8")
    assert not main(["bio", str(people / "eva.txt")]) and models.rows == 0
    assert not main(["bio", str(people / "eva.txt"), "--fluent"])
    assert capsys.readouterr().out.count("University and was influenced") == 1
    assert not main(
        ["batch", str(people), "-o", str(tmp_path / "out"), "--task", "bio", "--fluent", "--format", "json"]
    )
    saved = [path.read_text("utf-8") for path in (tmp_path / "out").glob("*-biography.json")]
    assert [("University and was influenced" in text) for text in saved] == [True, True] and models.rows == 1


@pytest.mark.models
def test_the_real_model_joins_sentences_and_keeps_every_field(engine):
    (infobox,) = parse_infoboxes(f"{PERSON}\nWorkplaces: Leeds University")
    plain, joined = (engine.biography(infobox, BiographyOptions(fluent=fluent)) for fluent in (False, True))
    assert len(joined.sentences) < len(plain.sentences)
    assert all(value in joined.text for _, value in infobox.fields if value != "Chemist")
    assert {engine.check_sentence(infobox, sentence).status for sentence in joined.sentences} == {"ready"}
