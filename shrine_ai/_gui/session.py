"""One game between a person and an engine. All that it tells is taken from the person's view."""

import hashlib
import secrets
from contextlib import suppress
from dataclasses import replace
from typing import Self

from shrine_ai import Game, GameRecord, IllegalMoveError, Move, Player, RecordError, Rules, Words
from shrine_ai._base.errors import TurnError
from shrine_ai._base.numbers import whole_number
from shrine_ai._game.records import TakeOver
from shrine_ai._gui.autoplay import Autoplay
from shrine_ai._gui.resignation import Resignation

HUMAN = Player("Human", human=True)
_TOOK_OVER_AT = "TookOverAt"  # the person's option in records that are older than `take_overs`


def own_seat(record: GameRecord) -> int | None:
    """The person's, if it is a game of one person and an engine."""
    seats = [seat for seat, player in enumerate(record.players, 1) if player.human]
    return seats[0] if len(seats) == 1 else None


class Session:
    def __init__(self, source: GameRecord) -> None:
        """Goes on with a record, whose names and comments it keeps."""
        seat = own_seat(source)
        if seat is None or source.seed is None:
            raise RecordError("only a game with a seed and one human player can be resumed")
        self.source = source
        self.rules, self.seat, self.seed = source.rules, seat, source.seed
        self.limit = self.opponent.limit
        self.words = Words(seat, "the engine")
        self.resignation = Resignation()
        self.resigner: int | None = None
        self._has_chosen = False
        self._automatic = set(source.automatic)  # the items that `Autoplay` chose
        self._timed_moves = len(source.times)

        told = source.game()
        first = _first_dealt_item(source, seat)
        self.origin = None if first is None else told.until(min(first, told.item_count))
        self._first_item = first or 0
        self._deal_as(told)
        if source.result is not None and told.result is None:
            self.resigner = 2 if source.result == "p1win" else 1
        self.view = self._game.view(seat)
        self.steps = self.words.steps(self.view)
        self._play_routine_moves(None)

    @classmethod
    def dealt(cls, rules: Rules, seat: int, opponent: Player, seed: int | None = None) -> Self:
        seed = secrets.randbits(128) if seed is None else seed
        players = _seated(HUMAN, seat, opponent)
        return cls(GameRecord.from_game(Game.from_seed(seed, rules), players, seed=seed))

    @classmethod
    def taken_over(cls, record: GameRecord, item: int, seat: int, opponent: Player) -> Self:
        """A new game of a record's first items, which still belong to those who made them."""
        origin = record.game().until(item)
        players = _seated(HUMAN, seat, opponent)
        earlier = [each for each in record.take_overs if each.item < item]
        holders = [each.players for each in record.take_overs if each.item >= item]
        source = replace(
            GameRecord.from_game(origin, players, seed=secrets.randbits(128)),
            automatic=tuple(each for each in record.automatic if each < item),
            take_overs=(*earlier, TakeOver(item, [*holders, record.players][0])),
        )
        return cls(source)

    def against(self, opponent: Player) -> Self:
        """A new game that goes on from here, so that no engine is charged with another's moves."""
        record = self.record()
        players = _seated(record.players[self.seat - 1], self.seat, opponent)
        if any(step.player != self.seat for step in self.steps):
            take_overs = (*record.take_overs, TakeOver(self._game.item_count, record.players))
            record = replace(record, take_overs=take_overs, seed=secrets.randbits(128))
        return type(self)(replace(record, players=players))

    @property
    def opponent(self) -> Player:
        """As the record has it."""
        return self.source.players[2 - self.seat]

    @property
    def is_touched(self) -> bool:
        """Whether there is anything to lose: the person has chosen a move, or the game is over."""
        return self._has_chosen or self.next == "none"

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
        source = self.source
        return replace(
            source.continued(self._game, loser=self.resigner, end=self._forfeit()),
            players=_seated(
                source.players[self.seat - 1], self.seat, replace(self.opponent, limit=self.limit)
            ),
            automatic=tuple(sorted(self._automatic)),
            times=source.times[: self._timed_moves],
        )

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
            self._has_chosen = True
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
        self._timed_moves = min(self._timed_moves, kept)
        self._deal_as(self._game.until(item))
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

    def _forfeit(self) -> str:
        return "resignation" if self.source.result is None else self.source.end

    def _deal_as(self, told: Game) -> None:
        """With an `origin`, the seed deals only what follows it."""
        origin, seed = self.origin, self.seed
        self._game = origin.sample(seed) if origin else Game.from_seed(seed, self.rules)
        with suppress(IllegalMoveError):
            for item in told.history()[self._first_item :]:
                if not item.startswith("+"):
                    self._game.play(item)
        if not self._game.position().startswith(told.position()):
            raise RecordError("the record's seed does not deal its cards")

    def _make(self, move: Move | str) -> None:
        known = self.view.item_count
        self._game.play(move)
        self.view.play_all(self._game.history(self.seat)[known:])
        self.steps += self.words.steps(self.view, known)

    def _play_routine_moves(self, autoplay: Autoplay | None) -> None:
        while self.next == "you":
            moves = self.view.legal_moves()
            move = moves[0] if len(moves) == 1 else autoplay and autoplay.move(self.view)
            if not move:
                return
            if len(moves) > 1:
                self._automatic.add(self.view.item_count)
            self._make(move)

    def _last_choice(self) -> int | None:
        for index, step in reversed(list(enumerate(self.steps))):
            chosen = not step.forced and step.item not in self._automatic
            if step.player == self.seat and chosen and step.item >= self._first_item:
                return index
        return None


def _first_dealt_item(record: GameRecord, seat: int) -> int | None:
    """Where the seed begins to deal in a game that was played on."""
    if record.take_overs:
        return record.take_overs[-1].item
    return whole_number(record.players[seat - 1].options.get(_TOOK_OVER_AT, ""))


def _seated(person: Player, seat: int, opponent: Player) -> tuple[Player, Player]:
    return (person, opponent) if seat == 1 else (opponent, person)
