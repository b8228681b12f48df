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
from shrine_ai._search.net.candidates import Edges, best_challenger, hope
from shrine_ai._search.net.paired_chance import lucky_outcome
from shrine_ai._search.net.shortlist import judge_shortlist
from shrine_ai._search.net.tree import MATURE, MOST_EDGES, Nodes, expand, visit
from shrine_ai._search.net.workspace import Line, Worker

_TRACE = 0.8  # the part of the result that each turn leaves to the later ones


@routine
def roll_out(worker: Worker, nets: Nets, nodes: Nodes, edges: Edges, move: Move) -> float:
    """Continues `worker.line` with a move, and returns the searcher's expected points.

    The result blends the critic's values at the start of each of the next turns.
    """
    line, world = worker.line, worker.line.world
    valued_turn = world.turn
    while True:
        line.key = mix(line.key, move)
        play(world, move)
        while not is_decision(world):
            if world.phase == OVER:
                return float(line.points + line.share * final_points(world, worker.seat))
            _let_chance_happen(line, worker.luck, worker.seat)

        if world.turn != valued_turn:
            valued_turn = world.turn
            line.turns -= 1
            settled = line.share * (1 - _TRACE) if line.turns else line.share
            points = appraise(nets.critic, worker.appraising, world)
            line.points += settled * (1 - points if worker.seat else points)
            line.share -= settled
            if not line.turns:
                return float(line.points)

        judge, best = worker.judges[world.mover & 1], 0
        if generate(world, judge.found) > 1:
            look_at(judge, world)
            best = judge_shortlist(judge, nets.value)
        move = judge.found.moves[best]
        if world.mover == worker.seat and judge.found.count > 1 and line.in_tree:
            move = _follow_tree(worker, nodes, edges, move)


@inline
def _let_chance_happen(line: Line, luck: int, seat: int) -> None:
    world = line.world
    card, line.chances = lucky_outcome(world, luck, line.chances)
    line.key = mix(line.key, seen_by(world, seat, card))
    happen(world, card)


@routine
def _follow_tree(worker: Worker, nodes: Nodes, edges: Edges, net_move: Move) -> Move:
    """The best move known at this node.

    A challenger is tried afterwards, from a copy of the line, so that exploring never lowers
    the value of the moves that led here.
    """
    line, index = worker.line, visit(worker["index"], nodes, worker.line.key)
    if index < 0 or nodes[index].visits < MATURE:
        line.in_tree = False
        return net_move
    node = nodes[index]
    if not node.stop:
        if worker.edges_used + MOST_EDGES > len(edges):
            return net_move
        judge = worker.judges[worker.seat]
        worker.edges_used = expand(node, edges, worker.edges_used, judge, worker.trust)
    if worker.fork_node < 0:
        rival = best_challenger(edges, node.start, node.stop, node.leader, node.visits)
        if hope(edges[rival], node.visits) > 0:
            copy_record(worker.fork, line)
            worker.fork_node, worker.fork_edge = index, rival
    return int(edges[node.leader].move)
