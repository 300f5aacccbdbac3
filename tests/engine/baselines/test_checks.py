"""The default's checks on what a network writes. The networks here are stand-ins."""

import pytest

from quizwright import QuizOptions, SummaryOptions, read_text
from quizwright.baselines.quiz import NetworkDrafter
from quizwright.baselines.summary import NetworkSummariser
from quizwright.documents.source import Source
from quizwright.quiz.salience import ranked_sentences

pytestmark = pytest.mark.models

QUEEN = "The only bee in the colony that lays eggs is called the queen."
FANNING = "Workers fan the hive with their wings because the moving air dries the honey."


@pytest.fixture(scope="module")
def source():
    return Source(read_text(f"{QUEEN} {FANNING} Heavy rain closed the mountain road."))


def test_every_candidate_has_the_networks_stem_and_the_defaults_answer(source, models):
    stem, asked = "Which bee lays the eggs in a colony?", []

    def write(cases):
        asked.extend(cases)
        return [stem if sentence == QUEEN else "" for _, sentence, _ in cases]

    rounds = NetworkDrafter(source, models, write).rounds(ranked_sentences(source, QuizOptions(), models), 1)
    candidates = rounds[0]()
    assert {candidate.stem for candidate in candidates} == {stem}
    assert any("queen" in candidate.key and candidate.score > 0 for candidate in candidates)
    assert all(answer in sentence and sentence in paragraph for paragraph, sentence, answer in asked)


def test_a_summary_keeps_a_supported_sentence_and_reports_the_other(source, models):
    drafts = {QUEEN: "The queen lays eggs.", FANNING: "Workers fan the hive in Spain."}
    summariser = NetworkSummariser(source, models, lambda cases: [drafts[passage] for _, passage in cases])
    summary = summariser.summary(SummaryOptions(sentences=2))
    written = {sentence.evidence[0].text: sentence.text for sentence in summary.sentences}
    assert written == {QUEEN: drafts[QUEEN], FANNING: FANNING}
    assert "wrote 1 of these 2" in summary.notices[-1] and drafts[FANNING] in summary.notices[-1]
