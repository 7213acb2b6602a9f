import uuid

import pytest
from arena_process import running


@pytest.fixture(scope="session")
def server():
    with running("--clock-speed", "10", "--log", "trace") as server:
        yield server


@pytest.fixture
def arena(server):
    """A client with a harness key of its own."""
    return server.owner(f"owner-{uuid.uuid4().hex[:8]}")[0]
