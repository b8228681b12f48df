"""Fixed work for measuring speed, and for noticing a change in the search's behaviour."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from time import process_time

from shrine_ai._api.engine import Engine
from shrine_ai._api.game import Game
from shrine_ai._api.results import SearchResult
from shrine_ai._api.rules import DEFAULT_RULES, Rules
from shrine_ai._core.jit import kernel, new_record
from shrine_ai._core.moves import MOVE_LIST, MoveList
from shrine_ai._core.playout import play_out
from shrine_ai._core.rng import Rng, new_rng
from shrine_ai._core.state import STATE, State
from shrine_ai._core.views import deal_at_random

_POSITIONS_PER_GAME = 8
_OTHER_RULES = Rules(heal="sum", fizzle="three", balance="recycle")


@dataclass(frozen=True, slots=True)
class Bench:
    """Speeds are per second of processor time."""

    games_per_second: int
    decisions_per_second: int
    nodes_per_second: int
    signature: int


def run_bench() -> Bench:
    games, positions = 50_000, sample_positions(3)
    decisions, playing = time_random_games(games)
    results, searching = time_searches(positions, 4000)
    nodes = sum(result.nodes for result in results)
    results += time_searches(sample_positions(1, _OTHER_RULES), 500)[0]
    choices = [f"{line.move} {line.nodes}" for result in results for line in result.lines]
    signature = zlib.crc32(" ".join(choices).encode())
    return Bench(int(games / playing), int(decisions / playing), int(nodes / searching), signature)


def sample_positions(games: int, rules: Rules = DEFAULT_RULES) -> list[Game]:
    """The mover's views of real choices, evenly spread over games that the engine plays."""
    engine, positions = Engine(evaluator="playout"), []
    for seed in range(games):
        game, choices = Game.from_seed(seed, rules), []
        while mover := game.mover:
            result = engine.search(game, nodes=100)
            if len(result.lines) > 1:
                choices.append(game.view(mover))
            game.play(result.move)
        stages = range(1, 2 * _POSITIONS_PER_GAME, 2)
        positions += [choices[len(choices) * at // (2 * _POSITIONS_PER_GAME)] for at in stages]
    return positions


def time_searches(positions: Sequence[Game], nodes: int) -> tuple[list[SearchResult], float]:
    engine = Engine(evaluator="playout")
    engine.warm_up()
    started = process_time()
    results = [engine.search(position, nodes=nodes) for position in positions]
    return results, process_time() - started


def time_random_games(games: int) -> tuple[int, float]:
    """The decisions in so many random games under the default rules, and the seconds they took."""
    world, found, rng = new_record(STATE), new_record(MOVE_LIST), new_rng(1)
    world["rules"]["turn_limit"] = DEFAULT_RULES.turn_limit
    _play_random_games(world, found, rng, 0)
    started = process_time()
    decisions = _play_random_games(world, found, rng, games)
    return decisions, process_time() - started


@kernel
def _play_random_games(world: State, found: MoveList, rng: Rng, games: int) -> int:
    decisions = 0
    for _ in range(games):
        deal_at_random(world, rng)
        decisions += play_out(world, found, rng)
    return decisions
