"""What the opponent does about a move: their reply, or else the action of their next turn."""

from shrine_ai._jit.decorators import compact
from shrine_ai._kernels.coach.differences import HAS_ANSWER, add_figures, mean_of, sure_gain
from shrine_ai._kernels.coach.futures import NO_ANSWER, WORLDS, Futures
from shrine_ai._kernels.coach.prospects import Prospect
from shrine_ai._kernels.core.cards import ACE, JACK, JACKS, of_rank
from shrine_ai._kernels.core.moves import (
    BLOCK,
    DAGGER,
    FIZZLE,
    SHRINE,
    STEAL,
    TAKE,
    TOKEN,
    Move,
    argument_of,
    encode,
    kind_of,
)
from shrine_ai._kernels.game.spelling import KIND_NAMES
from shrine_ai._kernels.words.codes import coded, with_name
from shrine_ai._kernels.words.speech import Speech, say_code

_LEAST_GAIN = 0.2  # of the games


@compact
def invites(futures: Futures, answer: Move) -> bool:
    """Whether an answer comes far oftener after the move than after the better one."""
    for which in range(2):
        for world in range(WORLDS):
            future = futures.after[which, world]
            future.has_answer = future.answer == answer
    return sure_gain(futures, HAS_ANSWER) >= _LEAST_GAIN


@compact
def likeliest_answer(futures: Futures, this: Prospect, better: Prospect) -> Move:
    """Of those that the move invites, and that a player can see to follow from it."""
    likeliest, most = NO_ANSWER, 0.0
    for kind in range(BLOCK, DAGGER + 1):
        for rank in range(SHRINE + 1):
            answer = encode(kind, rank, 0)
            matters = _makes_sense(kind, rank, this, better) and invites(futures, answer)
            if matters and mean_of(futures, HAS_ANSWER, 0) > most:
                likeliest, most = answer, mean_of(futures, HAS_ANSWER, 0)
    return likeliest


@compact
def say_answer(said: Speech, futures: Futures, answer: Move) -> None:
    code = with_name(coded("threat."), KIND_NAMES, kind_of(answer))
    seat = futures.sampler.world.mover
    if kind_of(answer) == kind_of(futures.moves[0]) == FIZZLE:
        code = coded("threat.counter")
    say_code(said, code, "player opponent target", 1 + seat, 2 - seat, argument_of(answer))
    invites(futures, answer)
    add_figures(said, futures, HAS_ANSWER)


@compact
def _makes_sense(kind: int, rank: int, this: Prospect, better: Prospect) -> bool:
    if kind == TAKE:
        return rank in (ACE, JACK) and this.on_offer >> 1 == rank != better.on_offer >> 1
    if kind == STEAL:
        return bool(this.other.field & ~better.other.field & JACKS)
    if kind == DAGGER:
        return bool(rank == SHRINE or this.own.field & of_rank(rank))
    return kind != TOKEN
