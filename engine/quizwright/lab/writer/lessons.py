"""Reads the model-written passages and items that the adapter learns from."""

import re
from dataclasses import dataclass
from pathlib import Path

from quizwright.core.errors import InputError
from quizwright.languages.current import in_language
from quizwright.languages.detection import nearest_supported
from quizwright.models.chat import Chat
from quizwright.quiz import lesson
from quizwright.quiz.records import SKILLS

_ITEM = re.compile(rf"(\d) ({'|'.join(SKILLS)}) \| (.+)")
_TERM = re.compile(rf"(\d) {lesson.TERM} \| ([^|]+) \| ([^|]+)")


@dataclass(frozen=True)
class Lesson:
    """A passage, and several right replies to it."""

    topic: str
    sentences: tuple[str, ...]
    chat: Chat
    replies: tuple[str, ...]


def read_lessons(path: Path) -> list[Lesson]:
    """assets/writer/README.md describes the file."""
    return [_lesson(block.splitlines(), path) for block in re.split(r"\n\s*\n", path.read_text("utf-8").strip())]


def _lesson(lines: list[str], path: Path) -> Lesson:
    sentences: list[str] = []
    replies = []
    for line in lines[1:]:
        if item := _ITEM.fullmatch(line):
            stem, key, *wrong = item[3].split(lesson.OPTION_MARK)
            replies.append(lesson.reply(int(item[1]), item[2], stem, key, wrong))
        elif term := _TERM.fullmatch(line):
            replies.append(lesson.term_reply(int(term[1]), term[2], term[3]))
        elif line.startswith(f"{len(sentences) + 1} "):
            sentences.append(line.partition(" ")[2])
        else:
            raise InputError(f"{path} has a line that is neither the next sentence nor an item: {line}")
    topic = lines[0].lstrip("# ")
    with in_language(nearest_supported(" ".join(lines))):
        return Lesson(topic, tuple(sentences), lesson.lesson_chat(topic, sentences), tuple(replies))
