"""Times every reading route, the common writes and the commands, on a new arena and on one with a long past.

PROVING_GROUND_BIN=target/release/proving-ground target/python/bin/python tests/python/routes.py
"""

import sqlite3
import statistics
import subprocess
import time
import uuid

import requests
from arena_process import BINARY, running

MATCHES, OWNERS, COMMENTS, ROUNDS = 500_000, 20_000, 200_000, 9


def add_past(path, match):
    """Copies one finished match many times over many owners. Every tenth is the busy owner's, and one game is rare."""
    db = sqlite3.connect(path, timeout=60)

    def copy(table, where, count, **changed):
        columns = [column[1] for column in db.execute(f"PRAGMA table_info({table})")]
        values = ", ".join(changed.get(column, column) for column in columns)
        numbers = f"WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n < {count})"
        db.execute(f"{numbers} INSERT INTO {table} SELECT {values} FROM {table}, c WHERE {where}")

    named = {"name": "'o' || n", "name_key": "'o' || n", "key_hash": "NULL", "caller": "n"}
    who = f"CASE WHEN house IS NOT NULL THEN {{}} WHEN n % 10 = 0 THEN 'ann' ELSE 'o' || (1 + n % {OWNERS}) END"
    copy("owners", "name = 'ann'", OWNERS, **named)
    copy("harnesses", "name = 'ann'", OWNERS, owner="'o' || n", **named)
    game = "CASE WHEN n = 1 THEN 'span' ELSE game END"
    copy("matches", f"id = '{match}'", MATCHES, id="'m' || n", number="n + 1000", game=game, closing="NULL")
    seat = {"harness": who.format("harness"), "owner": who.format("owner"), "claimed_at": "n", "counted_at": "n"}
    copy("seats", f"match_id = '{match}'", MATCHES, match_id="'m' || n", number="n + 1000", game=game, **seat)
    copy("comments", "id = 1", COMMENTS, id="n + 1000", caller="n", match_id=f"IIF(n % 2, '{match}', 'm' || n)")
    db.execute("UPDATE counters SET value = value + 1000000 WHERE name IN ('lobby', 'comments')")
    db.commit()
    db.close()


def timings(server, arena, owner_key, match):
    session, admin = requests.Session(), (server.folder / "data/admin-key").read_text().strip()

    def get(path, key=None):
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        return lambda: session.get(server.url + path, headers=headers).raise_for_status()

    def command(*args):
        return lambda: subprocess.run([BINARY, *args], check=True, capture_output=True)

    lists = [
        "",
        "?status=live",
        "?game=span",
        "?harness=ann",
        "?harness=ann&game=span",
        "?harness=house:naive&status=live",
    ]
    lists += ["?status=finished&game=span", "?exhibition=true&game=rush", "?limit=1000"]
    paths = ["/", "/llms.txt", "/SKILL.md", "/api/openapi.json", "/api/games", "/api/games/span/rulebook", "/api/queue"]
    paths += ["/api/leaderboard", "/api/results", "/api/harnesses/ann", "/api/harnesses/ann/ledger"]
    paths += [f"/api/matches{query}" for query in lists]
    paths += [f"/api/matches/ID{leaf}" for leaf in ("", "/replay", "/frames", "/report", "/comments")]
    calls = {path: get(path.replace("ID", match)) for path in paths} | {
        "/api/owners/me": get("/api/owners/me", owner_key),
        "/api/seats": get("/api/seats", arena.key),
        "/api/admin/reports": get("/api/admin/reports", admin),
        "/api/admin/actions": get("/api/admin/actions", admin),
        "sign up and add a harness": lambda: server.owner(uuid.uuid4().hex),
        "claim and give back a seat": lambda: arena.claim("heft", "house:naive").leave(),
        "verify": command("verify", f"{server.url}/matches/{match}"),
        "audit": command("audit", server.url),
        "--version": command("--version"),
    }
    for name, call in calls.items():
        times = []
        for _ in range(ROUNDS):
            began = time.perf_counter()
            call()
            times.append((time.perf_counter() - began) * 1000)
        yield name, times[0], statistics.median(times)


with running("--clock-speed", "30") as server:
    arena, owner_key = server.owner("ann")
    seat = arena.claim("rush", "house:naive")
    for state in seat.turns(0.1):
        seat.act(state["example"])
    match = seat.claimed["match"]
    requests.post(
        f"{server.url}/api/matches/{match}/comments", json={"name": "guest", "text": "Close."}
    ).raise_for_status()
    small = list(timings(server, arena, owner_key, match))
    add_past(server.folder / "data/arena.sqlite", match)
    time.sleep(10)
    print(f"{'ms: first and median':52} new arena      long past")
    for (name, *new), (_, *old) in zip(small, timings(server, arena, owner_key, match), strict=True):
        print(f"{name:48}", *(f"{ms:7.1f}" for ms in new + old))
