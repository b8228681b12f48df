"""What the mover is asked."""

from shrine_ai._jit.decorators import compact
from shrine_ai._kernels.core.cards import NO_CARD, Card, first
from shrine_ai._kernels.core.moves import RISE_ATTACK, is_attack, is_dagger, kind_of
from shrine_ai._kernels.core.state import ACTION, REPLY, START, State, player, top_card
from shrine_ai._kernels.game.spelling import KIND_NAMES, PHASE_NAMES, USE_NAMES
from shrine_ai._kernels.words.codes import coded, extended, with_name
from shrine_ai._kernels.words.seeing import is_forced
from shrine_ai._kernels.words.speech import Speech, say_code
from shrine_ai._kernels.words.titles import token_aimed_at

_PROMPT, _REPLY = coded("prompt."), coded("prompt.reply_")


@compact
def say_prompt(said: Speech, state: State) -> None:
    code, card = with_name(_PROMPT, PHASE_NAMES, state.phase), NO_CARD
    if state.phase == ACTION and is_forced(state):
        code = extended(_PROMPT, "no_move")
    elif state.phase == START and not state.grave:
        code = extended(_PROMPT, "only_draw")
    elif state.phase == REPLY:
        code, card = _threat(state)
    say_code(said, code, "player opponent card", state.mover + 1, 2 - state.mover, card)


@compact
def _threat(state: State) -> tuple[int, Card]:
    own, kind = player(state, state.mover), kind_of(state.action)
    token = token_aimed_at(state, state.mover, state.action)
    if token != NO_CARD:
        return extended(_REPLY, "at_token"), token
    if is_attack(state.action) or is_dagger(state.action):
        return extended(_REPLY, "at_top" if own.height > 1 else "at_last"), top_card(own)
    if kind > RISE_ATTACK:
        return with_name(_REPLY, USE_NAMES, kind - RISE_ATTACK), first(state.table)
    return with_name(_REPLY, KIND_NAMES, kind), first(state.table)
