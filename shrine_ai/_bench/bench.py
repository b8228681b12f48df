"""Fixed work for measuring speed, and for noticing a change in the search's behaviour."""

import json
from dataclasses import dataclass
from time import process_time

from shrine_ai._engine.net_file import shipped_nets
from shrine_ai._engine.searchers import Searchers
from shrine_ai._game.game import Game
from shrine_ai._game.rules import DEFAULT_RULES, Rules, set_core_rules
from shrine_ai._seam import measuring, playing, searching
from shrine_ai._seam.declaring import HASH_MB
from shrine_ai._seam.loading.entry import load
from shrine_ai._seam.measuring import BENCH, POSITIONS_PER_GAME, SAMPLE
from shrine_ai._seam.memory import Block, allocate, new_record
from shrine_ai._seam.playing import ALL_SEEING, STATE, new_rng
from shrine_ai._seam.searching import JUDGE
from shrine_ai._seam.texts import TEXT, ask, run, written

_RANDOM_GAMES, _NET_GAMES = 50_000, 500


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
    decisions, random_seconds = time_random_games(_RANDOM_GAMES)
    evaluations, net_seconds = time_evaluations(_NET_GAMES)
    return Bench(
        games_per_second=int(_RANDOM_GAMES / random_seconds),
        decisions_per_second=int(decisions / random_seconds),
        evaluations_per_second=int(evaluations / net_seconds),
        **time_searches(),
    )


def time_searches() -> dict[str, int]:
    """The speeds of both searches, and the signature."""
    out, bench, nets = Block(TEXT, 256), new_record(BENCH), shipped_nets()
    searchers = Searchers(1, HASH_MB.default)
    load(searching.step_by_net, searching.step_by_playouts)
    while measuring.bench_on(out, bench, searchers.memory, nets, 1000 * process_time()):
        list(searchers.steps(nets))
    figures: dict[str, int] = json.loads(written(out))
    return figures


def sample_positions(games: int, rules: Rules = DEFAULT_RULES) -> list[Game]:
    """The mover's views of real choices, evenly spread over games that the engine plays."""
    searchers, nets, world = Searchers(1, HASH_MB.default), shipped_nets(), new_record(STATE)
    set_core_rules(world, rules)
    positions = []
    for seed in range(games):
        sample = new_record(SAMPLE)
        run(measuring.open_sample, sample, world["rules"], seed)
        while run(measuring.sample_on, sample, searchers.memory, nets):
            list(searchers.steps(nets))
        for index in range(POSITIONS_PER_GAME):
            run(measuring.show_position, sample, index)
            history = sample["games"][1]["game"]["history"]
            positions.append(ask(playing.put_position, history, ALL_SEEING))
    return [Game.from_position(position, rules) for position in positions]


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
