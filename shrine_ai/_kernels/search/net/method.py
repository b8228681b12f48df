"""The net search, step by step. docs/search.md has the same steps, and the reasons for them."""

from shrine_ai._jit.decorators import inline, routine
from shrine_ai._kernels.belief.redealing import redeal_unseen
from shrine_ai._kernels.core.movegen import generate
from shrine_ai._kernels.core.moves import Move
from shrine_ai._kernels.nets.net import Nets
from shrine_ai._kernels.nets.policy import look_at
from shrine_ai._kernels.search.interface import Task
from shrine_ai._kernels.search.net.candidates import elect
from shrine_ai._kernels.search.net.likely_worlds import next_world
from shrine_ai._kernels.search.net.rollout import open_long, open_short, play_on, worth_to
from shrine_ai._kernels.search.net.root import choose_rivals, doubt_of, note_result, open_root
from shrine_ai._kernels.search.net.second_look import choose_long_rivals, is_look_due, note_drift
from shrine_ai._kernels.search.net.shortlist import is_obvious, judge_shortlist
from shrine_ai._kernels.search.net.sweep import add_to_sweep, next_in_sweep
from shrine_ai._kernels.search.net.tree import (
    Tree,
    choose_in_tree,
    clear_tree,
    end_challenge,
    go_back,
    holds_turn,
    invite_challenge,
)
from shrine_ai._kernels.search.net.variations import count_trail, extend_trail
from shrine_ai._kernels.search.net.workspace import Workspace, clear_workspace


@routine
def search(task: Task, space: Workspace, nets: Nets, tree: Tree, count: int) -> float:
    """Searches `count` nodes more. How a search is cut into calls does not change it.

    Returns how many times the usual share of a clock this choice deserves.
    """
    root, sweep, look, rollout = space.root, space.sweep, space.look, space.rollout
    sampler = space.sampler

    # Step 1. The first node is the value net's opinion of every move.
    if not task.is_begun:
        clear_workspace(space, task.seed)
        open_root(root, task, space.judges[task.knowledge["view"].mover], nets.value)
        clear_tree(tree)
        task.is_begun = True
        count -= 1

    for _ in range(count):  # each later node is one rollout
        if not tree.challenge.is_due:
            if not sweep.left:
                # Step 2. A sweep begins. The move that is best so far becomes its leader.
                root.leader = elect(root.candidates[: root.sound_moves], root.leader)

                # Step 3. Sample one world and one stream of chance, for all its rollouts.
                next_world(sampler, task.knowledge, nets.reader, space.reading, space.rng)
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
                open_long(rollout, sampler.world, sampler.stream)
            else:
                open_short(rollout, sampler.world, sampler.stream)
            invite_challenge(tree, root.rollouts)
            roll_out(space, nets, tree, root.candidates[tried].move)

            # Step 6. Compare its short result with the leader's in the same sweep.
            note_result(root, sweep, rollout)
            count_trail(root.variations[tried], rollout.trail)

            # Step 7. If it was long, note how far it drifted from its short result.
            if sweep.is_long:
                note_drift(look, root.leader, tried, rollout)
        else:
            # Step 8. The last rollout passed a node of either player's at which another move may
            # be better. Play it again from there with that move, and let all like nodes learn.
            _challenge(space, nets, tree)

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
    """By the mover's view alone. Outside the tree, both players move as the net does."""
    rollout, world = space.rollout, space.rollout.world
    judge = space.judges[world.mover & 1]
    if generate(world, judge.found) == 1:
        return int(judge.found.moves[0])
    look_at(judge, world)
    if holds_turn(tree, rollout) and not is_obvious(judge.seen):
        return choose_in_tree(tree, space.sweep.tried, rollout, judge, nets.value)
    return int(judge.found.moves[judge_shortlist(judge, nets.value)])


@inline
def _challenge(space: Workspace, nets: Nets, tree: Tree) -> None:
    rollout, fork = space.rollout, tree.challenge.rollout.world
    if fork.mover != rollout.seat:
        # Every world has the searcher's true hand, which the opponent must not learn to play
        # against. So both moves are tried in a world that is dealt as the opponent would deal it.
        redeal_unseen(fork, fork.mover, space.rng)
        roll_out(space, nets, tree, go_back(tree, rollout, False))
    defence = worth_to(fork.mover, rollout, nets.value)
    roll_out(space, nets, tree, go_back(tree, rollout, True))
    end_challenge(tree, worth_to(fork.mover, rollout, nets.value) - defence)
