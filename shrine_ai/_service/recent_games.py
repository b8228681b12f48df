"""The games last asked about, so that a longer position costs only its new items."""

from shrine_ai._base.errors import PositionError
from shrine_ai._game.game import Game
from shrine_ai._game.rules import Rules
from shrine_ai._protocol.backend import extend

MOST_WORDS = 10_000  # of a position; a game to the default turn limit has some 2,000
_MOST_NEW_WORDS = 64
# Roughly, with both views and the events.
_BYTES_A_GAME, _BYTES_AN_ITEM = 70_000, 80
_MOST_BYTES = 120_000_000


class RecentGames:
    """Nothing depends on what it holds. A game that it hands out holds until the next is asked."""

    def __init__(self, most_bytes: int = _MOST_BYTES) -> None:
        self._games: dict[tuple[str, Rules], Game] = {}  # the least recently used first
        self._room = most_bytes

    def get(self, position: str, rules: Rules) -> Game:
        check_length(position)
        game = self._extended(position, rules) or Game.from_position(position, rules)
        self._games[position, rules] = game
        self._room -= _size(position, game)
        while self._room < 0:
            self._take(*next(iter(self._games)))
        return game

    def _extended(self, position: str, rules: Rules) -> Game | None:
        known = position
        for _ in range(_MOST_NEW_WORDS):
            if game := self._take(known, rules):
                return game if extend(game, known, position[len(known) :]) else None
            known = known.rpartition(" ")[0]
        return None

    def _take(self, position: str, rules: Rules) -> Game | None:
        if game := self._games.pop((position, rules), None):
            self._room += _size(position, game)
        return game


def check_length(position: str) -> None:
    if len(position) > 2 * MOST_WORDS and len(position.split(maxsplit=MOST_WORDS)) > MOST_WORDS:
        raise PositionError(f"the position is longer than {MOST_WORDS} words")


def _size(position: str, game: Game) -> int:
    return len(position) + _BYTES_A_GAME + _BYTES_AN_ITEM * len(game._items)
