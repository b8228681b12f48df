"""Playing a few turns ahead in a sampled world, with each player acting on their own view."""

from shrine_ai._jit.decorators import inline, routine
from shrine_ai._jit.memory import copy_record
from shrine_ai._kernels.belief.recall import happen_and_note, play_and_note
from shrine_ai._kernels.core.chance import seen_by
from shrine_ai._kernels.core.movegen import generate
from shrine_ai._kernels.core.moves import Move
from shrine_ai._kernels.core.rng import mix
from shrine_ai._kernels.core.state import OVER, State, final_points, is_decision
from shrine_ai._kernels.nets.critic import forecast
from shrine_ai._kernels.nets.net import Nets, Network, worth_of
from shrine_ai._kernels.nets.policy import look_at
from shrine_ai._kernels.search.net.candidates import Candidates, Prospect, best_challenger, hope
from shrine_ai._kernels.search.net.paired_chance import paired_outcome
from shrine_ai._kernels.search.net.shortlist import judge_shortlist
from shrine_ai._kernels.search.net.tree import MATURE, MOST_CANDIDATES, Nodes, expand, visit
from shrine_ai._kernels.search.net.variations import DEPTH
from shrine_ai._kernels.search.net.workspace import Estimate, Line, Workspace

HORIZON = 3  # of a short rollout, in turns of either player
_TRACE = 0.72  # the part of its result that the first turn leaves to the last


@inline
def open_line(line: Line, world: State, horizon: int, trace: float, stride: int) -> None:
    """The last three are for the long estimate."""
    copy_record(line.world, world)
    line.key, line.in_tree, line.chances, line.trail.length = 0, True, 0, 0
    line.horizon, line.trace, line.stride = horizon, trace, stride
    line.passed, line.unvalued = 0, 1.0
    for estimate in (line.short, line.long):
        estimate.worth = estimate.points = estimate.turns = 0.0
        estimate.share = 1.0


@inline
def prospect_in(estimate: Estimate) -> Prospect:
    return estimate.worth, estimate.points, estimate.turns


@routine
def roll_out(
    space: Workspace, nets: Nets, nodes: Nodes, candidates: Candidates, move: Move
) -> None:
    """Continues `space.line` with a move, and leaves the searcher's prospects in it.

    Each blends the critic's values at the start of the next turn and of some later ones.
    """
    line, world = space.line, space.line.world
    valued_turn = world.turn
    while True:
        line.key = mix(line.key, move)
        play_and_note(world, move)
        while not is_decision(world) and world.phase != OVER:
            card, line.chances = paired_outcome(world, space.stream, line.chances)
            line.key = mix(line.key, seen_by(world, space.seat, card))
            happen_and_note(world, card)

        if world.phase == OVER:
            _settle(line, nets.value, final_points(world, space.seat), 0.0, True)
            return
        if world.turn != valued_turn:
            valued_turn = world.turn
            line.passed += 1
            line.unvalued *= line.trace
            space.turns_played += 1
            is_last = line.passed == line.horizon
            if is_last or line.passed == 1 or line.passed % line.stride == 0:
                points, turns = forecast(nets.critic, space.appraising, world)
                _settle(line, nets.value, 1 - points if space.seat else points, turns, is_last)
            if is_last:
                return
        move = _choose(space, nets.value, nodes, candidates)
        if line.trail.length < DEPTH:
            line.trail.moves[line.trail.length] = move
            line.trail.length += 1


@routine
def _settle(line: Line, net: Network, points: float, turns_left: float, is_last: bool) -> None:
    turns = line.passed + turns_left
    prospect = worth_of(net, points, turns), points, turns
    _blend(line.short, prospect, 0.0 if is_last or line.passed == HORIZON else _TRACE)
    _blend(line.long, prospect, 0.0 if is_last else line.unvalued)
    line.unvalued = 1.0


@inline
def _blend(estimate: Estimate, prospect: Prospect, trace: float) -> None:
    share = estimate.share * (1 - trace)
    estimate.worth += share * prospect[0]
    estimate.points += share * prospect[1]
    estimate.turns += share * prospect[2]
    estimate.share -= share


@inline
def _choose(space: Workspace, net: Network, nodes: Nodes, candidates: Candidates) -> Move:
    """The net's move; or in the tree, the best that the node knows.

    A node's challenger is tried afterwards, from a copy of the line, so that exploring never lowers
    the value of the moves that led here. Once there are long rollouts, they alone judge it.
    """
    line, world = space.line, space.line.world
    judge, index = space.judges[world.mover & 1], -1
    if generate(world, judge.found) == 1:
        return int(judge.found.moves[0])
    if world.mover == space.seat and line.in_tree:
        index = visit(space["index"], nodes, line.key)
        line.in_tree = index >= 0 and nodes[index].visits > 1
    if index < 0 or nodes[index].visits == 1 or nodes[index].visits == MATURE:
        look_at(judge, world)
        move = judge.found.moves[judge_shortlist(judge, net)]
        if index < 0:
            return int(move)
        nodes[index].move = move

    node, used = nodes[index], space.candidates_used
    if (
        node.visits == MATURE
        and judge.found.count > 1
        and used + MOST_CANDIDATES <= len(candidates)
    ):
        space.candidates_used = expand(node, candidates, used, judge, space.trust)
    if node.stop and space.fork_node < 0 and space.is_long == (space.long_nodes > 0):
        rival = best_challenger(candidates, node.start, node.stop, node.leader, node.visits)
        if hope(candidates[rival], node.visits) > 0:
            copy_record(space.fork, line)
            space.fork_node, space.fork_candidate = index, rival
    return int(node.move)
