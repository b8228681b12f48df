"""The moves that a hand may have, when some of its cards are unseen."""

from collections import Counter, defaultdict
from types import SimpleNamespace
from typing import Any

from shrine_ai._core.movegen import generate
from shrine_ai._game.cards import group_of
from shrine_ai._game.game import Game
from shrine_ai._game.move import Move


def hidden_moves(game: Game, unseen: Counter[str]) -> list[Move]:
    """Every move that the mover's hand has for some choice of its unseen cards among `unseen`.

    A fizzle of the whole hand is left out, unless the hand is known: any cards may be in it.
    """
    assert game.mover
    hand = Counter(game.table().hands[game.mover - 1])
    gaps = hand.pop("?", 0)
    if not gaps:
        return game.legal_moves()
    # The core's generator is shown a hand of every card that may be there. It runs as plain
    # Python, since no list of the compiled code is long enough for such a hand.
    state = _plain(game._knowledge()["view"])
    state.players[game.mover - 1].hand = group_of((hand + unseen).elements())
    found = SimpleNamespace(count=0, moves=defaultdict(int))
    moves = [Move._from_code(int(found.moves[index])) for index in range(generate(state, found))]
    return [move for move in moves if (Counter(move.cards) - hand).total() <= gaps]


def _plain(record: Any) -> Any:
    """A copy of a NumPy record, in Python's own numbers."""
    if record.ndim:
        return [_plain(each) for each in record]
    if record.dtype.names:
        return SimpleNamespace(**{name: _plain(record[name]) for name in record.dtype.names})
    return record.item()
