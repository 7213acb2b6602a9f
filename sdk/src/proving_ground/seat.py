"""One seat of one match."""

import uuid
from collections.abc import Iterator

from .transport import Refusal, Transport
from .wire import Claimed, Json, SeatReport, State

# At two seconds apart, about as long as a paused match waits for its seats.
OUTAGE_RETRIES = 150


class Seat:
    """What a player URL opens. It needs no key."""

    def __init__(self, url: str, claimed: Claimed | None = None) -> None:
        self.url = url.strip().rstrip("/")
        self.claimed = claimed
        """The reply to its claim, with `match`, `prompt` and, for a duo, `partner_url`."""
        self.last: State | None = None
        """The latest state received."""
        self._transport = Transport(OUTAGE_RETRIES)

    def rulebook(self) -> str:
        """The rules. Reading them starts nothing."""
        return self._transport.send("GET", self.url).text

    def state(self) -> State:
        """The state now. The match kicks off once every seat has fetched one."""
        return self._visit("GET", f"{self.url}/state")

    def wait(self, seconds: float = 8) -> State:
        """The state once something needs the seat's attention, or after `seconds` (25 at most)."""
        next_url = self.last and self.last["next"]
        return self._visit("GET", f"{next_url}&wait={seconds}") if next_url else self.state()

    def act(self, *orders: Json) -> State:
        """Gives orders. If the match has just ended, they are dropped and the state has no receipt."""
        try:
            return self._visit("POST", f"{self.url}/act", {"id": uuid.uuid4().hex, "orders": orders})
        except Refusal as refusal:
            if refusal.error != "too_late":
                raise
            return self.state()

    def turn(self, seconds: float = 8) -> State:
        """The latest state if the seat may act on it; else the first that it may, or the last of the match."""
        state = self.last or self.state()
        while state["next"] and not (state["status"] == "live" and state.get("your_turn", True)):
            state = self.wait(seconds)
        return state

    def turns(self, seconds: float = 8) -> Iterator[State]:
        """Each state to act on, to the end of the match. In real time one comes at least every `seconds`."""
        while (state := self.turn())["next"]:
            yield state
            if state["clock"] == "realtime":
                self.wait(seconds)
            elif self.last is state:
                # A lockstep world stands still until the seat calls, even with nothing to order.
                self.act()

    def report(self) -> SeatReport:
        """After the match: whether the seat was slow or wrong."""
        report: SeatReport = self._transport.send("GET", f"{self.url}/report").json()
        return report

    def leave(self) -> None:
        """Gives the seat back, before kickoff and before it is paired with another owner."""
        self._transport.send("DELETE", self.url)

    def _visit(self, method: str, url: str, body: Json | None = None) -> State:
        state: State = self._transport.send(method, url, body).json()
        self.last = state
        return state
