"""The window's one table of question types. Everything else goes by the shape of the answer."""

from dataclasses import dataclass

from PySide6.QtCore import QObject

from quizwright import BLANK, Evidence, Question, QuestionType

_ESSAY_MARKS = 4


@dataclass(frozen=True)
class TypeInWords:
    """What the teacher calls a type, and how to write one."""

    name: str
    hint: str


class QuestionTypes(QObject):
    def all(self) -> dict[QuestionType, TypeInWords]:
        return {
            "multiple_choice": TypeInWords(
                self.tr("Multiple choice"), self.tr("Mark the right answer. An empty option is left out.")
            ),
            "true_false": TypeInWords(
                self.tr("True or false"), self.tr("Write a statement, and mark whether it is true.")
            ),
            "fill_blank": TypeInWords(
                self.tr("Fill in the blank"), self.tr("Mark the gap with ___ and list each answer to accept.")
            ),
            "short_answer": TypeInWords(self.tr("Short answer"), self.tr("List each answer to accept.")),
            "matching": TypeInWords(self.tr("Matching"), self.tr("Each term stands beside its definition.")),
            "essay": TypeInWords(
                self.tr("Written answer"), self.tr("You mark this one yourself, by the model answer.")
            ),
        }


# What a question of the teacher's own starts from; her words take the place of these. Matching is not among them,
# since its pairs would have no evidence.
STARTERS = (
    Question(type="multiple_choice", stem="?", options=("A", "B"), answer=0, evidence=Evidence("")),
    Question(type="true_false", stem="?", options=("True", "False"), answer=0, evidence=Evidence("")),
    Question(type="fill_blank", stem=BLANK, options=("A",), answer=0, evidence=Evidence("")),
    Question(type="short_answer", stem="?", options=("A",), answer=0, evidence=Evidence("")),
    Question(type="essay", stem="?", options=("A",), answer=0, evidence=Evidence(""), marks=_ESSAY_MARKS),
)
