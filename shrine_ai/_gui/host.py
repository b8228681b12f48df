"""Keeps the games at the table going: seats the opponent, saves each move, and resumes."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from shrine_ai import GameRecord, Player, RecordError, Rules, ShrineError
from shrine_ai._base.errors import ErrorCode
from shrine_ai._base.numbers import whole_number
from shrine_ai._gui.autoplay import Autoplay
from shrine_ai._gui.opponent import LEVELS, Opponent
from shrine_ai._gui.rules_in_force import rules_in_force
from shrine_ai._gui.saved_games import DELETED, UNTOUCHED, SavedGames
from shrine_ai._gui.session import Session, own_seat
from shrine_ai._gui.sitting import Sitting

_MOST_OPEN = 16  # any other is read from its file when a tab asks for it


class StaleError(ShrineError):
    """A request that was meant for an earlier state of the game."""

    code = ErrorCode.STALE


class Host:
    """Safe to share between threads. Call `new_game` or `resume` before all else.

    Each tab names its game by its id. Without one, it is the game that was opened last.
    """

    current: Sitting

    def __init__(self, opponent: Opponent, saved_games: SavedGames) -> None:
        self.opponent = opponent
        self.saved_games = saved_games
        self.deleted_games = saved_games.shelf(DELETED)
        self.lock = threading.RLock()
        self._sittings: list[Sitting] = []
        self._successors: dict[str, Sitting] = {}  # by the id of the game whose place each took

    @property
    def session(self) -> Session:
        return self.current.session

    @property
    def game_id(self) -> str:
        return self.current.game_id

    @property
    def revision(self) -> str:
        return self.current.revision

    def setting(self, session: Session) -> str:
        """Any name of the game, the opponent, the seat and the rules, in a line."""
        name, level = self.opponent_of(session)
        order = "first" if session.seat == 1 else "second"
        opponent = f"{name}, level {level}" if level else name
        origin = f"Played on from turn {session.origin.table().turn}" if session.origin else None
        parts = session.source.name, opponent, f"You play {order}", rules_in_force(session.rules)
        return " · ".join(filter(None, (*parts, origin)))

    def opponent_of(self, session: Session) -> tuple[str, int | None]:
        """The name and any level of the engine that plays now, or that played a finished game."""
        player, level = session.opponent, level_of(session.opponent)
        if session.next != "none":
            player = self.opponent.player(level)
        return player.name, level if "Level" in player.options else None

    def new_game(self, rules: Rules, seat: int, level: int, seed: int | None = None) -> Sitting:
        return self._seat(Session.dealt(rules, seat, self.opponent.player(level), seed))

    def take_over(self, record: GameRecord, item: int, seat: int, level: int) -> Sitting:
        """Plays on after that many of a record's items, with the unseen cards dealt anew."""
        return self._seat(Session.taken_over(record, item, seat, self.opponent.player(level)))

    def load(self, record: GameRecord) -> Sitting:
        session = Session(record)
        return self._seat(self._handed_over(session) or session)

    def resume(self, game_id: str) -> Sitting:
        """Leaves the file as it is."""
        with self.lock:
            self._successors.pop(game_id, None)
            if (sitting := self._open(game_id)) and not sitting.adopt_edits():
                self._sittings.remove(sitting)
            sitting = self.find(game_id)
        self._prepare(sitting.session)
        self.current = sitting
        return sitting

    def find(self, game_id: str | None) -> Sitting:
        """A game that was deleted, or begun against another engine, gives way to a new one."""
        with self.lock:
            if game_id is None:
                return self.current
            if sitting := self._open(game_id) or self._successors.get(game_id):
                return sitting
            session = Session(self._read(game_id))
            if successor := self._handed_over(session):
                return self._succeed(game_id, successor)
            return self._keep(Sitting(session, self.saved_games, game_id))

    def record(self, game_id: str) -> GameRecord:
        with self.lock:
            sitting = self._open(game_id)
            if sitting and sitting.adopt_edits():
                return sitting.session.record()
            return self._read(game_id)

    def own_games(self) -> Iterator[tuple[str, GameRecord]]:
        """The person's games against an engine, the last first, whatever else is in the folder."""
        shelves = (self.saved_games, self.saved_games.shelf(UNTOUCHED))
        files = [(shelf.saved_at(it), it) for shelf in shelves for it in shelf.ids()]
        for _, game_id in sorted(files, reverse=True):
            with suppress(RecordError):
                if own_seat(record := self._read(game_id)) and record.seed is not None:
                    yield game_id, record

    def give_name(self, game_id: str, name: str | None) -> None:
        with self.lock:
            self.saved_games.give_name(game_id, name)
            if sitting := self._open(game_id):
                sitting.adopt_edits()

    def restore(self, game_id: str) -> str:
        """Returns the game's id among the saved ones."""
        with self.lock:
            restored = self.deleted_games.move(game_id, self.saved_games)
            self._successors.pop(restored, None)
            return restored

    def delete(self, game_id: str) -> str:
        """Returns the game's id among the deleted ones. A new deal takes its place in its tab."""
        with self.lock:
            kept_as = self.saved_games.move(game_id, self.deleted_games)
            if sitting := self._open(game_id):
                self._sittings.remove(sitting)
                self._successors = {k: v for k, v in self._successors.items() if v is not sitting}
                old = sitting.session
                opponent = self.opponent.player(level_of(old.opponent))
                successor = self._succeed(game_id, Session.dealt(old.rules, old.seat, opponent))
                if sitting is self.current:
                    self.current = successor
            return kept_as

    @contextmanager
    def at(self, revision: str, game_id: str | None = None) -> Iterator[Sitting]:
        """Holds a game still, provided that it is as the caller last saw it."""
        with self.lock:
            sitting = self.find(game_id)
            if revision != sitting.revision:
                raise StaleError("the game has moved on")
            yield sitting

    @contextmanager
    def changing(self, revision: str, game_id: str | None = None) -> Iterator[Sitting]:
        with self.at(revision, game_id) as sitting:
            yield sitting
            sitting.save()

    def advance(
        self,
        revision: str,
        beat: int | None = None,
        autoplay: Autoplay | None = None,
        game_id: str | None = None,
    ) -> tuple[Sitting, int]:
        """Has the engine make one decision, and also returns the number of steps before it.

        With `beat`, it goes on to the end of the turn or the person's next choice, and a draw with
        its action takes that many milliseconds. The game is not held while it thinks.
        """
        pace = self.opponent.pace if beat is None else beat // 2
        with self.at(revision, game_id) as sitting:
            session = sitting.session
            view, known = session.engine_view(), len(session.steps)
        turn, level = view.table().turn, level_of(session.opponent)
        while True:
            decision = self.opponent.choose(view, level, session.commitment, pace)
            with self.lock:
                with self.changing(revision, sitting.game_id) as sitting:
                    session = sitting.session
                    session.limit = self.opponent.player(level, pace).limit
                    session.resignation.note(turn, decision.winrate)
                    session.play(decision.move, "engine", autoplay)
                if beat is None or session.next != "engine" or session.view.table().turn != turn:
                    return sitting, known
                view, revision = session.engine_view(), sitting.revision

    def _open(self, game_id: str) -> Sitting | None:
        return next((it for it in self._sittings if it.game_id == game_id), None)

    def _read(self, game_id: str) -> GameRecord:
        untouched = self.saved_games.shelf(UNTOUCHED)
        is_untouched = untouched.holds(game_id) and not self.saved_games.holds(game_id)
        return (untouched if is_untouched else self.saved_games).read(game_id)

    def _handed_over(self, session: Session) -> Session | None:
        if session.next == "none" or self.opponent.is_same_as(session.opponent):
            return None
        return session.against(self.opponent.player(level_of(session.opponent)))

    def _succeed(self, game_id: str, session: Session) -> Sitting:
        sitting = self._successors[game_id] = self._keep(Sitting(session, self.saved_games))
        sitting.save()
        return sitting

    def _prepare(self, session: Session) -> None:
        if session.next != "none":
            self.opponent.prepare(session.rules, level_of(session.opponent), session.commitment)

    def _seat(self, session: Session) -> Sitting:
        self._prepare(session)
        with self.lock:
            self.current = self._keep(Sitting(session, self.saved_games))
            self.current.save()
            return self.current

    def _keep(self, sitting: Sitting) -> Sitting:
        older = self._sittings[:-_MOST_OPEN]
        in_use = [self.current, *self._successors.values()] if older else []
        needed = [it for it in older if it.warning or it in in_use]
        self._sittings = [*needed, *self._sittings[-_MOST_OPEN:], sitting]
        return sitting


def level_of(player: Player) -> int:
    level = whole_number(player.options.get("Level", ""))
    return level if level is not None and level in LEVELS else LEVELS[-1]
