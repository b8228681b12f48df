"""A step in plain words, and a note on all that a Joker did.

A *step* is a move with the outcomes of chance that follow it. A *walk* follows one at a time.
"""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import compact
from shrine_ai._jit.memory import copy_record, stack_record
from shrine_ai._kernels.core.cards import JOKER, NO_CARD
from shrine_ai._kernels.core.items import card_of, is_chance
from shrine_ai._kernels.core.moves import ALLOW, FIZZLE, PASS, STEAL, Move, kind_of
from shrine_ai._kernels.core.restacking import is_restack
from shrine_ai._kernels.core.state import (
    LIMIT_DISCARD,
    MATCH_DISCARD,
    OVER,
    REPLY,
    SEARCH_DECK,
    START,
    STATE,
    STEAL_CARD,
    State,
    player,
    top_card,
)
from shrine_ai._kernels.game.events import new_state
from shrine_ai._kernels.game.tables import awaits_answer
from shrine_ai._kernels.words.changes import (
    CHANGE_NAMES,
    GAINED_TOKENS,
    LOST_TOKENS,
    Change,
    new_changes,
    play_noting,
    turns_triad,
)
from shrine_ai._kernels.words.codes import coded, extended, with_name
from shrine_ai._kernels.words.seeing import is_forced
from shrine_ai._kernels.words.speech import (
    NO_CARDS,
    SPEECH,
    Speech,
    add,
    card_at,
    chained,
    count_of,
    hush,
    say,
    say_code,
)
from shrine_ai._kernels.words.titles import move_code, say_move, token_aimed_at

# Who must match, or 0; their hand's and shrine's sizes when the Joker came; and rows of tokens.
_BALANCE = np.dtype([(name, "i8") for name in ("player", "held", "height", "lost", "gained")])
WALK = np.dtype(
    [
        ("before", STATE),  # the table at the step's move
        ("table", STATE),
        *((name, "i8") for name in ("item", "next_item")),  # indexes in the history
        *((name, "i8") for name in ("move", "player", "forced")),
        ("balance", _BALANCE),  # the one that the step is part of
        ("said", SPEECH),
    ]
)
Walk: TypeAlias = Any

new_walk = stack_record(WALK)

_STEP, _CHOSE_TO_DRAW = coded("step."), coded("step.draw")


@compact
def start_walk(walk: Walk, state: State) -> None:
    copy_record(walk.table, state)
    walk.item = walk.next_item = walk.move = walk.balance.player = 0
    hush(walk.said)


@compact
def follow(walk: Walk, item: int) -> None:
    """A move begins a step."""
    earlier, changes, said = new_state(), new_changes(), walk.said
    copy_record(earlier, walk.table)
    changes.count = 0
    play_noting(walk.table, item, changes)
    if is_chance(item):
        _say_chance(said, earlier, card_of(item))
    elif not is_restack(item):  # the board says which card lies on top, which is no step
        copy_record(walk.before, earlier)
        walk.item, walk.move, walk.player = walk.next_item, item, earlier.mover + 1
        walk.forced = is_forced(earlier)
        walk.balance.player *= earlier.phase == MATCH_DISCARD
        hush(said)
        _say_deed(said, earlier, item, walk.forced)
        _say_failure(said, earlier, walk.table, item)
    for index in range(changes.count):
        _tell(walk, changes.each[index], earlier)
    walk.next_item += 1


@compact
def say_balance(said: Speech, walk: Walk) -> None:
    """All that a Joker has done so far, if the step is part of that."""
    balance, phase = walk.balance, walk.table.phase
    own = player(walk.table, balance.player - 1)
    if not balance.player:
        return
    say(said, "step.balance", "player opponent", balance.player, 3 - balance.player)
    if balance.held != own.held:
        say(said, "balance.hand", "before after", balance.held, own.held)
    if balance.height != own.height:
        say(said, "balance.shrine", "before after", balance.height, own.height)
    if count_of(balance.lost):
        say(said, "balance.lost_tokens", "cards", balance.lost)
    if count_of(balance.gained):
        say(said, "balance.gained_tokens", "cards", balance.gained)
    if phase == MATCH_DISCARD:
        say(said, "balance.discard_first", "")
    elif phase == START or phase == LIMIT_DISCARD or phase == OVER:
        say(said, "balance.ended", "")


@compact
def _say_deed(said: Speech, state: State, move: Move, forced: int) -> None:
    code, other = move_code("step.", state, move), state.mover ^ 1
    aim = token_aimed_at(state, other, move)
    if kind_of(move) == PASS and forced:
        code = coded("step.no_move")
    elif aim != NO_CARD:
        code = extended(code, "_at_token")
    else:
        aim = top_card(player(state, other))
    say_move(said, code, state, move)
    add(said, "player opponent aim", state.mover + 1, other + 1, aim)


@compact
def _say_failure(said: Speech, before: State, after: State, move: Move) -> None:
    """An action that comes to nothing has no event to tell of it."""
    if not awaits_answer(before) or awaits_answer(after):
        return
    if kind_of(move) != (ALLOW if before.phase == REPLY else FIZZLE):
        say(said, "step.failed", "action", before.action)
    elif kind_of(before.action) == STEAL and after.phase != STEAL_CARD:
        say(said, "step.steal_failed", "")


@compact
def _say_chance(said: Speech, before: State, card: int) -> None:
    if before.phase == SEARCH_DECK:
        say(said, "step.search_failed" if card == NO_CARD else "step.search_found", "card", card)
    elif said.count and said.phrases[0].code == _CHOSE_TO_DRAW:  # the card drawn tells of the draw
        said.count -= 1
        for index in range(said.count):
            copy_record(said.phrases[index], said.phrases[index + 1])


@compact
def _tell(walk: Walk, change: Change, earlier: State) -> None:
    said, balance, owner, cards = walk.said, walk.balance, change.player, change.cards
    code = with_name(_STEP, CHANGE_NAMES, change.kind)
    say_code(said, code, "player cards card", owner, cards, card_at(cards, 0))
    if turns_triad(change, earlier, walk.table):
        is_lost = change.kind == LOST_TOKENS
        say(said, "step.triad_broke" if is_lost else "step.triad_complete", "player", owner)
    if card_at(cards, 0) == JOKER and count_of(cards) == 1:
        say(said, "step.balance", "player opponent", 3 - owner, owner)
        other = player(earlier, 2 - owner)
        balance.player, balance.held, balance.height = 3 - owner, other.held, other.height
        balance.lost = balance.gained = NO_CARDS
    elif balance.player and change.kind == LOST_TOKENS:
        balance.lost = chained(balance.lost, cards, 0, count_of(cards))
    elif balance.player and change.kind == GAINED_TOKENS:
        balance.gained = chained(balance.gained, cards, 0, count_of(cards))
