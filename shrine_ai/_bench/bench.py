"""Fixed work for measuring speed, and for noticing a change in the search's behaviour."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from time import process_time

from shrine_ai._engine.engine import Engine
from shrine_ai._engine.net_file import shipped_nets
from shrine_ai._engine.results import SearchResult
from shrine_ai._game.game import Game
from shrine_ai._game.rules import DEFAULT_RULES, Rules
from shrine_ai._seam import measuring
from shrine_ai._seam.memory import allocate, new_record
from shrine_ai._seam.playing import STATE, new_rng
from shrine_ai._seam.searching import JUDGE

_POSITIONS_PER_GAME = 8
_OTHER_RULES = Rules(heal="sum", fizzle="three", balance="recycle")


@dataclass(frozen=True, slots=True)
class Bench:
    """Speeds are per second of processor time."""

    games_per_second: int
    decisions_per_second: int
    nodes_per_second: int  # with random playouts
    net_nodes_per_second: int
    evaluations_per_second: int  # of the net: playing the move and working out its inputs included
    signature: int


def run_bench() -> Bench:
    games, positions = 50_000, sample_positions(3)
    decisions, playing = time_random_games(games)
    results, searching = time_searches(positions, 4000)
    nodes = sum(result.nodes for result in results)
    results += time_searches(sample_positions(1, _OTHER_RULES), 500)[0]
    net_results, net_searching = time_searches(positions, 2000, "net")
    net_nodes = sum(result.nodes for result in net_results)
    evaluations, evaluating = time_evaluations(500)
    results += net_results + time_searches(sample_positions(1, _OTHER_RULES), 100, "net")[0]
    choices = [f"{line.move} {line.nodes}" for result in results for line in result.lines]
    signature = zlib.crc32(" ".join(choices).encode())
    speeds = (
        games / playing,
        decisions / playing,
        nodes / searching,
        net_nodes / net_searching,
        evaluations / evaluating,
    )
    return Bench(*(*map(int, speeds), signature))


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


def time_searches(
    positions: Sequence[Game], nodes: int, evaluator: str = "playout"
) -> tuple[list[SearchResult], float]:
    engine = Engine(evaluator=evaluator)
    engine.warm_up()
    started = process_time()
    results = [engine.search(position, nodes=nodes) for position in positions]
    return results, process_time() - started


def time_random_games(games: int) -> tuple[int, float]:
    """The decisions in so many random games under the default rules, and the seconds they took."""
    world, rng = new_record(STATE), new_rng(1)
    world["rules"]["turn_limit"] = DEFAULT_RULES.turn_limit
    measuring.play_random_games(world, rng, 0)
    started = process_time()
    decisions = measuring.play_random_games(world, rng, games)
    return decisions, process_time() - started


def time_evaluations(games: int) -> tuple[int, float]:
    """The moves that the net values in so many games against itself, and the seconds they took."""
    world, judges, rng = new_record(STATE), allocate(JUDGE, 2), new_rng(1)
    world["rules"]["turn_limit"] = DEFAULT_RULES.turn_limit
    net = shipped_nets().value
    measuring.play_net_games(world, judges, net, rng, 0)
    started = process_time()
    evaluations = measuring.play_net_games(world, judges, net, rng, games)
    return evaluations, process_time() - started
