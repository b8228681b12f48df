"""One game between a person and an engine. All that it tells is taken from the person's view."""

import hashlib
import secrets
from collections.abc import Iterable
from typing import Self

from shrine_ai._base.errors import IllegalMoveError, ShrineError
from shrine_ai._explain.steps import Step, opening
from shrine_ai._explain.words import Words
from shrine_ai._game.game import Game
from shrine_ai._game.move import Move
from shrine_ai._game.records import GameRecord, Player, RecordError
from shrine_ai._game.rules import Rules

HUMAN = Player("Human", human=True)


class TurnError(ShrineError):
    """Something that cannot be done at this point of the game."""


class Session:
    def __init__(
        self,
        rules: Rules,
        seat: int,
        opponent: Player,
        seed: int | None = None,
        moves: Iterable[str] = (),
    ) -> None:
        self.rules = rules
        self.seat = seat
        self.opponent = opponent
        self.seed = secrets.randbits(128) if seed is None else seed
        self.resigned = False
        self.words = Words(seat, "the engine")
        self.steps: list[Step] = []
        self.log: list[str] = []  # a line for each step
        self._game = self._deal(moves)
        self.view = opening(self._game, seat)
        self._catch_up()
        self._play_forced_moves()

    @classmethod
    def from_record(cls, record: GameRecord) -> Self:
        humans = [seat for seat, player in enumerate(record.players, 1) if player.human]
        if len(humans) != 1 or record.seed is None:
            raise RecordError("only a game with a seed and one human player can be resumed")
        told = record.game()
        moves = [item for item in told.history() if not item.startswith("+")]
        seat = humans[0]
        try:
            session = cls(record.rules, seat, record.players[2 - seat], record.seed, moves)
        except IllegalMoveError:
            session = None
        if session is None or not session._game.position().startswith(told.position()):
            raise RecordError("the record's seed does not deal its cards")
        session.resigned = record.result is not None and told.result is None
        return session

    @property
    def next(self) -> str:
        """Who moves: "you", "engine" or, once the game is over, "none"."""
        if self.resigned or self._game.mover is None:
            return "none"
        return "you" if self._game.mover == self.seat else "engine"

    @property
    def commitment(self) -> str:
        return hashlib.sha256(str(self.seed).encode()).hexdigest()

    @property
    def can_undo(self) -> bool:
        return self.next != "none" and self._last_choice() is not None

    def record(self) -> GameRecord:
        """Shows every card: not for the person's eyes before the game is over."""
        players = (HUMAN, self.opponent) if self.seat == 1 else (self.opponent, HUMAN)
        loser = self.seat if self.resigned else None
        return GameRecord.from_game(self._game, players, loser=loser, seed=self.seed)

    def outcome(self) -> str | None:
        return self.words.outcome(self.record()) if self.next == "none" else None

    def shown(self) -> Game:
        """The game as the person may see it now."""
        return self._game if self.next == "none" else self.view

    def engine_view(self) -> Game:
        self.require("engine")
        return self._game.view(3 - self.seat)

    def require(self, mover: str) -> None:
        if self.next == "none":
            raise TurnError("the game is over")
        if self.next != mover:
            raise TurnError("it is your move" if self.next == "you" else "it is the engine's move")

    def play(self, move: Move | str, mover: str) -> None:
        """Plays a move, and then those of the person's that are forced."""
        self.require(mover)
        if mover == "you":
            # Tried on the view first, so that a refusal cannot speak of a hidden card.
            self.view.copy().play(Move.parse(str(move)))
        self._game.play(move)
        self._catch_up()
        self._play_forced_moves()

    def undo(self) -> None:
        """Goes back to the person's last real choice."""
        if not self.can_undo:
            raise TurnError("there is no move to take back")
        kept = self._last_choice()
        del self.steps[kept:], self.log[kept:]
        self._game = self._deal(str(step.move) for step in self.steps)
        self.view = self._game.view(self.seat)

    def resign(self) -> None:
        if self.next == "none":
            raise TurnError("the game is over")
        self.resigned = True

    def _deal(self, moves: Iterable[str]) -> Game:
        return Game.from_position(f"fen seed {self.seed} moves {' '.join(moves)}", self.rules)

    def _catch_up(self) -> None:
        known, self.view = len(self.view.history()), self._game.view(self.seat)
        steps = self.words.steps(self.view, known)
        self.steps += steps
        self.log += [step.text for step in steps]

    def _play_forced_moves(self) -> None:
        while self.next == "you" and len(moves := self.view.legal_moves()) == 1:
            self._game.play(moves[0])
            self._catch_up()

    def _last_choice(self) -> int | None:
        for index in reversed(range(len(self.steps))):
            if self.steps[index].player == self.seat and not self.steps[index].forced:
                return index
        return None
