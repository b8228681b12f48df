"""What both searches are given, and what they find."""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import inline, routine
from shrine_ai._jit.memory import copy_record, stack_record
from shrine_ai._kernels.belief.knowledge import KNOWLEDGE, Knowledge
from shrine_ai._kernels.core.moves import MAX_MOVES, MOVE_LIST, MoveList
from shrine_ai._kernels.core.rng import mix, scramble
from shrine_ai._kernels.nets.fitted import Fitted
from shrine_ai._kernels.search.levels import TOP_LEVEL, narrow_to_level

Z_95 = 1.96
MOST_DOUBT = 3.0  # how many times the usual share of a clock a choice can deserve
MAX_PV = 8

# One thread's task. It is all that a search can read, so a search sees only the mover's view.
TASK = np.dtype(
    [
        ("knowledge", KNOWLEDGE),
        ("moves", MOVE_LIST),  # to choose among
        ("allowed", MOVE_LIST),  # those of them that the level may play
        ("seed", "i8"),
        ("team", "i8"),  # how many threads search
        ("is_begun", "i8"),
    ]
)
Task: TypeAlias = Any

# What a search has found out about one move at the root.
FINDING = np.dtype(
    [
        ("winrate", "f8"),
        ("margin", "f8"),  # at 95%
        ("gap_margin", "f8"),  # the part of it that other moves do not share
        ("nodes", "i8"),
        ("length", "i8"),  # of `pv`
        ("pv", "i8", (MAX_PV,)),  # the move itself, then the likeliest to follow
        ("sums", "f8", (5,)),  # of the threads, while their findings are pooled
        ("rank", "f8"),  # the higher, the better
    ]
)
FINDINGS = np.dtype(
    [
        ("threads", "i8"),  # how many have been pooled: set it to 0, pool each, and then rank
        ("count", "i8"),
        ("nodes", "i8"),
        ("milliseconds", "f8"),
        ("turns_left", "f8"),  # after the present one, with the best move; below 0 if unknown
        ("outlook", FINDING),
        ("lines", FINDING, (MAX_MOVES,)),  # once ranked, the move to play and then the best first
    ]
)
Finding: TypeAlias = Any
Findings: TypeAlias = Any

_new_finding = stack_record(FINDING)


@routine
def set_task(
    task: Task,
    knowledge: Knowledge,
    moves: MoveList,
    fitted: Fitted,
    level: int,
    seed: int,
    thread: int,
    team: int,
) -> None:
    """The task of one of `team` threads. What is found depends on it and on the nodes alone."""
    copy_record(task.knowledge, knowledge)
    copy_record(task.moves, moves)
    copy_record(task.allowed, moves)
    task.seed, task.team, task.is_begun = mix(mix(scramble(seed), knowledge.key), thread), team, 0
    if level < TOP_LEVEL:
        lapses = scramble(task.seed) & 0xFFFFFFFF < fitted.lapse_rates[level - 1] * 2**32
        narrow_to_level(task.knowledge, task.allowed, lapses)


@inline
def open_pool(findings: Findings, count: int) -> None:
    """Called as each thread's findings are pooled. The first clears the sums."""
    if not findings.threads:
        findings.count, findings.turns_left = count, -1.0
        findings.outlook.sums[:] = 0.0
        for index in range(count):
            findings.lines[index].nodes = 0
            findings.lines[index].sums[:] = 0.0
    findings.threads += 1


@routine
def put_in_order(findings: Findings, task: Task) -> None:
    """Sorts the lines by rank, and brings the first that the level may play to the front."""
    lines = findings.lines
    for index in range(1, findings.count):
        place = index
        while place and lines[place - 1].rank < lines[index].rank:
            place -= 1
        _move_up(findings, index, place)
    for index in range(findings.count):
        for allowed in range(task.allowed.count):
            if lines[index].pv[0] == task.allowed.moves[allowed]:
                _move_up(findings, index, 0)
                return


@routine
def _move_up(findings: Findings, index: int, place: int) -> None:
    moved = _new_finding()
    copy_record(moved, findings.lines[index])
    for each in range(index, place, -1):
        copy_record(findings.lines[each], findings.lines[each - 1])
    copy_record(findings.lines[place], moved)
