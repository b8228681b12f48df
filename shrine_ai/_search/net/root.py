"""The net search: sweep after sweep, the root's moves are compared in one sampled world."""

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
from shrine_ai._search.net.candidates import (
    Candidates,
    best_challenger,
    compare,
    elect,
    hope,
    open_candidate,
)
from shrine_ai._search.net.likely_worlds import sample_likely_world
from shrine_ai._search.net.paired_chance import CYCLE
from shrine_ai._search.net.rollout import roll_out
from shrine_ai._search.net.sure_results import WIN, put_soundest_first
from shrine_ai._search.net.tree import Nodes
from shrine_ai._search.net.workspace import MOST_RIVALS, Workspace

TRUST = 10.0  # how many comparisons the net's opinion of a move is worth
_PROPOSALS = 6  # worlds offered to the reader for each sweep
_FIRST_HORIZON, _LAST_HORIZON = 3, 12  # in turns of either player


@routine
def open_search(
    workspace: Workspace,
    knowledge: Knowledge,
    net: Net,
    candidates: Candidates,
    trust: float,
    blur: float,
) -> None:
    """The first node: the net's opinion of the moves in `root_moves(workspace, knowledge)`.

    Moves within `blur` of the best, in log-odds, are easily confused. The caller seeds `rng`.
    """
    view = knowledge["view"]
    workspace.seat, workspace.trust = view.mover, trust
    workspace.sweeps = workspace.rivals_left = workspace["index"].count = 0
    workspace.world_weight, workspace.fork_node = 0.0, -1
    for seat in range(2):
        reset(workspace.judges[seat].accumulator)
        reset(workspace.appraising[seat])
    reset(workspace.reading)

    judge = workspace.judges[workspace.seat]
    copy_record(judge.seen, view)
    workspace.sound_moves, grade = put_soundest_first(view, judge.found)
    judge_moves(judge, net)
    for index in range(workspace.sound_moves * (grade == WIN)):
        judge.log_odds[index] = SURE
    leader = _pick_among_best(judge, workspace.sound_moves, blur, workspace.rng)
    points = chance_from(judge.log_odds[leader])
    open_candidate(workspace.outlook, 0, points, points, trust)
    workspace.outlook.gap = points
    for index in range(judge.found.count):
        own_points = min(chance_from(judge.log_odds[index]), points)
        open_candidate(candidates[index], judge.found.moves[index], own_points, points, trust)
        if index >= workspace.sound_moves:  # never compared, so measured from a sure loss
            candidates[index].gap = own_points
        workspace.tries[index] = index == leader
    workspace.leader = leader
    workspace.moves = workspace.candidates_used = judge.found.count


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
def root_moves(workspace: Workspace, knowledge: Knowledge) -> MoveList:
    return workspace.judges[knowledge["view"].mover].found


@routine
def search_on(
    workspace: Workspace,
    knowledge: Knowledge,
    nets: Nets,
    nodes: Nodes,
    candidates: Candidates,
    rollouts: int,
) -> None:
    """Plays so many more rollouts. How a search is cut into calls does not change it."""
    for _ in range(rollouts):
        if workspace.fork_node >= 0:
            _try_fork(workspace, nets, nodes, candidates)
        elif workspace.rivals_left:
            workspace.rivals_left -= 1
            rival = workspace.rivals[workspace.rivals_left]
            points = _try_move(workspace, nets, nodes, candidates, rival)
            compare(candidates[rival], points - workspace.leader_points)
        else:
            _open_sweep(workspace, knowledge, nets.reader, candidates)
            workspace.leader_points = _try_move(
                workspace, nets, nodes, candidates, workspace.leader
            )
            compare(workspace.outlook, workspace.leader_points)
        workspace.tries[workspace.tried] += 1


@routine
def search_alone(
    workspace: Workspace,
    knowledge: Knowledge,
    nets: Nets,
    nodes: Nodes,
    candidates: Candidates,
    count: int,
) -> int:
    """A whole search of `count` nodes. Returns the best candidate. The caller seeds `rng`."""
    generate(knowledge["view"], root_moves(workspace, knowledge))
    open_search(workspace, knowledge, nets.value, candidates, TRUST, 0.0)
    search_on(workspace, knowledge, nets, nodes, candidates, count - 1)
    return elect(candidates, 0, workspace.sound_moves, workspace.leader)


@inline
def _open_sweep(
    workspace: Workspace, knowledge: Knowledge, reader: Net, candidates: Candidates
) -> None:
    workspace.leader = elect(candidates, 0, workspace.sound_moves, workspace.leader)
    workspace.stream = (
        workspace.stream + 1 if workspace.sweeps % CYCLE else random_bits(workspace.rng) & -CYCLE
    )
    workspace.sweeps += 1
    workspace.world_weight = sample_likely_world(
        reader,
        workspace.reading,
        knowledge,
        workspace.world,
        workspace.world_weight,
        workspace.line.world,
        _PROPOSALS,
        workspace.rng,
    )
    # Whatever the position told of the opponent's hand, the searcher goes on knowing.
    other = workspace.seat ^ 1
    player(workspace.world, other).shown = player(knowledge["view"], other).hand

    chief = best_challenger(
        candidates, 0, workspace.sound_moves, workspace.leader, workspace.sweeps
    )
    bar = max(hope(candidates[chief], workspace.sweeps) / 2, 0.0)
    for index in range(workspace.sound_moves):
        is_rival = (
            hope(candidates[index], workspace.sweeps) > bar
            and workspace.rivals_left < MOST_RIVALS - 1
        )
        if index != workspace.leader and (index == chief or is_rival):
            workspace.rivals[workspace.rivals_left] = index
            workspace.rivals_left += 1


@inline
def _horizon(sweeps: int) -> int:
    """Longer rollouts owe less to the critic's errors, but need more sweeps to outweigh luck."""
    return min(_FIRST_HORIZON + highest_bit(sweeps // 24 + 1), _LAST_HORIZON)


@inline
def _try_move(
    workspace: Workspace, nets: Nets, nodes: Nodes, candidates: Candidates, index: int
) -> float:
    line, workspace.tried = workspace.line, index
    copy_record(line.world, workspace.world)
    line.key, line.in_tree, line.chances = 0, True, 0
    line.turns, line.points, line.share = _horizon(workspace.sweeps), 0.0, 1.0
    workspace.fork_points = roll_out(workspace, nets, nodes, candidates, candidates[index].move)
    return float(workspace.fork_points)


@inline
def _try_fork(workspace: Workspace, nets: Nets, nodes: Nodes, candidates: Candidates) -> None:
    node, candidate = nodes[workspace.fork_node], candidates[workspace.fork_candidate]
    copy_record(workspace.line, workspace.fork)
    points = roll_out(workspace, nets, nodes, candidates, candidate.move)
    compare(candidate, (points - workspace.fork_points) / workspace.fork.share)
    node.leader = elect(candidates, node.start, node.stop, node.leader)
    workspace.fork_node = -1
