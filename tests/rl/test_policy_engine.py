import inspect
import sys
import zlib

import numpy as np
import pytest

from shrine_ai import Rules, rl, ugi


def policy(observation, mask):
    """Any byte that differs is likely to change its choice."""
    legal = np.flatnonzero(mask)
    return legal[zlib.crc32(observation.tobytes()) % len(legal)]


@pytest.fixture(scope="module")
def engine():
    imports = "import zlib, numpy as np\nfrom shrine_ai import rl\n"
    script = f"{imports}{inspect.getsource(policy)}rl.serve(policy, name='Checksum')"
    with ugi.Client([sys.executable, "-c", script], timeout=60) as client:
        yield client


def test_a_served_policy_plays_as_it_does_in_a_batch(engine):
    batch, compared = rl.Batch(1, Rules(fizzle="three", balance="recycle", turn_limit=60)), 0
    game = batch.game(0)
    while not batch.done[0]:
        batch.step([policy(batch.observations[0], batch.masks[0])])
        after = batch.finished_game(0) if batch.done[0] else batch.game(0)
        if news := after.history()[len(game.history()) :]:
            assert str(engine.search(game.view(game.mover), nodes=1).move) == news[0]
            game, compared = after, compared + 1
    assert engine.name == "Checksum"
    assert compared > 100


def test_it_keeps_to_searchmoves(engine):
    game = rl.Batch(1).game(0)
    game.play("draw")
    game.play("+Ab")
    assert len(game.legal_moves()) > 3
    for move in game.legal_moves():
        assert engine.search(game.view(1), nodes=1, moves=[move]).move == move
