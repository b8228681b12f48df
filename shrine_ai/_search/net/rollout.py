"""Playing a few turns ahead in a sampled world, with each player acting on their own view."""

from shrine_ai._belief.recall import happen_and_note, play_and_note
from shrine_ai._core.chance import seen_by
from shrine_ai._core.movegen import generate
from shrine_ai._core.moves import Move
from shrine_ai._core.rng import mix
from shrine_ai._core.state import OVER, final_points, is_decision
from shrine_ai._jit.decorators import inline, routine
from shrine_ai._jit.memory import copy_record
from shrine_ai._nets.critic import forecast
from shrine_ai._nets.net import Nets, Network, worth_of
from shrine_ai._nets.policy import look_at
from shrine_ai._search.net.candidates import Candidates, Prospect, best_challenger, hope
from shrine_ai._search.net.paired_chance import paired_outcome
from shrine_ai._search.net.shortlist import judge_shortlist
from shrine_ai._search.net.tree import MATURE, MOST_CANDIDATES, Nodes, expand, visit
from shrine_ai._search.net.workspace import Line, Workspace

_TRACE = 0.8  # the part of the result that each turn leaves to the later ones


@routine
def roll_out(
    space: Workspace, nets: Nets, nodes: Nodes, candidates: Candidates, move: Move
) -> Prospect:
    """Continues `space.line` with a move, and returns the searcher's prospect.

    The result blends the critic's values at the start of each of the next turns.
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
            _settle(line, nets.value, line.share, final_points(world, space.seat), 0.0)
            return line.worth, line.points, line.turns
        if world.turn != valued_turn:
            valued_turn = world.turn
            line.passed += 1
            is_last = line.passed == line.horizon
            points, turns = forecast(nets.critic, space.appraising, world)
            share = line.share if is_last else line.share * (1 - _TRACE)
            _settle(line, nets.value, share, 1 - points if space.seat else points, turns)
            if is_last:
                return line.worth, line.points, line.turns
        move = _choose(space, nets.value, nodes, candidates)


@inline
def _settle(line: Line, net: Network, share: float, points: float, turns_left: float) -> None:
    turns = line.passed + turns_left
    line.worth += share * worth_of(net, points, turns)
    line.points += share * points
    line.turns += share * turns
    line.share -= share


@inline
def _choose(space: Workspace, net: Network, nodes: Nodes, candidates: Candidates) -> Move:
    """The net's move; or in the tree, the best that the node knows.

    A node's challenger is tried afterwards, from a copy of the line, so that exploring never lowers
    the value of the moves that led here.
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
    if node.stop and space.fork_node < 0:
        rival = best_challenger(candidates, node.start, node.stop, node.leader, node.visits)
        if hope(candidates[rival], node.visits) > 0:
            copy_record(space.fork, line)
            space.fork_node, space.fork_candidate = index, rival
    return int(node.move)
