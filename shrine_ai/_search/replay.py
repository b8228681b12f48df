"""Replaying the opponent's latest choices: would the net have made them with a given hand?

This finds what the reader misses, but costs half a rollout for each hand.
"""

import math

from shrine_ai._core.bits import copy_record
from shrine_ai._core.cards import ALL_CARDS, Cards, common, one, pick
from shrine_ai._core.jit import inline, routine
from shrine_ai._core.movegen import generate
from shrine_ai._core.moves import Move, cards_of
from shrine_ai._core.rng import Rng
from shrine_ai._core.state import State, player
from shrine_ai._core.views import hide_from, newly_seen
from shrine_ai._search.knowledge import Knowledge
from shrine_ai._search.net import Net, odds_against
from shrine_ai._search.policy import Judge, judge_moves
from shrine_ai._search.tells import SCENES, Scene

# The opponent is taken to confuse close moves, and now and then to play any move at all.
_TEMPERATURE = 0.04  # in log-odds
_WHIMS = 0.04


@inline
def close_weight(reader_weight: float, likelihood: float) -> float:
    """A hand's weight from both sources. The reader has seen these choices too, so counts half."""
    return math.sqrt(reader_weight) * likelihood


@routine
def likelihood_of(judge: Judge, net: Net, knowledge: Knowledge, world: State, rng: Rng) -> float:
    """The chance of the opponent's latest choices, given their hand in `world`. It is never 0.

    Which of the cards they drew meanwhile is a random guess, so the result is right on average.
    """
    seat = world.mover ^ 1
    tells = knowledge.tells[seat]
    hidden = player(world, seat).hand - player(knowledge["view"], seat).hand
    surfaced, draws, likelihood = tells.surfaced, tells.draws, 1.0
    for age in range(min(tells.scenes_seen, SCENES)):
        scene = tells.scenes[(tells.scenes_seen - 1 - age) % SCENES]
        hidden += surfaced - scene.surfaced & ALL_CARDS
        hidden = _before_drawing(hidden, draws - scene.draws, scene, rng)
        surfaced, draws = scene.surfaced, scene.draws

        copy_record(judge.seen, scene.table)
        player(judge.seen, seat).hand += hidden
        judge.seen.deck -= hidden
        hide_from(judge.seen, seat)
        likelihood *= _chance_of_move(judge, net, scene.move)
    return likelihood


@inline
def _before_drawing(hidden: Cards, draws: int, scene: Scene, rng: Rng) -> Cards:
    """Takes back some draws, but none of the cards that the scene's move needs."""
    played = newly_seen(scene.table, scene.table.mover, cards_of(scene.move))
    rest = hidden - played
    for _ in range(draws):
        drawable = common(rest, scene.table.stock)
        rest -= one(pick(drawable if drawable else rest, rng))
    return rest + played


@inline
def _chance_of_move(judge: Judge, net: Net, move: Move) -> float:
    count = generate(judge.seen, judge.found)
    if count == 1:
        return 1.0
    best = judge.log_odds[judge_moves(judge, net)]
    own = total = 0.0
    for index in range(count):
        liking = odds_against(min((best - judge.log_odds[index]) / _TEMPERATURE, 30.0))
        total += liking
        own += liking * (judge.found.moves[index] == move)
    return (1 - _WHIMS) * own / total + _WHIMS / count
