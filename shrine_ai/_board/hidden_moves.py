"""The moves that a hand may have, when some of its cards are unseen."""

from collections import Counter

from shrine_ai._game.cards import group_of
from shrine_ai._game.game import Game, state_of
from shrine_ai._game.move import Move, move_of
from shrine_ai._seam import playing
from shrine_ai._seam.memory import new_record
from shrine_ai._seam.playing import LONG_MOVE_LIST


def hidden_moves(game: Game, unseen: Counter[str]) -> list[Move]:
    """Every move that the mover has for some choice of their unseen cards among `unseen`."""
    found = new_record(LONG_MOVE_LIST)
    count = playing.generate_unseen(state_of(game), group_of(unseen.elements()), found)
    return list(map(move_of, found["moves"][:count].tolist()))
