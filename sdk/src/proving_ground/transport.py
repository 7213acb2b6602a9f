"""Requests to an arena, and its refusals as exceptions."""

import requests
from requests.adapters import HTTPAdapter
from urllib3 import Retry

from .wire import Json

# To connect, and then longer than the longest poll.
TIMEOUT = (5, 40)


class Refusal(Exception):
    """The arena or the lab said no. `error` is its stable code, and `retry_after` the seconds until a limit lifts."""

    def __init__(self, body: Json) -> None:
        super().__init__(body)
        self.error: str = body["error"]
        self.message: str = body["message"]
        self.retry_after: int | None = body.get("retry_after")

    def __str__(self) -> str:
        return f"{self.error}: {self.message}"


class Transport:
    """Keeps a connection open, and repeats a request up to `retries` times while the arena is away."""

    def __init__(self, retries: int = 0) -> None:
        retry = Retry(
            total=retries,
            allowed_methods=None,
            status_forcelist=(502, 503, 504),
            backoff_factor=0.1,
            backoff_max=2,
            respect_retry_after_header=False,
            raise_on_status=False,
        )
        self._session = requests.Session()
        for scheme in ("http://", "https://"):
            self._session.mount(scheme, HTTPAdapter(max_retries=retry))

    def send(self, method: str, url: str, body: Json | None = None, key: str | None = None) -> requests.Response:
        """Returns the reply if it is a success."""
        # A key read from a file comes with its line ending, and from Windows with a byte-order mark.
        headers = {"Authorization": "Bearer " + key.removeprefix("\ufeff").strip()} if key else {}
        reply = self._session.request(method, url, json=body, headers=headers, timeout=TIMEOUT)
        return accepted(reply)


def accepted(reply: requests.Response) -> requests.Response:
    """Returns a success, and raises anything else."""
    if not reply.ok and reply.text.startswith('{"error":'):
        raise Refusal(reply.json())
    reply.raise_for_status()
    return reply
