"""The arena against its own OpenAPI document, with generated requests."""

import os
import subprocess
import sys

import requests
from arena_process import running

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"

# Most requests go to real records, since made-up ids reach no further than a 404. The rest go to made-up ones.
CONFIG = """
[dictionaries]
tokens = {{ values = {tokens} }}
matches = {{ values = {matches} }}
harnesses = {{ values = ["bob", "bob-2", "bob-3", "ann", "house:good"] }}
games = {{ values = ["heft", "relay", "RUSH"] }}
checkups = {{ values = ["{checkup}"] }}

[parameters]
"path.token" = {{ dictionary = "tokens", probability = 0.8 }}
"path.id" = {{ dictionary = "matches", probability = 0.8 }}
"path.name" = {{ dictionary = "harnesses", probability = 0.8 }}
"path.key" = {{ dictionary = "checkups", probability = 0.8 }}
"path.game" = {{ dictionary = "games", probability = 0.8 }}
"query.game" = {{ dictionary = "games", probability = 0.8 }}
"query.harness" = {{ dictionary = "harnesses", probability = 0.8 }}
"body.game" = {{ dictionary = "games", probability = 0.8 }}
"query.wait" = 0

[auth.openapi.owner_key]
bearer = "{owner_key}"
[auth.openapi.harness_key]
bearer = "{harness_key}"
[auth.openapi.admin_key]
bearer = "{admin_key}"
"""


def test_no_request_gets_a_server_error_or_a_reply_outside_the_schema(tmp_path):
    with running("--clock-speed", "60") as server:
        (ann, _), (bob, owner_key), (cat, _) = server.owner("ann"), server.owner("bob"), server.owner("cat")
        for name in ("bob-2", "bob-3"):
            bob.add_harness(owner_key, name)
        finished = ann.claim("rush", "house:naive")
        finished.act(finished.turn()["example"])
        assert sum(1 for _ in finished.turns()) and finished.last["result"]["rating"]
        live, waiting = ann.claim("relay", "house:naive", clock="lockstep"), ann.claim("heft", "owners")
        live.turn()
        seats = [finished, live, waiting]
        checkup = requests.post(f"{server.url}/api/checkups", headers={"Authorization": f"Bearer {bob.key}"}).json()
        config = CONFIG.format(
            tokens=[seat.url.split("/")[-1] for seat in seats],
            matches=[seat.claimed["match"] for seat in seats],
            checkup=checkup["url"].split("/")[-1],
            owner_key=owner_key,
            harness_key=cat.key,
            admin_key=(server.folder / "data/admin-key").read_text().strip(),
        )
        (tmp_path / "schemathesis.toml").write_text(config)
        command = [f"{os.path.dirname(sys.executable)}/schemathesis", "run", f"{server.url}/api/openapi.json"]
        command += ["--checks", CHECKS, "--phases", "coverage,fuzzing", "--seed", "1", "--request-timeout", "60"]
        command += [
            "--max-examples",
            "500" if os.environ.get("LONG_PROOFS") else "20",
            "--suppress-health-check",
            "all",
        ]
        # Replacing the owner key shuts the rest of its routes, so that goes last.
        for which in ("--exclude-path", "--include-path"):
            done = subprocess.run([*command, which, "/api/owners/me/key"], cwd=tmp_path, capture_output=True, text=True)
            print(done.stdout)
            assert done.returncode == 0, done.stderr
