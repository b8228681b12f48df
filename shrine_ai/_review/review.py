"""Judging a recorded game: each decision on what that player knew, and luck apart from skill."""

from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass
from math import hypot, inf
from typing import Any

from shrine_ai._base.errors import SearchError, quote
from shrine_ai._engine.clock import Budget
from shrine_ai._engine.engine import Engine, Line
from shrine_ai._explain.steps import Step, opening
from shrine_ai._explain.words import Words
from shrine_ai._game.game import Game
from shrine_ai._game.move import Move
from shrine_ai._game.records import GameRecord, Player
from shrine_ai._review.loading import check_record

# The first look shares NODES among all choices, and the second as many among the suspects.
NODES = 150_000
MOST_SUSPECTS = 100
_MOST_NODES_A_CHOICE = 1 / 100  # as shares of NODES
_MOST_NODES_A_SUSPECT = 1 / 30

GRADES = {"blunder": 0.12, "mistake": 0.06, "inaccuracy": 0.02}  # the least loss of each
_LEAST_LOSS = min(GRADES.values())
# A gap must be this many 95% margins, which noise gives once in a thousand tries.
_CERTAINTY = 1.6


@dataclass(frozen=True)
class Mistake:
    better: Move
    better_text: str
    loss: float
    margin: float

    @property
    def grade(self) -> str:
        return next(grade for grade, least in GRADES.items() if self.loss >= least)


@dataclass
class _Verdict:
    winrate: float  # the mover's, after the move played; by the net alone, so free of search noise
    prospect: float  # the same for the net's best move: what the position was worth
    luck: float | None = None  # of the chance that followed, for the mover
    mistake: Mistake | None = None


@dataclass(frozen=True)
class _Suspect:
    index: int
    better: Move
    gap: float


def review(
    game: GameRecord | Game,
    *,
    nodes: int = NODES,
    on_progress: Callable[[float], object] | None = None,
) -> dict[str, Any]:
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
    check_record(game)
    return Review(game, nodes, new_engine)


class Review:
    """Iterate over `run()` to the end, and then read `report()`."""

    def __init__(
        self,
        record: GameRecord,
        nodes: int = NODES,
        new_engine: Callable[..., Engine] = Engine,
        judged: Callable[[Step], bool] = lambda step: True,
    ) -> None:
        self.record = record
        self._game = record.game()
        self._nodes = nodes
        self._new_engine = new_engine
        self._judged = judged
        self.steps = Words().steps(self._game)
        self.last_table = self._game.table()
        self._verdicts: list[_Verdict] = []

    def is_judged(self, step: Step) -> bool:
        """Whether a step is a real choice, and among those in which mistakes are sought."""
        return not step.forced and self._judged(step)

    def run(self) -> Iterator[float]:
        """Yields the share of the work that is done."""
        return (done for done in self.slices() if done is not None)

    def slices(self) -> Iterator[float | None]:
        """`run`, which also yields None every millisecond or so."""
        engine = self._new_engine(seed=1)
        choices = sum(map(self.is_judged, self.steps))
        nodes = self._share(choices, _MOST_NODES_A_CHOICE)
        suspects = []
        for index, (step, view) in enumerate(self._views()):
            quick = yield from _search(engine, view, 1)
            prospect = max(line.winrate for line in quick)
            self._verdicts.append(_Verdict(_line(quick, step.move).winrate, prospect))
            if self.is_judged(step):
                lines = yield from _search(engine, view, nodes)
                gap = lines[0].winrate - _line(lines, step.move).winrate
                if gap >= _LEAST_LOSS:
                    suspects.append(_Suspect(index, lines[0].move, gap))
            yield 0.6 * (index + 1) / len(self.steps)
        self._count_luck()
        suspects.sort(key=lambda suspect: -suspect.gap)
        for done in self._confirm(suspects[:MOST_SUSPECTS]):
            yield None if done is None else 0.6 + 0.4 * done
        yield 1.0

    def report(self) -> dict[str, Any]:
        """docs/review.md describes the keys."""
        moves = [_report_move(*pair) for pair in zip(self.steps, self._verdicts, strict=True)]
        luck = sum((move["luck"] or 0) * (1 if move["player"] == 1 else -1) for move in moves)
        players = []
        for seat, player in enumerate(self.record.players, 1):
            own = [move for move in moves if move["player"] == seat]
            losses = [move["mistake"]["loss"] for move in own if move["mistake"]]
            players.append(
                {
                    "name": player.name,
                    "choices": sum(not move["forced"] for move in own),
                    "mistakes": len(losses),
                    "loss": round(sum(losses), 4),
                    "luck": round(luck if seat == 1 else -luck, 4),
                }
            )
        return {
            "result": self.record.result,
            "outcome": Words().outcome(self.record),
            "rules": self.record.rules.options(),
            "players": players,
            "moves": moves,
        }

    def _views(self) -> Iterator[tuple[Step, Game]]:
        """Each step with its mover's view, which holds until the next is asked for."""
        views = {seat: opening(self._game, seat) for seat in (1, 2)}
        seen = {seat: self._game.history(seat) for seat in (1, 2)}
        start = 0
        for step in self.steps:
            yield step, views[step.player]
            end = start + 1 + len(step.chance)
            for seat, view in views.items():
                for item in seen[seat][start:end]:
                    view.play(item)
            start = end

    def _confirm(self, suspects: list[_Suspect]) -> Iterator[float | None]:
        """The first look picked the largest of many noisy gaps, so only a fresh one can count."""
        engine = self._new_engine(seed=2)
        nodes = self._share(len(suspects), _MOST_NODES_A_SUSPECT)
        waiting = {suspect.index: suspect.better for suspect in suspects}
        for index, (step, view) in enumerate(self._views()):
            if not waiting:
                return
            if better := waiting.pop(index, None):
                lines = yield from _search(engine, view, nodes, [step.move, better])
                played, other = _line(lines, step.move), _line(lines, better)
                loss, margin = other.winrate - played.winrate, hypot(other.margin, played.margin)
                if loss >= _LEAST_LOSS and loss > _CERTAINTY * margin:
                    title = Words().offer(view, better).title
                    self._verdicts[index].mistake = Mistake(better, title, loss, margin)
                yield 1 - len(waiting) / len(suspects)

    def _count_luck(self) -> None:
        """Luck is how the cards changed a winning chance, both ends seen by the same player."""
        final = {"p1win": 1.0, "p2win": 0.0, "draw": 0.5}.get(self._game.result or "")
        coming = {1: final, 2: None if final is None else 1 - final}
        for step, verdict in zip(reversed(self.steps), reversed(self._verdicts), strict=True):
            if step.chance and (after := coming[step.player]) is not None:
                verdict.luck = after - verdict.winrate
            coming[step.player] = verdict.prospect

    def _share(self, parts: int, most: float) -> int:
        return max(1, int(self._nodes * min(1 / max(parts, 1), most)))


def _search(
    engine: Engine, view: Game, nodes: int, moves: list[Move] | None = None
) -> Generator[None, None, tuple[Line, ...]]:
    with engine._start(view, Budget(nodes, inf), moves) as search:
        while search.advance():
            yield
    return search.result().lines


def _line(lines: Iterable[Line], move: Move) -> Line:
    return next(line for line in lines if line.move == move)


def _report_move(step: Step, verdict: _Verdict) -> dict[str, Any]:
    table, mistake = step.tables[0], verdict.mistake
    return {
        "turn": table.turn,
        "player": step.player,
        "move": str(step.move),
        "cards": step.move.cards,
        "text": step.text,
        "forced": step.forced,
        "winrate": round(verdict.winrate, 4),
        "luck": None if verdict.luck is None else round(verdict.luck, 4),
        "mistake": mistake
        and {
            "grade": mistake.grade,
            "better": str(mistake.better),
            "better_text": mistake.better_text,
            "loss": round(mistake.loss, 4),
            "margin": round(mistake.margin, 4),
        },
    }
