"""Which decisions the tree takes for the same, and which for alike.

Both keys are of the mover's view, so no simulated player tells apart what a real one could not.
"""

from shrine_ai._jit.bits import multiply_add, shift_down
from shrine_ai._jit.decorators import inline
from shrine_ai._kernels.core.cards import ACES, JACKS, first, size
from shrine_ai._kernels.core.moves import (
    ATTACK,
    DISCARD,
    RISE_ATTACK,
    Move,
    MoveList,
    cards_of,
    kind_of,
)
from shrine_ai._kernels.core.rng import scramble
from shrine_ai._kernels.core.state import COUNTER, REPLY, START, State, grave_top, player, top_card
from shrine_ai._kernels.search.net.shortlist import FAMILIES, family_of


@inline
def node_key(branch: int, view: State, found: MoveList) -> int:
    """The moment, the hand and its moves, and what bears most on a choice among them.

    Above all it leaves out the order of play, the deck, and the graveyard below its top.
    """
    own, other = player(view, view.mover), player(view, view.mover ^ 1)
    known = size(other.hand & ACES) | size(other.hand & JACKS) << 3 | (own.shown & ACES != 0) << 6
    facts = known | other.held << 7 | top_card(other) << 11 | view.second_round << 16
    sides = own.field | other.field << 16 | own.height << 32 | other.height << 36
    key = _with(_with(_with(_moment(branch, view), sides), own.hand), facts | view.spent << 17)
    may_lift = view.phase == START
    for index in range(found.count):
        key = _with(key, found.moves[index])
        may_lift |= kind_of(found.moves[index]) >= RISE_ATTACK
    if may_lift and view.grave:
        key = _with(key, grave_top(view))
    if view.phase == REPLY or view.phase == COUNTER:
        at_stake = view.table * (kind_of(view.action) != ATTACK)
        key = _with(_with(key, view.action - cards_of(view.action)), at_stake)
    return scramble(key)


@inline
def bias_key(branch: int, view: State, move: Move, other: Move) -> int:
    """The moment and the sorts of two moves, whatever the cards."""
    return scramble(_with(_with(_moment(branch, view), sort_of(move)), sort_of(other)))


@inline
def sort_of(move: Move) -> int:
    """A move's family; and each card is a sort of discard."""
    return FAMILIES + first(cards_of(move)) if kind_of(move) == DISCARD else family_of(move)


@inline
def _moment(branch: int, view: State) -> int:
    return int(branch << 6 | view.phase << 1 | view.mover)


@inline
def _with(key: int, bits: int) -> int:
    """A quicker `mix`, for a key that is scrambled at the end."""
    return multiply_add(key ^ shift_down(key, 29), 0x2545F4914F6CDD1D, bits)
