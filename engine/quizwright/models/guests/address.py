"""A model server's address, and whether what is sent there leaves this computer."""

import ipaddress
import re
from dataclasses import dataclass
from urllib.parse import unquote, urlsplit

from quizwright.core.errors import InputError

_SCHEME = re.compile(r"[a-z][a-z0-9+.-]+://", re.IGNORECASE)
_HOST_AND_PORT = re.compile(r"(?:[\w.-]+|\[[\w:.]+\]):\d+(?:[/#]|$)")
_HUB_PAGE = re.compile(r"(?:https?://)?(?:huggingface|hf)\.co/([^/?#]+/[^/?#]+)(?:/(?:blob|resolve)/[^/]+/([^/?#]+))?")
_HOST = re.compile(r"[\w.:-]+", re.ASCII)
# People copy whichever address their server shows.
_API_PATH = re.compile(r"(?:/v1(?:/models|/completions|/chat/completions)?|/api/(?:chat|generate|tags))?/*$")
# Ollama passes the chats of a model with such a name on to its makers' computers.
_CLOUD_MODEL = re.compile(r"[:-]cloud$", re.IGNORECASE)
_IPV4_LOOPBACK, _IPV6_LOOPBACK = "127.0.0.1", "::1"


@dataclass(frozen=True)
class Address:
    """`path` is what comes before /v1. `model` is what follows a #, and may be empty."""

    host: str
    port: int
    path: str = ""
    model: str = ""
    is_secure: bool = False

    @classmethod
    def parse(cls, text: str) -> "Address":
        text = text.strip()
        advice = f"{text} is not a server's address. Give one such as http://localhost:11434#model."
        try:
            parts = urlsplit(text if _SCHEME.match(text) else f"http://{text}")
            host, port = parts.hostname or "", parts.port
        except ValueError as error:
            raise InputError(advice) from error
        if parts.scheme not in ("http", "https") or "@" in parts.netloc or parts.query or not _HOST.fullmatch(host):
            raise InputError(advice)
        is_secure = parts.scheme == "https"
        path, model = _API_PATH.sub("", parts.path), unquote(parts.fragment).strip()
        return cls(host, port or (443 if is_secure else 80), path, model, is_secure)

    def __str__(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{'https' if self.is_secure else 'http'}://{host}:{self.port}{self.path}"

    @property
    def loopbacks(self) -> tuple[str, ...]:
        """Where to connect, if the host is this computer. No name is looked up, so none can lead elsewhere."""
        if self.host == "localhost":
            return _IPV4_LOOPBACK, _IPV6_LOOPBACK
        try:
            number = ipaddress.ip_address(self.host)
        except ValueError:
            return ()
        if number.is_unspecified:  # A server that listens everywhere shows this as its address.
            return (_IPV4_LOOPBACK if number.version == 4 else _IPV6_LOOPBACK,)
        return (self.host,) if number.is_loopback else ()

    @property
    def is_remote(self) -> bool:
        return not self.loopbacks or is_cloud_model(self.model)


def tidied(name: str) -> str:
    """A guest's name without what pasting adds: quotes round a path, or the rest of a Hugging Face page's address."""
    name = name.strip().strip('"')
    page = _HUB_PAGE.match(name)
    return ":".join(filter(None, page.groups())) if page else name


def is_address(name: str) -> bool:
    return bool(_SCHEME.match(name) or _HOST_AND_PORT.match(name))


def is_cloud_model(model: str) -> bool:
    return bool(_CLOUD_MODEL.search(model))


def is_remote(address: str) -> bool:
    """Whether this `drafter` would send a document's text to another computer. A file or a Hugging Face name does not.

    The address alone decides: only `localhost` and loopback numbers are this computer. Nothing is looked up or sent.
    """
    name = tidied(address)
    return is_address(name) and Address.parse(name).is_remote
