"""Where the unseen cards can be, given all that a player has seen: a mixture of hypotheses.

A card that shows up splits a hypothesis when it can have come from several layers.
"""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import inline, routine
from shrine_ai._jit.memory import copy_record
from shrine_ai._kernels.belief.hypothesis import (
    BURIED,
    DECK,
    HYPOTHESIS,
    MAX_LAYERS,
    Hypothesis,
    all_slots_in,
    cover,
    fold,
    settle,
    slots_in,
)
from shrine_ai._kernels.core.cards import ALL_CARDS, JOKER, Card, Cards, copies, one, size
from shrine_ai._kernels.core.state import IN_DECK, IN_SHRINE, State, player, unknown_cards

MAX_HYPOTHESES = 128
OUTSIDE_DECK = DECK + 1  # for `observe`: not a zone, but the news that a card is not in the deck

_LEAST_WEIGHT = 1e-100  # what is possible must never round to impossible

BELIEF = np.dtype(
    [
        ("count", "i8"),
        ("layers", "i8"),
        ("blurs", "i8"),  # how often a cap has widened the belief beyond what can be
        ("hypotheses", HYPOTHESIS, (MAX_HYPOTHESES + 1,)),  # the weights total 1
    ]
)
Belief: TypeAlias = Any

# A belief under construction. `keys` are the hashes of its hypotheses.
DRAFT = np.dtype([("belief", BELIEF), ("keys", "i8", (MAX_HYPOTHESES + 1,))])
Draft: TypeAlias = Any


@inline
def open_belief(belief: Belief, view: State) -> None:
    """The belief that FIELDS give: every deal of the unseen cards is equally likely."""
    face_down = player(view, 0).face_down + player(view, 1).face_down
    belief.count, belief.layers, belief.blurs = 0, 1, 0
    for joker in range(IN_SHRINE + 1):
        places = view.deck_size if joker == IN_DECK else face_down
        guess = belief.hypotheses[belief.count]
        guess.joker = joker
        guess.weight = places * (view.joker & joker != 0) if joker else view.joker == 0
        guess.pinned[:] = guess.pools[:] = 0
        guess.pools[0] = view.deck & ALL_CARDS
        for seat in range(2):
            guess.slots[seat] = unknown_cards(player(view, seat))
        guess.slots[BURIED] = face_down - (joker == IN_SHRINE)
        belief.count += guess.weight > 0
    adopt(belief, belief)


@routine
def adopt(belief: Belief, source: Belief) -> None:
    """Overwrites `belief` with the hypotheses of `source` that have weight, scaled to total 1."""
    total, kept = 0.0, 0
    for index in range(source.count):
        total += source.hypotheses[index].weight
    for index in range(source.count):
        weight = source.hypotheses[index].weight
        if weight > 0:
            copy_record(belief.hypotheses[kept], source.hypotheses[index])
            belief.hypotheses[kept].weight = max(weight / total, _LEAST_WEIGHT)
            kept += 1
    belief.count, belief.layers, belief.blurs = kept, source.layers, source.blurs


@inline
def draw_unseen(belief: Belief, seat: int, deck_size: int) -> bool:
    """A card other than the Joker goes to a hand. False, with no change, if none can."""
    possible = deck_size > 1
    for index in range(belief.count):
        possible |= belief.hypotheses[index].joker != IN_DECK
    if possible:
        for index in range(belief.count):
            guess = belief.hypotheses[index]
            guess.weight *= deck_size - (guess.joker == IN_DECK)
            guess.slots[seat] += 1 << 4 * (belief.layers - 1)
        adopt(belief, belief)
    return possible


@inline
def shuffle_in(belief: Belief, cards: Cards) -> None:
    """Starts a layer, and drops those that no hypothesis needs."""
    in_use = 0
    for index in range(belief.count):
        guess = belief.hypotheses[index]
        guess.pools[belief.layers] = cards
        in_use |= guess.slots[0] | guess.slots[1] | guess.slots[BURIED]
    belief.layers += 1
    for layer in range(belief.layers - 2, -1, -1):
        needed = in_use >> 4 * layer & 15 != 0
        if not needed or (layer == 1 and belief.layers == MAX_LAYERS):
            for index in range(belief.count):
                fold(belief.hypotheses[index], layer)
            belief.layers -= 1
            belief.blurs += needed


@routine
def observe(belief: Belief, draft: Draft, zone: int, card: Card) -> None:
    """Drafts the belief after `card` has come out of `zone`. It is empty if that cannot be.

    With OUTSIDE_DECK one copy of the card, if any is left in a pool, is pinned to a slot instead.
    """
    draft.belief.count, draft.belief.layers, draft.belief.blurs = 0, belief.layers, belief.blurs
    for index in range(belief.count):
        guess = belief.hypotheses[index]
        if card == JOKER:
            if guess.joker == (IN_DECK if zone == DECK else IN_SHRINE):
                _branch(draft, guess, 1.0).joker = 0
                _keep(draft)
        elif zone == OUTSIDE_DECK:
            loose = 0
            for layer in range(belief.layers):
                loose += copies(guess.pools[layer], card)
            if not loose:
                _branch(draft, guess, 1.0)
                _keep(draft)
            for holder in range(DECK if loose else 0):
                _split(draft, guess, holder, card, 1 / loose, one(card))
        else:
            if zone != DECK and copies(guess.pinned[zone], card):
                _branch(draft, guess, copies(guess.pinned[zone], card)).pinned[zone] -= one(card)
                _keep(draft)
            _split(draft, guess, zone, card, 1.0, 0)


@routine
def _split(
    draft: Draft, guess: Hypothesis, zone: int, card: Card, scale: float, pin: Cards
) -> None:
    """A branch for each layer of `zone` that can hold `card`, weighted by the copies expected.

    Of two copies that can both be there the newer goes: the older can lie wherever that could.
    """
    layers = draft.belief.layers
    expected, left, newest = 0.0, 0, 0
    for layer in range(layers):
        pool, filled = guess.pools[layer], all_slots_in(guess, layer)
        left += size(pool)
        if copies(pool, card):
            expected += copies(pool, card)
            newest = layer
        in_deck = (left - filled) * (layer == layers - 1)
        places = in_deck if zone == DECK else slots_in(guess, zone, layer)
        if places and expected > 0:
            branch = _branch(draft, guess, scale * expected * places / left)
            branch.pools[newest] -= one(card)
            if zone != DECK:
                branch.slots[zone] -= 1 << 4 * layer
                branch.pinned[zone] += pin
            _keep(draft)
        if filled:
            expected *= (left - filled) / left
            left -= filled


@inline
def _branch(draft: Draft, guess: Hypothesis, likelihood: float) -> Hypothesis:
    """A copy of `guess` in the draft's next place, to be changed and then kept."""
    branch = draft.belief.hypotheses[draft.belief.count]
    copy_record(branch, guess)
    branch.weight *= likelihood
    return branch


@routine
def _keep(draft: Draft) -> None:
    belief = draft.belief
    branch = belief.hypotheses[belief.count]
    key = settle(branch, belief.layers)
    for index in range(belief.count):
        if draft.keys[index] == key:
            belief.hypotheses[index].weight += branch.weight
            return
    draft.keys[belief.count] = key
    if belief.count < MAX_HYPOTHESES:
        belief.count += 1
    else:
        _join_lightest(draft)


@inline
def _join_lightest(draft: Draft) -> None:
    """Makes room by covering two hypotheses with one, so that the truth is never dropped."""
    guesses = draft.belief.hypotheses
    joker = guesses[0].joker if guesses[0].joker == guesses[1].joker else guesses[2].joker
    lightest = second = -1
    for index in range(MAX_HYPOTHESES + 1):
        if guesses[index].joker == joker:
            if lightest < 0 or guesses[index].weight < guesses[lightest].weight:
                lightest, second = index, lightest
            elif second < 0 or guesses[index].weight < guesses[second].weight:
                second = index
    kept, freed = min(lightest, second), max(lightest, second)
    cover(guesses[kept], guesses[freed], draft.belief.layers)
    draft.keys[kept] = 0  # the cover is like no other
    copy_record(guesses[freed], guesses[MAX_HYPOTHESES])
    draft.keys[freed] = draft.keys[MAX_HYPOTHESES]
    draft.belief.blurs += 1
