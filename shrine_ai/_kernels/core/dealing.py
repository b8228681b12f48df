"""Playing a dealt game: moves come from the players, and chance from a seed's streams of words.

protocol/DEALING.md defines the algorithm. Stored seeds depend on it, so it never changes.
"""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import inline, routine
from shrine_ai._jit.memory import stack_record
from shrine_ai._kernels.core.cards import (
    FULL_PACK,
    NO_CARD,
    UNSEEN,
    Card,
    Cards,
    nth_card,
    one,
    size,
)
from shrine_ai._kernels.core.chance import chance_pool, happen
from shrine_ai._kernels.core.items import Items, witnessed
from shrine_ai._kernels.core.movegen import generate
from shrine_ai._kernels.core.moves import MOVE_LIST
from shrine_ai._kernels.core.play import play
from shrine_ai._kernels.core.state import (
    FIRST_FACE_DOWN,
    FIRST_HAND,
    OVER,
    STATE,
    STEAL_CARD,
    TURN_UP,
    is_decision,
    player,
)
from shrine_ai._kernels.core.views import open_view
from shrine_ai._kernels.core.zones import add_to_shrine

# Word k of stream s is word STREAMS * k + s of the seed's hash.
SETUP_STREAM, DECK_STREAM, SHRINE_STREAM, REST_STREAM, STREAMS = 0, 1, 2, 4, 5
FIRST_WORDS = 128 * STREAMS  # enough to deal, and for most games

# A move and the chance that follows it. Balance is the longest: the Joker and its replacement,
# seven draws, six shrine cards and four searches.
MOST_ITEMS_A_MOVE = 24

DEAL = np.dtype(
    [
        ("world", STATE),
        ("words_used", "i8", (STREAMS,)),
        # Of the last `play_dealt`.
        ("played", "i8"),  # moves
        ("written", "i8"),  # items
    ]
)
Deal: TypeAlias = Any
Words: TypeAlias = Any  # an array of the hash's 32-bit words

PLAYED, REFUSED, NEEDS_WORDS = range(3)

_new_move_list = stack_record(MOVE_LIST)


@routine
def open_deal(deal: Deal, words: Words) -> None:
    """Deals a new game on a record that is zeroed, but for its world's rules."""
    world = deal.world
    world.deck, world.turn = FULL_PACK, 1
    for seat in range(2):
        own = player(world, seat)
        own.hand, own.held = _take(deal, words, FIRST_HAND), FIRST_HAND
    for seat in range(2):
        own = player(world, seat)
        own.face_down = FIRST_FACE_DOWN
        for _ in range(FIRST_FACE_DOWN):
            add_to_shrine(own, UNSEEN)
        add_to_shrine(own, nth_card(_take(deal, words, 1), 0))
    open_view(world)
    for seat in range(2):
        player(world, seat).buried = _take(deal, words, FIRST_FACE_DOWN)


@routine
def play_dealt(deal: Deal, words: Words, moves: Items, history: Items) -> int:
    """Plays moves until one is refused or `words` run short, and returns why it stopped.

    The moves and their outcomes go in `history`, which has room for MOST_ITEMS_A_MOVE for each.
    """
    world, found = deal.world, _new_move_list()
    deal.played = deal.written = 0
    for index in range(len(moves)):
        for stream in range(STREAMS):
            if STREAMS * (deal.words_used[stream] + MOST_ITEMS_A_MOVE) > len(words):
                return NEEDS_WORDS
        legal = False
        if world.phase != OVER:
            for each in range(generate(world, found)):
                legal |= found.moves[each] == moves[index]
        if not legal:
            return REFUSED
        play(world, moves[index])
        history[deal.written] = moves[index]
        deal.played += 1
        deal.written += 1
        while not is_decision(world) and world.phase != OVER:
            card = _next_card(deal, words)
            history[deal.written] = witnessed(world, card)
            deal.written += 1
            happen(world, card)
    return PLAYED


@routine
def _take(deal: Deal, words: Words, count: int) -> Cards:
    taken = 0
    for _ in range(count):
        card = one(_pick(deal, words, SETUP_STREAM, deal.world.deck))
        deal.world.deck -= card
        taken += card
    return taken


@inline
def _next_card(deal: Deal, words: Words) -> Card:
    world = deal.world
    pool = chance_pool(world)
    if not pool:
        return NO_CARD
    stream = DECK_STREAM if world.phase < TURN_UP else REST_STREAM
    if TURN_UP <= world.phase < STEAL_CARD:
        stream = SHRINE_STREAM + world.mover
    return _pick(deal, words, stream, pool)


@inline
def _pick(deal: Deal, words: Words, stream: int, pool: Cards) -> Card:
    word = words[STREAMS * deal.words_used[stream] + stream]
    deal.words_used[stream] += 1
    return nth_card(pool, word * size(pool) >> 32)
