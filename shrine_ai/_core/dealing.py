"""Playing a dealt game: moves come from the players, and chance from a seed's streams of words.

protocol/DEALING.md defines the algorithm. Stored seeds depend on it, so it never changes.
"""

from typing import Any

import numpy as np

from shrine_ai._core.cards import NO_CARD, nth_card, size
from shrine_ai._core.chance import chance_pool, happen, is_private
from shrine_ai._core.movegen import generate
from shrine_ai._core.moves import MoveList
from shrine_ai._core.play import play
from shrine_ai._core.state import OVER, STATE, STEAL_CARD, TURN_UP, State, is_decision
from shrine_ai._core.views import open_view
from shrine_ai._jit.decorators import inline, kernel

# Word k of stream s is word STREAMS * k + s of the seed's hash.
SETUP_STREAM, DECK_STREAM, SHRINE_STREAM, REST_STREAM, STREAMS = 0, 1, 2, 4, 5

# A move and the chance that follows it. Balance is the longest: the Joker and its replacement,
# seven draws, six shrine cards and four searches.
MOST_EVENTS = 24

# An event is MOVE_EVENT, or a Card plus PRIVATE times the player (1 or 2) who alone sees it.
MOVE_EVENT = -1
PRIVATE = 32

DEAL = np.dtype([("world", STATE), ("words_used", "i8", (STREAMS,))])

PLAYED, REFUSED, NEEDS_WORDS = range(3)


@kernel
def open_deal(deal: Any) -> None:
    open_view(deal.world)


@kernel
def list_moves(state: State, found: MoveList) -> int:
    return generate(state, found)


@kernel
def play_dealt(
    deal: Any, words: Any, moves: Any, found: MoveList, events: Any
) -> tuple[int, int, int]:
    """Plays moves until one is refused or `words` run short. Returns why, and how many moves and
    events there were. `events` needs room for MOST_EVENTS a move.
    """
    world, count = deal.world, 0
    for index in range(len(moves)):
        for stream in range(STREAMS):
            if STREAMS * (deal.words_used[stream] + MOST_EVENTS) > len(words):
                return NEEDS_WORDS, index, count
        legal = False
        if world.phase != OVER:
            for each in range(generate(world, found)):
                legal |= found.moves[each] == moves[index]
        if not legal:
            return REFUSED, index, count
        play(world, moves[index])
        events[count] = MOVE_EVENT
        count += 1
        while not is_decision(world) and world.phase != OVER:
            card = _next_card(deal, words)
            events[count] = card + PRIVATE * (world.mover + 1) * is_private(world.phase, card)
            count += 1
            happen(world, card)
    return PLAYED, len(moves), count


@inline
def _next_card(deal: Any, words: Any) -> int:
    world = deal.world
    pool = chance_pool(world)
    if not pool:
        return NO_CARD
    stream = DECK_STREAM if world.phase < TURN_UP else REST_STREAM
    if TURN_UP <= world.phase < STEAL_CARD:
        stream = SHRINE_STREAM + world.mover
    word = words[STREAMS * deal.words_used[stream] + stream]
    deal.words_used[stream] += 1
    return nth_card(pool, word * size(pool) >> 32)
