"""The net search: round after round, the root's moves are compared in one sampled world."""

from shrine_ai._belief.knowledge import Knowledge
from shrine_ai._core.movegen import generate
from shrine_ai._core.moves import MoveList
from shrine_ai._core.rng import Rng, random_bits, uniform
from shrine_ai._core.state import player
from shrine_ai._jit.bits import highest_bit
from shrine_ai._jit.decorators import inline, routine
from shrine_ai._jit.memory import copy_record
from shrine_ai._nets.net import Net, Nets, chance_from, reset
from shrine_ai._nets.policy import SURE, Judge, judge_moves
from shrine_ai._search.net.candidates import Edges, best_challenger, compare, elect, hope, open_edge
from shrine_ai._search.net.likely_worlds import sample_likely_world
from shrine_ai._search.net.paired_chance import CYCLE
from shrine_ai._search.net.rollout import roll_out
from shrine_ai._search.net.sure_results import WIN, put_soundest_first
from shrine_ai._search.net.tree import Nodes
from shrine_ai._search.net.workspace import MOST_RIVALS, Worker

TRUST = 10.0  # how many comparisons the net's opinion of a move is worth
_PROPOSALS = 6  # worlds offered to the reader for each round
_FIRST_HORIZON, _LAST_HORIZON = 3, 12  # in turns of either player


@routine
def open_search(
    worker: Worker, knowledge: Knowledge, net: Net, edges: Edges, trust: float, blur: float
) -> None:
    """The first node: the net's opinion of the moves in `root_moves(worker, knowledge)`.

    Moves within `blur` of the best, in log-odds, are easily confused. The caller seeds `rng`.
    """
    view = knowledge["view"]
    worker.seat, worker.trust = view.mover, trust
    worker.rounds = worker.rivals_left = worker["index"].count = 0
    worker.world_weight, worker.fork_node = 0.0, -1
    for seat in range(2):
        reset(worker.judges[seat].accumulator)
        reset(worker.appraising[seat])
    reset(worker.reading)

    judge = worker.judges[worker.seat]
    copy_record(judge.seen, view)
    worker.sound_moves, grade = put_soundest_first(view, judge.found)
    judge_moves(judge, net)
    for index in range(worker.sound_moves * (grade == WIN)):
        judge.log_odds[index] = SURE
    leader = _pick_among_best(judge, worker.sound_moves, blur, worker.rng)
    points = chance_from(judge.log_odds[leader])
    open_edge(worker.outlook, 0, points, points, trust)
    worker.outlook.gap = points
    for index in range(judge.found.count):
        own_points = min(chance_from(judge.log_odds[index]), points)
        open_edge(edges[index], judge.found.moves[index], own_points, points, trust)
        if index >= worker.sound_moves:  # never compared, so measured from a sure loss
            edges[index].gap = own_points
        worker.tries[index] = index == leader
    worker.leader = leader
    worker.moves = worker.edges_used = judge.found.count


@inline
def _pick_among_best(judge: Judge, count: int, blur: float, rng: Rng) -> int:
    best = -SURE
    for index in range(count):
        best = max(best, judge.log_odds[index])
    chosen, highest = 0, -2 * SURE
    for index in range(count):
        blurred = judge.log_odds[index] + 3 * blur * uniform(rng)
        if best - judge.log_odds[index] <= blur and blurred > highest:
            chosen, highest = index, blurred
    return chosen


@inline
def root_moves(worker: Worker, knowledge: Knowledge) -> MoveList:
    return worker.judges[knowledge["view"].mover].found


@routine
def search_on(
    worker: Worker, knowledge: Knowledge, nets: Nets, nodes: Nodes, edges: Edges, rollouts: int
) -> None:
    """Plays so many more rollouts. How a search is cut into calls does not change it."""
    for _ in range(rollouts):
        if worker.fork_node >= 0:
            _try_fork(worker, nets, nodes, edges)
        elif worker.rivals_left:
            worker.rivals_left -= 1
            rival = worker.rivals[worker.rivals_left]
            points = _try_move(worker, nets, nodes, edges, rival)
            compare(edges[rival], points - worker.leader_points)
        else:
            _open_round(worker, knowledge, nets.reader, edges)
            worker.leader_points = _try_move(worker, nets, nodes, edges, worker.leader)
            compare(worker.outlook, worker.leader_points)
        worker.tries[worker.tried] += 1


@routine
def search_alone(
    worker: Worker, knowledge: Knowledge, nets: Nets, nodes: Nodes, edges: Edges, count: int
) -> int:
    """A whole search of `count` nodes. Returns the best move's edge. The caller seeds `rng`."""
    generate(knowledge["view"], root_moves(worker, knowledge))
    open_search(worker, knowledge, nets.value, edges, TRUST, 0.0)
    search_on(worker, knowledge, nets, nodes, edges, count - 1)
    return elect(edges, 0, worker.sound_moves, worker.leader)


@inline
def _open_round(worker: Worker, knowledge: Knowledge, reader: Net, edges: Edges) -> None:
    worker.leader = elect(edges, 0, worker.sound_moves, worker.leader)
    worker.luck = worker.luck + 1 if worker.rounds % CYCLE else random_bits(worker.rng) & -CYCLE
    worker.rounds += 1
    worker.world_weight = sample_likely_world(
        reader,
        worker.reading,
        knowledge,
        worker.world,
        worker.world_weight,
        worker.line.world,
        _PROPOSALS,
        worker.rng,
    )
    # Whatever the position told of the opponent's hand, the searcher goes on knowing.
    other = worker.seat ^ 1
    player(worker.world, other).shown = player(knowledge["view"], other).hand

    chief = best_challenger(edges, 0, worker.sound_moves, worker.leader, worker.rounds)
    bar = max(hope(edges[chief], worker.rounds) / 2, 0.0)
    for index in range(worker.sound_moves):
        is_rival = hope(edges[index], worker.rounds) > bar and worker.rivals_left < MOST_RIVALS - 1
        if index != worker.leader and (index == chief or is_rival):
            worker.rivals[worker.rivals_left] = index
            worker.rivals_left += 1


@inline
def _horizon(rounds: int) -> int:
    """Longer rollouts owe less to the critic's errors, but need more rounds to outweigh luck."""
    return min(_FIRST_HORIZON + highest_bit(rounds // 24 + 1), _LAST_HORIZON)


@inline
def _try_move(worker: Worker, nets: Nets, nodes: Nodes, edges: Edges, index: int) -> float:
    line, worker.tried = worker.line, index
    copy_record(line.world, worker.world)
    line.key, line.in_tree, line.chances = 0, True, 0
    line.turns, line.points, line.share = _horizon(worker.rounds), 0.0, 1.0
    worker.fork_points = roll_out(worker, nets, nodes, edges, edges[index].move)
    return float(worker.fork_points)


@inline
def _try_fork(worker: Worker, nets: Nets, nodes: Nodes, edges: Edges) -> None:
    node, edge = nodes[worker.fork_node], edges[worker.fork_edge]
    copy_record(worker.line, worker.fork)
    points = roll_out(worker, nets, nodes, edges, edge.move)
    compare(edge, (points - worker.fork_points) / worker.fork.share)
    node.leader = elect(edges, node.start, node.stop, node.leader)
    worker.fork_node = -1
