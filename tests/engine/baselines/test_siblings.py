from engine.quiz.scripted import ICE, SOURCE, ScriptedModels, draft_of

from quizwright import read_text
from quizwright.baselines.siblings import fellow_terms
from quizwright.documents.source import Source


def test_the_documents_own_terms_take_the_keys_article():
    source = Source(read_text(f"{SOURCE.document.text} A heap at the far end is called an end moraine."))
    found = fellow_terms(draft_of(ICE[2], source, key="A side moraine"), source, ScriptedModels())
    assert [each.capitalize() for each in found] == ["An end moraine"]
