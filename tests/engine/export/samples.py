"""Results to export, written for these tests."""

from dataclasses import replace

from quizwright.core.results import (
    Biography,
    BiographySentence,
    Evidence,
    Pair,
    Question,
    Quiz,
    Summary,
    SummarySentence,
)

MOON = Evidence("The Moon's gravity raises two bulges of water, on opposite sides of the Earth.", 3)
CHOICE = Question(
    stem="What raises the two tidal bulges in the oceans?",
    options=("The trade winds", "The Earth's magnetism", "The Moon's gravity", "The Sun's heat"),
    answer=2,
    evidence=MOON,
    spares=("The polar ice",),
    confidence=0.91,
    checked=True,
)
ORDERED = Question(
    stem="About how long passes between one high tide and the next?",
    options=("3 hours", "6 hours", "12 hours", "24 hours"),
    answer=2,
    evidence=Evidence("High tides come about 12 hours apart."),
    ordered=True,
    confidence=0.42,
    checked=True,
    warning="A second option may be right.",
)
TRUE_FALSE = Question(
    type="true_false",
    stem="Spring tides happen only in spring.",
    options=("True", "False"),
    answer=1,
    evidence=Evidence("Spring tides come twice a month, all year round.", 4),
)
BLANK = Question(
    type="fill_blank",
    stem="The weakest tides of the month are called _____ tides.",
    options=("neap",),
    answer=0,
    evidence=Evidence("The weakest are the neap tides.", 4),
)
SHORT = Question(
    type="short_answer",
    stem="Which bay has the greatest tidal range?",
    options=("Fundy", "Bay of Fundy"),
    answer=1,
    evidence=Evidence("No range is greater than that of the Bay of Fundy.", 5),
)
_EBB = Evidence("The ebb is the falling of the water.", 6)
MATCHING = Question(
    type="matching",
    stem="Match each term to its definition.",
    options=("A wave that runs up a river", "The falling of the water", "A ridge of sand", "The rising of the water"),
    answer=1,
    evidence=_EBB,
    pairs=(
        Pair("Ebb", 1, _EBB),
        Pair("Flood", 3, Evidence("The flood is its rising.", 6)),
        Pair("Bore", 0, Evidence("A bore is a wave that runs up a river.", 7)),
    ),
)
QUIZ = Quiz(
    title="Tides",
    questions=(CHOICE, ORDERED, TRUE_FALSE, BLANK, SHORT, MATCHING),
    notices=("This text gave 6 of the 10 questions you asked for.",),
)
SUMMARY = Summary(
    title="Tides",
    query="Why are there two tides a day?",
    sentences=(
        SummarySentence("The Moon raises two bulges of water.", (MOON,)),
        SummarySentence("A coast passes through both.", (Evidence("Each coast turns through both bulges daily."),)),
    ),
)
BIOGRAPHY = Biography(
    title="Łucja Čermáková",
    sentences=(BiographySentence("Łucja Čermáková was a chemist, born in 1901.", ("occupation", "birth_date")),),
)


def quiz_of(*questions, title="Tides"):
    return Quiz(title=title, questions=questions)


ESSAY = Question(
    type="essay",
    stem="Explain why there are two high tides a day.",
    options=("The Moon raises a bulge on each side of the Earth.\nThe Earth turns through both in a day.",),
    answer=0,
    evidence=Evidence("There are two bulges. The Earth turns beneath them.", 2, "moon.txt", "xii"),
    marks=4,
    section="Longer answers",
    checked=True,
)
PAPER = replace(
    QUIZ,
    instructions="Answer every question.\nYou have 20 minutes.",
    questions=(
        replace(QUIZ.questions[0], section="Quick questions", explanation="The Moon pulls on the oceans.", marks=0.5),
        *(replace(question, section="Quick questions") for question in QUIZ.questions[1:5]),
        replace(QUIZ.questions[5], section="Longer answers", marks=3),
        ESSAY,
    ),
)
