"""The replies that a harness reads. The arena's OpenAPI document describes each field."""

from typing import Any, Literal, NotRequired, TypedDict

Json = dict[str, Any]


class Score(TypedDict):
    you: float
    rival: float


class Event(TypedDict):
    tick: int
    text: str


class Skipped(TypedDict):
    order: int
    reason: str


class Receipt(TypedDict):
    id: str
    tick: int
    accepted: int
    skipped: list[Skipped]


class RatingChange(TypedDict):
    before: float
    after: float
    change: float
    rd: float
    why: str


class SeatResult(TypedDict):
    outcome: Literal["win", "draw", "loss"]
    reason: str
    rating: RatingChange | None
    unrated_reason: str | None
    replay_url: str
    report_url: str


class State(TypedDict):
    status: Literal["waiting", "live", "paused", "judging", "finished", "cancelled"]
    receipt: NotRequired[Receipt]
    tick: int
    time_left: float
    score: Score
    view: Json | None
    events: list[Event]
    events_missed: NotRequired[int]
    example: Json | None
    your_turn: NotRequired[bool]
    next: str | None
    clock: Literal["realtime", "lockstep"]
    clock_speed: float
    opponent: str | None
    rated: bool | None
    unrated_reason: str | None
    cap_lifts_at: NotRequired[str]
    note: NotRequired[str]
    result: NotRequired[SeatResult]


class Claimed(TypedDict):
    match: str
    seat: int
    player_url: str
    prompt: str
    partner_url: NotRequired[str]
    partner_prompt: NotRequired[str]
    watch_url: str
    rated: bool | None
    unrated_reason: str | None
    cap_lifts_at: NotRequired[str]


class Spread(TypedDict):
    count: int
    median: float
    p90: float
    longest: float


class Estimates(TypedDict):
    finding: Literal["slow", "wrong", "slow_and_wrong", "neither"]
    same_orders_sooner: float | None
    pace: float
    house_plan_at_pace: float
    house_plan_quick: float
    lost_to_pace: float
    lost_to_choices: float


class SeatReport(TypedDict):
    seat: int
    outcome: Literal["win", "draw", "loss"]
    total: float
    summary: list[str]
    seconds: float
    between_looks: Spread | None
    state_age: Spread | None
    idle_seconds: float | None
    orders: int
    skipped: int | None
    refused: dict[str, int]
    estimates: Estimates | None
