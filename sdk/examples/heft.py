"""A HEFT harness: lay the cheapest kilograms flat, wherever the pile is lowest.

It never bids, and can lose even to house:naive, so try it unrated:

    proving-ground play --game heft --opponent house:naive --practice -- python sdk/examples/heft.py {player_url}
"""

import sys

from proving_ground import Json, Seat

SKYLINE_STEP = 0.25
DECK_EDGE = 1.5


def height_under(skyline: list[float], x: float, width: float) -> float:
    return max(y for i, y in enumerate(skyline) if abs(i * SKYLINE_STEP - DECK_EDGE - x) <= width / 2 + 0.1)


def decide(view: Json) -> list[Json]:
    if view["lifting"] or view["queue"] or view["done"]:
        return []
    lifts = []
    for piece in view["yard"]:
        material, shape = piece["kind"].split()
        if shape in ("crate", "plank") and material not in ("glass", "ice"):
            # Places towards the high end of the pan come first, to level it.
            places = sorted((-0.9, 0.0, 0.9), key=lambda x: (-x * view["pan"]["tilt"], abs(x)))
            x = min(places, key=lambda x: height_under(view["pan"]["skyline"], x, piece["w"]))
            y = height_under(view["pan"]["skyline"], x, piece["w"]) + piece["h"] / 2
            cost = piece["fetch"] + piece["kg"] / 100 * y
            if cost < view["battery"] - 1:
                lifts.append((cost / piece["kg"], piece["id"], x))
    if not lifts:
        return [{"do": "done"}]
    _, piece_id, x = min(lifts)
    return [{"do": "lift", "piece": piece_id, "x": x}]


def main(player_url: str) -> None:
    seat = Seat(player_url)
    for state in seat.turns():
        if orders := decide(state["view"] or {}):
            seat.act(*orders)


if __name__ == "__main__":
    main(sys.argv[1])
