from dataclasses import replace
from pathlib import Path

import pytest

from quizwright import Document, Engine, Paragraph, Section, own_questions, read_document, read_text
from quizwright.models import checker

DOCUMENTS = Path(__file__).parents[4] / "shared" / "data" / "documents"
LESSON = """# Tides

The gravity of the Moon raises two bulges of water in the oceans. The weakest tides of the month are called neap tides.
Spring tides come twice a month, all year round. The Bay of Fundy has the greatest tidal range in the world.
Why does the sea rise? There are two causes: a) the Moon and b) the Sun.

"""
OPTIONS = ("The wind", "The Moon", "The ice")


def found(text):
    return [(each.stem, each.options, each.key) for each in own_questions(read_text(LESSON + text))]


@pytest.mark.parametrize(
    "text",
    [
        "## Questions\n\n1. What raises tides?\na) The wind\nb) The Moon\nc) The ice\nAnswer: b",
        "What raises tides?\n\nA. The wind\n\nB. The Moon\n\nC. The ice\n\nCorrect answer: The Moon",
        "Q1: What raises tides? (a) The wind (b) The Moon (c) The ice Answer: B",
        "1. What raises tides?\na) The wind\nb) The Moon (correct)\nc) The ice",
        "1. What raises tides?\na) The wind\n*b) The Moon\nc) The ice",
        "## Quiz\n\n1. What raises tides?\n    - The wind\n    - The Moon ✓\n    - The ice",
        "## Quiz\n\n1. What raises tides?\n    - [ ] The wind\n    - [x] The Moon\n    - [ ] The ice",
        "## Quiz\n\n1. What raises tides?\n    - The wind\n    - The Moon\n    - The ice\n\nAnswer: The Moon",
        "## Quiz\n\n1. What raises tides?\n    - The wind\n    - The Moon ✓\n    - The ice\n\nFigure 1: The bay",
        "## Review questions\n\n1. What raises tides?\na) The wind\nb) The Moon\nc) The ice\n\n## Answer key\n\n1. B",
    ],
)
def test_a_question_is_found_with_the_key_that_is_printed_or_marked(text):
    assert found(text) == [("What raises tides?", OPTIONS, "The Moon")]


def test_a_list_to_choose_from_is_options_and_code_is_not():
    choice = "1. Which of these raises tides?\n    - The wind\n    - The Moon\n    - The ice"
    code = "2. What does this print?\n\n```\nx = 1\n```\n\n```\nprint(x + 1)\n```"
    assert [options for _, options, _ in found(f"## Quiz\n\n{choice}\n\n{code}")] == [OPTIONS, ()]


def test_a_lesson_that_asks_and_lists_sets_no_questions():
    assert found("## What is a bore?\n\n- A wave\n- A nuisance\n\nAnswers vary from river to river.") == []


def test_open_questions_statements_and_marks():
    text = (
        "## Exercises\n\nAnswer all questions.\n\n1. Explain why tides vary. [4 marks]\n"
        "2. True or false: Spring tides come in spring.\n3. Weak tides are called _____ tides.\n\n"
        "## Answers\n\n1. The Sun and the Moon pull together or apart.\n2. F\n3. Neap."
    )
    questions = [own.with_key(own.key) for own in own_questions(read_text(LESSON + text))]
    assert [(each.type, each.key, each.marks) for each in questions] == [
        ("essay", "The Sun and the Moon pull together or apart.", 4),
        ("true_false", "False", 1),
        ("fill_blank", "Neap", 1),
    ]


def test_lettered_parts_that_ask_are_questions_and_not_options():
    stems = [stem for stem, options, _ in found("## Questions\n\n1. Look at the bay.\na) What rises?\nb) What falls?")]
    assert stems == ["Look at the bay.\nWhat rises?", "Look at the bay.\nWhat falls?"]


def chapter(name):
    return f"# {name}\n\nSome text.\n\n## Questions\n\n1. First?\na) x\nb) y\n2. Second?\na) x\nb) y\n\n"


def test_answers_at_the_back_go_to_their_own_chapters():
    text = chapter("Bays") + chapter("Bores") + "# Answers\n\nChapter 1\n\n1. a 2. b\n\nChapter 2\n\n1-B, 2-A"
    assert [key for *_, key in found(text)] == ["x", "y", "y", "x"]


def test_one_list_of_answers_for_two_chapters_is_not_guessed_at():
    assert [key for *_, key in found(chapter("Bays") + chapter("Bores") + "# Answers\n\n1. a 2. b")] == [""] * 4


def test_questions_in_a_slides_notes():
    notes = ("Suggested quiz questions:", "Q1: Why do tides vary? Suggested answer: The Sun also pulls on the sea.")
    slide = Section("Tides", tuple(Paragraph(text, 3) for text in notes))
    (question,) = own_questions(Document(title="Seas", sections=(slide,)))
    assert (question.stem, question.key, question.page) == ("Why do tides vary?", "The Sun also pulls on the sea.", 3)


@pytest.fixture
def engine(monkeypatch):
    """Its checker takes for right whatever the passage holds."""
    engine = Engine()
    monkeypatch.setattr(engine, "_models", lambda monitor: None)
    monkeypatch.setattr(
        engine, "check", lambda document, question, monitor: replace(question, checked=True, warning=None)
    )
    monkeypatch.setattr(
        checker, "rightness", lambda _, cases: [0.95 * (option.lower() in text.lower()) for text, _, option in cases]
    )
    monkeypatch.setattr(checker, "support", lambda _, cases: [0.95 * (claim[:-1] in text) for text, claim in cases])
    monkeypatch.setattr(checker, "answers", lambda _, cases: ["Bay of Fundy"] * len(cases))
    return engine


@pytest.mark.parametrize(
    ("question", "key", "status", "evidence"),
    [
        ("What raises the bulges of water?\na) The wind\nb) The Moon", "The Moon", "ready", "The gravity"),
        ("What raises the bulges of water?\na) Wind\nb) Ice", "Wind", "doubt", "The gravity"),
        ("Which does NOT raise bulges of water?\na) The wind\nb) The Moon", "The Moon", "doubt", "The gravity"),
        ("True or false: Spring tides come twice a month.", "True", "ready", "Spring tides"),
        ("True or false: Spring tides come once a year.", "False", "doubt", "Spring tides"),
        ("Where is the greatest tidal range?", "Bay of Fundy", "ready", "The Bay"),
        (
            "Explain what neap tides are.",
            "The weakest tides of the month are called neap tides.",
            "doubt",
            "The weakest",
        ),
    ],
)
def test_a_key_is_found_in_the_text_and_is_in_doubt_unless_that_settles_it(engine, question, key, status, evidence):
    (item,) = engine.own_questions(read_text(f"{LESSON}## Questions\n\n1. {question}")).questions
    assert (item.key, item.status, item.checked) == (key, status, True)
    assert item.evidence.text.startswith(evidence)


@pytest.mark.parametrize(
    ("chances", "status"), [([0.02, 0.97], "ready"), ([0.07, 0.53], "doubt"), ([0.41, 0.94], "doubt")]
)
def test_a_found_key_is_ready_only_if_the_checker_is_sure_of_every_option(engine, monkeypatch, chances, status):
    monkeypatch.setattr(checker, "rightness", lambda _, cases: chances)
    text = f"{LESSON}## Questions\n\n1. What raises the bulges of water?\na) The wind\nb) The Moon"
    assert [(each.key, each.status) for each in engine.own_questions(read_text(text)).questions] == [
        ("The Moon", status)
    ]


def test_a_question_that_the_text_does_not_cover_gets_no_invented_key(engine):
    quiz = engine.own_questions(read_text(f"{LESSON}## Questions\n\n1. Who painted Guernica?\na) Goya\nb) Picasso"))
    assert quiz.questions == () and "Guernica" in quiz.notices[0]


def test_a_paper_with_no_lesson_gives_its_printed_keys_unchecked(engine):
    quiz = engine.own_questions(read_text("## Quiz\n\n1. Tide?\na) x\nb) y\nAnswer: b\n\n2. Wave?\na) x\nb) y"))
    assert [(each.key, each.status) for each in quiz.questions] == [("y", "unchecked")]
    assert "too little teaching text" in quiz.notices[0] and "Wave?" in quiz.notices[1]


@pytest.mark.skipif(not DOCUMENTS.is_dir(), reason="needs the sample documents")
@pytest.mark.parametrize(
    ("name", "count", "keyed"),
    [("textbook-networking.epub", 95, 0), ("lecture-data-protection.pptx", 4, 4), ("lesson-memory.md", 0, 0)],
)
def test_real_documents(name, count, keyed):
    questions = own_questions(read_document(DOCUMENTS / name))
    assert (len(questions), sum(bool(question.key) for question in questions)) == (count, keyed)
