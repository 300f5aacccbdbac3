import pytest

from quizwright.core.errors import ModelError
from quizwright.lab.evaluation import metrics
from quizwright.lab.evaluation.metrics import text_metrics
from quizwright.languages.en.wordnet import load_wordnet


@pytest.fixture
def no_wordnet(monkeypatch):
    def absent():
        raise ModelError("WordNet is not installed.")

    monkeypatch.setattr(metrics, "load_wordnet", absent)


def test_figures_worked_by_hand(no_wordnet):
    figures = text_metrics(["the cat sat on a mat"], ["The cat sat on the mat"], questions=False)
    assert figures == pytest.approx(
        {
            "BLEU-1": 100 * 5 / 6,
            "BLEU-2": 100 * (5 / 6 * 3 / 5) ** (1 / 2),
            "BLEU-3": 100 * (5 / 6 * 3 / 5 * 2 / 4) ** (1 / 3),
            "BLEU-4": 100 * (5 / 6 * 3 / 5 * 2 / 4 * 1 / 3) ** (1 / 4),
            # NLTK pairs "the" with the reference's last one, which makes three chunks of the five matches.
            "METEOR without synonyms": 100 * 5 / 6 * (1 - 0.5 * (3 / 5) ** 3),
            "ROUGE-1": 100 * 5 / 6,
            "ROUGE-2": 100 * 3 / 5,
            "ROUGE-L": 100 * 5 / 6,
        },
        abs=0.01,
    )


def test_questions_get_q_bleu(no_wordnet):
    figures = text_metrics(["director of Titanic?", ""], ["Who was the director of Titanic?"] * 2, questions=True)
    assert figures["Q-BLEU1"] == pytest.approx(63.71 / 2, abs=0.01)
    assert 0 < figures["Q-BLEU4"] <= figures["Q-BLEU1"]


def test_meteor_counts_synonyms():
    try:
        load_wordnet()
    except ModelError as error:
        pytest.skip(str(error))
    synonym, other = (text_metrics([f"a red {noun}"], ["a red auto"], questions=False) for noun in ("car", "cat"))
    assert synonym["METEOR"] > 95 > other["METEOR"]


@pytest.mark.parametrize(("hypotheses", "references"), [([], []), (["a"], ["a", "b"])])
def test_rows_must_pair_up(hypotheses, references):
    with pytest.raises(ValueError, match="cannot be scored"):
        text_metrics(hypotheses, references, questions=False)
