"""One game between a person and an engine. All that it tells is taken from the person's view."""

import hashlib
import secrets
from collections.abc import Iterable
from dataclasses import replace
from typing import Self

from shrine_ai import (
    Game,
    GameRecord,
    IllegalMoveError,
    Move,
    Player,
    RecordError,
    Rules,
    ShrineError,
    Words,
)
from shrine_ai._base.numbers import whole_number
from shrine_ai._gui.autoplay import Autoplay
from shrine_ai._gui.resignation import Resignation

HUMAN = Player("Human", human=True)
_TOOK_OVER = "TookOverAt"  # the person's option in a record: how many items came before them


class TurnError(ShrineError):
    """Something that cannot be done at this point of the game."""


def told_until(game: Game, count: int) -> Game:
    """A told game of the first `count` items."""
    fields = game.position().partition(" moves")[0]
    return Game.from_position(f"{fields} moves {' '.join(game.history()[:count])}", game.rules)


class Session:
    def __init__(
        self,
        rules: Rules,
        seat: int,
        opponent: Player,
        seed: int | None = None,
        moves: Iterable[str] = (),
        origin: Game | None = None,
    ) -> None:
        """With `origin`, a told game that shows both hands, the seed deals only what follows."""
        self.rules = rules
        self.seat = seat
        self.opponent = opponent
        self.seed = secrets.randbits(128) if seed is None else seed
        self.origin = origin
        self.words = Words(seat, "the engine")
        self.resigner: int | None = None
        self.resignation = Resignation()
        self._first_item = len(origin.history()) if origin else 0
        self._automatic: set[int] = set()  # the items that `Autoplay` chose
        self._game = self._deal(moves)
        self.view = self._game.view(seat)
        self.steps = self.words.steps(self.view)
        self._play_routine_moves(None)

    @classmethod
    def from_record(cls, record: GameRecord) -> Self:
        humans = [seat for seat, player in enumerate(record.players, 1) if player.human]
        if len(humans) != 1 or record.seed is None:
            raise RecordError("only a game with a seed and one human player can be resumed")
        told, seat = record.game(), humans[0]
        first = whole_number(record.players[seat - 1].options.get(_TOOK_OVER, ""))
        moves = [item for item in told.history()[first:] if not item.startswith("+")]
        origin = None if first is None else told_until(told, first)
        try:
            session = cls(record.rules, seat, record.players[2 - seat], record.seed, moves, origin)
        except IllegalMoveError:
            session = None
        if session is None or not session._game.position().startswith(told.position()):
            raise RecordError("the record's seed does not deal its cards")
        if record.result is not None and told.result is None:
            session.resigner = 2 if record.result == "p1win" else 1
        return session

    @property
    def next(self) -> str:
        """Who moves: "you", "engine" or, once the game is over, "none"."""
        if self.resigner or self._game.mover is None:
            return "none"
        return "you" if self._game.mover == self.seat else "engine"

    @property
    def log(self) -> list[str]:
        return [step.text for step in self.steps]

    @property
    def commitment(self) -> str:
        return hashlib.sha256(str(self.seed).encode()).hexdigest()

    @property
    def can_undo(self) -> bool:
        return self.next != "none" and self._last_choice() is not None

    @property
    def engine_resigns(self) -> bool:
        """Whether the engine's offer to resign stands."""
        return self.next != "none" and self.resignation.offered

    def record(self) -> GameRecord:
        """Shows every card: not for the person's eyes before the game is over."""
        human = HUMAN
        if self.origin:
            human = replace(HUMAN, options={_TOOK_OVER: str(self._first_item)})
        players = (human, self.opponent) if self.seat == 1 else (self.opponent, human)
        return GameRecord.from_game(self._game, players, loser=self.resigner, seed=self.seed)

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

    def play(self, move: Move | str, mover: str, autoplay: Autoplay | None = None) -> None:
        """Plays a move, and then those of the person's that are forced or left to `autoplay`."""
        self.require(mover)
        if mover == "you":
            # Tried on the view first, so that a refusal cannot speak of a hidden card.
            self.view.copy().play(Move.parse(str(move)))
        self._make(move)
        self._play_routine_moves(autoplay)

    def undo(self) -> None:
        """Goes back to the last move that the person chose."""
        kept = self._last_choice()
        if kept is None or self.next == "none":
            raise TurnError("there is no move to take back")
        item = self.steps[kept].item
        del self.steps[kept:]
        self._automatic = {earlier for earlier in self._automatic if earlier < item}
        self._game = self._deal(str(it.move) for it in self.steps if it.item >= self._first_item)
        self.view = self._game.view(self.seat)
        self.resignation.withdraw()

    def resign(self) -> None:
        if self.next == "none":
            raise TurnError("the game is over")
        self.resigner = self.seat

    def answer_resignation(self, accept: bool) -> None:
        if not self.engine_resigns:
            raise TurnError("the engine has not offered to resign")
        if accept:
            self.resigner = 3 - self.seat
        else:
            self.resignation.decline()

    def _deal(self, moves: Iterable[str]) -> Game:
        game = (
            self.origin.sample(self.seed) if self.origin else Game.from_seed(self.seed, self.rules)
        )
        for move in moves:
            game.play(move)
        return game

    def _make(self, move: Move | str) -> None:
        known = len(self.view.history())
        self._game.play(move)
        for item in self._game.history(self.seat)[known:]:
            self.view.play(item)
        self.steps += self.words.steps(self.view, known)

    def _play_routine_moves(self, autoplay: Autoplay | None) -> None:
        while self.next == "you":
            moves = self.view.legal_moves()
            move = moves[0] if len(moves) == 1 else autoplay and autoplay.move(self.view)
            if not move:
                return
            self._automatic.add(len(self.view.history()))
            self._make(move)

    def _last_choice(self) -> int | None:
        for index, step in reversed(list(enumerate(self.steps))):
            chosen = not step.forced and step.item not in self._automatic
            if step.player == self.seat and chosen and step.item >= self._first_item:
                return index
        return None
