import pytest

from quizwright.documents import read_text

LESSON = "Salt dissolves in water because the water molecules pull its ions apart and then surround each one of them."


def lesson_with(part):
    return read_text(f"Mixtures\n\n{LESSON}\n\n{part}")


@pytest.mark.parametrize(
    "part",
    [
        "Review Questions\n\nSay why sugar dissolves faster in hot tea than it does in cold milk.",
        "1.8 Questions\n\nWhat is a solvent?\n\nExplain why oil floats.",
        "References\n\nStone, A. (1999). Salts and Solvents. River Press.",
        "Index\n\nacid, 4\nbase, 7, 9\nion, 12\nsalt, 3\nwater, 1",
        "Contents\n\n" + "".join(f"Part {n} of the course {'.' * 60} {n}\n" for n in range(1, 6)),
        "Acknowledgements\n\nWe thank the pupils who tried these lessons first.",
        "Which of these is a solvent?\na) Sand\nb) Water\nc) Iron",
        "1. What is an ion?\n2. Why does salt dissolve?\n3. Water is a ____.",
    ],
)
def test_exercises_and_back_matter_are_not_teaching(part):
    teaching = [p.text for section in lesson_with(part).sections if section.teaching for p in section.paragraphs]
    assert teaching == [LESSON]


@pytest.mark.parametrize("heading", ["Solutions", "Sources", "Exercise", "Problems", "Index", "Notes", "Objectives"])
def test_a_topic_that_shares_a_name_with_back_matter_is_teaching(heading, texts):
    assert texts(lesson_with(f"{heading}\n\n{LESSON}")) == [LESSON, LESSON]


@pytest.mark.parametrize("lead", ["Learning Objectives\n\n", ""])
def test_the_lesson_goes_on_below_its_objectives(lead, texts):
    aims = "By the end of this section, you will be able to:\n- Define a solvent\n- Name two"
    document = read_text(f"Mixtures\n\n{lead}{aims}\n\n{LESSON}")
    assert texts(document) == [LESSON]
    assert texts(document, "item", teaching=False) == ["Define a solvent", "Name two"]


def test_subsections_of_exercises_are_left_out_until_the_next_chapter(read):
    document = read("book.md", f"# One\n{LESSON}\n## Exercises\n### Easy\nStir.\n# Two\n{LESSON}")
    assert [section.teaching for section in document.sections] == [True, False, False, True]


def test_a_lesson_that_is_only_titled_homework_is_teaching(texts):
    assert texts(read_text(f"Homework\n\n{LESSON}")) == [LESSON]
