"""Planning, writing and checking, with a scripted model and model-written texts."""

import io
import re
import zipfile

import numpy as np
import pytest
from engine.quiz.scripted import ScriptedEngine, ScriptedModels

from quizwright import InputError, SummaryOptions, as_text, export, load, read_document, read_text, save
from quizwright.cli import flags, main
from quizwright.documents.source import Source
from quizwright.languages.words import share_in, words
from quizwright.models import checker
from quizwright.summary import plan, refine
from quizwright.summary.attention import Attention
from quizwright.summary.check import checked

CANALS = """# Canals

## Purpose

A canal is a waterway that people dig to carry boats. Canals made heavy goods cheap to move across the country.
Coal was the chief cargo of the early canals.

## Locks

A lock lifts canal boats from one level to the next. It has a wooden gate at each end of a chamber.
Paddles let water flow into the lock until the levels match.

## Workers

Navvies dug the canals with picks and shovels. Navvies lined the channel with wet clay to stop leaks.
Many navvies died when tunnels collapsed.

## Decline

Railways took most of the trade from canals after 1840. Many canals silted up and were closed.
Volunteers have restored some canals for holidays.
"""
SPANISH = (
    "Un canal es una vía de agua que se excava para llevar barcos. Los canales abarataron el transporte del carbón. "
    "Una esclusa sube los barcos de un nivel a otro. El ferrocarril quitó a los canales casi todo su comercio en 1840."
)


class Writer(ScriptedModels):
    """Words a passage by the first of `wordings` whose cue it holds, and else copies its first sentence."""

    def __init__(self):
        super().__init__()
        self.wordings, self.batches = {}, []

    def continuations(self, begun, style, monitor):
        self.batches.append([each.chat for each in begun])
        return [self._wording(each.chat.request) for each in begun]

    def _wording(self, request):
        copy = next(line for line in request.splitlines() if line.endswith(".")).split(". ")[0].rstrip(".") + ".\n"
        return next((text for cue, text in self.wordings.items() if cue in request), copy)

    def relevance(self, query, texts):
        return np.array([20 * share_in(query, text) - 10 for text in texts])


def believed(text, claim):
    """A text bears on a query by their shared words. Any other claim holds, unless it says "never" or "surely"."""
    if claim.startswith("This text"):
        return 0.01 + 0.9 * share_in(claim.partition(": ")[2], text) ** 2
    return 0.1 if "never" in claim else 0.97 if "surely" in claim else 0.999


@pytest.fixture
def engine(monkeypatch):
    monkeypatch.setattr(checker, "support", lambda _, cases: [believed(*case) for case in cases])
    engine = ScriptedEngine()
    engine.models = Writer()
    return engine


@pytest.fixture
def canals(tmp_path):
    (tmp_path / "canals.md").write_text(CANALS)
    return read_document(tmp_path / "canals.md")


def evidence_of(sentence):
    return [each.text for each in sentence.evidence]


def even_attention(source):
    return Attention(source.sentences, np.eye(len(source.sentences)), np.ones(len(source.sentences)))


def test_the_main_idea_comes_first_and_every_section_follows_in_one_batch(engine, canals):
    summary = engine.summary(canals, SummaryOptions(sentences=4))
    [(lead, *details)] = engine.models.batches
    assert "A canal is a waterway" in lead.request
    for chat, heading in zip(details, ("Locks", "Workers", "Decline"), strict=True):
        assert f"Canals: {heading}\n" in chat.request
    assert len(summary.sentences) == 4


def test_slides_open_with_an_overview_of_their_headings(engine, tmp_path):
    (tmp_path / "notes.md").write_text(re.sub(r"(?m)\s?([A-Z][^.#\n]*)\.", r"\n- \1", CANALS))
    engine.models.wordings = {"these notes": "Canals have a purpose, locks, workers and a decline.\n"}
    summary = engine.summary(read_document(tmp_path / "notes.md"), SummaryOptions(sentences=3))
    assert "(Purpose, Locks, Workers, Decline)" in engine.models.batches[0][0].request
    assert summary.sentences[0].text.startswith("Canals have a purpose")
    assert {"Locks", "Decline"} <= set(evidence_of(summary.sentences[0]))
    engine.models = Writer()
    engine.models.wordings = {"these notes": "Canals never had locks.\n"}
    [first] = engine.summary(read_document(tmp_path / "notes.md"), SummaryOptions(sentences=1)).sentences
    assert first.text == "Canals: Purpose; Locks; Workers; Decline."


@pytest.mark.parametrize(
    ("tail", "kept"),
    [
        (", showing the power of progress.\n", "."),
        (", leaving many canals silted up and", "."),
        (", leaving many canals closed.\n", ", leaving many canals closed."),
    ],
)
def test_an_afterthought_goes_if_it_strays_or_was_cut_off(engine, canals, tail, kept):
    said = "Railways took most of the trade from canals"
    engine.models.wordings = {"Railways": said + tail}
    assert engine.summary(canals, SummaryOptions(sentences=4)).sentences[-1].text == said + kept


@pytest.mark.parametrize(
    ("second", "is_kept"), [("Only some canals were restored.", True), ("Boats never came back.", False)]
)
def test_an_easy_draft_keeps_its_second_sentence_only_if_it_passes(engine, canals, second, is_kept):
    first = "Railways took most of the trade."
    engine.models.wordings = {"Railways": f"{first} {second}\n"}
    summary = engine.summary(canals, SummaryOptions(sentences=4, level="easy"))
    assert (f"{first} {second}" if is_kept else first) in [sentence.text for sentence in summary.sentences]


def test_an_easy_summary_explains_a_hard_term_after_the_sentence_that_uses_it(engine):
    engine.models.wordings = {"Term:": " A wall of clay that holds water in a canal.\n"}
    engine.models.wordings["Answer:"] = "Navvies built an embankment across the valley.\n"
    text = (
        "An embankment is a long wall of clay that holds the water in a canal. Coal was the chief cargo of the boats. "
        "Horses pulled the boats along. Navvies built an embankment across the valley in one summer."
    )
    options = SummaryOptions(query="What did navvies build across the valley?", sentences=1, level="easy")
    summary = engine.summary(read_text(text), options)
    assert "weak readers" in engine.models.batches[0][0].system
    assert [sentence.text for sentence in summary.sentences] == [
        "Navvies built an embankment across the valley.",
        "Embankment: A wall of clay that holds water in a canal.",
    ]
    assert evidence_of(summary.sentences[1])[0].startswith("An embankment is")


def test_a_sentence_cites_what_it_draws_on_with_the_noun_of_a_pronoun(engine, canals):
    engine.models.wordings = {"wooden gate": "Each end has a wooden gate.\n"}
    sentence = engine.summary(canals, SummaryOptions(sentences=4)).sentences[1]
    assert sentence.text == "Each end has a wooden gate."
    assert evidence_of(sentence) == [
        "A lock lifts canal boats from one level to the next.",
        "It has a wooden gate at each end of a chamber.",
    ]


@pytest.mark.parametrize(
    "draft",
    [
        "Railways never took the trade of the canals.\n",
        "Railways surely took the trade of the canals.\n",
        "Railways took trade, canals silted up and volunteers restored some.\n",
        "Railways took the trade of the canals after 1850.\n",
        "Railways built by Brunel took the trade of the canals.\n",
        "Railways took the trade of the Canall company.\n",
        "Progress always sweeps older inventions aside.\n",
        "They took most of the trade from canals.\n",
        "Railways took most of the trade from canals, and",
        "\n",
    ],
    ids=[
        "unsupported",
        "doubted",
        "fused",
        "number",
        "name",
        "misspelt name",
        "from memory",
        "dangling",
        "cut off",
        "empty",
    ],
)
def test_a_draft_that_fails_gives_way_to_the_source_and_is_not_called_reworded(engine, canals, draft):
    engine.models.wordings = {"Railways": draft}
    summary = engine.summary(canals, SummaryOptions(sentences=4))
    last = summary.sentences[-1]
    assert words(last.text) == words(" ".join(evidence_of(last)))
    assert all(text in CANALS.partition("## Decline")[2] for text in evidence_of(last))
    assert summary.notices == ("The language model reworded sentences 1, 2 and 3. Compare with the evidence.",)


def test_a_plain_answer_is_given_as_it_stands_and_the_summary_stops_there(engine, canals):
    summary = engine.summary(canals, SummaryOptions(query="Who dug the canals with picks?"))
    assert summary.sentences[0].text == "Navvies dug the canals with picks and shovels."
    assert all(text in CANALS.split("## ")[3] for each in summary.sentences for text in evidence_of(each))
    assert (engine.models.batches, summary.notices) == ([], ())


@pytest.mark.parametrize(
    ("draft", "is_kept"),
    [
        ("Railways took most trade from canals after 1840, so many silted up and closed.", True),
        ("Railways took most trade from canals, so many silted up and closed.", False),
        ("Railways took most of the trade from canals after 1840.", False),
    ],
    ids=["whole", "drops the date", "drops a sentence"],
)
def test_new_wording_of_an_answer_must_keep_its_facts(engine, canals, draft, is_kept):
    both = tuple(Source(canals).sentences[9:11])
    [written] = checked([plan.Point("answer", both, both)], [f"{draft}\n"], "decline", "standard", engine.models)
    assert (written is not None) == is_kept


def test_a_draft_of_a_side_sentence_does_not_take_the_place_of_its_point(engine, canals):
    main, side = Source(canals).sentences[9:12:2]
    point = plan.Point("detail", (main, side), (main,))
    written = checked([point, point], [f"{main.text}\n", f"{side.text}\n"], "", "standard", engine.models)
    assert [each is not None for each in written] == [True, False]


def test_an_easy_summary_that_gives_way_joins_no_sentences(engine, canals):
    engine.models.wordings = {"": "Boats never came.\n"}
    summary = engine.summary(canals, SummaryOptions(sentences=4, level="easy"))
    assert len(summary.sentences) == 4
    assert all(sentence.text == " ".join(evidence_of(sentence)) for sentence in summary.sentences)


def test_a_query_off_the_topic_is_declined_before_anything_is_written(engine, canals):
    summary = engine.summary(canals, SummaryOptions(query="How do vaccines protect children?"))
    assert (summary.sentences, engine.models.batches) == ((), [])
    assert "does not seem to address" in summary.notices[0]


def test_the_sources_own_sentences_cover_the_text_with_no_writing(engine, canals):
    summary = engine.summary(canals, SummaryOptions(sentences=4, rewrite=False))
    first, _, *last = (sentence.text for sentence in summary.sentences)
    assert first == "A canal is a waterway that people dig to carry boats."
    assert all(text in section for text, section in zip(last, CANALS.split("## ")[3:], strict=True))
    assert (engine.models.batches, summary.notices) == ([], ())


def test_a_spanish_text_is_summed_up_in_spanish_and_an_english_draft_gives_way(engine):
    engine.models.wordings = {
        "vía de agua": "Un canal es una vía de agua para barcos.\n",
        "1840": "Railways won trade.\n",
    }
    summary = engine.summary(read_text(SPANISH), SummaryOptions(sentences=4))
    assert "in Spanish" in engine.models.batches[0][0].system and summary.language == "es"
    assert summary.sentences[0].text == "Un canal es una vía de agua para barcos."
    assert summary.sentences[-1].text.startswith("El ferrocarril")


@pytest.mark.parametrize("count", [1, 2, 5, 12, 40])
@pytest.mark.parametrize("is_story", [False, True])
def test_a_plan_has_at_most_the_points_allowed_and_none_twice(count, is_story):
    source = Source(read_text(" ".join(f"Barge {n} carried {n + 2} tons of coal north." for n in range(12))))
    points = plan.whole_text(even_attention(source), source, count, refine.SOFT, is_story=is_story)
    used = [sentence for point in points for sentence in point.sentences]
    assert len(points) == min(count, 12) and len(used) == len(set(used))


def test_a_story_is_told_down_to_its_ending():
    source = Source(read_text(" ".join(f"On day {n} the old miller walked {n + 2} miles." for n in range(200))))
    points = plan.whole_text(even_attention(source), source, 4, refine.SOFT, is_story=True)
    assert points[0].sentences[0].index == 0 and points[-1].sentences[-1].index == 199


def test_key_points_are_saved_and_exported_as_a_list(engine, canals, tmp_path):
    summary = engine.summary(canals, SummaryOptions(sentences=2, layout="points"))
    first, second = (sentence.text for sentence in summary.sentences)
    assert as_text(summary).endswith(f"• {first}\n• {second}")
    save(summary, tmp_path / "kept.json")
    assert load(tmp_path / "kept.json") == summary
    for name in ("points.xml", "points.docx", "points.pdf"):
        export(summary, tmp_path / name)
    assert "li>" in (tmp_path / "points.xml").read_text().replace("&gt;", ">")
    with zipfile.ZipFile(io.BytesIO((tmp_path / "points.docx").read_bytes())) as docx:
        assert docx.read("word/document.xml").decode().count("•") == 2
    assert (tmp_path / "points.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(
    "options",
    [
        {"layout": "table"},
        {"level": "hard"},
        {"level": "easy", "method": "eard-rnn"},
    ],
)
def test_options_that_cannot_be_met_are_refused(options):
    with pytest.raises(InputError, match=r"layout|level"):
        SummaryOptions(**options)


def test_an_easy_level_implies_rewriting():
    assert SummaryOptions(level="easy", rewrite=False).rewrite


@pytest.mark.parametrize(("level", "notices"), [("standard", []), ("easy", ["No easier wording passed the check"])])
def test_only_an_easy_summary_says_that_a_draft_gave_way(engine, canals, level, notices):
    engine.models.wordings = {"waterway": "Canals never carried boats.\n"}
    summary = engine.summary(canals, SummaryOptions(sentences=1, level=level))
    assert [notice.partition(" for sentence 1")[0] for notice in summary.notices] == notices


@pytest.mark.parametrize(
    "command",
    [
        ["summary", "in/canals.md"],
        ["revision", "in/canals.md", "--without", "glossary,quiz"],
        ["batch", "in", "--task", "summary", "--format", "json", "-o", "out"],
    ],
    ids=lambda command: command[0],
)
@pytest.mark.parametrize("wording", [[], ["--rewrite"], ["--no-rewrite"], ["--level", "easy"]], ids=" ".join)
def test_a_command_writes_and_says_so_unless_asked_to_quote(engine, command, wording, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(flags, "engine", lambda _: engine)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "canals.md").write_text(CANALS)
    assert main([*command, *wording]) == 0
    is_written = wording != ["--no-rewrite"]
    assert bool(engine.models.batches) == is_written
    assert ("The language model reworded" in "".join(capsys.readouterr())) == is_written
