"""An engine with no models, and folders to run it on."""

from pathlib import Path

from quizwright.core.results import Biography, BiographySentence, Evidence, Question, Quiz, Summary, SummarySentence


class FakeEngine:
    """Echoes its input. `before` is called with each file's or person's name, and may raise."""

    def __init__(self, before=lambda name: None):
        self.before = before
        self.calls = []
        self.also_asked = ()

    def _start(self, name, monitor):
        self.before(name)
        self.calls.append(name)
        monitor.progress("Writing", 0.5)

    def quiz(self, document, options, *, monitor):
        self._start(Path(document.name).name, monitor)
        stem = f"Which river is in this, seed {options.seed}? {document.text}"
        question = Question(
            stem=stem, options=("Nile", "Po", "Rhine", "Volga"), answer=0, evidence=Evidence("Nile"), checked=True
        )
        return Quiz(title=document.title, questions=(question, *self.also_asked))

    def summary(self, document, options, *, monitor):
        self._start(Path(document.name).name, monitor)
        if options.query not in document.text:
            return Summary(title=document.title, query=options.query, sentences=(), notices=("Not addressed.",))
        sentence = SummarySentence(document.text, (Evidence(document.text),))
        return Summary(title=document.title, query=options.query, sentences=(sentence,))

    def biography(self, infobox, options, *, monitor):
        self._start(infobox.name, monitor)
        sentences = tuple(BiographySentence(f"{value}.", (name,)) for name, value in infobox.fields)
        return Biography(title=infobox.name, sentences=sentences)


def write_texts(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(f"The Nile flows north, says the file {name} here.\n", encoding="utf-8")
    return folder


def raising(error, at):
    def before(name):
        if name == at:
            raise error

    return before


def statuses(files):
    return {source: file.status for source, file in files.items()}
