"""Games in which each player keeps a full belief. They teach the reader."""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import inline, routine
from shrine_ai._jit.memory import copy_record
from shrine_ai._kernels.belief.knowledge import (
    KNOWLEDGE,
    follow_item,
    sample_world,
    start_knowing,
)
from shrine_ai._kernels.belief.past_choices import KEPT, PAST_CHOICES, forget, note_move
from shrine_ai._kernels.belief.recall import happen_and_note, play_and_note
from shrine_ai._kernels.core.cards import NO_CARD, Card, pick
from shrine_ai._kernels.core.chance import chance_pool, seen_by
from shrine_ai._kernels.core.items import chance_item
from shrine_ai._kernels.core.movegen import generate
from shrine_ai._kernels.core.moves import Move
from shrine_ai._kernels.core.rng import RNG, below, uniform
from shrine_ai._kernels.core.state import OVER, STATE, is_decision, player, unknown_cards
from shrine_ai._kernels.core.views import hide_from
from shrine_ai._kernels.learning.arena import deal_for_training, explore
from shrine_ai._kernels.nets.net import Nets, Network, reset
from shrine_ai._kernels.nets.policy import JUDGE, judge_moves, look_at
from shrine_ai._kernels.nets.reader import describe_guess, describe_hand

BELIEF_GAMES = np.dtype(
    [
        ("judges", JUDGE, (2,)),
        ("knowledge", KNOWLEDGE, (2,)),
        ("true_past", PAST_CHOICES, (2,)),  # with the whole hand known at each choice
        ("true_hands", "i8", (KEPT,)),
        ("world", STATE),
        ("guess", STATE),
        ("rng", RNG),
    ]
)
BeliefGames: TypeAlias = Any

_READING_SHARE = 0.5  # of choices
_DECIDED = 0.95  # points; after that few choices are read, since the hands matter little


@routine
def play_belief_games(games: BeliefGames, nets: Nets, rival: Network, hands: Any) -> None:
    """Fills each row of `hands` with a true hand and a false one."""
    world, rng, count = games.world, games.rng, 0
    while count < len(hands):
        deal_for_training(world, rng)
        open_game(games)
        # The reader must cope with other styles, so one seat is often careless or out of date.
        odd_seat, uses_rival, care = below(rng, 3), below(rng, 2), uniform(rng) ** 2
        while run_told_chance(games) and count < len(hands):
            judge, index, is_odd = games.judges[world.mover], 0, world.mover == odd_seat
            if generate(world, judge.found) > 1:
                look_at(judge, world)
                reset(judge.accumulator)
                best = judge_moves(judge, rival if is_odd and uses_rival else nets.value)
                is_open = 1 - _DECIDED < judge.points[best] < _DECIDED
                if uniform(rng) < _READING_SHARE * (1 if is_open else 0.25):
                    count += _add_true_and_false_hand(games, nets.reader, hands, count)
                index = explore(judge, best, 0.01 + 0.15 * care * is_odd, 0.1 * care * is_odd, rng)
            play_told_move(games, judge.found.moves[index])


@routine
def open_game(games: BeliefGames) -> None:
    """Gives each player their view of a world that has just been dealt."""
    for seat in range(2):
        copy_record(games.knowledge[seat]["view"], games.world)
        hide_from(games.knowledge[seat]["view"], seat)
        start_knowing(games.knowledge[seat])
        forget(games.true_past[seat])


@routine
def run_told_chance(games: BeliefGames) -> bool:
    """`run_chance`, telling each player what they see."""
    world = games.world
    while not is_decision(world):
        if world.phase == OVER:
            return False
        pool = chance_pool(world)
        tell_outcome(games, pick(pool, games.rng) if pool else NO_CARD)
    return True


@routine
def tell_outcome(games: BeliefGames, card: Card) -> None:
    for seat in range(2):
        follow_item(games.knowledge[seat], chance_item(seen_by(games.world, seat, card)))
    happen_and_note(games.world, card)


@routine
def play_told_move(games: BeliefGames, move: Move) -> None:
    for seat in range(2):
        follow_item(games.knowledge[seat], move)
    note_move(games.true_past[games.world.mover], games.world, move)
    play_and_note(games.world, move)


@inline
def _add_true_and_false_hand(games: BeliefGames, reader: Network, hands: Any, row: int) -> bool:
    knowledge, other = games.knowledge[games.world.mover], games.world.mover ^ 1
    if not unknown_cards(player(knowledge["view"], other)):
        return False
    true, false, architecture = hands[row, 0, 0], hands[row, 1, 0], reader.architecture
    for index in range(KEPT):
        games.true_hands[index] = games.true_past[other].choices[index].known
    hand = player(games.world, other).hand
    describe_hand(true.slots, knowledge, hand, games.true_hands, architecture)
    sample_world(knowledge, games.guess, games.rng)
    describe_guess(false.slots, knowledge, player(games.guess, other).hand, architecture, games.rng)
    true.points, false.points = 1, 0
    return True
