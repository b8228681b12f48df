"""Luck: what the cards gave a player, by the critic, who sees both hands.

At each chance step it values every card that could have come. The luck is the value of the one
that came, less the mean of them all. That averages zero whatever the critic thinks, as long as no
value depends on which card came, or on anything later. So this works in the true world, with
the face-down cards and the Joker in their places, where the dealer's pool is known exactly.
"""

from typing import Any

import numpy as np

from shrine_ai._jit.decorators import inline, routine
from shrine_ai._jit.memory import copy_record
from shrine_ai._kernels.core.cards import JOKER, THE_JOKER, Card, copies, size
from shrine_ai._kernels.core.chance import chance_pool, happen
from shrine_ai._kernels.core.items import Items, card_of, is_chance
from shrine_ai._kernels.core.play import play
from shrine_ai._kernels.core.restacking import is_restack, restack
from shrine_ai._kernels.core.rng import RNG, random_bits
from shrine_ai._kernels.core.state import OVER, STATE, State, final_points, is_decision
from shrine_ai._kernels.core.views import deal_at_random
from shrine_ai._kernels.nets.critic import appraise
from shrine_ai._kernels.nets.net import ACCUMULATOR, Nets
from shrine_ai._kernels.nets.policy import JUDGE, choose_move
from shrine_ai._kernels.search.net.paired_chance import paired_outcome

# The critic takes the players for equals. If they are not, a card that evens the game, as the Joker
# does, is far from evening the chances. So luck is counted with player 1's odds multiplied by each
# of these, and a match weighs the three by how well they explain its results.
HANDICAPS = (1 / 5, 1.0, 5.0)

_DECIDED = 0.985  # expected points beyond which a step is not worth its time
_JOKER_SAMPLES = 8  # of all the cards that follow it
_DEAL_SAMPLES = 16

GAUGE = np.dtype(
    [
        ("judges", JUDGE, (2,)),
        ("appraising", ACCUMULATOR, (2,)),
        ("world", STATE),
        ("rng", RNG),
        ("luck", "f8", (len(HANDICAPS),)),  # player 1's so far
        ("points", "f8"),  # player 1's expected points after the last card
    ]
)


@routine
def appraise_world(gauge: Any, nets: Nets, world: State) -> float:
    return appraise(nets.critic, gauge.appraising, world)


@routine
def sum_luck(gauge: Any, nets: Nets, world: State, items: Items, is_fresh_deal: int) -> None:
    """Plays `items` on `world`, and leaves their luck in the gauge."""
    open_gauge(gauge)
    if is_fresh_deal:
        _count(gauge, appraise(nets.critic, gauge.appraising, world), 1.0)
        copy_record(gauge.world, world)
        for _ in range(_DEAL_SAMPLES):
            deal_at_random(gauge.world, gauge.rng)
            _count(gauge, appraise(nets.critic, gauge.appraising, gauge.world), -1 / _DEAL_SAMPLES)
    for index in range(len(items)):
        if is_chance(items[index]):
            add_luck(gauge, nets, world, card_of(items[index]))
            happen(world, card_of(items[index]))
        elif is_restack(items[index]):
            restack(world, card_of(items[index]))
        else:
            play(world, items[index])


@routine
def open_gauge(gauge: Any) -> None:
    gauge.luck[:] = 0.0
    gauge.points = 0.5


@routine
def add_luck(gauge: Any, nets: Nets, world: State, came: Card) -> None:
    """Counts the luck of a card that is about to come.

    A game as good as decided has none, unless the Joker may come and undo the lead.
    """
    pool, key = chance_pool(world), random_bits(gauge.rng)
    is_open = abs(gauge.points - 0.5) < _DECIDED - 0.5 or pool >= THE_JOKER
    for card in range(JOKER + 1):
        if copies(pool, card) and (is_open or card == came):
            samples, points = _JOKER_SAMPLES if card == JOKER else 1, 0.0
            for sample in range(samples):
                copy_record(gauge.world, world)
                happen(gauge.world, card)
                points += _points_after_turn(gauge, nets, world.turn, key ^ sample) / samples
            _count(gauge, points, is_open * ((card == came) - copies(pool, card) / size(pool)))
            gauge.points = points if card == came else gauge.points


@inline
def _count(gauge: Any, points: float, weight: float) -> None:
    for index in range(len(HANDICAPS)):
        favoured = HANDICAPS[index] * points
        gauge.luck[index] += weight * favoured / (favoured + 1 - points)


@routine
def _points_after_turn(gauge: Any, nets: Nets, turn: int, key: int) -> float:
    """The critic's value for player 1, once the net has played the turn to its end."""
    world, counts = gauge.world, 0
    while world.phase != OVER:
        if world.turn != turn:
            return appraise(nets.critic, gauge.appraising, world)
        if is_decision(world):
            play(world, choose_move(gauge.judges[world.mover], nets.value, world))
        else:
            card, counts = paired_outcome(world, key, counts)
            happen(world, card)
    return final_points(world, 0)
