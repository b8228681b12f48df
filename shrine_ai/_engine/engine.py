"""The engine: a search from one player's view."""

import operator
import os
import threading
import weakref
from collections.abc import Callable, Iterable
from typing import Any

from shrine_ai._base.errors import OptionError, SearchError, quote
from shrine_ai._base.public import public
from shrine_ai._engine.limits import new_limits
from shrine_ai._engine.net import Net, nets_of
from shrine_ai._engine.results import Line, SearchResult
from shrine_ai._engine.search import Search
from shrine_ai._engine.searchers import Searchers, load_search, now
from shrine_ai._game.game import Game, block_of
from shrine_ai._game.move import Move, move_list
from shrine_ai._seam import searching
from shrine_ai._seam.declaring import ENGINE_OPTIONS, HASH_MB, LEVEL, MOVE_OVERHEAD, THREADS
from shrine_ai._seam.memory import new_record
from shrine_ai._seam.searching import ORDERS, Limits
from shrine_ai._seam.texts import ask_json, run

__all__ = ["Engine", "Line", "SearchResult"]

_OPTIONS = ENGINE_OPTIONS | {"seed": ENGINE_OPTIONS["seed"]._replace(bounds=(0, 2**64 - 1))}


@public
class Engine:
    """Chooses moves. It sees what the mover sees, and keeps nothing from search to search.

    `hash_mb` caps the memory of the search trees, which is shared out among the threads.
    `level` runs from 1 to 10, full strength. `eval_file` is a `Net`, or the path of one.
    `move_overhead` is the milliseconds of a clock that are kept back for messages. Searches from
    several threads take turns.
    """

    def __init__(
        self,
        *,
        evaluator: str = "net",
        seed: int = 0,
        threads: int = THREADS.default,
        hash_mb: int = HASH_MB.default,
        level: int = LEVEL.default,
        eval_file: Net | str | os.PathLike[str] | None = None,
        move_overhead: int = MOVE_OVERHEAD.default,
    ) -> None:
        self._orders = new_record(ORDERS)
        given = {"evaluator": evaluator, "seed": seed, "threads": threads, "hash_mb": hash_mb}
        for name, value in (given | {"level": level, "move_overhead": move_overhead}).items():
            self._orders["settings"][name] = _setting(name, value)
        self._net = eval_file if isinstance(eval_file, Net) else _read_net(eval_file)
        self._searchers = Searchers(int(threads), int(hash_mb))
        self._forget_searches()
        _engines.add(self)

    @property
    def net(self) -> Net:
        return self._net

    def _forget_searches(self) -> None:
        self._turn = threading.RLock()
        self._searching = False
        self._last: Search | None = None

    def warm_up(self) -> None:
        """Compiles or loads all that `search` needs, so that the first search keeps its time."""
        game = Game.from_seed(0)
        game.play("draw")
        load_search(self._orders["settings"])
        self.search(game, nodes=4 * self._orders["settings"]["threads"])  # each touches its tree

    def search(
        self,
        game: Game,
        *,
        nodes: int | None = None,
        movetime: float | None = None,
        depth: int | None = None,
        clock: float | None = None,
        increment: float = 0,
        infinite: bool = False,
        moves: Iterable[Move | str] | None = None,
        stop: threading.Event | None = None,
        on_info: Callable[[SearchResult], None] | None = None,
    ) -> SearchResult:
        """Searches a dealt game from its mover's view, or a told game with all that it shows.

        The first limit reached ends the search, as does `stop`; with none it takes a second, unless
        it is `infinite`. Times are in milliseconds, and `clock` is the mover's. `moves` confines
        the choice. `on_info` gets the result so far, in the caller's thread, about twice a second.
        """
        started = now()
        limits = new_limits(nodes, movetime, depth, clock, increment, infinite, moves)
        endless = infinite and (nodes, movetime, depth, clock) == (None,) * 4
        if endless and stop is None:
            raise SearchError("an infinite search needs a `stop` event")
        with self._turn, self._start(game, limits, started) as search:
            try:
                self._searching = True
                while search.advance():
                    if on_info and (news := search.news()):
                        on_info(news)
                    if stop and stop.is_set():
                        break
                search.stop()
                result = search.result()
            finally:
                self._searching = False
        if endless and stop:  # a low level may have done all its thinking
            stop.wait()
        return result

    def start(
        self,
        game: Game,
        *,
        nodes: int | None = None,
        movetime: float | None = None,
        depth: int | None = None,
        clock: float | None = None,
        increment: float = 0,
        infinite: bool = False,
        moves: Iterable[Move | str] | None = None,
        started: float | None = None,
    ) -> Search:
        """`search`, for the caller to advance. An engine has the memory for one at a time.

        Its time counts from now, or from `started`, by `time.perf_counter`.
        """
        limits = new_limits(nodes, movetime, depth, clock, increment, infinite, moves)
        with self._turn:
            return self._start(game, limits, 1000 * started if started else now())

    def odds(self, game: Game, zone: str) -> dict[str, float]:
        """How many of each card the mover expects in the other "hand", the "deck" or "buried".

        With the net, the opponent's play is taken into account. Cards that cannot be there are left
        out. When nobody is to move, the view is the turn's owner's.
        """
        view = _checked(game).shown_to(searching.deciding_player(block_of(game)))
        given = nets_of(self._net), self._orders, block_of(view), str(zone)
        odds: dict[str, float] = ask_json(searching.put_odds, *given)
        return odds

    def _start(self, game: Game, limits: Limits, started: float) -> Search:
        if self._searching:
            raise SearchError("on_info cannot start a search on the engine that calls it")
        nets, view = nets_of(self._net), _checked(game).shown_to()
        if self._last:
            run(searching.list_choices, block_of(view), limits, move_list())  # a refusal spares it
            self._last._give_way()
        self._orders["limits"], memory = limits, self._searchers.memory
        run(searching.begin_search, memory, nets, self._orders, block_of(view), started)
        self._last = Search(self._searchers, nets)
        return self._last


def searchers_of(engine: Engine) -> Searchers:
    """For the package's own kernels, which begin their searches themselves."""
    return engine._searchers


_engines: weakref.WeakSet[Engine] = weakref.WeakSet()


def _after_fork() -> None:
    """The child has none of its parent's threads, and one of them may hold a lock."""
    for engine in _engines:
        engine._searchers.forget_threads()
        engine._forget_searches()


if hasattr(os, "register_at_fork"):  # Windows cannot fork
    os.register_at_fork(after_in_child=_after_fork)


def _read_net(path: str | os.PathLike[str] | None) -> Net:
    return Net.shipped() if path is None else Net.load(path)


def _checked(game: object) -> Game:
    if not isinstance(game, Game):
        raise TypeError(f"the engine needs a Game, not a {type(game).__name__}")
    return game


def _setting(name: str, value: Any) -> int:
    """As the kernels keep it."""
    option = _OPTIONS[name]
    if isinstance(value, str) and value in option.choices:
        return option.choices.index(value)
    if option.bounds and hasattr(value, "__index__"):
        number = operator.index(value)
        if option.bounds[0] <= number <= option.bounds[1]:
            return (number + 2**63) % 2**64 - 2**63
    raise OptionError(f"{option.demand}, not {quote(value)}")
