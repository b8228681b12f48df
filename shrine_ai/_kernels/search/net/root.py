"""The net search: sweep after sweep, the root's moves are compared in one sampled world."""

from typing import Any

from shrine_ai._jit.decorators import inline, routine
from shrine_ai._jit.memory import copy_record
from shrine_ai._kernels.belief.knowledge import Knowledge
from shrine_ai._kernels.core.moves import MoveList
from shrine_ai._kernels.core.rng import random_bits
from shrine_ai._kernels.core.state import player
from shrine_ai._kernels.nets.net import Nets, Network, reset
from shrine_ai._kernels.nets.policy import judge_moves
from shrine_ai._kernels.search.interface import MOST_DOUBT, Task
from shrine_ai._kernels.search.net.candidates import (
    Candidates,
    Prospect,
    best_challenger,
    compare,
    elect,
    gaps_between,
    hope,
    open_candidate,
    prospect_of,
)
from shrine_ai._kernels.search.net.likely_worlds import sample_likely_world
from shrine_ai._kernels.search.net.paired_chance import CYCLE
from shrine_ai._kernels.search.net.rollout import HORIZON, open_line, prospect_in, roll_out
from shrine_ai._kernels.search.net.second_look import (
    LONG_HORIZON,
    LONG_STRIDE,
    LONG_TRACE,
    choose_looks,
    is_look_due,
    open_looks,
)
from shrine_ai._kernels.search.net.tree import Nodes
from shrine_ai._kernels.search.net.variations import count_trail, forget_from
from shrine_ai._kernels.search.net.workspace import MOST_RIVALS, Estimate, Line, Workspace
from shrine_ai._kernels.search.sure_results import WIN, put_soundest_first

TRUST = 10.0  # how many comparisons the net's opinion of a move is worth
_PROPOSALS = 4  # worlds offered to the reader for each sweep
_RIVAL_BAR = 0.5  # the share of the best challenger's hope for which another is tried too
_USUAL_HOPE = 0.004  # what the best challenger may still gain in a choice of ordinary doubt
_LEAST_DOUBT = 0.1


@routine
def search(
    task: Task, space: Workspace, nets: Nets, nodes: Nodes, candidates: Candidates, count: int
) -> float:
    """Searches `count` nodes more. Each thread has its own worlds and tree.

    Returns how many times the usual share of a clock this choice deserves, up to MOST_DOUBT.
    """
    knowledge = task.knowledge
    if not task.is_begun:
        copy_record(root_moves(space, knowledge), task.moves)
        space.rng.state = task.seed
        open_search(space, knowledge, nets.value, candidates, TRUST / task.team)
        task.is_begun = True
        count -= 1
    search_on(space, knowledge, nets, nodes, candidates, count)
    if space.sound_moves == 1:
        return 0.0
    chief = best_challenger(candidates, 0, space.sound_moves, space.leader, space.sweeps)
    return min(max(hope(candidates[chief], space.sweeps) / _USUAL_HOPE, _LEAST_DOUBT), MOST_DOUBT)


@routine
def open_search(
    space: Workspace, knowledge: Knowledge, net: Network, candidates: Candidates, trust: float
) -> None:
    """The first node: the net's opinion of the moves in `root_moves`. The caller seeds `rng`."""
    view = knowledge["view"]
    space.seat, space.trust = view.mover, trust
    space.sweeps = space.rivals_left = space.spent = space.long_nodes = space["index"].count = 0
    space.world_weight, space.fork_node, space.turns_played = 0.0, -1, 0
    for seat in range(2):
        reset(space.judges[seat].accumulator)
        reset(space.appraising[seat])
    reset(space.reading)

    judge, leader = space.judges[space.seat], 0
    copy_record(judge.seen, view)
    space.sound_moves, grade = put_soundest_first(view, judge.found)
    judge_moves(judge, net)
    for index in range(space.sound_moves):
        if grade == WIN:
            judge.worth[index], judge.points[index], judge.turns[index] = 1.0, 1.0, 0.0
        leader = index if judge.worth[index] > judge.worth[leader] else leader
    best, outlook = prospect_of(judge, leader), space.outlook
    open_candidate(outlook, 0, best, best, trust)
    outlook.gap, outlook.points_gap, outlook.turns_gap = best
    for index in range(judge.found.count):
        own = prospect_of(judge, index)
        open_candidate(candidates[index], judge.found.moves[index], own, best, trust)
        if index >= space.sound_moves:  # never compared, so measured from a sure loss
            candidates[index].points_gap = own[1]
        space.tries[index] = index == leader
        forget_from(space.variations[index], 0)
    space.leader = leader
    space.moves = space.candidates_used = judge.found.count


@inline
def root_moves(space: Workspace, knowledge: Knowledge) -> MoveList:
    return space.judges[knowledge["view"].mover].found


@routine
def search_on(
    space: Workspace,
    knowledge: Knowledge,
    nets: Nets,
    nodes: Nodes,
    candidates: Candidates,
    rollouts: int,
) -> None:
    """Plays so many more rollouts. How a search is cut into calls does not change it."""
    for _ in range(rollouts):
        if space.fork_node >= 0:
            _try_fork(space, nets, nodes, candidates)
        elif space.rivals_left:
            space.rivals_left -= 1
            rival = space.rivals[space.rivals_left]
            result = _try_move(space, nets, nodes, candidates, rival)
            compare(candidates[rival], gaps_between(result, _kept(space.leaders_result)))
        else:
            _open_sweep(space, knowledge, nets.reader, candidates)
            result = _try_move(space, nets, nodes, candidates, space.leader)
            _keep(space.leaders_result, result)
            compare(space.outlook, result)
        space.tries[space.tried] += 1
        space.spent += 1


@routine
def _open_sweep(
    space: Workspace, knowledge: Knowledge, reader: Network, candidates: Candidates
) -> None:
    space.leader = elect(candidates, 0, space.sound_moves, space.leader)
    space.stream = space.stream + 1 if space.sweeps % CYCLE else random_bits(space.rng) & -CYCLE
    space.sweeps += 1
    space.world_weight = sample_likely_world(
        reader,
        space.reading,
        knowledge,
        space.world,
        space.world_weight,
        space.line.world,
        _PROPOSALS,
        space.rng,
    )
    # Whatever the position told of the opponent's hand, the searcher goes on knowing.
    other = space.seat ^ 1
    player(space.world, other).shown = player(knowledge["view"], other).hand

    space.is_long = is_look_due(space)
    if space.is_long:
        if not space.long_nodes:
            open_looks(space)
        choose_looks(space, candidates)
    else:
        _choose_rivals(space, candidates)


@inline
def _choose_rivals(space: Workspace, candidates: Candidates) -> None:
    chief = best_challenger(candidates, 0, space.sound_moves, space.leader, space.sweeps)
    bar = max(hope(candidates[chief], space.sweeps) * _RIVAL_BAR, 0.0)
    for index in range(space.sound_moves):
        has_room = space.rivals_left < MOST_RIVALS - 1
        is_rival = has_room and hope(candidates[index], space.sweeps) > bar
        if index != space.leader and (index == chief or is_rival):
            space.rivals[space.rivals_left] = index
            space.rivals_left += 1


@routine
def _try_move(
    space: Workspace, nets: Nets, nodes: Nodes, candidates: Candidates, index: int
) -> Prospect:
    line, space.tried = space.line, index
    horizon = LONG_HORIZON if space.is_long else HORIZON
    open_line(line, space.world, horizon, LONG_TRACE, LONG_STRIDE)
    roll_out(space, nets, nodes, candidates, candidates[index].move)
    count_trail(space.variations[index], line.trail)
    space.fork_worth = _estimate(space, line).worth
    if space.is_long:
        _note_drift(space, index, gaps_between(prospect_in(line.long), prospect_in(line.short)))
    return prospect_in(line.short)


@inline
def _estimate(space: Workspace, line: Line) -> Estimate:
    return line.long if space.is_long else line.short


@inline
def _note_drift(space: Workspace, index: int, drift: Prospect) -> None:
    """The leader is tried first, and the anchor next if it is another move."""
    space.long_nodes += 1
    if index == space.anchor:
        _keep(space.anchors_drift, drift)
        compare(space.outlook_drift, drift)
        if index != space.leader:
            compare(space.drifts[space.leader], gaps_between(_kept(space.leaders_drift), drift))
    elif index == space.leader:
        _keep(space.leaders_drift, drift)
    else:
        compare(space.drifts[index], gaps_between(drift, _kept(space.anchors_drift)))


@inline
def _keep(place: Any, prospect: Prospect) -> None:
    place[0], place[1], place[2] = prospect


@inline
def _kept(place: Any) -> Prospect:
    return place[0], place[1], place[2]


@inline
def _try_fork(space: Workspace, nets: Nets, nodes: Nodes, candidates: Candidates) -> None:
    node, candidate = nodes[space.fork_node], candidates[space.fork_candidate]
    copy_record(space.line, space.fork)
    roll_out(space, nets, nodes, candidates, candidate.move)
    gain = _estimate(space, space.line).worth - space.fork_worth
    space.long_nodes += space.is_long
    compare(candidate, (gain / _estimate(space, space.fork).share, 0.0, 0.0))
    node.leader = elect(candidates, node.start, node.stop, node.leader)
    node.move, space.fork_node = candidates[node.leader].move, -1
