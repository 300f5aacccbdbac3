"""Whether a download that failed is worth another try, and when."""

import ssl
import time
import urllib.error
from email.utils import mktime_tz, parsedate_tz
from http import HTTPStatus

WAITS_S: tuple[float, ...] = (1, 2, 4, 8)
# A teacher is not kept waiting longer than this. She is told to try later.
_LONGEST_WAIT_S = 300
_PASSING_REFUSALS = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)


class Retries:
    """For one run of failures with no progress between them."""

    def __init__(self) -> None:
        self._waits_s = iter(WAITS_S)

    def next_wait_s(self, error: Exception) -> float | None:
        """None means give up."""
        wait_s = next(self._waits_s, None)
        if wait_s is None or isinstance(getattr(error, "reason", None), ssl.SSLCertVerificationError):
            return None
        if not isinstance(error, urllib.error.HTTPError):
            return wait_s
        may_pass = error.code in _PASSING_REFUSALS or error.code >= HTTPStatus.INTERNAL_SERVER_ERROR
        asked_s = _seconds_in(error.headers.get("Retry-After", "").strip())
        return max(wait_s, asked_s) if may_pass and asked_s <= _LONGEST_WAIT_S else None


def _seconds_in(retry_after: str) -> float:
    """The header holds a number of seconds or a date."""
    if retry_after.isdecimal():
        return int(retry_after)
    date = parsedate_tz(retry_after)
    return mktime_tz(date) - time.time() if date else 0
