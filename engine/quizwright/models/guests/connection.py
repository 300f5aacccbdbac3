"""Exchanges JSON with a model server. `http.client` uses no proxy and follows no redirect, so text goes only there."""

import http.client
import json
import socket
import ssl
from concurrent.futures import Future, wait
from contextlib import suppress
from http import HTTPStatus
from threading import Thread
from typing import Any

import truststore

from quizwright.core.errors import ModelError
from quizwright.core.monitor import Monitor
from quizwright.models.guests.address import Address

KEY_VARIABLE = "QUIZWRIGHT_SERVER_KEY"
_CONNECT_TIMEOUT_S = 5
POLL_S = 0.1
_MOST_REPLY_BYTES = 10_000_000
_MOST_QUOTED = 200


class Refused(ModelError):
    """The server understood the request, and answered with an error."""


class Connection:
    """`name` is how messages call the server."""

    def __init__(self, address: Address, key: str, name: str) -> None:
        self._address, self._key, self.name = address, key, name

    def ask(self, endpoint: str, body: object, timeout_s: float, monitor: Monitor) -> Any:
        """POST the body, or GET if it is None. A cancel hangs up, which tells the server to stop work."""
        monitor.check()
        try:
            with self._connect() as line:
                line.settimeout(timeout_s)
                status, data = self._await(line, endpoint, body, monitor)
        except TimeoutError as error:
            raise ModelError(f"{self.name} did not answer in time. Check it, or choose a smaller model.") from error
        except OSError as error:
            raise ModelError(
                f"{self.name} is not answering ({error.strerror or error}). Check its address, and that it is running."
            ) from error
        except (http.client.HTTPException, ValueError) as error:
            raise self.malformed() from error
        return self._parsed(status, data)

    def malformed(self) -> ModelError:
        return ModelError(
            f"{self.name} gave a reply that cannot be read. "
            "Check that this is the address of Ollama, LM Studio or a llama.cpp server, and that it is still running."
        )

    def _connect(self) -> socket.socket:
        *others, last = self._address.loopbacks or (self._address.host,)
        for host in others:
            with suppress(OSError):
                return self._connect_to(host)
        return self._connect_to(last)

    def _connect_to(self, host: str) -> socket.socket:
        line = socket.create_connection((host, self._address.port), _CONNECT_TIMEOUT_S)
        if not self._address.is_secure:
            return line
        return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT).wrap_socket(line, server_hostname=self._address.host)

    def _await(self, line: socket.socket, endpoint: str, body: object, monitor: Monitor) -> tuple[int, bytes]:
        reply: Future[tuple[int, bytes]] = Future()

        def exchange() -> None:
            try:
                reply.set_result(self._exchange(line, endpoint, body))
            except Exception as error:  # It is raised again in the caller's thread.
                reply.set_exception(error)

        Thread(target=exchange, daemon=True).start()
        try:
            while wait([reply], POLL_S).not_done:
                monitor.check()
        finally:
            with suppress(OSError):
                line.shutdown(socket.SHUT_RDWR)
        return reply.result()

    def _exchange(self, line: socket.socket, endpoint: str, body: object) -> tuple[int, bytes]:
        client = http.client.HTTPConnection(self._address.host, self._address.port)
        client.sock = line
        headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {self._key}"} if self._key else {})
        method, data = ("GET", None) if body is None else ("POST", json.dumps(body).encode())
        client.request(method, f"{self._address.path}/v1/{endpoint}", data, headers)
        with client.getresponse() as response:
            return response.status, response.read(_MOST_REPLY_BYTES)

    def _parsed(self, status: int, data: bytes) -> Any:
        if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
            raise ModelError(f"{self.name} refused access. If it needs a key, put that in the variable {KEY_VARIABLE}.")
        if HTTPStatus.MULTIPLE_CHOICES <= status < HTTPStatus.BAD_REQUEST:
            raise ModelError(f"{self.name} points to another address, which is not followed. Give that address itself.")
        try:
            reply = json.loads(data)
        except (ValueError, RecursionError) as error:
            raise self.malformed() from error
        problem = reply.get("error") if isinstance(reply, dict) else None
        if problem or status != HTTPStatus.OK:
            cause = problem.get("message") if isinstance(problem, dict) else problem
            words = " ".join(str(cause or f"error {status}").split())[:_MOST_QUOTED]
            raise Refused(f"{self.name} could not answer ({words}). Check that its model is loaded and can chat.")
        return reply
