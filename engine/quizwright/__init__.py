"""Checked quizzes, summaries, glossaries and biographies from a teacher's documents. These names are the public API."""

from quizwright.banks import SUFFIXES as BANK_SUFFIXES
from quizwright.banks import Match, OwnQuestion, merge_quizzes, own_questions, read_questions, search_quizzes
from quizwright.batch import BatchOptions, BatchReport, FileReport, run_batch
from quizwright.biography import SUFFIXES as INFOBOX_SUFFIXES
from quizwright.biography import Infobox, parse_infoboxes, read_infoboxes
from quizwright.core.assets import sample_paths
from quizwright.core.doubts import list_doubts, status_in_words, without_doubts
from quizwright.core.errors import Cancelled, InputError, ModelError, OutputError, PasswordError, QuizwrightError
from quizwright.core.monitor import Monitor
from quizwright.core.options import (
    BIOGRAPHY_METHODS,
    CLASSIC_METHODS,
    QUIZ_METHODS,
    SUMMARY_METHODS,
    BiographyOptions,
    GlossaryOptions,
    QuizOptions,
    SummaryOptions,
)
from quizwright.core.results import (
    BLANK,
    QUESTION_TYPES,
    AnswerShape,
    Biography,
    BiographySentence,
    Evidence,
    Glossary,
    GlossaryEntry,
    KeyFact,
    Pair,
    ProseSentence,
    Question,
    QuestionStatus,
    QuestionType,
    Quiz,
    Result,
    RevisionSheet,
    Summary,
    SummarySentence,
)
from quizwright.documents import SUFFIXES as DOCUMENT_SUFFIXES
from quizwright.documents import Document, read_document, read_text, select
from quizwright.documents.document import Paragraph, Section
from quizwright.engine import Engine
from quizwright.export import (
    FORMATS,
    PICTURE_SUFFIXES,
    DisplayCard,
    ExportOptions,
    as_text,
    export,
    export_bank,
    export_display,
    format_for,
)
from quizwright.glossary.matching import matching_quiz
from quizwright.models.guests import is_remote, server_models
from quizwright.models.store import ModelStatus
from quizwright.saved import load, load_with_source, load_with_sources, save

__all__ = [
    "BANK_SUFFIXES",
    "BIOGRAPHY_METHODS",
    "BLANK",
    "CLASSIC_METHODS",
    "DOCUMENT_SUFFIXES",
    "FORMATS",
    "INFOBOX_SUFFIXES",
    "PICTURE_SUFFIXES",
    "QUESTION_TYPES",
    "QUIZ_METHODS",
    "SUMMARY_METHODS",
    "AnswerShape",
    "BatchOptions",
    "BatchReport",
    "Biography",
    "BiographyOptions",
    "BiographySentence",
    "Cancelled",
    "DisplayCard",
    "Document",
    "Engine",
    "Evidence",
    "ExportOptions",
    "FileReport",
    "Glossary",
    "GlossaryEntry",
    "GlossaryOptions",
    "Infobox",
    "InputError",
    "KeyFact",
    "Match",
    "ModelError",
    "ModelStatus",
    "Monitor",
    "OutputError",
    "OwnQuestion",
    "Pair",
    "Paragraph",
    "PasswordError",
    "ProseSentence",
    "Question",
    "QuestionStatus",
    "QuestionType",
    "Quiz",
    "QuizOptions",
    "QuizwrightError",
    "Result",
    "RevisionSheet",
    "Section",
    "Summary",
    "SummaryOptions",
    "SummarySentence",
    "as_text",
    "export",
    "export_bank",
    "export_display",
    "format_for",
    "is_remote",
    "list_doubts",
    "load",
    "load_with_source",
    "load_with_sources",
    "matching_quiz",
    "merge_quizzes",
    "own_questions",
    "parse_infoboxes",
    "read_document",
    "read_infoboxes",
    "read_questions",
    "read_text",
    "run_batch",
    "sample_paths",
    "save",
    "search_quizzes",
    "select",
    "server_models",
    "status_in_words",
    "without_doubts",
]
