"""What must happen next, for a refusal or a program's log."""

from shrine_ai._jit.decorators import compact
from shrine_ai._kernels.core.state import State
from shrine_ai._kernels.game.templates import write
from shrine_ai._kernels.text.text import Text

# By phase.
_AWAITED = (
    "p<number> must draw or take",
    "p<number> must choose an action",
    "p<number> must reply to <item>",
    "p<number> must answer the fizzle of <item>",
    "p<number> must discard after stealing",
    "p<number> must discard down to seven",
    "p<number> must discard for Balance",
    "the card that p<number> draws is due",
    "the card that p<number> draws for Balance is due",
    "the card that heals p<number> is due",
    "the card that replaces the Joker on p<number>'s shrine is due",
    "the card that Balance adds to p<number>'s shrine is due",
    "the card turned up on p<number>'s shrine is due",
    "the card that Balance turns up on p<number>'s shrine is due",
    "the card that p<number> steals is due",
    "the token that p<number> seeks in the deck is due",
    "the game is over",
)


@compact
def put_awaited(out: Text, state: State) -> None:
    write(out, _AWAITED[state.phase], state.mover + 1, state.action)
