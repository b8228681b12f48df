"""Playing a few turns ahead in a sampled world, with each player acting on their own view."""

from shrine_ai._core.chance import happen, seen_by
from shrine_ai._core.movegen import generate
from shrine_ai._core.moves import Move
from shrine_ai._core.play import play
from shrine_ai._core.rng import mix
from shrine_ai._core.state import OVER, final_points, is_decision
from shrine_ai._jit.decorators import inline, routine
from shrine_ai._jit.memory import copy_record
from shrine_ai._nets.critic import appraise
from shrine_ai._nets.net import Nets
from shrine_ai._nets.policy import look_at
from shrine_ai._search.net.candidates import Candidates, best_challenger, hope
from shrine_ai._search.net.paired_chance import paired_outcome
from shrine_ai._search.net.shortlist import judge_shortlist
from shrine_ai._search.net.tree import MATURE, MOST_CANDIDATES, Nodes, expand, visit
from shrine_ai._search.net.workspace import Line, Workspace

_TRACE = 0.8  # the part of the result that each turn leaves to the later ones


@routine
def roll_out(
    workspace: Workspace, nets: Nets, nodes: Nodes, candidates: Candidates, move: Move
) -> float:
    """Continues `workspace.line` with a move, and returns the searcher's expected points.

    The result blends the critic's values at the start of each of the next turns.
    """
    line, world = workspace.line, workspace.line.world
    valued_turn = world.turn
    while True:
        line.key = mix(line.key, move)
        play(world, move)
        while not is_decision(world):
            if world.phase == OVER:
                return float(line.points + line.share * final_points(world, workspace.seat))
            _let_chance_happen(line, workspace.stream, workspace.seat)

        if world.turn != valued_turn:
            valued_turn = world.turn
            line.turns -= 1
            settled = line.share * (1 - _TRACE) if line.turns else line.share
            points = appraise(nets.critic, workspace.appraising, world)
            line.points += settled * (1 - points if workspace.seat else points)
            line.share -= settled
            if not line.turns:
                return float(line.points)

        judge, best = workspace.judges[world.mover & 1], 0
        if generate(world, judge.found) > 1:
            look_at(judge, world)
            best = judge_shortlist(judge, nets.value)
        move = judge.found.moves[best]
        if world.mover == workspace.seat and judge.found.count > 1 and line.in_tree:
            move = _follow_tree(workspace, nodes, candidates, move)


@inline
def _let_chance_happen(line: Line, stream: int, seat: int) -> None:
    world = line.world
    card, line.chances = paired_outcome(world, stream, line.chances)
    line.key = mix(line.key, seen_by(world, seat, card))
    happen(world, card)


@routine
def _follow_tree(
    workspace: Workspace, nodes: Nodes, candidates: Candidates, net_move: Move
) -> Move:
    """The best move known at this node.

    A challenger is tried afterwards, from a copy of the line, so that exploring never lowers
    the value of the moves that led here.
    """
    line, index = workspace.line, visit(workspace["index"], nodes, workspace.line.key)
    if index < 0 or nodes[index].visits < MATURE:
        line.in_tree = False
        return net_move
    node = nodes[index]
    if not node.stop:
        if workspace.candidates_used + MOST_CANDIDATES > len(candidates):
            return net_move
        judge = workspace.judges[workspace.seat]
        workspace.candidates_used = expand(
            node, candidates, workspace.candidates_used, judge, workspace.trust
        )
    if workspace.fork_node < 0:
        rival = best_challenger(candidates, node.start, node.stop, node.leader, node.visits)
        if hope(candidates[rival], node.visits) > 0:
            copy_record(workspace.fork, line)
            workspace.fork_node, workspace.fork_candidate = index, rival
    return int(candidates[node.leader].move)
