"""What a move is called, and how a game ended."""

from shrine_ai._jit.decorators import compact
from shrine_ai._kernels.core.cards import NO_CARD, Card, first, of_rank
from shrine_ai._kernels.core.moves import (
    FIZZLE,
    RISE_ATTACK,
    Move,
    argument_of,
    cost_of,
    is_dagger,
    kind_of,
)
from shrine_ai._kernels.core.state import COUNTER, DRAWN, OVER, State, grave_top, player
from shrine_ai._kernels.game.spelling import KIND_NAMES, USE_NAMES, played_cards
from shrine_ai._kernels.words.codes import coded, extended, with_name
from shrine_ai._kernels.words.speech import Speech, add, say, say_code

END_NAMES = "shrine resignation adjudication crash hang time illegal"  # of a game that was won
GOES_ON, WIN, LOSS, TIE = range(-1, 3)  # endings, for one player
ENDING_NAMES = "win loss draw"


@compact
def move_code(stem: str, state: State, move: Move) -> int:
    """The stem, and the name that a move's title and its step share."""
    kind = kind_of(move)
    if state.phase == COUNTER:
        return extended(coded(stem), "counter" if kind == FIZZLE else "let_fail")
    code = with_name(coded(stem), KIND_NAMES, min(kind, RISE_ATTACK))
    if kind < RISE_ATTACK:
        return code
    code = with_name(extended(code, "_"), USE_NAMES, kind - RISE_ATTACK)
    return extended(code, "_with" if played_cards(move) else "")


@compact
def say_move(said: Speech, code: int, state: State, move: Move) -> None:
    """With the parts that tell of a move at that table."""
    say_code(said, code, "cards cost", played_cards(move), cost_of(move))
    add(said, "target card", argument_of(move), on_grave(state))


@compact
def say_title(said: Speech, state: State, move: Move) -> None:
    say_move(said, move_code("title.", state, move), state, move)


@compact
def on_grave(state: State) -> Card:
    return grave_top(state) if state.grave else NO_CARD


@compact
def token_aimed_at(state: State, seat: int, action: Move) -> Card:
    """The token of that seat's that a dagger would remove; or NO_CARD."""
    tokens = player(state, seat).field & of_rank(argument_of(action) & 7)
    return first(tokens) if is_dagger(action) and tokens else NO_CARD


@compact
def ending_for(state: State, seat: int) -> int:
    if state.phase != OVER:
        return GOES_ON
    return TIE if state.winner == DRAWN else WIN if state.winner == seat else LOSS


@compact
def say_outcome(said: Speech, winner: int, end: int) -> None:
    """The winner is a seat, DRAWN, or -1 for an unfinished game."""
    if winner < 0 or winner == DRAWN:
        say(said, "outcome.unfinished" if winner < 0 else "outcome.draw", "")
    else:
        say_code(said, with_name(coded("outcome."), END_NAMES, end), "player", winner + 1)
