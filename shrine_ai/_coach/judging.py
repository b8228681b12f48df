"""Judging moves, each on what its player knew: a first look at all, and a second at suspects."""

from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass

from shrine_ai._coach.analysis import gap_margin
from shrine_ai._coach.grades import LEAST_LOSS, Chance, Ending, grade_of, is_decisive, sure_ending
from shrine_ai._engine.engine import Engine, Line
from shrine_ai._engine.net import Net
from shrine_ai._explain.steps import Step
from shrine_ai._game.game import Game
from shrine_ai._game.move import Move

MOST_SUSPECTS = 100
_MOST_NODES_A_CHOICE = 1 / 100  # as shares of a look's nodes
_MOST_NODES_A_SUSPECT = 1 / 30
_FIRST_LOOK = 0.6  # its share of the work
_SURE: dict[Ending, float] = {"win": 1.0, "loss": 0.0}


@dataclass(frozen=True)
class Verdict:
    """The mover's chances after the move played and after its best rival, from one search."""

    winrate: float
    rival: Move  # the move itself, if the first look found none better
    rival_winrate: float
    margin: float  # of the difference
    is_second_look: bool
    ending: Ending = None
    rival_ending: Ending = None

    @property
    def prospect(self) -> float:
        """What the position was worth."""
        return max(self.winrate, self.rival_winrate)

    @property
    def loss(self) -> float:
        return round(self.rival_winrate - self.winrate, 4)

    @property
    def is_suspect(self) -> bool:
        return self.loss >= LEAST_LOSS or is_decisive(*self._chances)

    @property
    def grade(self) -> str | None:
        """None unless the move is a proven mistake."""
        return grade_of(*self._chances, self.is_second_look and self.loss > self.margin)

    @property
    def _chances(self) -> tuple[Chance, Chance]:
        return Chance(self.winrate, self.ending), Chance(self.rival_winrate, self.rival_ending)


class Judging:
    """Some steps of a game that shows every card. `verdicts` is whole once `slices` has ended."""

    def __init__(
        self, game: Game, steps: list[Step], nodes: int, new_engine: Callable[..., Engine] = Engine
    ) -> None:
        self._game, self._steps, self._nodes, self._new_engine = game, steps, nodes, new_engine
        self.verdicts: dict[int, Verdict] = {}  # by item
        self.net: Net | None = None  # that of the engines

    def slices(self) -> Iterator[float | None]:
        """Yields the share of the work that is done, and None every millisecond or so."""
        engine = self._new_engine(seed=1)
        self.net, nodes = engine.net, self._share(len(self._steps), _MOST_NODES_A_CHOICE)
        for count, (step, view) in enumerate(with_views(self._game, self._steps), 1):
            self.verdicts[step.item] = yield from _look(engine, view, step.move, None, nodes)
            yield _FIRST_LOOK * count / len(self._steps)
        # That look picked the largest of many noisy gaps, so only a fresh one can count.
        engine, suspects = self._new_engine(seed=2), self._suspects()
        nodes = self._share(len(suspects), _MOST_NODES_A_SUSPECT)
        for count, (step, view) in enumerate(with_views(self._game, suspects), 1):
            rival = self.verdicts[step.item].rival
            self.verdicts[step.item] = yield from _look(engine, view, step.move, rival, nodes)
            yield _FIRST_LOOK + (1 - _FIRST_LOOK) * count / len(suspects)

    def _suspects(self) -> list[Step]:
        suspects = [step for step in self._steps if self.verdicts[step.item].is_suspect]
        suspects.sort(key=lambda step: -self.verdicts[step.item].loss)
        return sorted(suspects[:MOST_SUSPECTS], key=lambda step: step.item)

    def _share(self, parts: int, most: float) -> int:
        return max(1, int(self._nodes * min(1 / max(parts, 1), most)))


def with_views(game: Game, steps: Iterable[Step]) -> Iterator[tuple[Step, Game]]:
    """Each step with its mover's view just before it, which holds until the next is asked for."""
    views = {seat: game.until(0).view(seat) for seat in (1, 2)}
    seen = {seat: game.history(seat) for seat in (1, 2)}
    for step in steps:
        view = views[step.player]
        view.play_all(seen[step.player][view.item_count : step.item])
        yield step, view


def _look(
    engine: Engine, view: Game, move: Move, rival: Move | None, nodes: int
) -> Generator[None, None, Verdict]:
    """At every move or, with a rival, at those two alone. A forced move is searched too."""
    moves = [move, rival] if rival else None
    with engine.start(view, nodes=nodes, moves=moves, infinite=True) as search:
        while search.advance():
            yield
    lines = search.result().lines
    endings = {line.move: sure_ending(view, line.move) for line in lines}
    # A search cannot tell a sure win from a likely one, nor a loss from a hopeless game.
    ranked = sorted(lines, key=lambda line: -_SURE.get(endings[line.move], 0.5))
    played, other = _line(lines, move), _line(ranked, rival)
    return Verdict(
        round(_SURE.get(endings[move], played.winrate), 4),
        other.move,
        round(_SURE.get(endings[other.move], other.winrate), 4),
        round(gap_margin(played, other), 4),
        is_second_look=rival is not None,
        ending=endings[move],
        rival_ending=endings[other.move],
    )


def _line(lines: Iterable[Line], move: Move | None) -> Line:
    """That move's, or the best."""
    return next(line for line in lines if move in (line.move, None))
