"""What a move or an outcome of chance changed. Steps, offers and the Joker's note all read this."""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import compact
from shrine_ai._jit.memory import copy_record, stack_record
from shrine_ai._kernels.core.events import (
    ASIDE,
    DECK,
    FIELD,
    GRAVE,
    HAND,
    SHRINE_OF,
    TABLE,
    read_note,
)
from shrine_ai._kernels.core.state import DRAW_CARD, State, has_triad, player
from shrine_ai._kernels.core.tracing import watch
from shrine_ai._kernels.game.events import new_watched_state
from shrine_ai._kernels.words.speech import NO_CARDS, chained, count_of

# Each has its `step.` phrase.
CHANGE_NAMES = (
    "drew stole took lost_tokens gained_tokens shrine_lost turned_up shrine_gained reshuffled"
)
DREW, STOLE, TOOK, LOST_TOKENS, GAINED_TOKENS = range(5)
SHRINE_LOST, TURNED_UP, SHRINE_GAINED, RESHUFFLED = range(5, 9)

# By source and target. Other movements, such as paying a cost, are told with the move.
_KINDS = np.full((ASIDE + 1, ASIDE + 1), -1, np.int8)
_KINDS[DECK, HAND], _KINDS[HAND, HAND], _KINDS[TABLE, HAND] = DREW, STOLE, TOOK
_KINDS[FIELD, GRAVE], _KINDS[[TABLE, GRAVE, DECK], FIELD] = LOST_TOKENS, GAINED_TOKENS
_KINDS[SHRINE_OF, GRAVE], _KINDS[SHRINE_OF, SHRINE_OF] = SHRINE_LOST, TURNED_UP
_KINDS[[TABLE, DECK], SHRINE_OF], _KINDS[GRAVE, DECK] = SHRINE_GAINED, RESHUFFLED

# `player` is whose hand, field or shrine it is, and `cards` a row.
CHANGE = np.dtype([("kind", "i8"), ("player", "i8"), ("cards", "i8")])
Change: TypeAlias = Any
Changes: TypeAlias = Any

new_changes = stack_record(np.dtype([("count", "i8"), ("each", CHANGE, (2 * (RESHUFFLED + 1),))]))


@compact
def play_noting(state: State, item: int, changes: Changes) -> None:
    """Plays an item, and adds what it changes, in the order in which that began."""
    watched = new_watched_state()
    copy_record(watched, state)
    watch(watched, item)
    for place in range(watched.logged):
        cards, source, target = read_note(watched.log[place])
        if source == DECK and target == ASIDE:  # the Joker, in place of a draw or of a heal
            target = (HAND if state.phase == DRAW_CARD else SHRINE_OF) + state.mover
        kind = int(_KINDS[_of_anyone(source), _of_anyone(target)])
        if kind >= 0 and cards:
            _add(changes, kind, 1 + ((target if target < GRAVE else source) & 1), cards)
    copy_record(state, watched)


@compact
def turns_triad(change: Change, before: State, after: State) -> bool:
    """Whether it breaks a Triad, or completes one."""
    seat = change.player - 1
    had, has = has_triad(player(before, seat)), has_triad(player(after, seat))
    return bool(had != has and change.kind == (GAINED_TOKENS if has else LOST_TOKENS))


@compact
def _of_anyone(zone: int) -> int:
    return zone & ~1 if zone < GRAVE else zone


@compact
def _add(changes: Changes, kind: int, owner: int, cards: int) -> None:
    each, at = changes.each, 0
    while at < changes.count and (each[at].kind != kind or each[at].player != owner):
        at += 1
    change = each[at]
    if at == changes.count:
        change.kind, change.player, change.cards, changes.count = kind, owner, NO_CARDS, at + 1
    change.cards = chained(change.cards, cards, 0, count_of(cards))
