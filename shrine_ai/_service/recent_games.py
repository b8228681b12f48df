"""The games last asked about, so that a longer position costs only its new items."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from shrine_ai._base.errors import ShrineError, TooLargeError
from shrine_ai._game.cards import split_words
from shrine_ai._game.game import Game
from shrine_ai._game.rules import Rules

MOST_WORDS = 10_000  # of a position; a game to the default turn limit has some 2,000
_MOST_NEW_WORDS = 64
# Roughly, with both views and the events.
_BYTES_A_GAME, _BYTES_AN_ITEM = 70_000, 80
_MOST_BYTES = 120_000_000


class RecentGames:
    """Nothing depends on what it holds. Threads may share it, and none waits for another's work."""

    def __init__(self, most_bytes: int = _MOST_BYTES) -> None:
        self._games: dict[tuple[str, Rules], Game] = {}  # the least recently used first
        self._room = most_bytes
        self._lock = threading.Lock()

    @contextmanager
    def borrowed(self, position: str, rules: Rules) -> Iterator[Game]:
        """The caller's alone within the block. Then it is kept, with the views made meanwhile."""
        check_length(position)
        known, game = self._longest_start(position, rules)
        if not (game and _extend(game, known, position[len(known) :])):
            game = Game.from_position(position, rules)
        yield game
        with self._lock:
            self._forget(known, rules)
            self._forget(position, rules)
            self._games[position, rules] = game
            self._room -= _size(position, game)
            while self._room < 0:
                self._forget(*next(iter(self._games)))

    def _longest_start(self, position: str, rules: Rules) -> tuple[str, Game | None]:
        known = position
        for _ in range(_MOST_NEW_WORDS):
            with self._lock:
                if game := self._games.get((known, rules)):
                    return known, game.copy()
            known = known.rpartition(" ")[0]
        return position, None

    def _forget(self, position: str, rules: Rules) -> None:
        if game := self._games.pop((position, rules), None):
            self._room += _size(position, game)


def check_length(position: str) -> None:
    if len(position) > 2 * MOST_WORDS and len(position.split(maxsplit=MOST_WORDS)) > MOST_WORDS:
        raise TooLargeError(f"the position is longer than {MOST_WORDS} words")


def _extend(game: Game, previous: str, tail: str) -> bool:
    """Plays what a position adds to the `previous` one. False leaves it to a reading of it all."""
    if "moves" not in previous and split_words(tail)[:1] not in ([], ["moves"]):
        return False
    try:
        game.play_all(tail)
    except ShrineError:
        return False
    return True


def _size(position: str, game: Game) -> int:
    return len(position) + _BYTES_A_GAME + _BYTES_AN_ITEM * game.item_count
