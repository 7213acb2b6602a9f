"""Lockstep matches behind Gymnasium's `reset` and `step`."""

from collections.abc import Sequence
from functools import partial
from typing import Self

from .arena import Arena
from .seat import Seat
from .wire import Json, State


class Env:
    """Unrated matches of one game, in which the world waits for each step."""

    def __init__(
        self, arena: Arena, game: str, opponent: str = "house:good", partner: str | None = None, role: str | None = None
    ) -> None:
        if partner and partner.strip().lower() == "self":
            raise ValueError("An Env plays one seat. For both, use Arena.claim and a Seat for each URL.")
        self._claim = partial(arena.claim, game, opponent, partner=partner, role=role, clock="lockstep")
        self.seat: Seat | None = None

    def reset(self) -> tuple[Json, State]:
        """Starts a new match. Returns the view, and the whole state as its info."""
        self.close()
        self.seat = self._claim()
        state = self.seat.turn()
        return state["view"] or {}, state

    def step(self, orders: Json | Sequence[Json]) -> tuple[Json, float, bool, bool, State]:
        """Gives one order, several or none, and runs to the seat's next turn.

        Returns the view, the change in the seat's lead, whether the match is finished, whether it was cancelled, and
        the state, which holds the orders' receipt.
        """
        if not (self.seat and (before := self.seat.last) and before["next"]):
            raise RuntimeError("No match is on. Call reset().")
        acted = self.seat.act(*([orders] if isinstance(orders, dict) else orders))
        state = self.seat.turn()
        if state is not acted:
            state["events"] = acted["events"] + state["events"]
            if "receipt" in acted:
                state["receipt"] = acted["receipt"]
        reward = _lead(state) - _lead(before) if state["view"] else 0.0
        return state["view"] or {}, reward, state["status"] == "finished", state["status"] == "cancelled", state

    def close(self) -> None:
        """Resigns an unfinished match, so that it holds no seat."""
        seat, self.seat = self.seat, None
        if seat and (seat.last is None or seat.last["status"] == "waiting"):
            seat.leave()
        elif seat and seat.last and seat.last["next"]:
            seat.act({"do": "resign"})

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _lead(state: State) -> float:
    return state["score"]["you"] - state["score"]["rival"]
