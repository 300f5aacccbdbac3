"""What a teacher would use instead: a model in llama.cpp's own server, asked once for a quiz on the whole text."""

import http.client
import json
import re
import secrets
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from http import HTTPStatus
from pathlib import Path

import psutil

from quizwright.core.errors import InputError, ModelError
from quizwright.core.results import Evidence, Question, Quiz
from quizwright.documents import Document
from quizwright.lab.evaluation.costs import Cost, Stopwatch, peak_mb
from quizwright.models.guests.gguf_file import is_gguf
from quizwright.models.runtimes.threads import cpu_threads

_PROGRAM, _LOOPBACK = "llama-server", "127.0.0.1"
_REQUEST = """{text}

Write {count} multiple-choice questions on the main ideas of the text above, for pupils who have studied it and cannot \
see it now. Each has four options, of which exactly one is right. Use this layout, and write nothing else:

1. The question
A. An option
B. An option
C. An option
D. An option
Answer: the letter of the right option"""
_TOKENS_A_QUESTION, _LEAST_LETTERS_A_TOKEN = 200, 2
_POLL_S, _TIMEOUT_S = 0.1, 3600
_OPTION = re.compile(r"^\W*?([A-F])[.)] +(\S.*)\n", re.MULTILINE)
_ITEM = re.compile(
    r"^\W*(?:Question *)?\d+[.):]\s+(?P<stem>\S.*)\n"
    r"(?P<options>(?:\W*?[A-F][.)] +\S.*\n){2,})"
    r"\W*(?:Correct )?Answer\W+(?P<letter>[A-F])\b.*\n",
    re.MULTILINE | re.IGNORECASE,
)


@dataclass(frozen=True)
class _Server:
    pid: int
    port: int
    secret: str

    def connection(self) -> http.client.HTTPConnection:
        return http.client.HTTPConnection(_LOOPBACK, self.port, timeout=_TIMEOUT_S)


def require_gguf(model: Path) -> None:
    if not (model.is_file() and is_gguf(model)):
        raise InputError(f"{model} is not a GGUF file. Give the writer's model as one.")


def server_program() -> list[str]:
    """The `llama-server` on the path, or else the one in our wheel of llama.cpp."""
    found = shutil.which(_PROGRAM)
    return [found] if found else [sys.executable, "-P", "-m", f"{__package__}.wheel_server"]


def stock_quiz(model: Path, document: Document, count: int, *, on_cpu: bool) -> tuple[Quiz, Cost]:
    """Run this in a new process, whose only child is then the server."""
    request, most_tokens = _REQUEST.format(text=document.text, count=count), _TOKENS_A_QUESTION * count
    reply = ""
    with _served(model, len(request) // _LEAST_LETTERS_A_TOKEN + most_tokens, on_cpu) as server:
        stopwatch = Stopwatch(psutil.Process(server.pid))
        for piece in _streamed(server, request, most_tokens):
            reply += piece
            if "\n" in piece and questions_in(reply):
                stopwatch.note_question()
        cost = stopwatch.cost(0)
    questions = questions_in(f"{reply}\n")[:count]
    quiz = Quiz(title=document.title or "Quiz", questions=questions, other_keys={"reply": reply})
    return quiz, replace(cost, peak_mb=peak_mb(of_children=True))


def questions_in(reply: str) -> tuple[Question, ...]:
    """Those whose last line is complete, and whose key is one of their options. They cite no evidence."""
    questions = []
    for item in _ITEM.finditer(reply.replace("**", "").replace("\r", "")):
        options = {letter: option.strip() for letter, option in _OPTION.findall(item["options"])}
        if item["letter"] in options and len(options) > 1:
            stem, answer = item["stem"].strip(), list(options).index(item["letter"])
            questions.append(Question(stem=stem, options=tuple(options.values()), answer=answer, evidence=Evidence("")))
    return tuple(questions)


@contextmanager
def _served(model: Path, context_tokens: int, on_cpu: bool) -> Iterator[_Server]:
    """The server's own settings stand, but it gets our number of threads, and only the context that it needs."""
    with socket.create_server((_LOOPBACK, 0)) as free:
        port, secret = free.getsockname()[1], secrets.token_hex()
    settings = {"--model": model, "--host": _LOOPBACK, "--port": port, "--api-key": secret}
    settings |= {"--ctx-size": context_tokens, "--threads": cpu_threads()} | ({"--gpu-layers": 0} if on_cpu else {})
    command = [*server_program(), "--offline", *(str(part) for setting in settings.items() for part in setting)]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL) as process:
        server = _Server(process.pid, port, secret)
        try:
            while not _is_ready(server):
                if process.poll() is not None:
                    raise ModelError(f"{_PROGRAM} could not load {model}")
                time.sleep(_POLL_S)
            yield server
        finally:
            process.kill()


def _is_ready(server: _Server) -> bool:
    with suppress(OSError), closing(server.connection()) as connection:
        connection.request("GET", "/health")
        return connection.getresponse().status == HTTPStatus.OK
    return False


def _streamed(server: _Server, request: str, most_tokens: int) -> Iterator[str]:
    body = {"messages": [{"role": "user", "content": request}], "max_tokens": most_tokens}
    body |= {"temperature": 0, "stream": True}
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {server.secret}"}
    with closing(server.connection()) as connection:
        connection.request("POST", "/v1/chat/completions", json.dumps(body), headers)
        response = connection.getresponse()
        if response.status != HTTPStatus.OK:
            raise ModelError(f"{_PROGRAM} refused the request: {response.read().decode(errors='replace')}")
        for line in response:
            if line.startswith(b"data: [DONE]"):
                return
            if line.startswith(b"data: "):
                for choice in json.loads(line.removeprefix(b"data: ")).get("choices", ()):
                    yield choice["delta"].get("content") or ""
    raise ModelError(f"{_PROGRAM} stopped in the middle of its reply")
