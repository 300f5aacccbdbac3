"""Finds questions in a teacher's saved quizzes and banks."""

import os
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from quizwright.banks.merging import identity
from quizwright.banks.reading import SUFFIXES, read_questions
from quizwright.core.errors import InputError
from quizwright.core.files import StrPath
from quizwright.core.monitor import SILENT, Monitor
from quizwright.core.results import Question


@dataclass(frozen=True)
class Match:
    """A question, with the file and the title of the quiz that it is in."""

    question: Question
    path: Path
    title: str


def search_quizzes(where: StrPath | Iterable[StrPath], words: str, *, monitor: Monitor = SILENT) -> list[Match]:
    """The questions that hold all the words, whatever their case or accents, each once. No words match every one.

    `where` is files, folders or both. Those that have the words in their stem come first. A file that holds no
    questions is passed over; `monitor` gets a notice if it was named.
    """
    wanted = _folded(words).split()
    found: dict[Hashable, Match] = {}
    for path, is_named in _files([where] if isinstance(where, str | os.PathLike) else where):
        monitor.check()
        try:
            quiz = read_questions(path)
        except InputError as error:
            if is_named:
                monitor.notice(str(error))
            continue
        for question in quiz.questions:
            text = _folded(f"{quiz.title} {_wording(question)}")
            if all(word in text for word in wanted):
                found.setdefault(identity(question), Match(question, path, quiz.title))
    return sorted(found.values(), key=lambda match: sum(word not in _folded(match.question.stem) for word in wanted))


def _files(places: Iterable[StrPath]) -> Iterator[tuple[Path, bool]]:
    """Each file, and whether it was named rather than found in a folder."""
    for place in map(Path, places):
        if not place.is_dir():
            yield place, True
            continue
        found: list[Path] = []
        for folder, subfolders, names in os.walk(place):
            subfolders[:] = [name for name in subfolders if not name.startswith(".")]
            found += [Path(folder, name) for name in names if name.casefold().endswith((".json", *SUFFIXES))]
        # A saved quiz knows more about a question than a bank that was exported from it.
        found.sort(key=lambda path: (path.suffix.casefold() != ".json", path))
        yield from ((path, False) for path in found if path.is_file() and not path.name.startswith("."))


def _wording(question: Question) -> str:
    terms = (pair.term for pair in question.pairs)
    return " ".join([question.stem, *question.options, *terms, question.section, question.evidence.text])


def _folded(text: str) -> str:
    from anyascii import anyascii

    return anyascii(text).casefold()
