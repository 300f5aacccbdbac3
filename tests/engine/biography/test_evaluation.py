import gzip
import json

import pytest

from quizwright.core.errors import Cancelled, InputError
from quizwright.core.monitor import Monitor
from quizwright.core.results import Biography, BiographySentence
from quizwright.lab.evaluation import biography
from quizwright.lab.evaluation.biography import evaluate_biography, wikibio_infobox, wikibio_tokens

FIELDS = [["name", "eva horák"], ["birth_date", "04 may 1990"], ["occupation", "poet"]]
SAME = {"fields": FIELDS, "text": "eva horák -lrb- born 4 may 1990 -rrb- is a poet ."}
OTHER = {"fields": FIELDS, "text": "this reference has nothing whatever to do with what was written"}


@pytest.fixture
def data(tmp_path):
    (tmp_path / "wikibio").mkdir()
    (tmp_path / "wikibio" / "test.jsonl.gz").write_bytes(
        gzip.compress(f"{json.dumps(SAME)}\n{json.dumps(OTHER)}".encode())
    )
    (tmp_path / "infoboxes").mkdir()
    (tmp_path / "infoboxes" / "jan.wiki").write_text("{{Infobox person|name=Jan Novak|occupation=Poet, Chemist}}")
    return tmp_path


def test_bleu_follows_the_references(data):
    assert evaluate_biography(data, limit=1)["First-sentence BLEU-4"] == 100
    figures = evaluate_biography(data)
    assert figures["WikiBio rows"] == 2 and 40 < figures["First-sentence BLEU-4"] < 60


def test_a_bad_writer_is_caught(data, monkeypatch):
    bad = Biography(title="", sentences=(BiographySentence("Jan Novak is a [[poet]] at NASA.", ()),))
    monkeypatch.setattr(biography, "write_biography", lambda *given: bad)
    figures = evaluate_biography(data)
    assert figures["Sentences with a word that the fields lack"] == figures["Sentences with markup"] == 1
    assert figures["Core fields present (%)"] == 100
    assert figures["Core fields with every item present (%)"] == 50


def test_wikibio_tokens_are_joined_and_parted():
    row = {"fields": [["birth_date", "1913"], ["death_date", "1989 1913"], ["spouse", "jan -lrb- 1950 -- 1960 -rrb-"]]}
    assert [value for _, value in wikibio_infobox(row).fields] == ["1913", "1989", "jan (1950 – 1960)"]
    assert wikibio_tokens("Eva (1913–1989), a poet.") == "eva -lrb- 1913 -- 1989 -rrb- , a poet ."


def test_missing_data_and_a_bad_limit_are_refused(data):
    with pytest.raises(InputError, match="could not be read"):
        evaluate_biography(data / "nowhere")
    with pytest.raises(InputError, match="limit"):
        evaluate_biography(data, limit=0)


def test_cancel_stops_the_evaluation(data):
    with pytest.raises(Cancelled):
        evaluate_biography(data, monitor=Monitor(should_stop=lambda: True))
