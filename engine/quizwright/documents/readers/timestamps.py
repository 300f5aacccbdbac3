"""Recognises a transcript that was saved or pasted as plain text, and takes its time stamps off."""

import re
from itertools import pairwise

from quizwright.documents.cleaning import ends_sentence

_TIME = r"(?:(\d{1,2}):)?(\d{1,3}):([0-5]\d)(?:[.,]\d{1,3})?"
_SPOKEN_TIME = r"(?:\d+ (?:hour|minute|second)s?(?:, )?)*"  # YouTube adds it for screen readers.
_STAMPED = re.compile(
    rf"\s*(?:(?P<name>(?:[A-Z][\w.'’-]* ){{1,3}}(?:\d )?) *(?=[\[(]|{_TIME}\s*$))?[\[(]?(?P<time>{_TIME})"
    r"(?!:|\d++(?! (?:hour|minute|second)))"
    rf"(?P<span> ?(?:-->|[,–-]) ?{_TIME})?{_SPOKEN_TIME}[\])]?(?: ?[:–—-](?= |$))?\s*(?P<words>.*)"
)
_BRACKETED = re.compile(rf" ?\[{_TIME}\]| ?\(\d\d:\d\d:\d\d\)")
_LEAST_STAMPS = 3
_OPENING_SECONDS = 10


def spoken_lines(text: str) -> list[str] | None:
    """The lines of a transcript without their stamps, or None for another text, such as a timetable."""
    lines = [line for line in text.splitlines() if line.strip()]
    stamps = {index: found for index, line in enumerate(lines) if (found := _STAMPED.match(line))}
    if len(stamps) < max(_LEAST_STAMPS, len(lines) / 8) or not _times_speech(list(stamps.values()), lines):
        return None
    spoken, speaker = [], ""
    for index, line in enumerate(lines):
        if stamp := stamps.get(index):
            speaker, line = (stamp["name"] or "").strip(), stamp["words"]
        numbers_cue = line.strip().isdigit() and index + 1 in stamps and stamps[index + 1]["span"]
        if line.strip() and not numbers_cue and not line.startswith("WEBVTT"):
            spoken.append(f"{speaker}: {line}" if speaker else line)
            speaker = ""
    return spoken


def without_bracketed_stamps(text: str) -> str:
    """The text without stamps such as [01:20], if it has several."""
    bare, count = _BRACKETED.subn("", text)
    return bare if count >= _LEAST_STAMPS else text


def _times_speech(stamps: list[re.Match[str]], lines: list[str]) -> bool:
    seconds = [_seconds(stamp["time"]) for stamp in stamps]
    if sum(later < earlier for earlier, later in pairwise(seconds)) > len(seconds) / 10:
        return False
    if seconds[0] <= _OPENING_SECONDS or any("-->" in (stamp["span"] or "") for stamp in stamps):
        return True
    if stamps[0]["time"].count(":") == 2 and stamps[0]["time"].startswith(("0:", "00:")):
        return True
    words = [text for line in lines if (text := found["words"] if (found := _STAMPED.match(line)) else line.strip())]
    cut = sum(after[0].islower() and not ends_sentence(before) for before, after in pairwise(words))
    on_the_clock = all(second % 5 == 0 for second in seconds) or any(re.match(r"[ap]\.?m\b", text) for text in words)
    return not on_the_clock and (cut >= len(stamps) / 4 or all(stamp["name"] for stamp in stamps))


def _seconds(time: str) -> int:
    parts = re.split(r"[.,]", time)[0].split(":")
    return sum(int(part) * 60**power for power, part in enumerate(reversed(parts)))
