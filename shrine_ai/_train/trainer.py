"""Iterations of self-play and learning.

An iteration is a fixed number of shares, however many jobs play them. Then each net learns all of
its samples, beside the others. So the jobs change how soon a net is made, and not which.
"""

import math
import time
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np

from shrine_ai import __version__
from shrine_ai._base.cluster import ClusterError, result_of
from shrine_ai._game.rules import Rules, set_core_rules
from shrine_ai._seam import training
from shrine_ai._seam.memory import clone_record, new_record
from shrine_ai._seam.searching import NET_NAMES
from shrine_ai._seam.training import ARENA, Learner
from shrine_ai._train.run import Run
from shrine_ai._train.samples import Samples, play_shares

SHARES = 32

_STEADY_PART = 0.1  # of a run; after it the rate falls in a straight line, nearly to zero
_POSITIONS_PER_CHECKPOINT = 10_000_000
_PAST_NETS = 12
_CURVE_PAIRS = 500


def train(
    run: Run,
    folder: Path,
    goal: int,
    jobs: int,
    cluster: Any,
    on_iteration: Callable[[Run], None],
    on_notice: Callable[[str], None],
) -> None:
    """Trains until `run.positions` reaches the goal. Ctrl-C or a lost cluster saves the run.

    `cluster` is a Dask client that plays the games, or None.
    """
    with ThreadPoolExecutor(jobs) as threads:
        trainer = _Trainer(run, jobs, threads, cluster)
        try:
            while run.positions < goal:
                period = run.positions // _POSITIONS_PER_CHECKPOINT
                trainer.iterate(_learning_rate(run.rate, run.positions / goal))
                if run.positions >= goal or run.positions // _POSITIONS_PER_CHECKPOINT > period:
                    trainer.measure()
                    run.save(folder, on_notice, is_last=run.positions >= goal)
                on_iteration(run)
        except (KeyboardInterrupt, ClusterError):
            run.save(folder, on_notice)
            raise


def _learning_rate(highest: float, progress: float) -> float:
    return highest * min(1, 0.005 + (1 - progress) / (1 - _STEADY_PART))


class _Trainer:
    def __init__(self, run: Run, jobs: int, threads: Executor, cluster: Any) -> None:
        self._run, self._jobs, self._threads, self._cluster = run, jobs, threads, cluster
        self._errors: list[list[float]] = []
        self._cpu_offset = (run.curve[-1][2] if run.curve else 0) - time.process_time()
        if not run.past_nets and not run.critic_only:
            run.past_nets.append(run.net("value"))

    def iterate(self, rate: float) -> None:
        """Changes the run in one step at the end, so that an interrupt finds it whole."""
        run, shares = self._run, self._play()
        values, critics, turns, hands, positions, games = zip(*shares, strict=True)
        sorts = {"critic": [turns, critics], "value": [values], "reader": [hands]}
        learners = {name: clone_record(run.learners[name]) for name in run.learning}
        pending = {
            name: self._threads.submit(self._learn, learner, name, sorts[name], rate)
            for name, learner in learners.items()
        }
        self._errors.append(
            [pending[it].result() if it in pending else math.nan for it in NET_NAMES]
        )
        vars(run).update(
            learners=run.learners | learners,
            iterations=run.iterations + 1,
            positions=run.positions + sum(positions),
            games=run.games + sum(games),
        )

    def measure(self) -> None:
        """Adds a point to the learning curve."""
        run = self._run
        match = (math.nan,) * 3 if run.critic_only else self._join_past_nets()
        errors = np.sqrt(np.mean(self._errors, axis=0))
        cpu_seconds = self._cpu_offset + time.process_time()
        run.curve.append((run.positions, run.games, cpu_seconds, *errors, *match))
        self._errors.clear()

    def _join_past_nets(self) -> tuple[float, ...]:
        """Returns the present net's match against the last of them."""
        run, arena = self._run, new_record(ARENA)
        arena["rng"]["state"] = run.iterations
        set_core_rules(arena["world"], Rules())
        net = run.net("value")
        score = training.play_match(arena, net, run.past_nets[-1], _CURVE_PAIRS)
        run.past_nets.append(net)
        if len(run.past_nets) > _PAST_NETS:  # thinning at random keeps a few very old styles
            del run.past_nets[np.random.default_rng(run.iterations).integers(_PAST_NETS)]
        return score, float(arena["draws"]), float(arena["turns"])

    def _play(self) -> list[Samples]:
        run, past = self._run, self._run.past_nets
        nets = [run.net(name).tobytes() for name in NET_NAMES]
        rival = None if run.critic_only else past[run.iterations % len(past)].tobytes()
        seeds = [(run.seed, run.iterations, share) for share in range(SHARES)]
        jobs = SHARES if self._cluster else min(self._jobs, SHARES)
        parts = [seeds[SHARES * job // jobs : SHARES * (job + 1) // jobs] for job in range(jobs)]
        pending = [self._submit(nets, rival, part) for part in parts]
        done = (result_of(future) if self._cluster else future.result() for future in pending)
        return [share for part in done for share in part]

    def _submit(self, *arguments: Any) -> Any:
        if not self._cluster:
            return self._threads.submit(play_shares, __version__, *arguments)
        try:
            return self._cluster.submit(play_shares, __version__, *arguments)
        except Exception as error:  # Dask's own class for this varies with its version
            raise ClusterError(f"the connection to the scheduler was lost: {error}") from error

    def _learn(self, learner: Learner, name: str, sorts: list[Any], rate: float) -> float:
        """Learns each sort of samples in turn, and returns the first's mean squared error."""
        rng, errors = np.random.default_rng([self._run.seed, self._run.iterations]), []
        for shares in sorts:
            samples = np.concatenate(shares)
            samples = samples.take(rng.permutation(len(samples)), axis=0)
            if name == "reader":  # a true hand stays beside its false twin, within one batch
                samples = samples.reshape(-1, 1, 1)
            errors.append(training.learn(learner, samples, rate))
        return errors[0]
