"""The commands that need the compiled code: positions, queries and searches."""

import threading
from collections.abc import Callable
from typing import Any

from shrine_ai._base.errors import IllegalMoveError, NotationError, SearchError, ShrineError, quote
from shrine_ai._engine.engine import Engine, SearchResult
from shrine_ai._game.cards import split_words
from shrine_ai._game.game import Game
from shrine_ai._game.move import Move
from shrine_ai._game.rules import Rules
from shrine_ai._protocol.display import draw_table, info_lines
from shrine_ai._protocol.limits import read_limits
from shrine_ai._protocol.options import Settings

_QUERIES = "gameover, p1turn, result, next, moves, state, view p1|p2 or odds hand|deck|buried"


class Backend:
    """An engine and its position. The caller knows whether the last `set_position` succeeded."""

    _game: Game

    def __init__(self, engine_keywords: dict[str, Any]) -> None:
        self._engine = Engine(**engine_keywords)
        self._text = ""  # what `_game` was read from; empty if it may not be extended

    def configure(self, engine_keywords: dict[str, Any], changed: str) -> None:
        """The net's file is read only when it is named, since it may have changed or gone."""
        if changed != "eval_file":
            engine_keywords = engine_keywords | {"eval_file": self._engine.net}
        self._engine = Engine(**engine_keywords)

    def preload(self) -> None:
        """What another thread may do ahead of `warm_up`."""
        self.warm_up()

    def warm_up(self) -> None:
        _warm_up_games()
        self._engine.warm_up()

    def set_position(self, text: str, rules: Rules) -> None:
        """Referees send the whole game at every move, so only what is new in it is played."""
        previous, self._text = self._text, ""
        extends = previous and text.startswith(previous) and rules == self._game.rules
        if not (extends and extend(self._game, previous, text[len(previous) :])):
            self._game = Game.from_position(text, rules)
        self._text = text

    def draw(self) -> str:
        return draw_table(self._game)

    def query(self, text: str) -> str:
        game = self._game
        match text.lower().split():
            case ["gameover"]:
                words = [str(game.result is not None).lower()]
            case ["p1turn"]:
                words = [str((game.mover or game.table().turn) % 2 == 1).lower()]
            case ["result"]:
                words = [game.result or "none"]
            case ["next"]:
                words = [game.next]
            case ["moves"]:
                words = list(map(str, game.legal_moves()))
            case ["state"]:
                words = [str(game.table())]
            case ["view", "p1" | "p2" as player]:
                words = [game.position(int(player[1]))]
            case ["odds", "hand" | "deck" | "buried" as zone]:
                odds = self._engine.odds(game, zone)
                words = [f"{card} {mean:.6g}" for card, mean in odds.items()]
            case _:
                raise NotationError(f"unknown query {quote(text)}; ask for {_QUERIES}")
        return " ".join(["response", *words])

    def read_go(self, text: str) -> dict[str, Any]:
        """The keywords of `Engine.search`. All refusals come from here, before a search starts."""
        game = self._game
        if game.mover is None:
            raise SearchError("the game is over" if game.result else "chance is due, not a move")
        legal = game.legal_moves()
        limits, named = read_limits(text, game.mover)
        if named is not None:
            limits["moves"] = [Move.parse(word) for word in dict.fromkeys(split_words(named))]
            if not limits["moves"]:
                raise SearchError("searchmoves names no move")
            for move in limits["moves"]:
                if move not in legal:
                    raise IllegalMoveError(f"searchmoves: {quote(move)} is illegal here")
        return limits

    def search(
        self,
        limits: dict[str, Any],
        stop: threading.Event,
        settings: Settings,
        send: Callable[[str], None],
    ) -> str:
        """Sends progress, and returns the last `info` lines with the `bestmove`."""
        multi_pv = settings["MultiPV"]

        def report(result: SearchResult) -> None:
            send(info_lines(result, multi_pv))

        result = self._engine.search(self._game, **limits, stop=stop, on_info=report)
        return f"{info_lines(result, multi_pv)}\nbestmove {result.move}"


def extend(game: Game, previous: str, tail: str) -> bool:
    """Plays what a position adds to the `previous` one, from which `game` was read.

    False leaves the verdict on the text to a reading of all of it.
    """
    words = split_words(tail)
    if tail[:1].strip() or not ("moves" in previous or words[:1] in ([], ["moves"])):
        return False
    try:
        game.play_all(tail)
    except ShrineError:
        return False
    return True


def _warm_up_games() -> None:
    game = Game.from_seed(0)
    game.play(game.legal_moves()[0])
    game.view(1)
