"""Nothing that a text marks as false is taught, and what it marks as true still is."""

import pytest
from engine.documents import files

BEFORE = "Bats are the only mammals that can fly, and most of them hunt insects at night."
AFTER = "Most bats sleep through the winter in caves, where the air stays cool and damp."
FALSE = "Bats are blind"
LIST = f"- {FALSE}\n- Bats are blind mice"

MARKED = [
    *(
        f"## {heading}\n\n{LIST}"
        for heading in (
            "Common misconceptions",
            "Myths about bats",
            "Five myths",
            "Myths",
            "True or false?",
            "Fact or fiction",
            "Spot the mistakes",
            "These are NOT true",
            "Things people get wrong",
            "Two truths and a lie",
            "Verdadero o falso",
        )
    ),
    *(
        f"{lead_in}\n\n{LIST}"
        for lead_in in (
            "The following statements are all false:",
            "**Common mistakes**",
            "Decide whether each statement is true or false.",
            "Each sentence below contains an error. Correct it.",
            "None of these is true:",
            "Many pupils wrongly believe that:",
            "Which of the following is true of bats?",
        )
    ),
    f"## Misconceptions\n\n{FALSE}.\n\nBats are blind mice.",
    f"## Misconceptions\n\n### {FALSE}\n\nBats can see.",
    f"## Misconceptions\n\n### Senses\n\n{LIST}",
    f"## Misconceptions\n\n{FALSE}. In fact, bats can see.",
    f"## Myths and facts\n\nMyth: {FALSE}.\n\nFact: Bats can see.",
    f"## Myth\n\n{FALSE}.\n\n## Fact\n\nBats can see.",
    f"Myth: {FALSE}. They are blind from birth. Fact: Bats can see.",
    f"**Myth 1:** {FALSE}.\n\n**Reality:** Bats can see.",
    f"Myth #2 – {FALSE}",
    f"- Myths\n  - {FALSE}\n- Bats can see",
    f"❌ {FALSE}.\n\n✅ Bats can see.",
    f"- {FALSE} ✗\n- Bats can see ✓",
    f"1. {FALSE}. (False)\n2. Bats can see. (True)",
    f"1. {FALSE}. (F)\n2. Bats can see. (T)",
    f"1. {FALSE} – false\n2. Bats can see – true",
    f"1. {FALSE}. T / F",
    f"1. {FALSE}. True / False",
    f"{FALSE}. FALSE",
    f"{FALSE}.\n\nAnswer: False",
    f"True or false: {FALSE}.",
    f"True or false? {FALSE}. False! Bats can see.",
    f"{FALSE}. This is a myth. Bats can see.",
    f"{FALSE}. This is not true: bats can see well.",
    f"{FALSE}. That's not true. Bats can see.",
    f"It is a myth that {FALSE}; in fact, bats can see.",
    f"A common misconception is that {FALSE}.",
    f"Many people think that {FALSE}. Actually, bats can see.",
    f"“{FALSE}” is a common myth.",
    f"What is special about bats?\n\nA. {FALSE}.\n\nB. They fly.",
    f"1. Bats use echoes because\n\na) {FALSE}\n\nb) it is dark\n\nc) it is cold",
    f"Bats call\n\na) as {FALSE}\n\nb) to hunt\n\nAnswer: b",
    f"Why do bats call? A) {FALSE}. B) To hunt. C) To sing.",
    f"Why do bats call?\n\n- [ ] {FALSE}\n- [x] To hunt",
]


@pytest.mark.parametrize("name", ["a.md", "a.txt"])
@pytest.mark.parametrize("part", MARKED, ids=range(len(MARKED)))
def test_a_statement_marked_as_false_is_not_taught(read, taught, name, part):
    text = f"# Bats\n\n{BEFORE}\n\n{part}\n\n## Winter\n\n{AFTER}"
    sentences = taught(read(name, text if name == "a.md" else text.replace("**", "")))
    assert [sentence for sentence in sentences if "blind" in sentence] == []
    assert (sentences[0], sentences[-1]) == (BEFORE, AFTER)
    assert any("can see" in sentence for sentence in sentences) == ("can see" in part)


@pytest.mark.parametrize(
    "part",
    [
        "## Greek myths\n\n- Zeus rules the sky\n- Hades rules the dead",
        "## Sources of error\n\n- Heat escapes to the air\n- The scale may stick",
        "## Logic\n\nA Boolean value is either true or false.\n\nAn AND gate has two inputs.",
        "## Halogens\n\n- Fluorine (F)\n- Chlorine (Cl)",
        "Plants need these things:\n\na) light\n\nb) water\n\nc) air",
        "Why do we keep backups?\n\n- They limit loss\n- They save time",
        "A false positive is a test result that shows a disease where there is none.",
        "The loop ends when its condition is false.",
    ],
    ids=range(8),
)
def test_true_statements_that_share_words_with_the_marks_are_taught(read, taught, part):
    said = " ".join(taught(read("a.md", f"# Notes on a topic\n\n{BEFORE}\n\n{part}")))
    assert [line for line in part.splitlines() if line[:1] != "#" and line.removeprefix("- ") not in said] == []


def test_a_slide_of_myths_is_not_taught(read, taught):
    title, points = (f"<p><r><t>{text}</t></r></p>" for text in ("Common myths", FALSE))
    assert taught(read("a.pptx", files.pptx(files.text_box(title) + files.text_box(points, top=2)))) == []


def test_myths_and_facts_are_not_taken_for_speakers(read, taught):
    text = f"Myth: {FALSE}.\n\nFact: Bats can see.\n\n" * 4
    assert set(taught(read("a.txt", text))) == {"Fact: Bats can see."}


def test_choosing_a_books_exercises_does_not_teach_their_wrong_options(read, taught):
    from quizwright.documents import select

    document = read("a.md", f"# Bats\n\n{BEFORE}\n\n## Quiz\n\nWhy do bats call?\n\na) {FALSE}\n\nb) To hunt")
    assert taught(select(document, sections=[1])) == ["Why do bats call?"]
