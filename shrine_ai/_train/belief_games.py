"""Games in which each player keeps a full belief. They teach the reader, and use the search."""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._belief.knowledge import (
    KNOWLEDGE,
    chance_item,
    follow_item,
    sample_world,
    start_knowing,
)
from shrine_ai._core.cards import NO_CARD, Card, pick
from shrine_ai._core.chance import chance_pool, happen, seen_by
from shrine_ai._core.movegen import generate
from shrine_ai._core.moves import Move
from shrine_ai._core.play import play
from shrine_ai._core.rng import RNG, below, random_bits, uniform
from shrine_ai._core.state import OVER, STATE, is_decision, player, unknown_cards
from shrine_ai._core.views import hide_from
from shrine_ai._jit.decorators import inline, kernel, routine
from shrine_ai._jit.memory import copy_record
from shrine_ai._nets.net import Net, Nets, reset
from shrine_ai._nets.policy import JUDGE, judge_moves, look_at
from shrine_ai._nets.reader import describe_hand
from shrine_ai._search.net.candidates import Edges
from shrine_ai._search.net.root import search_alone
from shrine_ai._search.net.tree import Nodes
from shrine_ai._search.net.workspace import Worker
from shrine_ai._train.selfplay import (
    LONGEST_STRETCH,
    deal_for_training,
    explore,
    is_cut_short,
    is_played_out,
    record_move,
)

STUDY = np.dtype(
    [
        ("judges", JUDGE, (2,)),
        ("knowledge", KNOWLEDGE, (2,)),
        ("world", STATE),
        ("guess", STATE),
        ("rng", RNG),
    ]
)
Study: TypeAlias = Any

_READING_SHARE = 0.5  # of choices
_SEARCH_SHARE = 0.001
_NODES = 200
_LEAST_TRIALS = 8
_TRIALS_PER_COPY = 4  # a searched value is steadier than a played one, so it counts more often


@kernel
def study_games(
    study: Study,
    search: tuple[Worker, Nodes, Edges],
    nets: Nets,
    rival: Net,
    hands: Any,
    values: Any,
) -> int:
    """Fills `hands` with the reader's samples. Returns how many `values` the search gave."""
    world, rng = study.world, study.rng
    hand_count = value_count = 0
    while hand_count < len(hands) - 1:
        deal_for_training(world, rng)
        open_game(study)
        # The reader must cope with other styles, so one seat is often careless or out of date.
        odd_seat, uses_rival, care = below(rng, 3), below(rng, 2), uniform(rng) ** 2
        plays_out = is_played_out(rng)
        while run_told_chance(study) and world.turn <= LONGEST_STRETCH:
            judge, index, is_odd = study.judges[world.mover], 0, world.mover == odd_seat
            if generate(world, judge.found) > 1:
                if uniform(rng) < _READING_SHARE and hand_count < len(hands) - 1:
                    hand_count += _add_true_and_false_hand(study, hands, hand_count)
                if uniform(rng) < _SEARCH_SHARE:
                    value_count = _add_search(study, search, nets, values, value_count)
                look_at(judge, world)
                reset(judge.accumulator)
                best = judge_moves(judge, rival if is_odd and uses_rival else nets.value)
                index = explore(judge, best, 0.01 + 0.15 * care * is_odd, 0.1 * care * is_odd, rng)
                if not plays_out and is_cut_short(judge.log_odds[best], rng):
                    break
            play_told_move(study, judge.found.moves[index])
    return value_count


@routine
def open_game(study: Study) -> None:
    """Gives each player their view of a world that has just been dealt."""
    for seat in range(2):
        copy_record(study.knowledge[seat]["view"], study.world)
        hide_from(study.knowledge[seat]["view"], seat)
        start_knowing(study.knowledge[seat])


@routine
def run_told_chance(study: Study) -> bool:
    """`run_chance`, telling each player what they see."""
    world = study.world
    while not is_decision(world):
        if world.phase == OVER:
            return False
        pool = chance_pool(world)
        tell_outcome(study, pick(pool, study.rng) if pool else NO_CARD)
    return True


@routine
def tell_outcome(study: Study, card: Card) -> None:
    for seat in range(2):
        follow_item(study.knowledge[seat], chance_item(seen_by(study.world, seat, card)))
    happen(study.world, card)


@routine
def play_told_move(study: Study, move: Move) -> None:
    for seat in range(2):
        follow_item(study.knowledge[seat], move)
    play(study.world, move)


@inline
def _add_true_and_false_hand(study: Study, hands: Any, count: int) -> int:
    knowledge, other = study.knowledge[study.world.mover], study.world.mover ^ 1
    if not unknown_cards(player(knowledge["view"], other)):
        return 0
    sample_world(knowledge, study.guess, study.rng)
    describe_hand(hands[count].slots, knowledge, player(study.world, other).hand)
    describe_hand(hands[count + 1].slots, knowledge, player(study.guess, other).hand)
    hands[count].target, hands[count + 1].target = 1, 0
    return 2


@inline
def _add_search(
    study: Study, search: tuple[Worker, Nodes, Edges], nets: Nets, values: Any, count: int
) -> int:
    worker, nodes, edges = search
    knowledge, judge = study.knowledge[study.world.mover], study.judges[study.world.mover]
    worker.rng.state = random_bits(study.rng)
    leader = search_alone(worker, knowledge, nets, nodes, edges, _NODES)
    look_at(judge, study.world)
    for index in range(worker.sound_moves):
        trials = worker.rounds if index == leader else edges[index].trials
        for _ in range(trials // _TRIALS_PER_COPY * (trials >= _LEAST_TRIALS)):
            if count < len(values) and record_move(judge, edges[index].move, values[count]):
                values[count].target = worker.outlook.gap + edges[index].gap
                count += 1
    return count
