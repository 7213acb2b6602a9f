"""The Python package, installed from its wheel, and the examples."""

import json
import subprocess
import sys
import typing
from pathlib import Path

import pytest
from arena_process import BINARY

from proving_ground import Arena, Env, Refusal, wire

ROOT = Path(__file__).parents[2]


def test_its_types_have_the_fields_of_the_api():
    schemas = json.loads((ROOT / "docs/openapi.json").read_text())["components"]["schemas"]

    def fields(schema):
        if "$ref" in schema:
            return fields(schemas[schema["$ref"].split("/")[-1]])
        return set(schema.get("properties", ())).union(*map(fields, schema.get("allOf", ())))

    types = {name: value for name, value in vars(wire).items() if typing.is_typeddict(value)}
    assert len(types) > 10
    for name, value in types.items():
        assert set(value.__annotations__) == fields(schemas[name]), name


@pytest.mark.parametrize("game", ["heft", "relay"])
def test_the_rewards_of_a_lockstep_match_add_up_to_its_lead(arena, game):
    with Env(arena, game, opponent="house:naive") as env:
        view, info = env.reset()
        rewards, terminated, truncated = [], False, False
        while not (terminated or truncated):
            assert info["your_turn"] and view == info["view"]
            view, reward, terminated, truncated, info = env.step([info["example"], {"do": "wait", "seconds": 20}])
            assert info["receipt"]["accepted"] == 2
            rewards.append(reward)
        assert terminated and info["result"]["unrated_reason"] == "practice"
        assert any(rewards) and sum(rewards) == pytest.approx(info["score"]["you"] - info["score"]["rival"])
        assert env.seat.report()["orders"] == len(rewards)
        with pytest.raises(RuntimeError, match="reset"):
            env.step([])


def test_a_reset_resigns_the_match_that_it_leaves(arena):
    with Env(arena, "rush") as env:
        env.reset()
        left = env.seat
        assert env.step([])[4]["tick"] > 0
        env.reset()
    assert left.turn()["result"]["outcome"] == "loss"
    assert arena.match(left.claimed["match"])["result"] == arena.replay(left.claimed["match"])["result"]


def test_a_refusal_says_what_to_change(arena):
    with pytest.raises(Refusal, match="must be one of heft"):
        arena.claim("chess")
    with pytest.raises(Refusal) as refused:
        Arena(arena.url.removeprefix("http://") + "/", "wrong").claim("heft")
    assert (refused.value.error, refused.value.retry_after) == ("bad_key", None)
    seat = arena.claim("rush", "house:naive", clock="lockstep")
    assert "# RUSH" in seat.rulebook() and seat.turn()["tick"] == 0
    with pytest.raises(Refusal, match='no order "fly"'):
        seat.act({"do": "fly"})
    seat.act({"do": "resign"})
    assert "receipt" not in seat.act({"do": "clear"})


def test_the_public_records_need_no_key(server):
    arena = Arena(server.url)
    recorded = {file.stem for file in ROOT.glob("crates/games/tests/playthroughs/*.json")}
    assert {game["id"] for game in arena.games()} == recorded
    assert {"house:naive", "house:great"} <= {row["harness"] for row in arena.leaderboard(game="heft")}


@pytest.mark.parametrize("clock", ["realtime", "lockstep"])
@pytest.mark.parametrize(("game", "command"), [("heft", [sys.executable, "heft.py"]), ("rush", ["./rush.sh"])])
def test_an_example_plays_a_whole_match_and_scores(arena, game, command, clock):
    play = [BINARY, "play", "--server", arena.url, "--key", arena.key, "--json", "--opponent", "house:naive"]
    play += ["--game", game, "--clock", clock, "--", *command, "{player_url}"]
    done = subprocess.run(play, cwd=ROOT / "sdk/examples", capture_output=True, text=True, timeout=300)
    assert done.returncode == 0 and "The agent ended" not in done.stderr, done.stderr
    played = json.loads(done.stdout)
    assert played["score"]["you"] > 0 and played["reports"][0]["refused"].keys() <= {"too_fast"}
    assert (played["result"]["rating"] is not None) == (clock == "realtime")


def test_a_key_read_from_a_windows_file_is_taken(arena):
    seat = Arena(arena.url, f"\ufeff{arena.key} \r\n").claim("rush", "house:naive", clock="lockstep")
    assert seat.url.startswith(f"{arena.url}/play/")
    seat.leave()
