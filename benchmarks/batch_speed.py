"""`shrine_ai.rl.Batch` beside pgx's `sparrow_mahjong`, on one core. Needs `pip install pgx`.

Both give an observation and a mask at every step, and restart finished games. Random legal actions
are recorded first and then replayed from the same seed, so that choosing them is not timed.
"""

import argparse
import os
import statistics
from time import process_time

import numpy as np

from shrine_ai import rl

SIZES = (1, 4, 16, 64, 256, 1024, 4096, 16384)
COMPARED_SIZE = 1024


def random_actions(masks, rng):
    return ((rng.random(masks.shape, np.float32) + 1) * masks).argmax(axis=1)


def shrine_run(size, steps, **options):
    """A function that gives the steps a second of one replay; and the moves in each step."""
    batch, rng, script, moves = rl.Batch(size, **options), np.random.default_rng(0), [], 0
    parts = rl.OBSERVATION_PARTS
    for _ in range(steps):
        script.append(random_actions(batch.masks, rng).astype(np.uint8))
        batch.step(script[-1])
        moves += size - batch.observations[:, parts["opener"]].sum()

    def run():
        batch, started = rl.Batch(size, **options), process_time()
        for actions in script:
            batch.step(actions)
        return size * steps / (process_time() - started)

    return run, moves / (size * steps)


def pgx_runs(size, steps):
    """The same for pgx: with restarts, and without, in which finished games stand still."""
    import jax
    import pgx
    from pgx.experimental import auto_reset

    game, rng = pgx.make("sparrow_mahjong"), np.random.default_rng(0)
    keys = list(jax.random.split(jax.random.PRNGKey(0), (steps + 1, size)))
    first = jax.jit(jax.vmap(game.init))(keys.pop())

    def prepare(step):
        state, script = first, []
        for key in keys:
            script.append(jax.numpy.array(random_actions(np.array(state.legal_action_mask), rng)))
            state = step(state, script[-1], key)

        def run():
            state, started = first, process_time()
            for actions, key in zip(script, keys, strict=True):
                state = step(state, actions, key)
            jax.block_until_ready(state)
            return size * steps / (process_time() - started)

        return run

    restarting = auto_reset(game.step, game.init)
    return [prepare(jax.jit(jax.vmap(step))) for step in (restarting, game.step)]


def medians(runs, repeats):
    """The runs take turns, so that a change in the machine's load touches all alike."""
    rates = [[run() for run in runs] for _ in range(repeats)]
    return [statistics.median(column) for column in zip(*rates, strict=True)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=1500, help="of each game; pgx takes 1 in 25")
    parser.add_argument("--repeats", type=int, default=5, help="of which the median is given")
    arguments = parser.parse_args()
    steps, repeats = arguments.steps, arguments.repeats
    if hasattr(os, "sched_setaffinity"):  # before JAX counts the cores
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})

    run, _ = shrine_run(COMPARED_SIZE, steps)
    ours, *theirs = medians([run, *pgx_runs(COMPARED_SIZE, max(steps // 25, 1))], repeats)
    print(f"{COMPARED_SIZE} games, steps a second of processor time")
    print(f"  {'Shrine':24}{ours:12,.0f}")
    for name, rate in zip(("pgx", "pgx without restarts"), theirs, strict=True):
        print(f"  {name:24}{rate:12,.0f}   Shrine is {ours / rate:.0f} times as fast")

    print(f"\n{'games':>8}{'steps/s':>14}{'moves/s':>14}")
    for size in SIZES:
        run, moves = shrine_run(size, steps * max(32 // size, 1))
        (rate,) = medians([run], repeats)
        print(f"{size:8}{rate:14,.0f}{rate * moves:14,.0f}", flush=True)

    print(f"\n{COMPARED_SIZE} games against the net, the learner's steps a second")
    for level in (1, 10):
        (rate,) = medians([shrine_run(COMPARED_SIZE, steps // 3 + 1, opponent=level)[0]], repeats)
        print(f"  level {level:2}{rate:12,.0f}")


if __name__ == "__main__":
    main()
