"""The net search, step by step. docs/search.md has the same steps, and the reasons for them."""

from shrine_ai._jit.decorators import inline, routine
from shrine_ai._kernels.core.movegen import generate
from shrine_ai._kernels.core.moves import Move
from shrine_ai._kernels.nets.net import Nets
from shrine_ai._kernels.search.interface import Task
from shrine_ai._kernels.search.net.candidates import elect
from shrine_ai._kernels.search.net.rollout import open_long, open_short, play_on
from shrine_ai._kernels.search.net.root import choose_rivals, doubt_of, note_result, open_root
from shrine_ai._kernels.search.net.second_look import choose_long_rivals, is_look_due, note_drift
from shrine_ai._kernels.search.net.shortlist import choose_from_shortlist
from shrine_ai._kernels.search.net.sweep import add_to_sweep, next_in_sweep, sample_sweep
from shrine_ai._kernels.search.net.tree import (
    Tree,
    begin_challenge,
    choose_in_tree,
    clear_tree,
    end_challenge,
    has_challenge,
    note_defence,
)
from shrine_ai._kernels.search.net.variations import count_trail, extend_trail
from shrine_ai._kernels.search.net.workspace import Workspace, clear_workspace


@routine
def search(task: Task, space: Workspace, nets: Nets, tree: Tree, count: int) -> float:
    """Searches `count` nodes more. How a search is cut into calls does not change it.

    Returns how many times the usual share of a clock this choice deserves.
    """
    root, sweep, look, rollout = space.root, space.sweep, space.look, space.rollout

    # Step 1. The first node is the value net's opinion of every move.
    if not task.is_begun:
        clear_workspace(space, task.seed)
        open_root(root, task, space.judges[task.knowledge["view"].mover], nets.value)
        clear_tree(tree, root.trust)
        task.is_begun = True
        count -= 1

    for _ in range(count):  # each later node is one rollout
        if not has_challenge(tree):
            if not sweep.left:
                # Step 2. A sweep begins. The move that is best so far becomes its leader.
                root.leader = elect(root.candidates[: root.sound_moves], root.leader)

                # Step 3. Sample one world and one stream of chance, for all its rollouts.
                sample_sweep(sweep, root.sweeps, task.knowledge, nets, space.reading, space.rng)
                root.sweeps += 1

                # Step 4. Choose how far to look, and the rivals that may still beat the leader.
                sweep.is_long = is_look_due(look, root)
                if sweep.is_long:
                    choose_long_rivals(look, root, sweep)
                else:
                    choose_rivals(root, sweep)
                add_to_sweep(sweep, root.leader)

            # Step 5. Roll out the sweep's next move: the leader, and then each rival.
            tried = next_in_sweep(sweep)
            if sweep.is_long:
                open_long(rollout, sweep.world, sweep.stream)
            else:
                open_short(rollout, sweep.world, sweep.stream)
            # Once there are long rollouts, they alone judge the moves in the tree.
            rollout.path.may_challenge = sweep.is_long == (look.nodes > 0)
            roll_out(space, nets, tree, root.candidates[tried].move)
            note_defence(tree, rollout)

            # Step 6. Compare its short result with the leader's in the same sweep.
            note_result(root, sweep, rollout)
            count_trail(root.variations[tried], rollout.trail)

            # Step 7. If it was long, note how far it drifted from its short result.
            if sweep.is_long:
                note_drift(look, root.leader, tried, rollout)
        else:
            # Step 8. The last rollout passed a decision in the tree at which another move may be
            # better. Play it again from there with that move, and compare the two.
            roll_out(space, nets, tree, begin_challenge(tree, rollout))
            end_challenge(tree, rollout)

        root.nodes[sweep.tried] += 1
        root.rollouts += 1
        look.nodes += sweep.is_long
    return doubt_of(root)


@routine
def roll_out(space: Workspace, nets: Nets, tree: Tree, move: Move) -> None:
    """Continues `space.rollout` with a move, and then with both players' choices, to its end."""
    rollout, passed = space.rollout, space.rollout.passed
    while play_on(rollout, nets, space.appraising, move):
        move = _choose(space, nets, tree)
        extend_trail(rollout.trail, move)
    space.turns_played += rollout.passed - passed


@inline
def _choose(space: Workspace, nets: Nets, tree: Tree) -> Move:
    """The opponent always moves as the net does, and so does the searcher outside the tree."""
    rollout, world = space.rollout, space.rollout.world
    judge = space.judges[world.mover & 1]
    if generate(world, judge.found) == 1:
        return int(judge.found.moves[0])
    if world.mover == rollout.seat and rollout.path.is_in_tree:
        return choose_in_tree(tree, rollout, judge, nets.value)
    return choose_from_shortlist(judge, nets.value, world)
