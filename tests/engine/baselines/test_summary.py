"""The default's checks on what the summary network writes. The network here is a stand-in."""

import pytest

from quizwright import SummaryOptions, read_text
from quizwright.baselines.summary import NetworkSummariser
from quizwright.documents.source import Source

pytestmark = pytest.mark.models

QUEEN = "The only bee in the colony that lays eggs is called the queen."
FANNING = "Workers fan the hive with their wings because the moving air dries the honey."


@pytest.fixture(scope="module")
def source():
    return Source(read_text(f"{QUEEN} {FANNING} Heavy rain closed the mountain road."))


def test_a_summary_keeps_a_supported_sentence_and_reports_the_other(source, models):
    drafts = {QUEEN: "The queen lays eggs.", FANNING: "Workers fan the hive in Spain."}
    summariser = NetworkSummariser(source, models, lambda cases: [drafts[passage] for _, passage in cases])
    summary = summariser.summary(SummaryOptions(sentences=2))
    written = {sentence.evidence[0].text: sentence.text for sentence in summary.sentences}
    assert written == {QUEEN: drafts[QUEEN], FANNING: FANNING}
    assert "wrote 1 of these 2" in summary.notices[-1] and drafts[FANNING] in summary.notices[-1]
