"""Is `winrate` honest? The engine plays itself, and each tenth of the range meets its outcomes.

The games run in compiled code, with the engine's own search on each player's own knowledge. The
luck that follows a choice is taken off its outcome (see _kernels/coach/luck.py).
"""

import os
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import click
import numpy as np

from shrine_ai import Rules
from shrine_ai._engine.net_file import shipped_nets
from shrine_ai._jit.compiler.entries import kernel
from shrine_ai._jit.memory import new_record
from shrine_ai._kernels.coach.luck import GAUGE, HANDICAPS, add_luck, open_gauge
from shrine_ai._kernels.core.cards import pick
from shrine_ai._kernels.core.chance import chance_pool
from shrine_ai._kernels.core.movegen import generate
from shrine_ai._kernels.core.rng import random_bits, scramble
from shrine_ai._kernels.core.state import OVER, final_points, is_decision
from shrine_ai._kernels.core.views import deal_at_random
from shrine_ai._kernels.learning.belief_games import (
    BELIEF_GAMES,
    open_game,
    play_told_move,
    tell_outcome,
)
from shrine_ai._kernels.search.interface import FINDINGS, TASK, set_task
from shrine_ai._kernels.search.levels import TOP_LEVEL
from shrine_ai._kernels.search.net.findings import pool_rollouts, rank_rollouts
from shrine_ai._kernels.search.net.method import search
from shrine_ai._kernels.search.net.tree import new_tree
from shrine_ai._kernels.search.net.workspace import WORKSPACE

MOST_CHOICES = 8192
EQUALS = HANDICAPS.index(1)  # the figure of luck between equal players
BATCH = 20  # games


@kernel
def play_game(games, gauge, task, findings, workspace, tree, nets, nodes, claims):
    """Fills a row for each choice with its winrate and its outcome, and returns their number."""
    world, count = games.world, 0
    deal_at_random(world, games.rng)
    open_game(games)
    open_gauge(gauge)
    while world.phase != OVER:
        if not is_decision(world):
            card = pick(chance_pool(world), games.rng)
            add_luck(gauge, nets, world, card)
            tell_outcome(games, card)
            continue
        found = games.judges[0].found
        has_choice, move = generate(world, found) > 1, found.moves[0]
        if has_choice:
            knowledge = games.knowledge[world.mover]
            set_task(task, knowledge, found, nets.fitted, TOP_LEVEL, random_bits(games.rng), 0, 1)
            search(task, workspace, nets, tree, nodes)
            findings.threads = 0
            pool_rollouts(findings, task, workspace)
            rank_rollouts(findings, task, workspace, nets)
            move = findings.lines[0].pv[0]
            claims[count, 0], claims[count, 1] = findings.lines[0].winrate, gauge.luck[EQUALS]
            claims[count, 2] = world.mover
            count += 1
        play_told_move(games, move)
    for index in range(count):
        outcome = final_points(world, 0) - (gauge.luck[EQUALS] - claims[index, 1])
        claims[index, 1] = 1 - outcome if claims[index, 2] else outcome
    return count


def play_batch(seed, nodes):
    """For each game and tenth: the choices, and the sums of their winrates and their outcomes."""
    told, gauge, claims = new_record(BELIEF_GAMES), new_record(GAUGE), np.zeros((MOST_CHOICES, 3))
    told["world"]["rules"]["turn_limit"] = Rules().turn_limit
    told["rng"]["state"] = scramble(seed)
    memory = new_record(TASK), new_record(FINDINGS), new_record(WORKSPACE), new_tree(1 << 20)
    nets, sums = shipped_nets(), np.zeros((BATCH, 10, 3))
    for game in sums:
        count = play_game(told, gauge, *memory, nets, nodes, claims)
        for winrate, outcome, _ in claims[:count].tolist():
            game[min(int(10 * winrate), 9)] += 1, winrate, outcome
    return sums


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(BATCH), default=2000)
@click.option("--nodes", type=click.IntRange(1), default=20)
@click.option("--seed", type=click.IntRange(0, 2**30), default=1)
@click.option("--jobs", type=click.IntRange(1), default=os.cpu_count())
def main(games, nodes, seed, jobs):
    seeds = range(seed << 32, (seed << 32) + games // BATCH)
    with ThreadPoolExecutor(jobs) as pool:
        sums = np.concatenate(list(pool.map(partial(play_batch, nodes=nodes), seeds)))
    click.echo("tenth  choices  winrate  outcome   margin")
    for tenth in range(10):
        choices, claimed, scored = sums[:, tenth].T
        total = max(choices.sum(), 1)
        # The choices of one game share its outcome, so the margin is taken over games.
        excess = scored - claimed - choices * (scored - claimed).sum() / total
        figures = np.array([claimed.sum(), scored.sum(), 1.96 * np.linalg.norm(excess)]) / total
        click.echo(f"{tenth + 1:5} {total:8.0f}" + "".join(f"{100 * x:9.1f}" for x in figures))


if __name__ == "__main__":
    main()
