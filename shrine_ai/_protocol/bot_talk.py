"""The talk whose searches are calls of a user's function."""

import random
import traceback
from collections.abc import Callable

import numpy as np

from shrine_ai._base.errors import IllegalMoveError, ShrineError, quote
from shrine_ai._engine.results import SearchResult, fill_findings
from shrine_ai._engine.searchers import now
from shrine_ai._game.game import Game, knowledge_of
from shrine_ai._game.move import Move, move_of
from shrine_ai._game.rules import Rules
from shrine_ai._protocol.chooser import Chooser, Limits
from shrine_ai._protocol.opening import Send
from shrine_ai._protocol.options import read_own
from shrine_ai._protocol.talk import Talk
from shrine_ai._seam import playing, talking
from shrine_ai._seam.declaring import Option
from shrine_ai._seam.memory import Block
from shrine_ai._seam.playing import GAME, mix
from shrine_ai._seam.texts import ask_json


class BotTalk(Talk):
    _SPEAKER = talking.BOT

    def __init__(
        self,
        handshake: str,
        send: Send,
        choose: Chooser,
        warm_up: Callable[[], object] | None,
        own: tuple[Option, ...],
    ) -> None:
        super().__init__(handshake, send)
        self._choose, self._own_warm_up, self._own = choose, warm_up, own
        self._values = {option.name: option.default for option in own}
        self._is_warm = False

    def preload(self) -> None:
        game = Game.from_position("fen seed 0 moves draw")
        game.view(1).sample(0).legal_moves()
        Game.from_position(game.position(1) + " pass draw").sample(0)

    def _warm_up(self) -> None:
        if not self._is_warm:
            self.preload()
            if self._own_warm_up:
                self._own_warm_up()
            self._is_warm = True

    def _set_own(self, told: str) -> None:
        self._values.update([read_own(told, self._own)])

    def _search(self) -> None:
        self._heed()
        started, view = now(), self._view()
        limits = self._limits(view)
        choice = self._ask(view, limits) if len(limits.moves) > 1 else limits.moves[0]
        named = choice.move if isinstance(choice, SearchResult) else choice
        if not isinstance(named, Move | str):
            raise ShrineError(f"`choose` must return a move, not {quote(named)}")
        if (move := Move.parse(str(named))) not in view.legal_moves():
            raise IllegalMoveError(f"`choose` returned {quote(move)}, which is illegal here")
        if limits.infinite:
            self._stop.wait()
        if move not in limits.moves:  # it paid no heed to `searchmoves`
            choice = move = limits.moves[0]
        if isinstance(choice, SearchResult):
            fill_findings(self._searchers.memory["findings"], choice)
            self._say(talking.end_go, self._searchers.memory)
            return
        with self._lock:
            info = f"info nodes 0 time {round(now() - started)} score cp 0 winrate 0.5 pv {move}"
            self._send(f"{info}\nbestmove {move}")
            self._talk["is_searching"] = False

    def _ask(self, view: Game, limits: Limits) -> Move | str | SearchResult:
        random.seed(limits.seed)  # so that `go nodes` can be repeated, as the protocol asks
        try:
            return self._choose(view, limits)
        except Exception:
            traceback.print_exc()
            raise

    def _view(self) -> Game:
        room = 8 * int(self._shown["game"]["history"]["count"])
        block = Block(GAME, room, np.frombuffer(self._shown, "u1", GAME.itemsize + room).tobytes())
        return Game(block, Rules.from_options(ask_json(playing.put_standing, block)["rules"]))

    def _limits(self, view: Game) -> Limits:
        told = self._talk["orders"]["limits"]
        wanted = told["moves"]["moves"][: told["moves"]["count"]].tolist()
        names = "nodes", "depth", "movetime", "clock", "increment"
        return Limits(
            tuple(map(move_of, wanted) if wanted else view.legal_moves()),
            mix(int(self._settings["seed"]), int(knowledge_of(view)["key"])) % 2**63,
            **{name: int(told[name]) for name in names if told[name] >= 0},
            infinite=bool(told["infinite"]),
            stop=self._stop,
            options=self._values.copy(),
        )
