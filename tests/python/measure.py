"""Times a state read and an order through curl, MCP and the Python package, beside a bare kept-open connection.

PROVING_GROUND_BIN=target/release/proving-ground target/python/bin/python tests/python/measure.py
"""

import asyncio
import http.client
import json
import statistics
import subprocess
import time
from urllib.parse import urlsplit

from arena_process import running
from test_mcp import call, connect

ROUNDS = 200
ORDER = {"do": "clear"}


async def main(arena):
    seat = arena.claim("rush", "house:naive", clock="lockstep")
    seat.turn()
    seats = [seat]
    line = http.client.HTTPConnection(urlsplit(arena.url).netloc)

    def bare(method, route, body=None):
        line.request(method, f"{urlsplit(seats[-1].url).path}/{route}", body)
        reply = line.getresponse()
        assert reply.status == 200 and reply.read()

    def curl(route, *args):
        command = ["curl", "-sf", "-o", "/dev/null", "-w", "%{time_total}", f"{seats[-1].url}/{route}", *args]
        return float(subprocess.run(command, capture_output=True, check=True).stdout)

    async with connect(arena.url) as client:
        ways = {
            "bare connection": (lambda: bare("GET", "state"), lambda: bare("POST", "act", json.dumps(ORDER))),
            "curl": (lambda: curl("state"), lambda: curl("act", "-d", json.dumps(ORDER))),
            "MCP": (
                lambda: call(client, "state", player_url=seats[-1].url),
                lambda: call(client, "act", player_url=seats[-1].url, orders=[ORDER]),
            ),
            "Python": (lambda: seats[-1].state(), lambda: seats[-1].act(ORDER)),
        }
        times = {}
        for round in range(ROUNDS):
            # A seat may call act twenty times in a burst.
            if round % 4 == 0:
                seats[-1].act({"do": "resign"})
                seats[-1].turn()
                seats.append(arena.claim("rush", "house:naive", practice=True))
                seats[-1].turn()
            for way, requests in ways.items():
                for kind, request in enumerate(requests):
                    began = time.perf_counter()
                    done = request()
                    done = await done if asyncio.iscoroutine(done) else done
                    took = time.perf_counter() - began
                    parts = {"curl's request": done, "curl's whole process": took} if way == "curl" else {way: took}
                    for name, seconds in parts.items():
                        times.setdefault(name, ([], []))[kind].append(seconds * 1000)
    print(f"{'median ms':22} state  order")
    for name, (states, orders) in times.items():
        print(f"{name:22} {statistics.median(states):5.2f}  {statistics.median(orders):5.2f}")


with running() as server:
    asyncio.run(main(server.owner("timer")[0]))
