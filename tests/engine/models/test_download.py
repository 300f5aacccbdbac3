"""Downloads on a school's network."""

import errno
import ssl
import time
import urllib.error
from email.utils import formatdate

import pytest

from quizwright import Cancelled, ModelError, Monitor
from quizwright.models.catalogue import WEIGHTS
from quizwright.models.store import download, retrying
from quizwright.models.store.folder import partial_path
from quizwright.models.store.streams import Meter

HELD = 1000
PAGE = b"<!DOCTYPE html><title>Blocked</title>" + b" " * 2000


@pytest.fixture
def whole(published):
    return (published / WEIGHTS).read_bytes()


@pytest.fixture
def partial(tmp_path, whole):
    """What an earlier attempt left."""
    path = partial_path(tmp_path / WEIGHTS)
    path.write_bytes(whole[:HELD])
    return path


@pytest.fixture
def fetch(hub, sources, tmp_path, whole):
    def fetch(monitor=None, knows_size=True):
        meter, size = Meter(monitor or Monitor(), "", len(whole)), len(whole) if knows_size else None
        download.fetch(
            "test/tiny", "0", tmp_path / WEIGHTS, meter, size=size, sha256=sources["t5-baseline"].sha256[WEIGHTS]
        )
        return (tmp_path / WEIGHTS).read_bytes()

    return fetch


@pytest.fixture
def waits(hub, monkeypatch):
    """The seconds of each wait, none of which is spent."""
    waits = []
    monkeypatch.setattr(retrying, "WAITS_S", (1, 2, 4))
    monkeypatch.setattr(Meter, "pause", lambda self, seconds, step: waits.append(seconds))
    return waits


def refusal(status, retry_after=""):
    return lambda data, start: (status, {"Retry-After": retry_after} if retry_after else {}, b"")


def part(count):
    """The next bytes, with no length stated, and then the end of the connection."""
    return lambda data, start: (206, {"Content-Range": f"bytes {start}-{len(data) - 1}/*"}, data[start : start + count])


def test_a_busy_server_is_given_the_time_that_it_asks_for(fetch, hub, waits, whole):
    hub.faults = [refusal(429, "30"), refusal(503, formatdate(time.time() + 100, usegmt=True)), refusal(503, "soon")]
    assert fetch() == whole
    assert waits == [30, pytest.approx(100, abs=20), 4]


@pytest.mark.parametrize(
    ("fault", "expected_waits", "cause"),
    [
        (refusal(503), [1, 2, 4], "busy"),
        (refusal(429, "86400"), [], "try again later"),
        (refusal(403), [], "403"),
        (refusal(407), [], "Proxy Authentication"),
    ],
)
def test_giving_up_keeps_the_file_and_names_the_proxy_and_the_pack(
    fetch, hub, waits, partial, whole, fault, expected_waits, cause
):
    hub.faults = [fault] * 9
    with pytest.raises(ModelError, match=f"{cause}.*HTTPS_PROXY.*models unpack"):
        fetch()
    assert (waits, partial.read_bytes()) == (expected_waits, whole[:HELD])


def test_an_untrusted_certificate_is_not_tried_again():
    assert retrying.Retries().next_wait_s(urllib.error.URLError(ssl.SSLCertVerificationError())) is None


def test_progress_resets_the_count_of_failures(fetch, hub, waits, whole):
    hub.faults = [part(500), refusal(503)] * 5
    assert fetch() == whole
    assert waits == [1, 2] * 5
    assert hub.requests[-1] == (WEIGHTS, 2500)


@pytest.mark.parametrize(
    "fault",
    [
        lambda data, start: (200, {"Content-Type": "text/html; charset=utf-8"}, b"Blocked" * 500),
        lambda data, start: (200, {}, PAGE),
        lambda data, start: (200, {"Content-Length": 7000}, b"Blocked" * 1000),
        lambda data, start: (206, {"Content-Range": f"bytes {start}-9999/*"}, PAGE),
        lambda data, start: (206, {"Content-Range": f"bytes {start + 1}-9999/*"}, data[start + 1 :]),
        lambda data, start: (206, {}, data),
    ],
)
def test_a_reply_that_is_not_the_file_spoils_nothing(fetch, hub, partial, whole, fault):
    hub.faults = [fault] * 9
    with pytest.raises(ModelError, match="web filter"):
        fetch()
    assert partial.read_bytes() == whole[:HELD]
    hub.faults = []
    assert fetch() == whole


def test_a_proxy_that_starts_again_and_ends_early_takes_nothing_away(fetch, hub, partial, whole):
    hub.faults = [lambda data, start: (200, {}, data[: HELD // 2])] * 9
    with pytest.raises(ModelError, match="closed early"):
        fetch()
    assert partial.read_bytes() == whole[:HELD]
    hub.faults = [lambda data, start: (200, {"Content-Length": len(data)}, data)]
    assert fetch() == whole


def test_a_file_of_unknown_size_starts_again_and_is_not_tried_for_ever(fetch, hub, partial, whole):
    hub.cut_at = 500
    with pytest.raises(ModelError, match="closed early"):
        fetch(knows_size=False)
    hub.cut_at = None
    assert fetch(knows_size=False) == whole
    assert {start for _, start in hub.requests} == {0}


def test_a_wait_is_shown_and_can_be_cancelled(fetch, hub):
    hub.faults, steps = [refusal(429, "200")], []
    with pytest.raises(Cancelled):
        fetch(Monitor(progress=lambda step, share: steps.append(step), should_stop=lambda: bool(steps)))
    assert "Waiting to try again" in steps[0]


def test_a_disk_that_fills_is_not_blamed_on_the_network(store, waits, monkeypatch):
    def fill(self, count):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Meter, "add", fill)
    with pytest.raises(ModelError, match=r"No space left.*Free some space"):
        store.install(Monitor())
    assert waits == []
