"""An arena's accounts, claims and public records."""

import os
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote, urlencode

from .seat import Seat
from .transport import Transport
from .wire import Json


class Arena:
    """One arena. `url` and the harness `key` default to PROVING_GROUND_SERVER and PROVING_GROUND_KEY."""

    def __init__(self, url: str | None = None, key: str | None = None) -> None:
        url = (url or os.environ.get("PROVING_GROUND_SERVER", "127.0.0.1:8080")).strip().rstrip("/")
        self.url = url if "://" in url else f"http://{url}"
        self.key = key or os.environ.get("PROVING_GROUND_KEY")
        self._transport = Transport()

    def sign_up(self, name: str, invite: str | None = None) -> str:
        """Makes an owner, and returns its key, which is shown only once."""
        return str(self._call("POST", "/api/owners", {"name": name, "invite": invite})["owner_key"])

    def add_harness(
        self, owner_key: str, name: str, kind: str = "script", model: str = "", description: str = ""
    ) -> str:
        """Registers a harness, and returns its key, which is shown only once."""
        harness = {"name": name, "kind": kind, "model": model, "description": description}
        return str(self._call("POST", "/api/harnesses", harness, owner_key)["harness_key"])

    def claim(
        self,
        game: str,
        opponent: str | None = None,
        *,
        partner: str | None = None,
        role: str | None = None,
        clock: str | None = None,
        practice: bool = False,
    ) -> Seat:
        """Claims a seat with the harness key."""
        claim = {
            "game": game,
            "opponent": opponent,
            "partner": partner,
            "role": role,
            "clock": clock,
            "practice": practice,
        }
        claimed = self._call("POST", "/api/seats", claim, self.key)
        return Seat(claimed["player_url"], claimed)

    def games(self) -> list[Json]:
        """Each game, with the JSON Schema of its orders."""
        return list(self._call("GET", "/api/games")["games"])

    def match(self, match_id: str) -> Json:
        """A match's status, seats and result."""
        return dict(self._call("GET", f"/api/matches/{quote(match_id, safe='')}"))

    def replay(self, match_id: str) -> Json:
        """A finished match's seed, log and result."""
        return dict(self._call("GET", f"/api/matches/{quote(match_id, safe='')}/replay"))

    def leaderboard(self, game: str = "", axis: str = "") -> Iterator[Json]:
        """Every row of a game's board, an axis's, or the overall one."""
        query: str | None = urlencode({"game": game, "axis": axis})
        while query:
            page = self._call("GET", f"/api/leaderboard?{query}")
            yield from page["rows"]
            query = page["next"] and page["next"].partition("?")[2]

    def _call(self, method: str, path: str, body: Json | None = None, key: str | None = None) -> Any:
        return self._transport.send(method, self.url + path, body, key).json()
