"""Cards, and groups of cards as bitboards.

A `Card` is 2 x rank + colour, which is the rules' card order: Ab = 0, Ar = 1, ... 2r = 25.
`Cards` holds a two-bit count for each card, so a nibble for each rank, and groups are added and
subtracted as integers. The Joker's count lies above the 52 bits of the pack.
"""

from typing import TypeAlias

import numpy as np

from shrine_ai._jit.bits import highest_bit, lowest_bit, nth_bit, popcount
from shrine_ai._jit.decorators import inline
from shrine_ai._kernels.core.rng import Rng, below

Card: TypeAlias = int
Cards: TypeAlias = int
Rank: TypeAlias = int

ACE, KING, QUEEN, JACK = range(4)
RANKS = 13
KINDS = 26
JOKER = 26
UNSEEN = 27  # `?`
NO_CARD = 28  # a search of the deck that found nothing

RANK_NAMES = "AKQJT98765432"
CARD_NAMES = (*(rank + colour for rank in RANK_NAMES for colour in "br"), "X", "?", "none")

EACH_RANK = 0x1111111111111  # the lowest bit of each nibble
ALL_CARDS = 15 * EACH_RANK
FULL_PACK = 10 * EACH_RANK
BLACK = 3 * EACH_RANK
ACES, KINGS, QUEENS, JACKS = (15 << 4 * rank for rank in range(4))
COURT = KINGS | QUEENS | JACKS
THE_JOKER = 1 << 2 * JOKER
LOW_BITS = 0x5555555555555555

_WORTHLESS = 1 << 4 * 14  # where a rank of value 0 would lie
# Looked up, which makes random games 4% faster. An unsigned index spares a check of its sign.
_VALUES = np.array([1 if card < 2 else 14 - card // 2 for card in range(NO_CARD + 1)])
_AT_MOST = np.array([(ALL_CARDS & -1 << 4 * (14 - it)) | ACES * (it > 0) for it in range(15)])


@inline
def one(card: Card) -> Cards:
    return 1 << 2 * card


@inline
def of_rank(rank: Rank) -> Cards:
    """A mask of a rank's cards."""
    return 15 << 4 * rank


@inline
def of_colour(card: Card) -> Cards:
    """A mask of the cards that have this card's colour."""
    return BLACK << 2 * (card & 1)


@inline
def worth_at_most(limit: int) -> Cards:
    """A mask of the cards of value `limit` or less, for a limit from 0 to 14."""
    return int(_AT_MOST[np.uint64(limit)])


@inline
def value(card: Card) -> int:
    return int(_VALUES[np.uint64(card)])


@inline
def copies(cards: Cards, card: Card) -> int:
    return cards >> 2 * card & 3


@inline
def distinct(cards: Cards) -> Cards:
    """One copy of each card present."""
    return (cards | cards >> 1) & LOW_BITS


@inline
def spread(cards: Cards) -> int:
    """One set bit for each copy: counts of 0, 1 and 2 become 00, 01 and 11."""
    return cards | (cards >> 1 & LOW_BITS)


@inline
def gather(bits: int) -> Cards:
    """The inverse of `spread`."""
    return (bits & LOW_BITS) + (bits >> 1 & LOW_BITS)


@inline
def common(some: Cards, others: Cards) -> Cards:
    """The cards that both groups hold."""
    return gather(spread(some) & spread(others))


@inline
def without(cards: Cards, others: Cards) -> Cards:
    """Subtraction that stops at zero copies."""
    return gather(spread(cards) & ~spread(others))


@inline
def joined(cards: Cards, others: Cards) -> Cards:
    """Addition that stops at two copies."""
    return FULL_PACK - without(FULL_PACK - cards, others)


@inline
def size(cards: Cards) -> int:
    return popcount(spread(cards))


@inline
def first(cards: Cards) -> Card:
    return lowest_bit(cards) >> 1


@inline
def last(cards: Cards) -> Card:
    return highest_bit(cards) >> 1


@inline
def rank_counts(cards: Cards) -> int:
    """The number of cards of each rank, a nibble each."""
    return (cards & BLACK) + (cards >> 2 & BLACK)


@inline
def ranks_with(cards: Cards, least: int) -> int:
    """The lowest bit of the nibble of each rank that has at least so many cards."""
    return (rank_counts(cards) + (8 - least) * EACH_RANK) >> 3 & EACH_RANK


@inline
def run_starts(cards: Cards) -> int:
    """Marks, as `ranks_with` does, the first of each three consecutive ranks. Runs wrap."""
    ranks = ranks_with(cards, 1)
    ring = ranks | (ranks & 0xFF) << 52
    return ranks & ring >> 4 & ring >> 8


@inline
def total_value(cards: Cards) -> int:
    total = 0
    each = spread(cards)
    while each:
        total += value(first(each))
        each &= each - 1
    return total


@inline
def totals(cards: Cards) -> int:
    """Bit 4n is set if some of the cards total n, for n up to 15."""
    reached = 1
    each = spread(cards)
    while True:
        for _ in range(3):  # most pools fit in one pass, which leaves no branch to mispredict
            reached |= reached << 4 * value(first(each | _WORTHLESS))
            each &= each - 1
        if not each:
            return reached


@inline
def totals_near(goal: int, slack: bool) -> int:
    """The total `goal`, or with slack one more or less too, as `totals` marks them."""
    return (0x111 if slack else 0x010) << 4 * goal >> 4


@inline
def nth_card(cards: Cards, index: int) -> Card:
    """The card at `index` when the group is laid out in card order."""
    return nth_bit(spread(cards), index) >> 1


@inline
def pick(cards: Cards, rng: Rng) -> Card:
    return nth_card(cards, below(rng, size(cards)))


@inline
def pick_group(cards: Cards, count: int, rng: Rng) -> Cards:
    left = spread(cards)
    total = popcount(left)
    for taken in range(count):
        left ^= 1 << nth_bit(left, below(rng, total - taken))
    return cards - gather(left)
