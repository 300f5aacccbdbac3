"""Seeded quizzes of every kind of question, made of the text that breaks importers."""

from engine.export.samples import quiz_of
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st

from quizwright.core.results import BLANK, Evidence, Pair, Question

TRAPS = (
    *("<b>", "&", "&amp;", "]]>", "{=~#}", "\\", "\\neq", "=SUM(A1)", "a\fb", "E. coli", "x² ≥ 4", "光合作用"),
    *("%50%", "[html]", "->", "::", "// no", "####", '"so", then', "a\tb", "a\n\nb", "ANSWER: A", "2*3", "#N/A", "-5"),
    *("[sound:a.mp3]", "&&058;", "$x$ #set", "TRUE"),
)
seeded = settings(
    max_examples=30,
    derandomize=True,
    database=None,
    deadline=None,
    phases=[Phase.explicit, Phase.generate],
    suppress_health_check=list(HealthCheck),
)

_words = st.text(st.characters(categories=["Lu", "Ll", "Nd", "Po", "Sm"], max_codepoint=0x3FF), min_size=1, max_size=4)
texts = st.lists(st.sampled_from(TRAPS) | _words, min_size=1, max_size=3).map(" ".join)


def question_of(kind, stem, options, answer, evidence):
    pairs = ()
    if kind == "true_false":
        options, answer = ("True", "False"), answer % 2
    if kind == "fill_blank":
        stem = f"{stem} {BLANK} too"
    if kind == "matching":
        pairs = tuple(Pair(f"{options[n]} {n}", (answer + n) % 4, evidence) for n in range(4))
    return Question(type=kind, stem=stem, options=tuple(options), answer=answer, evidence=evidence, pairs=pairs)


_KINDS = ("multiple_choice", "true_false", "fill_blank", "short_answer", "matching")
_parts = (texts, st.lists(texts, min_size=4, max_size=4, unique=True), st.integers(0, 3), st.builds(Evidence, texts))
quizzes = st.builds(quiz_of, *(st.builds(question_of, st.just(kind), *_parts) for kind in _KINDS), title=texts)

# Chance may miss a trap, so this quiz has each as a stem, a key, a distractor and evidence in every kind of question.
EVERY_TRAP = quiz_of(
    *(
        question_of(kind, trap, (trap, f"{trap} b", f"c {trap}", "d"), 0, Evidence(trap, 1))
        for trap in TRAPS
        for kind in _KINDS
    )
)
