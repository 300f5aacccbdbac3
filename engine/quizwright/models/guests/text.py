"""Keeps a chat's text from acting as markup in another model's template, and that model's markup out of its reply."""

import re

from quizwright.models.chat import Chat

_BREAK = "\N{ZERO WIDTH SPACE}"
# A server does not say what its markers are, so this is the first character of anything shaped like one:
# <|im_start|>, <｜User｜>, </s>, <start_of_turn>, [INST], [|user|], ]~b] and [e~[.
_MARKER_START = re.compile(r"<(?=[^\s<>]+>|\|)|\[(?=[^\s\d\[\]][^\s\[\]]*[\[\]])|\](?=~)")
_THOUGHT_START = re.compile(r"\s*(?:<(?:\w+:)?think(?:ing)?>|\[THINK\])")
_THOUGHT_END = re.compile(r"</(?:\w+:)?think(?:ing)?>|\[/THINK\]")
# How many tokens a model may spend first, if it cannot be told not to think.
THINKING_TOKENS = 3000


def inert_messages(chat: Chat) -> list[dict[str, str]]:
    """The chat's messages, with an invisible break in each marker so that it is read as its letters."""
    return [each | {"content": _MARKER_START.sub(rf"\g<0>{_BREAK}", each["content"])} for each in chat.messages()]


def without_system(messages: list[dict[str, str]]) -> list[dict[str, str]]:
    """For a template that has no system role: the instructions open the first request."""
    system, first, *rest = messages
    return [first | {"content": f"{system['content']}\n\n{first['content']}"}, *rest]


def has_thoughts(written: str) -> bool:
    return bool(_THOUGHT_START.match(written) or _THOUGHT_END.search(written))


def reply_in(written: str) -> str:
    """What follows any thoughts. Some templates open the thought themselves, so only its end may be seen."""
    reply = _THOUGHT_END.split(written)[-1]
    return "" if _THOUGHT_START.match(reply) else reply.replace(_BREAK, "").strip()
