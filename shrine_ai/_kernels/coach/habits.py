"""Mistakes by kind, each with the rule of "How to play well" that mends it."""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import compact
from shrine_ai._jit.memory import stack_record
from shrine_ai._kernels.coach.grades import CERTAIN
from shrine_ai._kernels.coach.prospects import foresee, is_same_idea, new_prospect
from shrine_ai._kernels.core import moves
from shrine_ai._kernels.core.cards import ACES, JACK, JACKS
from shrine_ai._kernels.core.moves import Move, argument_of, cards_of, is_dagger, kind_of
from shrine_ai._kernels.core.state import ACTION, HAND_LIMIT, State, player
from shrine_ai._kernels.game.spelling import KIND_NAMES
from shrine_ai._kernels.game.tables import put_string
from shrine_ai._kernels.game.templates import write
from shrine_ai._kernels.text.text import Text
from shrine_ai._kernels.text.writing import put, put_comma, put_decimal
from shrine_ai._kernels.words.codes import coded, with_name
from shrine_ai._kernels.words.phrases import put_phrase, put_text
from shrine_ai._kernels.words.reader import Reader
from shrine_ai._kernels.words.speech import hush, new_speech, say, say_code, set_aside
from shrine_ai._kernels.words.titles import WIN

# By the anchors of the rules. A habit's phrase is `habit.NAME`.
_BY_RULE = {
    "": "wrong_cards attack token heal steal resurrect triplet quad block discard missed_win"
    " missed_attack missed_dagger missed_token missed_heal missed_resurrect missed_triplet"
    " missed_quad missed_block",
    "make-jack": "missed_jack",
    "steal": "missed_steal",
    "dagger-jack": "spared_jack",
    "keep-ace": "dagger_at_shrine dagger_at_token",
    "parry": "missed_parry parry",
    "pass-early": "attack_not_pass",
    "attack-eighth": "missed_eighth",
    "keep-court": "court_token",
    "keep-fizzle": "fizzle missed_fizzle",
    "discard": "discarded_prize",
    "take-jack": "draw",
    "draw": "take",
}
HABIT_NAMES = " ".join(_BY_RULE.values())
_RULE_NAMES = " ".join(filter(None, _BY_RULE))
_RULES = np.array([at - 1 for at, it in enumerate(_BY_RULE.values()) for _ in it.split()])
_CODES = np.array([coded(name) for name in HABIT_NAMES.split()])
_HABITS = len(_CODES)

TALLY = np.dtype([("mistakes", "i8", (_HABITS,)), ("loss", "i8", (_HABITS,))])  # a chance
Tally: TypeAlias = Any

new_tally = stack_record(TALLY)


@compact
def habit_of(view: State, move: Move, better: Move) -> int:
    """Its index among the names."""
    code, habit = _code_of(view, move, better), 0
    for index in range(_HABITS):
        habit = index if _CODES[index] == code else habit
    return habit


@compact
def put_habits(out: Text, reader: Reader, tally: Tally, player: int) -> None:
    """Of player 1 or 2, the costliest first."""
    said, told = new_speech(), 0
    put(out, "[")
    for _ in range(_HABITS):
        habit = _costliest(tally, told)
        if habit < 0:
            break
        told |= 1 << habit
        hush(said)
        code, total = with_name(coded("habit."), HABIT_NAMES, habit), tally.mistakes[habit]
        say(said, "times.once" if total == 1 else "times.many", "total", total)
        say_code(said, code, "player times", player, set_aside(said))
        put_comma(out)
        put(out, '{"habit":')
        put_string(out, HABIT_NAMES, habit)
        write(out, ',"mistakes":<number>,"loss":', total)
        put_decimal(out, tally.loss[habit] / CERTAIN, 4)
        put(out, ',"rule":')
        put_string(out, _RULE_NAMES, _RULES[habit])
        put(out, ',"text":')
        put_text(out, reader, said, 0, 1)
        put(out, ',"phrase":')
        put_phrase(out, reader, said, 0)
        put(out, "}")
    put(out, "]")


@compact
def _code_of(view: State, move: Move, better: Move) -> int:
    """A chance that was missed says more than the move that was made in its place."""
    kind, own, this, other = kind_of(move), player(view, view.mover), new_prospect(), new_prospect()
    foresee(this, view, move)
    foresee(other, view, better)
    if kind == moves.DISCARD:
        return coded("discarded_prize" if cards_of(move) & (ACES | JACKS) else "discard")
    if is_same_idea(move, better):
        return coded("wrong_cards")
    if view.phase == ACTION:
        if other.ending == WIN and this.ending != WIN:
            return coded("missed_win")
        if other.own.field & ~this.own.field & JACKS:
            return coded("missed_jack")
        if is_dagger(better) and argument_of(better) == JACK:
            return coded("spared_jack")
        if kind_of(better) == moves.STEAL:
            return coded("missed_steal")
    if kind == moves.PASS and kind_of(better) == moves.ATTACK and own.held > HAND_LIMIT:
        return coded("missed_eighth")
    if kind in (moves.PASS, moves.ALLOW):
        return with_name(coded("missed_"), KIND_NAMES, min(kind_of(better), moves.RISE_ATTACK))
    if kind == moves.DAGGER:
        return coded("dagger_at_shrine" if argument_of(move) == moves.SHRINE else "dagger_at_token")
    if kind == moves.TOKEN and this.own.field & ~own.field & ~(ACES | JACKS):
        return coded("court_token")
    if kind == moves.ATTACK and kind_of(better) == moves.PASS:
        return coded("attack_not_pass")
    return with_name(coded(""), KIND_NAMES, min(kind, moves.RISE_ATTACK))


@compact
def _costliest(tally: Tally, told: int) -> int:
    found = -1
    for habit in range(_HABITS):
        is_left = tally.mistakes[habit] > 0 and not told >> habit & 1
        if is_left and (found < 0 or tally.loss[habit] > tally.loss[found]):
            found = habit
    return found
