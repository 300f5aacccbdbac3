"""A model that knows a few model-written definitions by heart."""

import numpy as np

from quizwright import Document, Engine, Monitor, Paragraph, Section
from quizwright.models import checker

PAGES = (
    "A glacier is a slow river of ice that flows down a valley. Travellers often photograph glaciers in summer.",
    "Louis Agassiz proposed the theory of a frozen past in 1837. Agassiz wrote, and Agassiz wrote again in 1840.",
    "Melting ice leaves a ridge of broken rock, called a moraine. Farmers dislike the stony soil.",
    "A crevasse is a deep crack that opens in a frozen surface. A fjord is a narrow inlet between steep cliffs.",
)
ICE = Document(
    title="Ice",
    name="ice.pdf",
    page_count=len(PAGES),
    sections=(Section("", tuple(Paragraph(text, page) for page, text in enumerate(PAGES, 1))),),
)
MEANINGS = {
    "Crevasse": "A deep crack in a frozen surface.",
    "Fjord": "A narrow inlet between steep cliffs.",
    "Glacier": "A slow river of ice in a valley.",
    "Louis Agassiz": "The man who proposed the theory of a frozen past.",
    "Moraine": "A ridge of broken rock that melting ice leaves.",
}


class ScriptedModels:
    """Stands in for `Models` and its decoder. It takes only its terms for nouns, and `drafts` replace its replies."""

    def __init__(self, meanings, drafts):
        self.meanings, self.drafts, self.monitor, self.decoder = meanings, drafts, Monitor(), self
        self.chats = []

    def relevance(self, query, texts):
        return np.zeros(len(texts))

    def chances(self, begun, labels, adapter, monitor):
        kinds = [" noun" if self._term(each) in self.meanings else " fragment" for each in begun]
        return np.array([[label == kind for label in labels] for kind in kinds], float)

    def continuations(self, begun, style, monitor):
        self.chats += [each.chat for each in begun]
        return [self.drafts.get(term, f" {self.meanings.get(term, '')}\n") for term in map(self._term, begun)]

    def _term(self, begun):
        term = begun.reply.splitlines()[-1].removesuffix(":")
        return term[0].upper() + term[1:]


class ScriptedEngine(Engine):
    """Its checker believes only the `meanings`."""

    def __init__(self, monkeypatch, meanings=MEANINGS, **drafts):
        super().__init__()
        self.models = ScriptedModels(meanings, drafts)
        truths = {f"{term}: {meaning}" for term, meaning in meanings.items()}
        monkeypatch.setattr(checker, "support", lambda models, cases: [float(claim in truths) for _, claim in cases])

    def _models(self, monitor, *roles):
        self.models.monitor = monitor
        return self.models
