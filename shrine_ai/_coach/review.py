"""The review of one game: each decision on what its player knew, and luck apart from skill."""

from collections.abc import Callable, Iterator
from typing import Any

from shrine_ai._base.errors import SearchError, quote
from shrine_ai._coach.account import JudgedMove, account, count_luck, swings
from shrine_ai._coach.comparison import comparing
from shrine_ai._coach.habits import habits
from shrine_ai._coach.judging import Judging, with_views
from shrine_ai._coach.loading import check_record
from shrine_ai._coach.makers import Makers
from shrine_ai._coach.mistakes import mistake_json, reasons_json
from shrine_ai._engine.engine import Engine
from shrine_ai._explain.steps import Step
from shrine_ai._explain.words import Words
from shrine_ai._game.game import Game
from shrine_ai._game.records import GameRecord, Player

NODES = 150_000  # for each of the two looks
_COSTLIEST = 3
_JUDGING = 0.9  # its share of the work

Json = dict[str, Any]


def review(
    game: GameRecord | Game,
    *,
    nodes: int = NODES,
    on_progress: Callable[[float], object] | None = None,
) -> Json:
    """The mistakes and the luck of a game that shows every card. docs/review.md has the keys."""
    work = start_review(game, nodes)
    for done in work.run():
        if on_progress:
            on_progress(done)
    return work.report()


def start_review(
    game: GameRecord | Game, nodes: int, new_engine: Callable[..., Engine] = Engine
) -> "Review":
    if type(nodes) is not int or not 1 <= nodes <= 10**12:
        raise SearchError(f"nodes must be a whole number from 1 to 10^12, not {quote(nodes)}")
    if isinstance(game, Game):
        game = GameRecord.from_game(game, (Player("Player 1"), Player("Player 2")))
    return Review(game, nodes, new_engine)


class Review:
    """Iterate over `run()` to the end, and then read `report()`."""

    def __init__(
        self,
        record: GameRecord,
        nodes: int = NODES,
        new_engine: Callable[..., Engine] = Engine,
        speaks_to_human: bool = False,
    ) -> None:
        self.record, self.game = record, check_record(record)
        self.steps: list[Step] = []
        self._nodes, self._new_engine = nodes, new_engine
        self._makers = Makers(record)
        # Before a take-over, "you" would name the wrong player.
        self.reader = self.human if speaks_to_human and not self._makers.take_overs else None
        self._words = Words(self.reader)
        self._moves: list[JudgedMove] = []
        self._mistakes: dict[int, Json] = {}  # by item

    @property
    def human(self) -> int | None:
        """The seat of the one person who played, if there was just one."""
        seats = [seat for seat, player in enumerate(self.record.players, 1) if player.human]
        return seats[0] if len(seats) == 1 else None

    def run(self) -> Iterator[float]:
        """Yields the share of the work that is done."""
        return (done for done in self.slices() if done is not None)

    def slices(self) -> Iterator[float | None]:
        """`run`, which also yields None every millisecond or so."""
        for step in self._words.walk(self.game):
            self.steps.append(step)
            yield None
        judging = Judging(self.game, self.steps, self._nodes, self._new_engine)
        for done in judging.slices():
            yield done and _JUDGING * done
        verdicts = judging.verdicts
        self._moves = [JudgedMove(it, verdicts[it.item], self._makers.of(it)) for it in self.steps]
        count_luck(self._moves, self.game.result)
        marked = [move.step for move in self._moves if move.is_marked]
        for count, (step, view) in enumerate(with_views(self.game, marked)):
            verdict = verdicts[step.item]
            why = yield from comparing(
                view, step.move, verdict.rival, words=self._words, net=judging.net
            )
            self._mistakes[step.item] = mistake_json(view, step.move, verdict) | reasons_json(why)
            yield _JUDGING + (1 - _JUDGING) * count / len(marked)
        yield 1.0

    def report(self) -> Json:
        """docs/review.md describes the keys."""
        swung = swings(self._moves, self.game.result, self.reader)
        return {
            "result": self.record.result,
            "outcome": self._words.outcome(self.record),
            "rules": self.record.rules.options(),
            "players": [self._report_player(seat) for seat in (1, 2)],
            "moves": [self._report_move(it, swung.get(it.step.item, [])) for it in self._moves],
        }

    def _report_player(self, seat: int) -> Json:
        own = {
            index: move
            for index, move in enumerate(self._moves)
            if move.step.player == seat and move.maker.role == "player"
        }
        mistakes = {at: self._mistakes[it.step.item] for at, it in own.items() if it.is_marked}
        terms = account(self._moves, seat, self.game.result, self.record.result)
        return {
            "name": self.record.players[seat - 1].name,
            "choices": sum(not move.step.forced for move in own.values()),
            "mistakes": len(mistakes),
            "loss": abs(terms["own_mistakes"]),
            "luck": terms["luck"],
            "account": terms,
            "costliest": sorted(mistakes, key=lambda index: -own[index].loss)[:_COSTLIEST],
            "habits": habits(mistakes.values(), "You" if seat == self.human else f"Player {seat}"),
        }

    def _report_move(self, move: JudgedMove, swung: list[Json]) -> Json:
        step = move.step
        return {
            "turn": step.tables[0].turn,
            "item": step.item,
            "player": step.player,
            "made_by": move.maker.role,
            "maker": move.maker.name,
            "take_over": step.item in self._makers.take_overs,
            "move": str(step.move),
            "cards": step.move.cards,
            "text": step.text,
            "forced": step.forced,
            "before": move.verdict.prospect,
            "winrate": move.verdict.winrate,
            "luck": move.luck,
            "swings": swung,
            "mistake": self._mistakes.get(step.item),
        }
