import pytest

from quizwright import BiographySentence, Engine, Evidence, InputError, parse_infoboxes, read_text

FIELDS = """Name: Eva Horák
Born: 14 March 1931, Brno
Died: 2 June 2004, Leeds
Nationality: Czech
Occupation: Chemist
Education: Charles University
Known for: Vaccines
Influences: Jan Novák
Awards: Copley Medal (1975); Davy Medal (1980)
Spouse: Petr Malý (1955–1960); Tom Hill (m. 1966)
Children: 3"""


def check(text, *evidence):
    return Engine().check_sentence(parse_infoboxes(FIELDS)[0], BiographySentence(text, (), evidence, checked=False))


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("Eva was born in Brno on March 14th, 1931.", ("Born",)),
        (
            "Born in 1931, the Czech chemist is famous for her vaccine.",
            ("Born", "Nationality", "Occupation", "Known for"),
        ),
        ("She went to Charles University. She had three children.", ("Education", "Children")),
        ("Her husband was Tom Hill.", ("Spouse",)),
        ("She had 3 children.", ("Children",)),
        ("She lived from 1931 to 2004.", ("Born", "Died")),
        ("She won the Davy Medal in 1980.", ("Awards",)),
    ],
)
def test_a_true_sentence_in_her_own_words_is_ready_and_names_its_fields(text, fields):
    checked = check(text)
    assert (checked.warning, checked.status, checked.fields, checked.text) == (None, "ready", fields, text)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("She was a brilliant chemist.", "do not have “brilliant”."),
        ("She was born in Prague in 1932.", "do not have “Prague” and “1932”."),
        ("She won the Davy Medal because of vaccines.", "do not have “because”."),
        ("She was born in Leeds.", "do not say “born in Leeds”."),
        ("She died in 1980.", "do not say “died in 1980”."),
        ("She was born on 2 March 1931.", "“2 March 1931”"),
        ("Eva Horák (1931–1975) was a chemist.", "do not say “1931–1975”."),
        ("She married Jan Novák.", "do not say “married Jan Novák”."),
        ("Her husband was Jan Novák.", "do not say “husband was Jan Novák”."),
        ("She had 14 children.", "do not say “had 14 children”."),
        ("She influenced Jan Novák.", "do not say “influenced Jan Novák”."),
        ("She married Tom Hill in 1955.", "do not say “married Tom Hill in 1955”."),
        ("She won the Copley Medal in 1980.", "do not say “won the Copley Medal in 1980”."),
        ("She never married.", "denies something"),
        ("She had no children.", "denies something"),
        ("She was there.", "No field says this."),
    ],
)
def test_a_doubt_says_what_the_fields_lack(text, reason):
    assert reason in check(text).warning


def test_a_sentence_from_an_article_has_that_as_its_source():
    quoted = Evidence("In 1970 she founded a laboratory in Oslo.")
    assert check("Horák founded a laboratory in 1970.", quoted).status == "ready"
    assert check("Horák founded a laboratory in 1971.", quoted).warning == "The fields do not have “1971”."


@pytest.mark.parametrize("length", ["sentence", "paragraph", "full"])
def test_the_patterns_pass_it(write, length):
    assert {check(sentence.text).status for sentence in write(FIELDS, length=length).sentences} == {"ready"}


def test_an_empty_sentence_or_the_wrong_kind_of_source_is_refused():
    with pytest.raises(InputError, match="empty"):
        check(" ")
    with pytest.raises(InputError, match="against an infobox"):
        Engine().check_sentence(read_text("Eva was a chemist."), BiographySentence("Eva was a chemist.", ()))
