"""A move's whole effect. The core plays the move, and the phrases are read off what it did."""

from shrine_ai._jit.decorators import compact
from shrine_ai._jit.memory import copy_record
from shrine_ai._kernels.core.cards import JACK, first, size
from shrine_ai._kernels.core.moves import (
    ALLOW,
    DISCARD,
    DRAW,
    FIZZLE,
    PARRY,
    PASS,
    STEAL,
    Move,
    cards_of,
    encode,
    kind_of,
)
from shrine_ai._kernels.core.state import (
    COUNTER,
    HAND_LIMIT,
    HEAL_CARD,
    LIMIT_DISCARD,
    STEAL_CARD,
    TURN_UP,
    State,
    has_triad,
    player,
    shrine_limit,
    turn_owner,
)
from shrine_ai._kernels.game.events import new_state
from shrine_ai._kernels.game.tables import awaits_answer
from shrine_ai._kernels.nets.policy import may_be_stopped
from shrine_ai._kernels.words.changes import (
    GAINED_TOKENS,
    LOST_TOKENS,
    RESHUFFLED,
    SHRINE_GAINED,
    SHRINE_LOST,
    TOOK,
    Change,
    new_changes,
    play_noting,
    turns_triad,
)
from shrine_ai._kernels.words.codes import coded, with_name
from shrine_ai._kernels.words.seeing import is_forced
from shrine_ai._kernels.words.speech import (
    NO_CARDS,
    Speech,
    card_at,
    chained,
    count_of,
    say,
    say_code,
)
from shrine_ai._kernels.words.titles import GOES_ON, WIN, ending_for

_EFFECT = coded("effect.")


@compact
def say_effect(said: Speech, before: State, move: Move) -> tuple[int, bool]:
    """Gives the mover's ending if the opponent cannot change it, and whether it threatens to win.

    An action is taken to be allowed.
    """
    after, changes, mover = new_state(), new_changes(), before.mover + 1
    copy_record(after, before)
    changes.count = 0
    play_noting(after, move, changes)
    if awaits_answer(after):
        play_noting(after, encode(ALLOW, 0, 0), changes)
    is_open, ending = may_be_stopped(before, move), ending_for(after, before.mover)
    _say_meaning(said, before, move, is_open)
    for index in range(changes.count):
        _say_change(said, changes.each[index], before, after)
    _say_still_due(said, move, before, after)
    if is_open and ending == WIN:
        say(said, "effect.wins_unless_stopped", "player", mover)
        return GOES_ON, True
    if ending == GOES_ON or (is_open and kind_of(move) == FIZZLE):  # a counter may end it otherwise
        return GOES_ON, False
    say_code(said, with_name(_EFFECT, "wins loses turn_limit", ending), "player", mover)
    return ending, False


@compact
def _say_meaning(said: Speech, state: State, move: Move, may_be_countered: bool) -> None:
    """Of a move that is not an action."""
    kind, cards, mover = kind_of(move), cards_of(move), state.mover + 1
    if kind == DRAW:
        say(said, "effect.draw", "player", mover)
    elif kind == PASS:
        say(said, "effect.no_move" if is_forced(state) else "effect.pass", "player", mover)
    elif kind == DISCARD:
        say(said, "effect.discard", "card", first(cards))
    elif state.phase == COUNTER:
        code = "effect.let_fail" if kind == ALLOW else "effect.counter"
        say(said, code, "player action", mover, state.action)
    elif awaits_answer(state):
        code = "effect.fizzle" if may_be_countered else "effect.stop"
        code = "effect.allow" if kind == ALLOW else code
        say(said, code, "player action", 3 - mover, state.action)
    if kind == PARRY or kind == FIZZLE:
        is_all = kind == FIZZLE and size(cards) == player(state, state.mover).held
        code = "effect.lose_hand" if is_all else "effect.lose_cards"
        say(said, code, "player cards", mover, cards)


@compact
def _say_change(said: Speech, change: Change, before: State, after: State) -> None:
    kind, owner, cards = change.kind, change.player, change.cards
    if kind == TOOK or kind == SHRINE_GAINED:
        code = "effect.take" if kind == TOOK else "effect.heal_with"
        say(said, code, "player card", owner, card_at(cards, 0))
    elif kind == LOST_TOKENS:
        say(said, "effect.lose_tokens", "player cards", owner, cards)
    elif kind == GAINED_TOKENS:
        for index in range(count_of(cards)):
            card = card_at(cards, index)
            say(said, "effect.gain_token", "player card", owner, card)
            say_code(said, with_name(_EFFECT, "ace king queen jack", card >> 1), "player", owner)
    elif kind == SHRINE_LOST:
        _say_shrine_lost(said, owner, cards, before, after)
    elif kind == RESHUFFLED:
        say(said, "effect.reshuffle", "")
    if turns_triad(change, before, after):
        code = "effect.triad_breaks" if kind == LOST_TOKENS else "effect.triad_complete"
        say(said, code, "player", owner)


@compact
def _say_shrine_lost(said: Speech, owner: int, cards: int, before: State, after: State) -> None:
    was, now, cut = player(before, owner - 1), player(after, owner - 1), 0
    if has_triad(was) and not has_triad(now):
        cut = max(was.height - shrine_limit(now.field), 0)
    if cut:
        say(said, "effect.cut_shrine", "player cards", owner, chained(NO_CARDS, cards, 0, cut))
    rest = chained(NO_CARDS, cards, cut, count_of(cards))
    if count_of(rest) > 1:
        say(said, "effect.lower_shrine", "player cards", owner, rest)
    elif count_of(rest):
        code = "effect.remove_top" if now.height else "effect.remove_last"
        say(said, code, "player card", owner, card_at(rest, 0))


@compact
def _say_still_due(said: Speech, move: Move, before: State, after: State) -> None:
    """What has moved no card yet."""
    seat, kind, phase = turn_owner(before), kind_of(move), after.phase
    if phase == HEAL_CARD:
        say(said, "effect.heal", "player", seat + 1)
    elif phase == STEAL_CARD:
        say(said, "effect.steal", "player opponent", seat + 1, 2 - seat)
    elif kind == FIZZLE and before.phase == COUNTER and kind_of(before.action) == STEAL:
        say(said, "effect.steal_fails", "player", 2 - seat)
    for rank in range(JACK + 1):
        if (after.spent & ~before.spent) >> rank & 1:
            say(said, "effect.spend_power", "target", rank)
    # Each of these outcomes ends the round with as many cards in hand as now.
    is_last = phase == HEAL_CARD or phase == STEAL_CARD or phase == TURN_UP
    ends_turn = is_last and not after.second_round
    is_over_limit = phase == LIMIT_DISCARD or (ends_turn and player(after, seat).held > HAND_LIMIT)
    if is_over_limit and kind != DISCARD and before.mover == seat:
        say(said, "effect.must_discard", "player", seat + 1)
