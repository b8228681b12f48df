"""All that one reader knows of a game, kept up item by item. It is all that a search is given."""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import inline, routine
from shrine_ai._jit.memory import copy_record, stack_record
from shrine_ai._kernels.belief.belief import (
    BELIEF,
    DRAFT,
    OUTSIDE_DECK,
    Belief,
    adopt,
    draw_unseen,
    observe,
    open_belief,
    shuffle_in,
)
from shrine_ai._kernels.belief.hypothesis import BURIED, DECK, slots_in
from shrine_ai._kernels.belief.past_choices import (
    PAST_CHOICES,
    forget,
    note_move,
    note_surfaced,
    note_unseen_draw,
)
from shrine_ai._kernels.belief.recall import recall_move, recall_outcome
from shrine_ai._kernels.core.cards import (
    ALL_CARDS,
    FULL_PACK,
    JOKER,
    NO_CARD,
    THE_JOKER,
    UNSEEN,
    Card,
    Cards,
    common,
    first,
    of_rank,
    one,
    pick_group,
    size,
)
from shrine_ai._kernels.core.items import card_of, is_chance
from shrine_ai._kernels.core.movegen import generate, gives_up_hand
from shrine_ai._kernels.core.moves import (
    MOVE_LIST,
    Move,
    cards_of,
)
from shrine_ai._kernels.core.play import play
from shrine_ai._kernels.core.rng import Rng, mix, uniform
from shrine_ai._kernels.core.state import (
    IN_DECK,
    IN_SHRINE,
    MATCH_DRAW,
    OVER,
    SEARCH_DECK,
    STATE,
    STEAL_CARD,
    TURN_UP,
    State,
    is_decision,
    player,
    unknown_cards,
)
from shrine_ai._kernels.core.views import newly_seen, reveal, tell_chance

KNOWLEDGE = np.dtype(
    [
        ("view", STATE),  # read as knowledge["view"]: Numba and NumPy take `.view` for a method
        ("key", "i8"),  # a hash of the fields and the items, which seeds the search
        ("past", PAST_CHOICES, (2,)),
        ("belief", BELIEF),
    ]
)
Knowledge: TypeAlias = Any

# What `follow_item` says of an item.
ACCEPTED, GAME_OVER, CHANCE_DUE, MOVE_DUE, CARDS_NOT_HELD, ILLEGAL_MOVE = range(6)
IMPOSSIBLE_OUTCOME, VERDICTS = 6, 7

_new_draft = stack_record(DRAFT)
_new_state = stack_record(STATE)
_new_move_list = stack_record(MOVE_LIST)


@routine
def start_knowing(knowledge: Knowledge) -> None:
    """Starts from a `view` that has just been set or dealt."""
    view = knowledge["view"]
    for seat in range(2):
        forget(knowledge.past[seat])
    open_belief(knowledge.belief, view)
    key = mix(view.turn, view.grave)
    for seat in range(2):
        own = player(view, seat)
        for part in (own.hand, own.held, own.shrine, own.field):
            key = mix(key, part)
    knowledge.key = key


@routine
def follow_item(knowledge: Knowledge, item: int) -> int:
    """Applies a move or an outcome of chance, and returns ACCEPTED. A refusal changes nothing."""
    view, belief = knowledge["view"], knowledge.belief
    if view.phase == OVER:
        return GAME_OVER
    if is_chance(item) == is_decision(view):
        return MOVE_DUE if is_chance(item) else CHANCE_DUE
    unseen = view.deck & ALL_CARDS
    if is_chance(item):
        shown = _believe_outcome(belief, view, card_of(item))
        if shown < 0:
            return IMPOSSIBLE_OUTCOME
        if view.phase == STEAL_CARD:
            note_surfaced(knowledge.past[view.mover ^ 1], shown)
        elif card_of(item) == UNSEEN:
            note_unseen_draw(knowledge.past[view.mover])
        recall_outcome(view, card_of(item))
        tell_chance(view, card_of(item))
    else:
        cards = cards_of(item)
        shown = newly_seen(view, view.mover, cards)
        verdict = check_move(view, item)
        if verdict != ACCEPTED:
            return verdict
        if shown and not _believe(belief, view.mover, shown):
            return CARDS_NOT_HELD
        note_move(knowledge.past[view.mover], view, item)
        note_surfaced(knowledge.past[view.mover], shown)
        reveal(view, view.mover, cards)
        recall_move(view, item)
        play(view, item)

    shuffled = (view.deck & ALL_CARDS) - (unseen - (shown & ALL_CARDS))
    if shuffled:
        shuffle_in(belief, shuffled)
    if view.joker and not belief.hypotheses[0].joker:  # it has been recycled
        for index in range(belief.count):
            belief.hypotheses[index].joker = IN_DECK
    knowledge.key = mix(knowledge.key, item)
    return ACCEPTED


@routine
def check_move(view: State, move: Move) -> int:
    """The verdict on a move of the player who is to decide, by the table alone."""
    cards = cards_of(move)
    shown = newly_seen(view, view.mover, cards)
    too_many = size(shown) > unknown_cards(player(view, view.mover))
    if too_many or common(cards, FULL_PACK) != cards or common(shown, view.deck) != shown:
        return CARDS_NOT_HELD
    return ACCEPTED if _is_legal(view, move) else ILLEGAL_MOVE


@inline
def _is_legal(view: State, move: Move) -> bool:
    """Whether a move is legal for a mover who holds its cards, whatever else they hold."""
    trial, found = _new_state(), _new_move_list()
    copy_record(trial, view)  # other threads may be reading the view
    own = player(trial, view.mover)
    if gives_up_hand(move, view.rules.fizzle_three) and size(cards_of(move)) != own.held:
        return False
    own.hand = cards_of(move)
    legal = False
    for index in range(generate(trial, found)):
        legal |= found.moves[index] == move
    return legal


@inline
def _believe_outcome(belief: Belief, view: State, card: Card) -> Cards:
    """Returns the unseen cards that an outcome shows; or -1, with no change, if it cannot be."""
    zone, shown = DECK, one(card)
    if card == UNSEEN and view.phase <= MATCH_DRAW:
        return 0 if draw_unseen(belief, view.mover, view.deck_size) else -1
    if card == NO_CARD and view.phase == SEARCH_DECK:
        zone, shown = OUTSIDE_DECK, view.deck & of_rank(view.sought)
    elif card > JOKER or (view.phase == SEARCH_DECK and card >> 1 != view.sought):
        return -1
    elif view.phase == STEAL_CARD:
        if card == JOKER:
            return -1
        zone = view.mover ^ 1
        shown = newly_seen(view, zone, shown)
    elif TURN_UP <= view.phase < STEAL_CARD:
        zone = BURIED
    if shown and not _believe(belief, zone, shown):
        return -1
    return 0 if zone == OUTSIDE_DECK else shown


@routine
def _believe(belief: Belief, zone: int, cards: Cards) -> bool:
    """Observes each of `cards`. False, with no change, if no hypothesis allows them all."""
    latest, draft, spare = belief, _new_draft(), _new_draft()
    while cards:
        observe(latest, draft, zone, first(cards))
        latest, draft, spare = draft.belief, spare, draft
        cards -= one(first(cards))
    if latest.count:
        adopt(belief, latest)
    return bool(latest.count)


@routine
def sample_world(knowledge: Knowledge, world: State, rng: Rng) -> None:
    """Overwrites `world` with a deal of the unseen cards, as likely as the belief holds it."""
    belief = knowledge.belief
    chosen, rest = 0, uniform(rng) - belief.hypotheses[0].weight
    while rest > 0 and chosen < belief.count - 1:
        chosen += 1
        rest -= belief.hypotheses[chosen].weight
    guess = belief.hypotheses[chosen]

    copy_record(world, knowledge["view"])
    left = guess.pools[0]
    buried = pick_group(left, slots_in(guess, BURIED, 0), rng)
    left -= buried
    for layer in range(belief.layers):
        left += guess.pools[layer] * (layer > 0)
        for seat in range(2):
            drawn = pick_group(left, slots_in(guess, seat, layer), rng)
            player(world, seat).hand += drawn
            left -= drawn
    world.deck = left + THE_JOKER * (guess.joker == IN_DECK)
    buried += guess.pinned[BURIED] + THE_JOKER * (guess.joker == IN_SHRINE)
    player(world, 0).buried = pick_group(buried, player(world, 0).face_down, rng)
    player(world, 1).buried = buried - player(world, 0).buried
    for seat in range(2):
        player(world, seat).hand += guess.pinned[seat]
