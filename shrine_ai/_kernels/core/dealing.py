"""The cards of a dealt game, which come from a seed's streams of words.

protocol/DEALING.md defines the algorithm. Stored seeds depend on it, so it never changes.
"""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import compact, routine
from shrine_ai._jit.literals import byte_of, length_of
from shrine_ai._jit.memory import clear_record, copy_record, stack_record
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
from shrine_ai._kernels.core.chance import chance_pool
from shrine_ai._kernels.core.shake import SPONGE, absorb, end_message, squeeze
from shrine_ai._kernels.core.state import (
    FIRST_FACE_DOWN,
    FIRST_HAND,
    STATE,
    STEAL_CARD,
    TURN_UP,
    State,
    player,
)
from shrine_ai._kernels.core.views import open_view
from shrine_ai._kernels.core.zones import add_to_shrine

# Word k of stream s is word STREAMS * k + s of the seed's hash.
SETUP_STREAM, DECK_STREAM, SHRINE_STREAM, REST_STREAM, STREAMS = 0, 1, 2, 4, 5
SEED_BYTES = 16
_WORD_BYTES = 4
_DOMAIN = "Shrine deal 1"

# A deal is the two hands, the two top cards, and then the face-down cards.
FACE_UP_DEALT = 2 * FIRST_HAND + 2
DEAL_LENGTH = FACE_UP_DEALT + 2 * FIRST_FACE_DOWN

# A move and the chance that follows it. Balance is the longest: the Joker and its replacement,
# seven draws, six shrine cards and four searches.
MOST_ITEMS_A_MOVE = 24

DEAL = np.dtype(
    [
        ("world", STATE),
        ("streams", SPONGE, (STREAMS,)),  # each reads the hash for itself
        ("words_used", "i8", (STREAMS,)),
    ]
)
Deal: TypeAlias = Any
Seed: TypeAlias = Any  # an array of SEED_BYTES, the most significant first

_new_sponge = stack_record(SPONGE)


@compact
def open_streams(deal: Deal, seed: Seed) -> None:
    sponge = _new_sponge()
    clear_record(sponge)
    for index in range(length_of(_DOMAIN)):
        absorb(sponge, byte_of(_DOMAIN, index))
    for index in range(SEED_BYTES):
        absorb(sponge, int(seed[index]))
    end_message(sponge)
    for stream in range(STREAMS):
        copy_record(deal.streams[stream], sponge)
        deal.words_used[stream] = 0


@compact
def next_word(deal: Deal, stream: int) -> int:
    others = STREAMS - 1 if deal.words_used[stream] else stream
    deal.words_used[stream] += 1
    word = 0
    for index in range(_WORD_BYTES):
        word = word << 8 | squeeze(deal.streams[stream], _WORD_BYTES * others * (index == 0))
    return word


@compact
def open_deal(deal: Deal) -> None:
    """Deals a new game on a world that is zeroed, but for its rules."""
    for index in range(DEAL_LENGTH):
        deal_card(deal.world, index, _pick(deal, SETUP_STREAM, deal.world.deck or FULL_PACK))


@compact
def deal_card(world: State, index: int, card: Card) -> None:
    """Puts the deal's card of that index in its place, and leaves in `deck` the next one's pool."""
    world.deck = (world.deck if index else FULL_PACK) - one(card)
    if index < 2 * FIRST_HAND:
        own = player(world, index // FIRST_HAND)
        own.hand += one(card)
        own.held += 1
    elif index < FACE_UP_DEALT:
        own = player(world, index)
        own.face_down = FIRST_FACE_DOWN
        for height in range(FIRST_FACE_DOWN + 1):
            add_to_shrine(own, UNSEEN if height < FIRST_FACE_DOWN else card)
    else:
        player(world, (index - FACE_UP_DEALT) // FIRST_FACE_DOWN).buried += one(card)
    if index == FACE_UP_DEALT - 1:
        world.turn = 1
        open_view(world)


@routine
def next_card(deal: Deal) -> Card:
    """The outcome of the chance that is due."""
    world = deal.world
    pool = chance_pool(world)
    if not pool:
        return NO_CARD
    stream = DECK_STREAM if world.phase < TURN_UP else REST_STREAM
    if TURN_UP <= world.phase < STEAL_CARD:
        stream = SHRINE_STREAM + world.mover
    return _pick(deal, stream, pool)


@routine
def _pick(deal: Deal, stream: int, pool: Cards) -> Card:
    return nth_card(pool, next_word(deal, stream) * size(pool) >> 32)
