"""The teacher's choices for a batch."""

from dataclasses import dataclass, field

from quizwright.core.errors import InputError
from quizwright.core.options import BiographyOptions, GlossaryOptions, QuizOptions, SummaryOptions
from quizwright.core.results import Biography, Glossary, QuestionStatus, Quiz, Result, Summary
from quizwright.export import FORMATS, ExportOptions

TaskOptions = QuizOptions | SummaryOptions | GlossaryOptions | BiographyOptions
_RESULTS: dict[type[TaskOptions], type[Result]] = {
    QuizOptions: Quiz,
    SummaryOptions: Summary,
    GlossaryOptions: Glossary,
    BiographyOptions: Biography,
}


def task_name(task: TaskOptions) -> str:
    """The word for what the task makes: quiz, summary, glossary or biography."""
    return _RESULTS[type(task)].__name__.lower()


@dataclass(frozen=True, kw_only=True)
class BatchOptions:
    """Run `task` on each file and write its result in each of `formats`. `bank` adds one Moodle file of them all.

    `leave_out` names the statuses, "doubt" or "unchecked", of the questions that no output is to hold.
    `notes` lets the task use the speaker notes of slides.
    """

    task: TaskOptions = field(default_factory=QuizOptions)
    formats: tuple[str, ...] = ("moodle", "pdf")
    export: ExportOptions = field(default_factory=ExportOptions)
    bank: bool = False
    leave_out: tuple[QuestionStatus, ...] = ()
    notes: bool = False

    def __post_init__(self) -> None:
        if not set(self.leave_out) <= {"doubt", "unchecked"}:
            raise InputError(f"A batch can leave out doubt and unchecked questions, not {self.leave_out!r}.")
        usable = [name for name, format in FORMATS.items() if _RESULTS[type(self.task)] in format.kinds]
        advice = f"Choose from {', '.join(usable)}."
        if not self.formats and not self.bank:
            raise InputError(f"A batch needs at least one format to write. {advice}")
        for name in self.formats:
            if name not in usable:
                raise InputError(f"A {task_name(self.task)} cannot be written as {name!r}. {advice}")
