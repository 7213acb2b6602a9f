"""The lab from Python, with the scripted model of lab/examples."""

import contextlib
import io
import json
import runpy
import shutil
import signal
import subprocess
import threading
from http.server import ThreadingHTTPServer
from pathlib import Path

import pytest
from arena_process import BINARY
from openskill.models import BradleyTerryFull

from proving_ground import Lab, Refusal, lab_wire

EXAMPLES = Path(__file__).parents[2] / "lab/examples"


@contextlib.contextmanager
def served(folder, ending=signal.SIGTERM):
    command = [BINARY, "lab", "serve", "--listen", "127.0.0.1:0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE) as process:
        try:
            process.stdout.readline()
            yield Lab(folder / "proving-ground-lab")
        finally:
            process.send_signal(ending)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = shutil.copytree(EXAMPLES, tmp_path_factory.mktemp("lab"), dirs_exist_ok=True)
    model = ThreadingHTTPServer(("127.0.0.1", 0), runpy.run_path(EXAMPLES / "scripted_model.py")["Completions"])
    threading.Thread(target=model.serve_forever).start()
    (folder / "proving-ground-lab").mkdir()
    models = (EXAMPLES / "models.toml").read_text().replace("8081", str(model.server_port))
    (folder / "proving-ground-lab/models.toml").write_text(models)
    yield folder
    model.shutdown()


@pytest.fixture(scope="module")
def lab(folder):
    with served(folder) as lab:
        yield lab


def finished(lab, run):
    run = lab.wait(run)
    assert run["status"] == "finished", run["why"]
    return run


def assert_typed(reply, kind):
    assert reply.keys() == kind.__annotations__.keys()


def test_a_comparison_comes_to_a_verdict_and_is_logged_as_pythons(lab):
    begun = lab.compare("bot:great", "bot:naive", "heft", seed=1, intent="Is it better?")
    assert begun["status"] == "running"
    run = finished(lab, begun)
    assert_typed(run, lab_wire.Run)
    assert run["result"]["verdict"] == "better"
    lab.note(run, learnings="It is.")
    [logged] = lab.log(last=1)
    assert (logged["interface"], logged["intent"], logged["learnings"]) == ("python", "Is it better?", "It is.")
    ratings = lab.ratings("heft")
    assert_typed(ratings["standings"][0], lab_wire.Standing)
    assert ratings["standings"][0]["player"] == "bot:great"


def test_the_lab_is_found_in_the_usual_folder_or_the_named_one(lab, folder, tmp_path, monkeypatch):
    monkeypatch.chdir(folder)
    assert Lab().url == lab.url
    assert (folder / "proving-ground-lab/serve.json").stat().st_mode & 0o777 == 0o600
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ConnectionError, match="lab serve"):
        Lab()
    monkeypatch.setenv("PROVING_GROUND_LAB", str(folder / "proving-ground-lab"))
    recorded = Path(__file__).parents[2].glob("*/games/tests/playthroughs/*.json")
    assert len(Lab().listing("games")) == len(list(recorded))


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda lab: lab.experiment('kind = "swiss"\ngame = "go"\nplayers = []'), "refused", "line 2"),
        (lambda lab: lab.compare("bot:good", "bot:great", "heft", pairs=3), "malformed", "pairs"),
        (lambda lab: lab.compare("person:me", "bot:great", "holdem"), "refused", "one match at a time"),
        (lambda lab: lab.show("match:0123456789ab"), "not_found", "match:0123456789ab"),
        (lambda lab: lab.export("version:0123456789ab", io.BytesIO()), "not_found", "version:0123456789ab"),
        (lambda lab: lab.experiment("#" * 3_000_000), "too_large", "2 MB"),
    ],
)
def test_a_mistake_is_a_refusal_that_names_it(lab, call, error, words):
    with pytest.raises(Refusal, match=words) as refusal:
        call(lab)
    assert refusal.value.error == error


@pytest.mark.parametrize(("ending", "left"), [(signal.SIGKILL, "interrupted"), (signal.SIGTERM, "stopped")])
def test_a_run_stops_and_resumes_even_after_a_restart(tmp_path, ending, left):
    with served(tmp_path, ending) as lab:
        run = lab.match("person:me", "bot:naive", "chess")
        assert lab.wait(lab.stop(run))["status"] == "stopped"
        assert lab.resume(run)["status"] == "running"
    with served(tmp_path) as lab:
        assert lab.wait(run)["status"] == left
        assert lab.resume(run)["ref"] == run["ref"]


def test_mistakes_are_found_probed_mined_and_learnt_from(lab, folder):
    played = finished(lab, lab.experiment(folder / "play.toml"))
    match = lab.show(played["ref"])["contains"][0]
    [worst] = lab.analyze("drop", match, nodes=200, worst=1)
    assert_typed(worst, lab_wire.Analysis)
    probe = lab.probe(worst["target"], "bot:great", nodes=200)
    assert_typed(probe["probe"], lab_wire.Graded)
    assert probe["original"]["grade"]["severity"] == worst["severity"] > 0.15
    fork = finished(lab, lab.fork(worst["target"], "bot:good"))
    assert lab.show(fork["result"]["match"])["spec"]["parent"] == worst["target"].partition("/seat")[0]

    dataset = lab.mine(played["ref"], player="rookie.toml", name="slips", nodes=200)
    out = io.BytesIO()
    lab.export(dataset["ref"], out)
    *lines, last = map(json.loads, out.getvalue().splitlines())
    assert last["contains"] == [line["ref"] for line in lines]
    assert len(lines) > sum(dataset["counts"].values())

    learnt = finished(lab, lab.learn({"start": "rookie.toml", "dataset": "slips", "steps": 1}, seed=1))
    assert len(learnt["result"]["rows"][0]["curve"]) == 2
    changed = lab.mutate("rookie.toml", add=["Castle early."], name="castler")
    assert changed["player"] == "player:castler"
    assert lab.show(changed["mutation"]["child"])["agent"]["lessons"][0]["text"] == "Castle early."


def test_an_exported_replay_is_imported_unless_it_was_changed(lab):
    run = finished(lab, lab.match("bot:good", "bot:naive", "rush", seed=1))
    out = io.BytesIO()
    lab.export(run["result"]["match"], out, "replay")
    replay = json.loads(out.getvalue())
    assert lab.import_replay(replay)["outcome"] == run["result"]["outcome"]
    replay["result"]["scores"].reverse()
    with pytest.raises(Refusal, match="the replay is refused"):
        lab.import_replay(replay)


@pytest.mark.parametrize(
    ("settings", "has_draws"),
    [
        ({"game": "chess", "players": ["rookie.toml", "model:pupil", "bot:naive"], "matches": 4}, True),
        ({"game": "relay", "players": ["bot:naive", "bot:great"], "partner": "bot:good", "matches": 6}, False),
    ],
)
def test_ratings_are_those_of_the_openskill_package(lab, settings, has_draws):
    run = finished(lab, lab.experiment({"kind": "round_robin", "seed": 1, "parallel": 1, **settings}))
    sides = [seat["side"] for seat in lab.show(run["game"])["seats"]]
    # The log holds matches as they ended, which is their own order only when they are played one at a time.
    model, ratings, scores = BradleyTerryFull(tau=0), {}, []
    for match in map(lab.show, lab.show(run["ref"])["contains"]):
        seated = list(zip(sides, match["spec"]["seats"], strict=True))
        teams = [{seat["player"] for side, seat in seated if side == own} for own in (0, 1)]
        # A partner who sits on both sides is not rated.
        teams = [sorted(teams[0] - teams[1]), sorted(teams[1] - teams[0])]
        assert [len(team) for team in teams] == [1, 1]
        scores.append(match["outcome"]["scores"][0])
        before = [[ratings.get(player) or model.rating() for player in team] for team in teams]
        for team, after in zip(teams, model.rate(before, ranks=[1 - scores[-1], scores[-1]]), strict=True):
            ratings.update(zip(team, after, strict=True))

    assert 0.5 in scores or not has_draws
    standings = {standing["player"]: standing["rating"] for standing in run["result"]["standings"]}
    assert standings.keys() == ratings.keys()
    for player, rating in ratings.items():
        assert standings[player] == pytest.approx({"mean": rating.mu, "deviation": rating.sigma}, abs=1e-9)


def test_a_replay_that_would_take_gigabytes_is_refused_unread(lab):
    with pytest.raises(Refusal, match="too large to check"):
        lab.import_replay({"log": [[0]] * 500_000})
