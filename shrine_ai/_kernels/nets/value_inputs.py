"""What the value net is told about a player's view.

The rules treat the two colours alike, so they are swapped where needed to make the opponent's top
card black. Red cards are then the ones that attack.
"""

from typing import Any

import numpy as np

from shrine_ai._jit.bits import highest_bit, popcount
from shrine_ai._jit.decorators import inline, routine
from shrine_ai._kernels.core.cards import (
    ACES,
    ALL_CARDS,
    BLACK,
    EACH_RANK,
    JACKS,
    KINDS,
    KINGS,
    QUEENS,
    RANKS,
    UNSEEN,
    Cards,
    common,
    of_rank,
    ranks_with,
    run_starts,
    size,
)
from shrine_ai._kernels.core.movegen import holds_heal
from shrine_ai._kernels.core.state import (
    IN_DECK,
    LONG_AGO,
    OVER,
    Player,
    State,
    can_heal,
    grave_top,
    player,
    top_card,
    turn_owner,
    unknown_cards,
)
from shrine_ai._kernels.nets.attacks import (
    attack_outs,
    attack_size,
    attack_size_from,
    attacking_sums,
    sums_of,
    targets_of,
)
from shrine_ai._kernels.nets.net import Inputs

VALUE_INPUTS = _inputs = Inputs()
# The hand, and what can be made of it.
HAND = _inputs.slot(11, repeat=RANKS)  # a rank's nibble
BLACK_CARDS, RED_CARDS = _inputs.slot(8), _inputs.slot(8)
BLACK_REACH, RED_REACH = _inputs.slot(13), _inputs.slot(13)  # how many values a colour can total
HELD_ACES, HELD_JACKS = _inputs.slot(8), _inputs.slot(6)  # with whether the cost is there too
SETS, RUNS, HEAL_IN_HAND = _inputs.slot(8), _inputs.slot(4), _inputs.slot(3)
ATTACK_IN_HAND, NEXT_ATTACK, RISEN_ATTACK = _inputs.slot(7), _inputs.slot(3), _inputs.slot(3)
OWN_SHOWN = _inputs.slot(8)
# The table.
OWN_HELD, OTHER_HELD, BOTH_HELD = _inputs.slot(11), _inputs.slot(11), _inputs.slot(64)
OWN_HEIGHT, OTHER_HEIGHT, BOTH_HEIGHTS = _inputs.slot(8), _inputs.slot(8), _inputs.slot(64)
OWN_FIELD, OTHER_FIELD, BOTH_FIELDS = _inputs.slot(16), _inputs.slot(16), _inputs.slot(64)
OWN_TOP, TARGET, GRAVE_TOP = _inputs.slot(28), _inputs.slot(14), _inputs.slot(28)
DECK_SIZE, GRAVE_SIZE = _inputs.slot(12), _inputs.slot(8)
GRAVE_ACES, GRAVE_JACKS = _inputs.slot(5), _inputs.slot(5)
# The moment, and the rules.
STEP, SECOND_ROUND, PENDING = _inputs.slot(4 * (OVER + 1)), _inputs.slot(8), _inputs.slot(24)
TURNS_LEFT, OPTIONS, JOKER_RISK = _inputs.slot(19), _inputs.slot(4), _inputs.slot(15)
# The opponent's known cards, and the odds of the unseen ones.
SHOWN_CARDS, SHOWN_ACES = _inputs.slot(6), _inputs.slot(4)
SHOWN_COURT, SHOWN_ATTACK = _inputs.slot(8), _inputs.slot(2)
DRAW_ACE, DRAW_JACK = _inputs.slot(10), _inputs.slot(10)
DRAW_ATTACK, DRAW_RUN, DRAW_TRIPLET = _inputs.slot(10), _inputs.slot(10), _inputs.slot(10)
STEAL_ATTACK, GRAVE_THREAT = _inputs.slot(10), _inputs.slot(2)
OTHER_ACE, OTHER_JACK, OTHER_ATTACK = _inputs.slot(10), _inputs.slot(10), _inputs.slot(10)
STRANDED_ACES, STRANDED_JACKS = _inputs.slot(5), _inputs.slot(5)  # unseen, and not in the deck
FIRST_VALUE_SLOTS = len(_inputs.sizes)  # all that architecture 1 has
# The same odds, given how the opponent has played; and the odds of attacking a face-down card.
LIKELY_ACE, LIKELY_JACK, LIKELY_ATTACK = _inputs.slot(11), _inputs.slot(11), _inputs.slot(11)
SIFTING, FACE_DOWN_ATTACK = _inputs.slot(8), _inputs.slot(10)

_GRADE_STEPS = 18**2  # the rounded 9 x root of a share changes only at whole steps
_GRADES = (np.sqrt(np.arange(_GRADE_STEPS + 1)) / 2 + 0.5).astype(np.uint8)


@routine
def describe(
    slots: Any, view: State, seat: int, swap: int, pending: int, architecture: int
) -> None:
    """Fills the net's input from the view of `seat`.

    `swap` says whether to swap the colours while the opponent's top card is yet to be turned up.
    `pending` is what the opponent may still answer: see `policy.look_ahead`.
    """
    own, other = player(view, seat), player(view, seat ^ 1)
    target = top_card(other)
    if target != UNSEEN:
        swap = target & 1
    folded = swap_colours(own.hand, swap)
    black_sums, red_sums = sums_of(folded & BLACK), sums_of(folded & ~BLACK)
    slots[BLACK_REACH] = popcount(black_sums[2] >> 8 & EACH_RANK >> 4)
    slots[RED_REACH] = popcount(red_sums[2] >> 8 & EACH_RANK >> 4)
    _describe_hand(slots, own, folded)
    _describe_table(slots, view, own, other, swap)
    _describe_moment(slots, view, seat, pending)

    hand, slack = own.hand, own.field & KINGS != 0
    needed = attack_size_from(red_sums, hand, target, slack)
    slots[ATTACK_IN_HAND] = needed + 3 * ((needed > 0) & (other.field != 0))
    below = other.shrine >> 8 & 31
    slots[NEXT_ATTACK] = 0
    if other.height > other.face_down + 1:
        slots[NEXT_ATTACK] = 1 + (attack_size(hand, below, slack) > 0)
    outs = attack_outs(red_sums, hand, target, slack)
    rises = outs >> 2 * grave_top(view) & 1 if view.grave else 0
    slots[RISEN_ATTACK] = rises + (rises & (run_starts(hand) != 0))

    if architecture == 1:  # kept as its nets learnt them, faults and all
        slots[HEAL_IN_HAND] = _pairs_near_top(own)
        fresh = common(view.deck & ALL_CARDS, view.stock)
    else:
        top, has_queen = top_card(own), own.field & QUEENS != 0
        heals = top != UNSEEN and holds_heal(hand, top, has_queen, view.rules.heal_sum)
        slots[HEAL_IN_HAND] = heals * (1 + can_heal(own))
        fresh = common(view.deck & ALL_CARDS, view.recall[seat & 1].drawable)
    _describe_unseen(slots, view, seat, fresh, outs)

    stranded = (view.deck & ALL_CARDS) - fresh
    below = swap_colours(stranded if stranded else fresh, swap)
    beaten = below & targets_of(black_sums, red_sums, hand, slack)
    share = size(beaten) / max(size(below), 1)
    slots[FACE_DOWN_ATTACK] = _grade(share * share) * (other.face_down > 0)


@inline
def _pairs_near_top(own: Player) -> int:
    pairs, top_rank = ranks_with(own.hand, 2), of_rank(top_card(own) >> 1)
    near = (top_rank << 4 | top_rank >> 4) * (own.field & QUEENS != 0)
    return 2 if pairs & top_rank else pairs & near != 0


@inline
def _describe_hand(slots: Any, own: Player, hand: Cards) -> None:
    for rank in range(RANKS):
        slots[HAND + rank] = hand >> 4 * rank & 15
    black, red = hand & BLACK, hand & ~BLACK
    slots[BLACK_CARDS], slots[RED_CARDS] = min(size(black), 7), min(size(red), 7)
    paid = payable(hand)
    slots[HELD_ACES] = 2 * min(size(hand & ACES), 3) + (paid & ACES != 0)
    slots[HELD_JACKS] = 2 * min(size(hand & JACKS), 2) + (paid & JACKS != 0)
    pairs = ranks_with(hand, 2)
    triplet, quad = ranks_with(hand, 3) != 0, ranks_with(hand, 4) != 0
    slots[SETS] = 7 if quad else min(popcount(pairs), 3) + 3 * triplet
    slots[RUNS] = min(popcount(run_starts(hand)), 3)
    slots[OWN_SHOWN] = 2 * min(size(own.shown), 3) + (own.shown & ACES != 0)


@inline
def _describe_table(slots: Any, view: State, own: Player, other: Player, swap: int) -> None:
    slots[OWN_HELD], slots[OTHER_HELD] = own.held, other.held
    slots[BOTH_HELD] = 8 * min(own.held, 7) + min(other.held, 7)
    slots[OWN_HEIGHT], slots[OTHER_HEIGHT] = own.height, other.height
    slots[BOTH_HEIGHTS] = 8 * own.height + other.height
    own_tokens, other_tokens = rank_bits(own.field), rank_bits(other.field)
    slots[OWN_FIELD], slots[OTHER_FIELD] = own_tokens, other_tokens
    slots[BOTH_FIELDS] = 8 * (own_tokens >> 1) + (other_tokens >> 1)
    slots[OWN_TOP] = min(top_card(own) ^ swap, KINDS)
    slots[TARGET] = top_card(other) >> 1
    slots[GRAVE_TOP] = 1 + (grave_top(view) ^ swap) if view.grave else 0
    slots[DECK_SIZE] = min(view.deck_size, 3 + (view.deck_size >> 2), 11)
    slots[GRAVE_SIZE] = min(size(view.grave) >> 2, 7)
    slots[GRAVE_ACES], slots[GRAVE_JACKS] = size(view.grave & ACES), size(view.grave & JACKS)


@inline
def _describe_moment(slots: Any, view: State, seat: int, pending: int) -> None:
    slots[STEP] = 4 * view.phase + 2 * (turn_owner(view) == seat) + (view.mover == seat)
    slots[SECOND_ROUND] = view.second_round + 2 * max(highest_bit(view.spent), 0)
    slots[PENDING] = pending
    left = max(view.rules.turn_limit - view.turn, 0) + 1
    slots[TURNS_LEFT] = max(17 - highest_bit(min(left, 400) ** 2), 0)  # half-octaves
    slots[OPTIONS] = view.rules.heal_sum + 2 * view.rules.fizzle_three
    risk = 1 + min(highest_bit(view.deck_size + 1), 5) if view.joker & IN_DECK else 7
    slots[JOKER_RISK] = risk + 7 * (view.rules.balance - 1) if view.joker else 0


@inline
def _describe_unseen(slots: Any, view: State, seat: int, drawable: Cards, outs: Cards) -> None:
    own, other = player(view, seat), player(view, seat ^ 1)
    shown, slack = other.hand, other.field & KINGS != 0
    sums = attacking_sums(shown, top_card(own))
    threats = attack_outs(sums, shown, top_card(own), slack)
    slots[SHOWN_CARDS], slots[SHOWN_ACES] = min(size(shown), 5), min(size(shown & ACES), 3)
    slots[SHOWN_COURT] = rank_bits(shown) >> 1
    slots[SHOWN_ATTACK] = attack_size_from(sums, shown, top_card(own), slack) > 0

    # Unseen cards that no shuffle put in the deck are stranded: face down, or long in the
    # opponent's hand. The others are in the deck, or were drawn by the opponent since.
    stranded = (view.deck & ALL_CARDS) - drawable
    old = min(max(size(stranded) - own.face_down - other.face_down, 0), unknown_cards(other))
    old_share = old / max(size(stranded), 1)
    new_share = (unknown_cards(other) - old) / max(size(drawable), 1)
    hidden = (stranded, old_share, drawable, new_share)
    aces, jacks = 0.6 * _expected(hidden, ACES), 0.6 * _expected(hidden, JACKS)
    attacks = 0.6 * _expected(hidden, threats)
    slots[OTHER_ACE], slots[OTHER_JACK] = _grade(aces), _grade(jacks)
    slots[OTHER_ATTACK] = _grade(attacks)
    recall, unknown = view.recall[~seat & 1], unknown_cards(other)
    attack_draws = recall.attack_draws if recall.spared == top_card(own) else LONG_AGO
    slots[LIKELY_ACE] = _grade_if_new(aces, recall.ace_draws, unknown)
    slots[LIKELY_JACK] = _grade_if_new(jacks, recall.jack_draws, unknown)
    slots[LIKELY_ATTACK] = _grade_if_new(attacks, attack_draws, unknown)
    slots[SIFTING] = min(recall.sifting + 128 >> 8, 7)
    slots[STEAL_ATTACK] = _grade(0.4 * (_expected(hidden, outs) + size(shown & outs)))
    slots[GRAVE_THREAT] = threats >> 2 * grave_top(view) & 1 if view.grave else 0
    slots[STRANDED_ACES], slots[STRANDED_JACKS] = size(stranded & ACES), size(stranded & JACKS)

    next_deck = drawable if view.deck_size else view.grave
    each = 1.5 / max(size(next_deck), 1)
    slots[DRAW_ACE] = _grade(each * size(next_deck & ACES))
    slots[DRAW_JACK] = _grade(each * size(next_deck & JACKS))
    slots[DRAW_ATTACK] = _grade(each * size(next_deck & outs))
    slots[DRAW_RUN] = _grade(each * size(next_deck & _run_outs(own.hand)))
    slots[DRAW_TRIPLET] = _grade(each * size(next_deck & 15 * ranks_with(own.hand, 2)))


@inline
def _expected(hidden: tuple[Cards, float, Cards, float], wanted: Cards) -> float:
    """How many wanted cards a hand holds, if it holds given shares of two groups."""
    return hidden[1] * size(hidden[0] & wanted) + hidden[3] * size(hidden[2] & wanted)


@inline
def _grade_if_new(share: float, draws: int, unknown: int) -> int:
    """The share that is left if only the cards of the last `draws` can be such; 0 if all can."""
    return (1 + _grade(share * draws / max(unknown, 1))) * (draws < unknown)


@inline
def _grade(share: float) -> int:
    """0 for none, then finer steps for small shares than for large ones, up to 9."""
    return int(_GRADES[np.uint64(min(int(share * _GRADE_STEPS), _GRADE_STEPS))])


@inline
def swap_colours(cards: Cards, swap: int) -> Cards:
    return (cards & BLACK) << 2 | cards >> 2 & BLACK if swap else cards


@inline
def rank_bits(cards: Cards) -> int:
    """A bit for each of A, K, Q and J that is present."""
    return (ranks_with(cards, 1) & 0x1111) * 0x1248 >> 12 & 15


@inline
def payable(hand: Cards) -> Cards:
    """The cards for which the hand holds a cost."""
    black, red = hand & BLACK, hand & ~BLACK
    return black * (size(black) > 1) | red * (size(red) > 1)


@inline
def _run_outs(hand: Cards) -> Cards:
    """A mask of the ranks that would complete a run."""
    ranks = ranks_with(hand, 1)
    after = ranks >> 4 | (ranks & 1) << 48
    before = ranks << 4 & EACH_RANK | ranks >> 48
    two_after = after >> 4 | (after & 1) << 48
    two_before = before << 4 & EACH_RANK | before >> 48
    return 15 * (after & two_after | before & after | before & two_before)
