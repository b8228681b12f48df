from contextlib import closing

import pytest
from gui_support import STANDARD, Stub

from shrine_ai import Engine
from shrine_ai._gui.host import Host
from shrine_ai._gui.opponent import Opponent
from shrine_ai._gui.saved_games import SavedGames
from shrine_ai._gui.web.routes import create_app


@pytest.fixture(scope="session")
def stub(tmp_path_factory):
    return Stub(tmp_path_factory.mktemp("stub"))


@pytest.fixture(scope="session")
def opponent(stub):
    with closing(Opponent(stub.command, pace=0)) as opponent:
        yield opponent


@pytest.fixture
def host(opponent, stub, tmp_path):
    """A game just dealt from seed 7, with the human to move."""
    stub.reset()
    host = Host(opponent, SavedGames(tmp_path / "games"))
    host.new_game(STANDARD, seat=1, level=10, seed=7)
    return host


@pytest.fixture
def app(host):
    return create_app(host, Engine(), review_nodes=5000)
