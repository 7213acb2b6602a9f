"""A typed client of the PROVING GROUND arena."""

from .arena import Arena
from .env import Env
from .seat import Seat
from .transport import Refusal
from .wire import Json, SeatReport, State

__all__ = ["Arena", "Env", "Json", "Refusal", "Seat", "SeatReport", "State"]
