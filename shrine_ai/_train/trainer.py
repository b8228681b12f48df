"""Iterations of self-play and learning.

In each iteration every job plays a share of the games with the present nets and learns it on its
own copy of them, and the copies are then averaged.
"""

import math
import time
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np

from shrine_ai._base.cluster import ClusterError, result_of
from shrine_ai._jit.memory import new_record
from shrine_ai._nets.net import Nets
from shrine_ai._train.learner import KEPT, LEARNER, Learner, learn
from shrine_ai._train.run import Run
from shrine_ai._train.samples import Samples, play_critic_samples, play_samples
from shrine_ai._train.selfplay import ARENA, play_match

_RATE = 1e-3
_STEADY_PART = 0.3  # of a run; after it the rate falls in a straight line, nearly to zero
_POSITIONS_PER_CHECKPOINT = 20_000_000
_PAST_NETS = 12
_CURVE_PAIRS = 500


def train(
    run: Run,
    folder: Path,
    goal: int,
    jobs: int,
    cluster: Any,
    on_iteration: Callable[[Run], None],
) -> None:
    """Trains until `run.positions` reaches the goal. Ctrl-C or a lost cluster saves the run.

    `cluster` is a Dask client that plays the shares, or None.
    """
    with ThreadPoolExecutor(jobs) as threads:
        trainer = _Trainer(run, jobs, threads, cluster)
        try:
            while run.positions < goal:
                period = run.positions // _POSITIONS_PER_CHECKPOINT
                trainer.iterate(_learning_rate(run.positions / goal))
                if run.positions >= goal or run.positions // _POSITIONS_PER_CHECKPOINT > period:
                    trainer.measure()
                    run.save(folder)
                on_iteration(run)
        except (KeyboardInterrupt, ClusterError):
            run.save(folder)
            raise


def _learning_rate(progress: float) -> float:
    return _RATE * min(1, 0.005 + (1 - progress) / (1 - _STEADY_PART))


class _Trainer:
    def __init__(self, run: Run, jobs: int, threads: Executor, cluster: Any) -> None:
        self._run, self._threads, self._cluster = run, threads, cluster
        self._copies = [{name: new_record(LEARNER) for name in run.learners} for _ in range(jobs)]
        self._errors: list[list[float]] = []
        self._cpu_offset = (run.curve[-1][2] if run.curve else 0) - time.process_time()
        if not run.past_nets and not run.critic_only:
            run.past_nets.append(run.net("value"))

    def iterate(self, rate: float) -> None:
        run = self._run
        shares = self._play_shares()
        rates = [rate] * len(shares)
        self._errors += self._threads.map(self._learn, self._copies, shares, rates)
        for name in shares[0].samples:
            for part in KEPT:
                total = sum(copies[name][part] for copies in self._copies)
                run.learners[name][part] = total / len(self._copies)
        run.iterations += 1
        run.positions += sum(played.positions for played in shares)
        run.games += sum(played.games for played in shares)

    def measure(self) -> None:
        """Adds a point to the learning curve."""
        run = self._run
        score, draws = (math.nan, math.nan) if run.critic_only else self._join_past_nets()
        errors = np.sqrt(np.mean(self._errors, axis=0))
        cpu_seconds = self._cpu_offset + time.process_time()
        run.curve.append((run.positions, run.games, cpu_seconds, *errors, score, draws))
        self._errors.clear()

    def _join_past_nets(self) -> tuple[float, float]:
        """Returns the present net's score against the last of them, and the share of draws."""
        run, arena = self._run, new_record(ARENA)
        arena["rng"]["state"] = run.iterations
        net = run.net("value")
        score, draws = play_match(arena, net, run.past_nets[-1], _CURVE_PAIRS)
        run.past_nets.append(net)
        if len(run.past_nets) > _PAST_NETS:  # thinning at random keeps a few very old styles
            del run.past_nets[np.random.default_rng(run.iterations).integers(_PAST_NETS)]
        return score, draws

    def _play_shares(self) -> list[Samples]:
        run = self._run
        nets, past = [net.tobytes() for net in run.nets()], run.past_nets
        players, pending = self._cluster or self._threads, []
        for job in range(len(self._copies)):
            seed = run.seed, run.iterations, job
            if run.critic_only:
                pending.append(players.submit(play_critic_samples, nets, seed))
            else:
                rival = past[np.random.default_rng(seed).integers(len(past))].tobytes()
                pending.append(players.submit(play_samples, nets, rival, seed))
        return [result_of(future) if self._cluster else future.result() for future in pending]

    def _learn(self, copies: dict[str, Learner], played: Samples, rate: float) -> list[float]:
        """Returns each net's mean squared error, or NaN if the share has nothing for it."""
        errors = dict.fromkeys(Nets._fields, math.nan)
        for name, samples in played.samples.items():
            for part in (*KEPT, "first_row"):
                copies[name][part] = self._run.learners[name][part]
            errors[name] = learn(copies[name], samples, rate)
        return list(errors.values())
