"""What a player remembers, kept in the state at a cost that a rollout can bear.

It stands in for the belief and the reader where those would be too slow: a count of the cards that
can still be drawn, and the few habits of the opponent that say most about their hand.
"""

from shrine_ai._jit.decorators import inline, routine
from shrine_ai._kernels.core.cards import (
    ALL_CARDS,
    JACK,
    JACKS,
    JOKER,
    Card,
    Cards,
    common,
    distinct,
    one,
    size,
    without,
)
from shrine_ai._kernels.core.chance import happen
from shrine_ai._kernels.core.moves import (
    PARRY,
    PASS,
    TOKEN,
    Move,
    argument_of,
    cards_of,
    is_dagger,
    kind_of,
)
from shrine_ai._kernels.core.play import play
from shrine_ai._kernels.core.state import (
    ACTION,
    COUNTER,
    LONG_AGO,
    MATCH_DRAW,
    REPLY,
    SEARCH_DECK,
    STEAL_CARD,
    TURN_UP,
    State,
    player,
    top_card,
)
from shrine_ai._kernels.core.views import forget_play

DISCARD_WEIGHT = 256  # in `sifting`, which fades with every draw


@inline
def play_and_note(state: State, move: Move) -> None:
    recall_move(state, move)
    play(state, move)


@inline
def happen_and_note(state: State, card: Card) -> None:
    recall_outcome(state, card)
    happen(state, card)


@inline
def drawable(state: State, seat: int) -> Cards:
    """The unseen cards that, by a player's count, are in the deck or were drawn from it.

    The other unseen cards are *stranded*: face down, or in the other hand since before a shuffle.
    """
    return common(unseen_by(state, seat), state.recall[seat & 1].drawable)


@inline
def stop_counting(view: State) -> None:
    """Leaves the mover of a view with what lies on the table now, and no memory."""
    other = player(view, view.mover ^ 1)
    view.deck += other.hand
    other.hand = other.shown = player(view, view.mover).shown = 0
    forget_play(view)


@routine
def recall_move(state: State, move: Move) -> None:
    """Called just before a move is played."""
    seat, kind = state.mover & 1, kind_of(move)
    own, other, recall = player(state, seat), player(state, seat ^ 1), state.recall[seat]
    if cards_of(move):
        _count_surfacing(state, seat, cards_of(move))
    if state.phase == ACTION:
        if not own.field & JACKS and not (kind == TOKEN and argument_of(move) >> 1 == JACK):
            recall.jack_draws = 0
        if other.field & JACKS and not is_dagger(move):
            recall.ace_draws = 0
        if kind == PASS:
            recall.attack_draws, recall.spared = 0, top_card(other)
    elif state.phase > COUNTER:
        recall.sifting += DISCARD_WEIGHT
    elif state.phase == REPLY and is_dagger(state.action) and kind != PARRY:
        recall.ace_draws = 0


@routine
def recall_outcome(state: State, card: Card) -> None:
    """Called just before an outcome of chance is applied."""
    seat, seen = state.mover & 1, one(card) * (card < JOKER)
    recall = state.recall[seat]
    if state.phase <= MATCH_DRAW:
        recall.drawable = without(recall.drawable, seen)
        recall.jack_draws = min(recall.jack_draws + 1, LONG_AGO)
        recall.ace_draws = min(recall.ace_draws + 1, LONG_AGO)
        recall.attack_draws = min(recall.attack_draws + 1, LONG_AGO)
        recall.sifting -= recall.sifting >> 3
    elif state.phase == STEAL_CARD:
        _count_surfacing(state, seat ^ 1, seen)
    elif state.phase < TURN_UP or state.phase == SEARCH_DECK:
        for each in range(2):
            state.recall[each].drawable = without(state.recall[each].drawable, seen)


@routine
def _count_surfacing(state: State, holder: int, cards: Cards) -> None:
    """A card leaves a hand. If it has a drawable and a stranded copy, the likelier one has gone."""
    own, other, recall = player(state, holder), player(state, holder ^ 1), state.recall[~holder & 1]
    fresh = drawable(state, holder ^ 1)
    stranded = unseen_by(state, holder ^ 1) - fresh
    twins = distinct(without(cards, own.shown)) & distinct(fresh) & distinct(stranded)
    if twins:
        old = size(stranded) - own.face_down - other.face_down
        new = own.held - size(own.shown) - old
        if new * size(stranded) > old * size(fresh):
            recall.drawable = fresh - twins


@inline
def unseen_by(state: State, seat: int) -> Cards:
    own, other = player(state, seat), player(state, seat ^ 1)
    return int(state.deck + own.buried + other.buried + other.hand - other.shown & ALL_CARDS)
