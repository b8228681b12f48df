import json
import math
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shrine_ai import Engine, Game
from shrine_ai._jit.compiler.entries import kernel
from shrine_ai._jit.memory import new_record
from shrine_ai._kernels.search.net.second_look import correction
from shrine_ai._kernels.search.net.tally import TALLY, add_sample, open_tally
from shrine_ai._kernels.search.net.variations import TRAIL, VARIATION, count_trail

ERRORS = Path(__file__).parents[2] / "benchmarks" / "horizon-errors.jsonl"
DAGGER, TOKEN = "dagger:Ar/Jr@J", "token:Jb/Kb"


@pytest.fixture(scope="module")
def game():
    """Played out 400 times each, the dagger scores 68% and the token 88%."""
    return Game.from_position(json.loads(ERRORS.read_text().splitlines()[0])["position"])


def test_a_short_search_errs_and_a_long_one_does_not(game):
    assert str(Engine().search(game, nodes=500).move) == DAGGER
    lines = {str(line.move): line for line in Engine().search(game, nodes=20_000).lines}
    assert next(iter(lines)) == TOKEN
    for move, truth in (DAGGER, 0.68), (TOKEN, 0.88):
        noise = 1.96 * math.sqrt(truth * (1 - truth) / 400)
        assert abs(lines[move].winrate - truth) < math.hypot(lines[move].margin, noise) < 0.08


def test_threads_pool_their_second_looks(game):
    assert str(Engine(threads=3).search(game, nodes=9000).move) == TOKEN


@kernel
def believed(drift, mean, spread, trials):
    open_tally(drift, (0.0, 0.0, 0.0), 16.0, 0.5)
    for trial in range(trials):
        seen = mean + (spread if trial & 1 else -spread)
        add_sample(drift, (seen, seen, 0.0))
    return correction(drift)[0][0] / mean


@pytest.mark.parametrize(
    ("mean", "trials", "least", "most"),
    [(0.05, 0, 0, 0), (0.05, 20, 0, 0.05), (0.01, 5000, 0, 0.4), (0.06, 1000, 0.9, 1)],
)
def test_a_drift_is_believed_only_if_it_is_large_and_sure(mean, trials, least, most):
    assert least <= believed(new_record(TALLY), mean, 0.2, trials) <= most


@kernel
def count(variation, trail):
    count_trail(variation, trail)


@given(st.permutations([(1, 2, 3)] * 30 + [(1, 4)] * 5 + [(move,) for move in range(5, 15)]))
def test_the_likeliest_line_is_found_in_any_order(trails):
    variation, trail = new_record(VARIATION), new_record(TRAIL)
    for moves in trails:
        trail["length"], trail["moves"][: len(moves)] = len(moves), moves
        count(variation, trail)
    assert variation["moves"][:3, 0].tolist() == [1, 2, 3]
    assert variation["counts"][3, 0] == 0


def test_the_pv_can_be_played_up_to_the_first_card_of_chance():
    game = Game.from_position("fen seed 0 moves draw")
    line = Engine().search(game, nodes=2000).lines[0]
    assert [move.kind for move in line.pv[:3]] == ["token", "allow", "draw"]
    game.view(1).play_all(line.pv[:3])
