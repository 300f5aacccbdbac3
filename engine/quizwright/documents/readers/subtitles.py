"""Reads SRT and WebVTT transcripts as paragraphs. A speaker's turn starts "Name: "."""

import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from quizwright.core.errors import InputError
from quizwright.core.files import decode_text
from quizwright.documents.blocks import Block, InputFile, Reading
from quizwright.documents.cleaning import clean, ends_sentence
from quizwright.documents.runs import PLAIN, Look, Run, render

_WORD_TIMING = re.compile(r"<\d[\d:.]+>")
_VOICE = re.compile(r"<v(?:\.[\w.-]+)?\s+([^<>]+)>")
_TAG = re.compile(r"</?(?:[biuscv]|su[bp]|del|font|lang|ruby|rt)(?:[ .][^<>]*)?>|\{\\[^{}]*\}")
_LOOKS = {
    "sup": Look("raised"),
    "sub": Look("lowered"),
    "s": Look(struck=True),
    "del": Look(struck=True),
    "rt": Look(hidden=True),
}
_STYLED = re.compile("({})".format("|".join(f"<{tag}>.{{0,200}}?</{tag}>" for tag in _LOOKS)))
_SOUND = re.compile(r"\[[^\[\]\d]*\]|♪[^♪]*♪|♪|\([^()]*(?:music|laugh|applau|inaudible|whoosh|sigh)[^()]*\)", re.I)
_NEW_VOICE = re.compile(r"(?:>>+|[-–] |-(?=[A-Z]))\s*")
_LABEL = re.compile(r"([^\W\d_a-z][\w.'’-]*(?: [^\W_a-z][\w.'’-]*){0,3}): ")
_PAUSE_MS = 2000
_SHORT_PAUSE_MS = 600
_PARAGRAPH_WORDS = 120
_UNPUNCTUATED_WORDS = 40


@dataclass
class _Line:
    text: str
    pause_ms: int
    voice: str


@dataclass
class _Turn:
    speaker: str
    lines: list[str] = field(default_factory=list)
    words: int = 0


def read(file: InputFile) -> Reading:
    """Read a transcript."""
    lines = list(_lines(decode_text(file.data, file.name)))
    if not lines:
        raise InputError(f"{file.name} has no timed captions in it. If it is plain text, rename it to end in .txt.")
    return _reading(lines)


def read_spoken(lines: Iterable[str]) -> Reading:
    """Read the lines of a transcript that has no timings."""
    return _reading([_Line(text, 0, "") for line in lines if (text := _spoken(line))])


def _reading(lines: list[_Line]) -> Reading:
    punctuated = sum(bool(re.search(r"[.!?…。]\W*(?: |$)", line.text)) for line in lines) >= len(lines) / 20
    blocks = (
        Block((f"{turn.speaker}: " if turn.speaker else "") + " ".join(turn.lines))
        for turn in _turns(lines, punctuated)
    )
    notice = "These captions have no full stops, so they were cut at pauses. Punctuated captions give better results."
    return Reading(blocks, notices=() if punctuated else (notice,), marks_headings=True)


def _spoken(line: str) -> str:
    """A caption's words, without its tags and its notes of sounds."""
    runs = []
    for piece in _STYLED.split(line):
        look = _LOOKS[piece[1 : piece.index(">")]] if _STYLED.fullmatch(piece) else PLAIN
        runs.append(Run(html.unescape(_TAG.sub("", piece)), look))
    return clean(_SOUND.sub("", render(runs)))


def _lines(text: str) -> Iterator[_Line]:
    from pysubs2 import SSAFile

    # With full stops in its timings, SRT can be read as WebVTT.
    rows = _WORD_TIMING.sub("", text).splitlines()
    text = "\n".join(row.replace(",", ".") if "-->" in row else row for row in rows)
    shown: list[str] = []
    end_ms = 0
    for cue in SSAFile.from_string(text, format_="vtt", keep_html_tags=True):
        payload = re.split(r"\\N\s*\\N", cue.text)[0]  # A comment or the next cue's name may follow.
        pause_ms, end_ms, voice = cue.start - end_ms, cue.end, ""
        raws = [raw for raw in payload.split(r"\N") if raw.strip()]
        texts = [_spoken(raw) for raw in raws]
        rolled = _rolled_over(shown, texts) if pause_ms < _SHORT_PAUSE_MS else 0
        for i, (raw, line) in enumerate(zip(raws, texts, strict=True)):
            voice = clean(html.unescape(named[1])) if (named := _VOICE.search(raw)) else voice
            if i >= rolled and line:
                yield _Line(line, pause_ms, voice)
                pause_ms = 0
        shown = texts


def _rolled_over(before: list[str], now: list[str]) -> int:
    """How many of a cue's first lines were already on screen."""
    return max(count for count in range(min(len(before), len(now)) + 1) if before[len(before) - count :] == now[:count])


def _turns(lines: list[_Line], punctuated: bool) -> Iterator[_Turn]:
    labels = Counter(found[1] for line in lines if (found := _LABEL.match(line.text.lstrip(">-– "))))
    # "Remember: " is not a name, unless it keeps coming back or most lines have such a label.
    all_named = labels.total() > max(len(lines) / 2, len(labels))
    turn = _Turn("")
    for i, line in enumerate(lines):
        closed = not turn.lines or ends_sentence(turn.lines[-1])
        mark = _NEW_VOICE.match(line.text) if closed or line.text[0] == ">" else None
        text = line.text[mark.end() :] if mark else line.text
        speaker = line.voice or ("" if mark else turn.speaker)
        label = _LABEL.match(text)
        if label and (all_named or labels[label[1]] > 1 or label[1].isupper() or " " in label[1] or not i):
            speaker, text = label[1], text[label.end() :]
        if turn.lines and (mark or speaker != turn.speaker or _is_complete(turn, line, punctuated)):
            yield turn
            turn = _Turn(speaker)
        turn.speaker = speaker
        turn.words += text.count(" ") + 1
        turn.lines += [text] if text else []
    yield turn


def _is_complete(turn: _Turn, line: _Line, punctuated: bool) -> bool:
    if punctuated:
        return ends_sentence(turn.lines[-1]) and (line.pause_ms >= _PAUSE_MS or turn.words >= _PARAGRAPH_WORDS)
    return turn.words >= _UNPUNCTUATED_WORDS or (line.pause_ms >= _SHORT_PAUSE_MS and turn.words >= 8)
