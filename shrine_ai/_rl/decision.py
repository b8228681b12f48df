"""One decision of a `Game` in a batch's terms, so that a policy can play outside a batch."""

import operator
from collections.abc import Callable, Sequence
from typing import SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from shrine_ai._base.errors import IllegalMoveError, PositionError, quote
from shrine_ai._game.cards import names_of
from shrine_ai._game.game import Game, state_of
from shrine_ai._game.move import Move, code_of, move_of
from shrine_ai._game.table import describe_phase
from shrine_ai._seam import batching
from shrine_ai._seam.batching import ACTION_NAMES, ACTIONS, DRAFT, MASK, OBSERVATION, Draft
from shrine_ai._seam.memory import new_record
from shrine_ai._seam.playing import State

Observation: TypeAlias = NDArray[np.uint8]
Mask: TypeAlias = NDArray[np.bool_]
Policy: TypeAlias = Callable[[Observation, Mask], SupportsIndex]


def choose_move(policy: Policy, game: Game) -> Move:
    """The move that `policy(observation, mask)` builds from the view of the game's mover."""
    return choose_among(game.legal_moves(), policy, game)


def choose_among(moves: Sequence[Move], policy: Policy, game: Game) -> Move:
    """`choose_move`, with masks that lead only to some of the legal moves."""
    draft = _new_draft(moves, game)
    state = view_of(game, game.mover or 0)
    while True:
        observation, mask = look(state, int(state["mover"]), draft)
        answer = policy(observation, mask.copy())
        try:
            action = operator.index(answer)
        except TypeError:
            raise IllegalMoveError(f"a policy returns an action id, not {quote(answer)}") from None
        if not (0 <= action < ACTIONS and mask[action]):
            raise IllegalMoveError(f"the policy's {refusal(state, draft, action)}")
        if batching.choose(draft, action):
            return move_of(int(draft["found"]["moves"][0]))


def actions_for(move: Move | str, game: Game) -> list[int]:
    """The action ids that build a legal move, in the order in which a batch asks for them."""
    draft = _new_draft(game.legal_moves(), game)
    move = move if isinstance(move, Move) else Move.parse(move)
    game.copy().play(move)  # which refuses an illegal one, with the cause
    actions = [batching.next_action(draft, code_of(move))]
    while not batching.choose(draft, actions[-1]):
        actions.append(batching.next_action(draft, code_of(move)))
    return actions


def look(state: State, seat: int, draft: Draft) -> tuple[Observation, Mask]:
    """A new observation and mask."""
    observation, mask = np.zeros(1, OBSERVATION), np.zeros(1, MASK)
    batching.show_decision(observation[0], mask[0], state, seat, draft)
    return observation.view(np.uint8), mask.view(np.bool_)


def view_of(game: Game, player: int) -> State:
    return state_of(game.view(player))


def refusal(state: State, draft: Draft, action: int) -> str:
    """Why an action is not offered."""
    if not 0 <= action < ACTIONS:
        return f"action {quote(action)} is not an id from 0 to {ACTIONS - 1}"
    opener = int(draft["opener"])
    chosen = [ACTION_NAMES[opener.bit_length() - 1]] if opener else []
    chosen += [f"play:{card}" for card in names_of(int(draft["played"]))]
    chosen += [f"pay:{card}" for card in names_of(int(draft["paid"]))]
    so_far = f", and has chosen {' '.join(chosen)}" if chosen else ""
    legal = np.flatnonzero(look(state, int(state["mover"]), draft)[1]).tolist()
    return (
        f"action {action} ({ACTION_NAMES[action]}) is illegal: {describe_phase(state)}{so_far};"
        f" the mask allows {', '.join(f'{each} ({ACTION_NAMES[each]})' for each in legal)}"
    )


def _new_draft(moves: Sequence[Move], game: Game) -> Draft:
    if not moves:
        raise PositionError(f"there is no move to choose: {game.awaited}")
    draft, codes = new_record(DRAFT), list(set(map(code_of, moves)))
    draft["found"]["count"], draft["found"]["moves"][: len(codes)] = len(codes), codes
    batching.offer(draft)
    return draft
