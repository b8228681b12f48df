"""The engine: a search from one player's view."""

import os
import threading
import weakref
from collections.abc import Callable, Iterable
from dataclasses import replace
from time import perf_counter

from shrine_ai._base.errors import IllegalMoveError, OptionError, SearchError, quote
from shrine_ai._base.public import public
from shrine_ai._engine.bounds import HASH_MB, LEVEL, MOVE_OVERHEAD, THREADS, Bounds
from shrine_ai._engine.clock import Budget, plan
from shrine_ai._engine.net import Net, nets_of
from shrine_ai._engine.results import Line, SearchResult
from shrine_ai._engine.search import Search
from shrine_ai._engine.searchers import NetSearcher, PlayoutSearcher, Searcher
from shrine_ai._engine.threads import HelperThread
from shrine_ai._game.cards import CARD_NAMES
from shrine_ai._game.game import Game, knowledge_of
from shrine_ai._game.items import as_codes
from shrine_ai._game.move import Move, code_of
from shrine_ai._seam import searching
from shrine_ai._seam.loading.entry import load
from shrine_ai._seam.memory import new_record
from shrine_ai._seam.searching import BURIED, DECK, ODDS

__all__ = ["Engine", "Line", "SearchResult"]

_SEED = Bounds(0, 0, 2**64 - 1)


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
        if evaluator not in ("net", "playout"):
            raise OptionError(f"Evaluator must be net or playout, not {quote(evaluator)}")
        self._level = _option("Level", level, LEVEL)
        self._overhead = _option("MoveOverhead", move_overhead, MOVE_OVERHEAD)
        self._net = eval_file if isinstance(eval_file, Net) else _read_net(eval_file)
        self._has_net = evaluator == "net"
        self._seed = (_option("Seed", seed, _SEED) + 2**63) % 2**64 - 2**63  # as the core has it
        memory = _option("Hash", hash_mb, HASH_MB) << 20
        threads = _option("Threads", threads, THREADS)
        try:
            self._searchers = [self._new_searcher(memory // threads) for _ in range(threads)]
        except MemoryError:
            raise OptionError(f"there is not enough memory for a Hash of {hash_mb} MB") from None
        self._forget_threads()
        self._start_helpers()
        _engines.add(self)

    @property
    def net(self) -> Net:
        return self._net

    def _forget_threads(self) -> None:
        """A forked child has none of its parent's threads, and one of them may hold the lock."""
        self._helpers: list[HelperThread] = []
        self._turn = threading.RLock()
        self._searching = False
        self._last: Search | None = None

    def _start_helpers(self) -> None:
        self._helpers += [HelperThread() for _ in self._searchers[1 + len(self._helpers) :]]

    def _new_searcher(self, memory: int) -> Searcher:
        return NetSearcher(memory, nets_of(self._net)) if self._has_net else PlayoutSearcher(memory)

    def warm_up(self) -> None:
        """Compiles or loads all that `search` needs, so that the first search keeps its time."""
        game = Game.from_seed(0)
        game.play("draw")
        if self._has_net:  # from source, another process is meanwhile compiling the search itself
            load(searching.pool_rollouts, searching.rank_rollouts)
        self.search(game, nodes=4 * len(self._searchers))  # each thread touches its tree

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
        started = perf_counter()
        budget = plan(nodes, movetime, depth, clock, increment, infinite, self._overhead)
        endless = infinite and (nodes, movetime, depth, clock) == (None,) * 4
        if endless and stop is None:
            raise SearchError("an infinite search needs a `stop` event")
        with self._turn:
            if self._searching:
                raise SearchError("on_info cannot start a search on the engine that calls it")
            try:
                self._searching = True
                with self._start(game, budget, moves, started, infinite) as search:
                    while search.advance():
                        if on_info and (news := search.news()):
                            on_info(news)
                        if stop and stop.is_set():
                            break
                result = search.result()
            finally:
                self._searching = False
        if endless and stop and not stop.is_set():  # a low level has done all its thinking
            if on_info:
                on_info(result)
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
        budget = plan(nodes, movetime, depth, clock, increment, infinite, self._overhead)
        with self._turn:
            if self._searching:
                raise SearchError("on_info cannot start a search on the engine that calls it")
            return self._start(game, budget, moves, started, infinite)

    def odds(self, game: Game, zone: str) -> dict[str, float]:
        """How many of each card the mover expects in the other "hand", the "deck" or "buried".

        With the net, the opponent's play is taken into account. Cards that cannot be there are left
        out. When nobody is to move, the view is the turn's owner's.
        """
        if zone not in ("hand", "deck", "buried"):
            raise SearchError(f"a zone is hand, deck or buried, not {quote(zone)}")
        reader = _checked(game).mover or 2 - game.table().turn % 2
        odds, knowledge = new_record(ODDS), knowledge_of(game, reader)
        searching.expect_cards(odds, knowledge)
        if self._has_net:
            searching.infer_cards(odds, knowledge, nets_of(self._net).reader)
        means = odds["means"][{"hand": 2 - reader, "deck": DECK, "buried": BURIED}[zone]].tolist()
        return {CARD_NAMES[card]: mean for card, mean in enumerate(means) if mean > 0}

    def _start(
        self,
        game: Game,
        budget: Budget,
        moves: Iterable[Move | str] | None = None,
        started: float | None = None,
        infinite: bool = False,
    ) -> Search:
        choices = choices_in(_checked(game), moves)
        is_forced = len(choices if moves is None else game.legal_moves()) == 1
        if budget.seconds == 0 or (is_forced and not infinite):
            budget = Budget(min(budget.nodes, self._searchers[0].glance), 0)
        nodes = searching.nodes_at_level(self._level, budget.nodes, self._has_net)
        team = self._searchers[: min(nodes, THREADS.most) if budget.seconds else 1]
        if self._last:
            self._last._give_way()
        self._start_helpers()
        given = knowledge_of(game), as_codes(map(code_of, choices)), nets_of(self._net).fitted
        for index, searcher in enumerate(team):
            searching.set_task(searcher.task, *given, self._level, self._seed, index, len(team))
        budget = replace(budget, nodes=nodes)
        self._last = Search(team, self._helpers, budget, started or perf_counter())
        return self._last


_engines: weakref.WeakSet[Engine] = weakref.WeakSet()


def _after_fork() -> None:
    for engine in _engines:
        engine._forget_threads()


if hasattr(os, "register_at_fork"):  # Windows cannot fork
    os.register_at_fork(after_in_child=_after_fork)


def _read_net(path: str | os.PathLike[str] | None) -> Net:
    return Net.shipped() if path is None else Net.load(path)


def _checked(game: object) -> Game:
    if not isinstance(game, Game):
        raise TypeError(f"the engine needs a Game, not a {type(game).__name__}")
    return game


def _option(name: str, value: int, bounds: Bounds) -> int:
    _, least, most = bounds
    if not hasattr(value, "__index__") or not least <= value <= most:
        raise OptionError(
            f"{name} must be a whole number from {least} to {most}, not {quote(value)}"
        )
    return int(value)


def choices_in(game: Game, wanted: Iterable[Move | str] | None) -> list[Move]:
    """The wanted moves in the order of the legal ones, so that their own order changes nothing."""
    if game.mover is None:
        raise SearchError("the game is over" if game.result else "chance is next, not a move")
    legal = game.legal_moves()
    if wanted is None:
        return legal
    if isinstance(wanted, Move | str):
        wanted = [wanted]
    chosen = [move if isinstance(move, Move) else Move.parse(str(move)) for move in wanted]
    if not chosen:
        raise SearchError("no moves were given to choose from")
    for move in chosen:
        if move not in legal:
            raise IllegalMoveError(f"{quote(move)} is illegal here, so it cannot be searched")
    return [move for move in legal if move in chosen]
