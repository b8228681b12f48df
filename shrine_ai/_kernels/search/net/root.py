"""The choice that is to be made: its moves, and what the short rollouts have shown of them."""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import inline, routine
from shrine_ai._jit.memory import copy_record
from shrine_ai._kernels.core.moves import MAX_MOVES
from shrine_ai._kernels.nets.net import Network
from shrine_ai._kernels.nets.policy import Judge, judge_moves
from shrine_ai._kernels.search.interface import MOST_DOUBT, Task
from shrine_ai._kernels.search.net.candidates import CANDIDATE, chief_rival, hope, open_candidate
from shrine_ai._kernels.search.net.rollout import Rollout
from shrine_ai._kernels.search.net.sweep import MOST_RIVALS, Sweep, add_to_sweep
from shrine_ai._kernels.search.net.tally import (
    TALLY,
    add_sample,
    difference,
    keep_prospect,
    open_tally,
    opinion_of,
    prospect_in,
)
from shrine_ai._kernels.search.net.variations import VARIATION, forget_from
from shrine_ai._kernels.search.sure_results import WIN, put_soundest_first

TRUST = 10.0  # how many comparisons the net's opinion of a move is worth
_RIVAL_BAR = 0.5  # the share of the chief rival's hope for which another is tried too
_USUAL_HOPE = 0.004  # what the chief rival may still gain in a choice of ordinary doubt
_LEAST_DOUBT = 0.1

ROOT = np.dtype(
    [
        ("moves", "i8"),
        ("sound_moves", "i8"),  # which no other surely beats. They come first, and alone are tried
        ("leader", "i8"),
        ("sweeps", "i8"),
        ("rollouts", "i8"),
        ("outlook", TALLY),  # of the leaders' own results
        # For each move:
        ("candidates", CANDIDATE, (MAX_MOVES,)),
        ("first_points", "f8", (MAX_MOVES,)),  # by the net's opinion
        ("nodes", "i8", (MAX_MOVES,)),
        ("variations", VARIATION, (MAX_MOVES,)),
    ]
)
Root: TypeAlias = Any


@routine
def open_root(root: Root, task: Task, judge: Judge, net: Network) -> None:
    """The net's opinion of the task's moves, unless they are sure to win."""
    view, found, leader = task.knowledge["view"], judge.found, 0
    copy_record(found, task.moves)
    copy_record(judge.seen, view)
    root.sound_moves, grade = put_soundest_first(view, found)
    judge_moves(judge, net)
    for index in range(root.sound_moves):
        if grade == WIN:
            judge.worth[index], judge.points[index], judge.turns[index] = 1.0, 1.0, 0.0
        leader = index if judge.worth[index] > judge.worth[leader] else leader

    trust = TRUST / task.team  # this thread's share
    root.moves, root.leader = found.count, leader
    root.sweeps = root.rollouts = 0
    best = opinion_of(judge, leader)
    open_tally(root.outlook, best, trust, best[1])
    for index in range(found.count):
        own = opinion_of(judge, index)
        open_candidate(root.candidates[index], found.moves[index], own, best, trust)
        root.first_points[index], root.nodes[index] = own[1], index == leader
        forget_from(root.variations[index], 0)


@inline
def choose_rivals(root: Root, sweep: Sweep) -> None:
    """For a short sweep: the chief rival, and those whose hope is not far below its."""
    sound = root.candidates[: root.sound_moves]
    chief = chief_rival(sound, root.leader, root.sweeps)
    bar = max(hope(sound[chief], root.sweeps) * _RIVAL_BAR, 0.0)
    for index in range(len(sound)):
        is_rival = sweep.left < MOST_RIVALS - 1 and hope(sound[index], root.sweeps) > bar
        if index != root.leader and (index == chief or is_rival):
            add_to_sweep(sweep, index)


@inline
def note_result(root: Root, sweep: Sweep, rollout: Rollout) -> None:
    """Of the move that the sweep has just tried."""
    result = prospect_in(rollout.short.settled)
    if sweep.tried == root.leader:
        keep_prospect(sweep.leaders_result, result)
        add_sample(root.outlook, result)
    else:
        gap = difference(result, prospect_in(sweep.leaders_result))
        add_sample(root.candidates[sweep.tried].gap, gap)


@inline
def doubt_of(root: Root) -> float:
    """How much the chief rival may still gain, where 1 is usual."""
    if root.sound_moves == 1:
        return 0.0
    sound = root.candidates[: root.sound_moves]
    chief = sound[chief_rival(sound, root.leader, root.sweeps)]
    return min(max(hope(chief, root.sweeps) / _USUAL_HOPE, _LEAST_DOUBT), MOST_DOUBT)
