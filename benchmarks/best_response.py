"""What a player who knew this engine could win from it, beside an ordinary search of as many nodes.

The responder is the engine's search, changed in two ways. It weighs hands by whether the net would
have made the engine's moves with them, in place of the reader. And its opponent in every rollout is
exactly the net alone, with no shortlist. So it takes a searching engine for a net that may play a
close second best: a search within each rollout would cost hundreds of times as much.

The same command resumes a run, and more `--games` extend it.
"""

import math
from pathlib import Path

import click
import numpy as np
from duels import Searcher, difference, play_match, score_of

from shrine_ai._jit.decorators import inline, routine
from shrine_ai._jit.memory import copy_record, new_record, stack_record
from shrine_ai._kernels.belief.knowledge import KNOWLEDGE, sample_world
from shrine_ai._kernels.core.cards import ALL_CARDS, common, one, pick, without
from shrine_ai._kernels.core.movegen import generate
from shrine_ai._kernels.core.moves import cards_of
from shrine_ai._kernels.core.rng import uniform
from shrine_ai._kernels.core.state import STATE, player, unknown_cards
from shrine_ai._kernels.nets.net import reset
from shrine_ai._kernels.nets.policy import JUDGE, choose_move, gap_unit, judge_moves, look_at
from shrine_ai._kernels.search.interface import TASK
from shrine_ai._kernels.search.net.candidates import elect
from shrine_ai._kernels.search.net.likely_worlds import next_stream
from shrine_ai._kernels.search.net.rollout import open_long, open_short, play_on
from shrine_ai._kernels.search.net.root import choose_rivals, note_result, open_root
from shrine_ai._kernels.search.net.second_look import choose_long_rivals, is_look_due, note_drift
from shrine_ai._kernels.search.net.shortlist import judge_shortlist
from shrine_ai._kernels.search.net.sweep import add_to_sweep, next_in_sweep
from shrine_ai._kernels.search.net.workspace import WORKSPACE, clear_workspace
from shrine_ai._seam.loading.entry import entry
from shrine_ai._seam.searching import NETS

KEPT = 32  # of the engine's decisions
_DRAWS = 3  # how far back they count; more would leave too few hands that fit
_PROPOSALS = 12  # worlds for each sweep
_SOFTNESS = 0.04  # in log-odds: a move that is so much worse is 1 / e as likely
_SLIP = 0.003  # the chance of any move at all, since a hand's past is guessed only roughly
_DECIDED = 0.985  # points, beyond which the hand hardly matters

# A decision of the engine's, as the responder saw it. The counts are those of PAST_CHOICES.
SEEN = np.dtype([("table", STATE), *((name, "i8") for name in ("move", "draws", "surfaced"))])
# The decisions are kept in a ring. The fit is that of the world in hand.
WATCH = np.dtype([("judge", JUDGE), ("count", "i8"), ("seen", SEEN, (KEPT,)), ("fit", "f8")])

_new_state = stack_record(STATE)


@routine
def note_decision(watch, knowledge, move):
    seen, past = watch.seen[watch.count % KEPT], knowledge.past[knowledge["view"].mover]
    copy_record(seen.table, knowledge["view"])
    seen.move, seen.draws, seen.surfaced = move, past.draws, past.surfaced
    watch.count += 1


@inline
def _chance_of_move(watch, net, seen, hidden):
    """That the engine made a move that was seen, if these were its unseen cards then."""
    world, judge = _new_state(), watch.judge
    copy_record(world, seen.table)
    player(world, world.mover).hand += hidden
    world.deck -= hidden
    if generate(world, judge.found) == 1:
        return 1.0
    look_at(judge, world)
    best, made, total = judge_moves(judge, net), 0.0, 0.0
    unit = _SOFTNESS * gap_unit(judge, best)
    for index in range(judge.found.count):
        odds = math.exp((judge.worth[index] - judge.worth[best]) / unit)
        made, total = made + odds * (judge.found.moves[index] == seen.move), total + odds
    return _SLIP + (1 - _SLIP) * made / total


@routine
def fit_of(watch, net, knowledge, world, least, rng):
    """The chance of the engine's latest moves, if it has this hand now. Any below `least` is 0.

    The hand is walked back through them: each unseen draw is taken back as a random unseen card.
    """
    seat, fit = world.mover ^ 1, 1.0
    past, stock = knowledge.past[seat], knowledge["view"].stock
    hidden = player(world, seat).hand - player(knowledge["view"], seat).hand
    draws, surfaced = past.draws, past.surfaced
    for age in range(min(watch.count, KEPT) if hidden else 0):
        seen = watch.seen[(watch.count - 1 - age) % KEPT]
        if past.draws - seen.draws > _DRAWS:
            break
        for _ in range(draws - seen.draws):
            if hidden:
                hidden -= one(pick(common(hidden, stock) or hidden, rng))
        hidden += surfaced - seen.surfaced & ALL_CARDS
        draws, surfaced, stock = seen.draws, seen.surfaced, seen.table.stock
        if not unknown_cards(player(seen.table, seat)):
            break  # nothing older bears on the hand
        is_held = not without(cards_of(seen.move), hidden + player(seen.table, seat).hand)
        if not is_held or without(hidden, seen.table.deck) or hidden != common(hidden, ALL_CARDS):
            return fit * _SLIP * (fit * _SLIP > least)  # a past that cannot have been
        fit *= _chance_of_move(watch, net, seen, hidden)
        if fit <= least:
            return 0.0
    return fit


@routine
def sample_fitting_world(watch, net, knowledge, sampler, proposals, rng):
    """Metropolis steps. The bar is drawn first, so that most hands fail after a move or two."""
    spare, world = _new_state(), sampler.world
    for _ in range(proposals):
        sample_world(knowledge, spare, rng)
        fit = fit_of(watch, net, knowledge, spare, uniform(rng) * watch.fit, rng)
        if fit:
            copy_record(world, spare)
            watch.fit = fit
    player(world, world.mover ^ 1).shown = player(knowledge["view"], world.mover ^ 1).hand
    next_stream(sampler, rng)


@inline
def _roll_out(space, nets, move):
    rollout, world = space.rollout, space.rollout.world
    while play_on(rollout, nets, space.appraising, move):
        judge = space.judges[world.mover]
        if world.mover != rollout.seat:
            move = choose_move(judge, nets.value, world)
        elif generate(world, judge.found) > 1:
            look_at(judge, world)
            move = judge.found.moves[judge_shortlist(judge, nets.value)]
        else:
            move = judge.found.moves[0]


@routine
def respond(task, space, nets, watch, nodes):
    """The steps of `method.search`, with no tree."""
    root, sweep, look, rollout = space.root, space.sweep, space.look, space.rollout
    clear_workspace(space, task.seed)
    reset(watch.judge.accumulator)
    open_root(root, task, space.judges[task.knowledge["view"].mover], nets.value)
    task.is_begun, watch.fit, sampler = True, 0.0, space.sampler
    for _ in range(nodes - 1):
        if not sweep.left:
            root.leader = elect(root.candidates[: root.sound_moves], root.leader)
            is_open = abs(root.outlook.mean.points - 0.5) < _DECIDED - 0.5
            proposals = (_PROPOSALS if is_open else 1) * (1 if root.sweeps else 4)
            sample_fitting_world(watch, nets.value, task.knowledge, sampler, proposals, space.rng)
            sweep.is_long = is_look_due(look, root)
            root.sweeps += 1
            if sweep.is_long:
                choose_long_rivals(look, root, sweep)
            else:
                choose_rivals(root, sweep)
            add_to_sweep(sweep, root.leader)
        tried = next_in_sweep(sweep)
        if sweep.is_long:
            open_long(rollout, sampler.world, sampler.stream)
        else:
            open_short(rollout, sampler.world, sampler.stream)
        _roll_out(space, nets, root.candidates[tried].move)
        note_result(root, sweep, rollout)
        if sweep.is_long:
            note_drift(look, root.leader, tried, rollout)
        root.rollouts += 1
        look.nodes += sweep.is_long


_note_decision = entry(note_decision, WATCH, KNOWLEDGE, int)
_respond = entry(respond, TASK, WORKSPACE, NETS, WATCH, int)


class Responder(Searcher):
    def __init__(self, nodes):
        super().__init__(nodes, tree_bytes=0)
        self.memory = new_record(WATCH)

    def begin_game(self):
        self.memory["count"] = 0

    def watch(self, knowledge, move):
        _note_decision(self.memory, knowledge, move)

    def search(self, nodes):
        _respond(self.task, self.space, self.nets, self.memory, nodes)


PLAYERS = {"responder": Responder, "ordinary": Searcher}


@click.command(help=__doc__)
@click.option("--nodes", type=click.IntRange(1), default=200, show_default=True, help="Ours.")
@click.option("--against", type=click.IntRange(1), multiple=True, default=(1, 50), help="Nodes.")
@click.option("--games", type=click.IntRange(2), default=1000, show_default=True, help="Of each.")
@click.option("--folder", type=click.Path(file_okay=False, path_type=Path), default="build/duels")
def main(nodes, against, games, folder):
    for engines_nodes in against:
        click.echo(f"{nodes} nodes against {engines_nodes}")
        results = []
        for name, kind in PLAYERS.items():
            file = folder / f"{name}-{nodes}-v-{engines_nodes}.jsonl"
            results.append(play_match(kind(nodes), Searcher(engines_nodes), games, file))
            click.echo(f"  {name:11}{score_of(results[-1])}")
        click.echo(f"  difference {score_of(map(difference, *results))}")


if __name__ == "__main__":
    main()
