"""A real arena in a child process."""

import contextlib
import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from proving_ground import Arena

BINARY = os.environ["PROVING_GROUND_BIN"]


@dataclass
class Running:
    url: str
    folder: Path

    def owner(self, name):
        """A client with the key of a new harness, and that harness's owner key."""
        arena = Arena(self.url)
        owner_key = arena.sign_up(name)
        arena.key = arena.add_harness(owner_key, name)
        return arena, owner_key


@contextlib.contextmanager
def running(*args):
    with tempfile.TemporaryDirectory() as folder, open(f"{folder}/log", "w") as log:
        command = [BINARY, "up", "--listen", "127.0.0.1:0", "--data", f"{folder}/data", "--exhibitions", "0", *args]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True) as process:
            try:
                yield Running(process.stdout.readline().split()[-1], Path(folder))
            finally:
                process.terminate()
