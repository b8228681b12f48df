"""The backend whose searches are calls of a user's function."""

import random
import threading
import traceback
from collections.abc import Callable
from time import perf_counter
from typing import Any

from shrine_ai._base.errors import IllegalMoveError, ShrineError, quote
from shrine_ai._engine.results import SearchResult
from shrine_ai._game.game import Game, knowledge_of
from shrine_ai._game.move import Move
from shrine_ai._protocol.backend import Backend
from shrine_ai._protocol.chooser import Chooser, Limits
from shrine_ai._protocol.display import info_lines
from shrine_ai._protocol.options import Option, Settings
from shrine_ai._seam.playing import mix


class BotBackend(Backend):
    def __init__(
        self, choose: Chooser, warm_up: Callable[[], object] | None, own: tuple[Option, ...]
    ) -> None:
        super().__init__({"evaluator": "playout", "hash_mb": 1})  # only for `query odds`
        self._choose, self._warm_up, self._own = choose, warm_up, own

    def preload(self) -> None:
        game = Game.from_position("fen seed 0 moves draw")
        game.view(1).sample(0).legal_moves()
        Game.from_position(game.position(1) + " pass draw").sample(0)

    def warm_up(self) -> None:
        self.preload()
        if self._warm_up:
            self._warm_up()
            self._warm_up = None

    def search(
        self,
        limits: dict[str, Any],
        stop: threading.Event,
        settings: Settings,
        send: Callable[[str], None],
    ) -> str:
        started, view = perf_counter(), self._game.view(self._game.mover or 1)
        legal = view.legal_moves()
        moves = tuple(limits.pop("moves", legal))
        seed = mix(settings["Seed"], int(knowledge_of(view)["key"])) % 2**63
        choice: Move | str | SearchResult = moves[0]
        if len(moves) > 1:
            random.seed(seed)  # so that `go nodes` can be repeated, as the protocol asks
            options = {option.name: settings[option.name] for option in self._own}
            try:
                choice = self._choose(
                    view, Limits(moves, seed, **limits, stop=stop, options=options)
                )
            except Exception:
                traceback.print_exc()
                raise
        named = choice.move if isinstance(choice, SearchResult) else choice
        if not isinstance(named, Move | str):
            raise ShrineError(f"`choose` must return a move, not {quote(named)}")
        if (move := Move.parse(str(named))) not in legal:
            raise IllegalMoveError(f"`choose` returned {quote(move)}, which is illegal here")
        if limits.get("infinite"):
            stop.wait()
        if move not in moves:  # it paid no heed to `searchmoves`
            choice = move = moves[0]
        if isinstance(choice, SearchResult):
            return f"{info_lines(choice, 1)}\nbestmove {move}"
        time = round(1000 * (perf_counter() - started))
        return f"info nodes 0 time {time} score cp 0 winrate 0.5 pv {move}\nbestmove {move}"
