"""How near a hand is to an attack. These are hints for the nets; `movegen` says what is legal."""

from typing import TypeAlias

from shrine_ai._jit.bits import lowest_bit, mirror, shift_down
from shrine_ai._jit.decorators import inline, routine
from shrine_ai._kernels.core.cards import (
    ACE,
    ACES,
    BLACK,
    EACH_RANK,
    RANKS,
    UNSEEN,
    Card,
    Cards,
    of_colour,
    ranks_with,
    spread,
    totals_near,
    value,
)

# The totals of one card, of two, and of any number, marked as `cards.totals` marks them.
Sums: TypeAlias = tuple[int, int, int]

_NO_VALUE = 4 * 14  # a card of value v lies 4v bits below this, once the Aces are moved down


@inline
def sums_of(cards: Cards) -> Sums:
    each = spread(cards & ~ACES | (cards & ACES) << 4 * RANKS)
    singles, pairs, groups = 0, 0, 1
    while True:
        for _ in range(5):  # most colours fit in one pass, which leaves no branch to mispredict
            shift = _NO_VALUE - (lowest_bit(each | 1 << _NO_VALUE) & ~3)
            groups |= groups << shift
            pairs |= singles << shift
            singles |= 1 << shift
            each &= each - 1
        if not each:
            return singles, pairs, groups


@inline
def attacking_sums(hand: Cards, target: Card) -> Sums:
    return sums_of(hand & of_colour(target ^ 1))


@routine
def attack_size(hand: Cards, target: Card, slack: bool) -> int:
    """The fewest cards that attack `target`: 1, 2, 3 for more, or 0 if there is no attack."""
    return attack_size_from(attacking_sums(hand, target), hand, target, slack)


@inline
def attack_size_from(sums: Sums, hand: Cards, target: Card, slack: bool) -> int:
    """`attack_size`, given the hand's `attacking_sums`."""
    if target == UNSEEN:
        return 0
    if target >> 1 == ACE:
        return 2 * (ranks_with(hand, 2) != 0)
    singles, pairs, groups = sums
    window = totals_near(value(target), slack)
    return 3 * (groups & window != 0) - ((singles | pairs) & window != 0) - (singles & window != 0)


@inline
def attack_outs(sums: Sums, hand: Cards, target: Card, slack: bool) -> Cards:
    """A mask of the cards that would be part of an attack on `target` if the hand gained one."""
    if target == UNSEEN:
        return 0
    if target >> 1 == ACE:
        return 15 * ranks_with(hand, 1)
    # A card of value v has rank 14 - v, so a total t calls for the rank 14 - goal + t.
    ranks = sums[2] << 4 * (14 - value(target))
    ranks |= (ranks << 4 | ranks >> 4) * slack
    ranks = ranks & EACH_RANK & ~ACES | ranks >> 4 * RANKS & 1
    return 15 * ranks & of_colour(target ^ 1)


@inline
def targets_of(black_sums: Sums, red_sums: Sums, hand: Cards, slack: bool) -> Cards:
    """A mask of the cards that a hand with these sums can attack."""
    red_targets, black_targets = _ranks_hit(black_sums[2], slack), _ranks_hit(red_sums[2], slack)
    return black_targets & BLACK | red_targets & ~BLACK | ACES * (ranks_with(hand, 2) != 0)


@inline
def _ranks_hit(totals: int, slack: bool) -> Cards:
    totals &= -2  # the total of no cards
    totals |= (totals << 4 | shift_down(totals, 4)) * slack
    return 15 * (shift_down(mirror(totals), 63 - _NO_VALUE) & EACH_RANK & ~ACES)
