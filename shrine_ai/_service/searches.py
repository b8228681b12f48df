"""The requests that take turns on the threads: `search`, `odds` and `review`."""

import threading
from collections.abc import Callable
from time import perf_counter

from shrine_ai import Engine, Game, GameRecord, Rules, SearchResult
from shrine_ai._engine.bounds import LEVEL, MOVE_OVERHEAD
from shrine_ai._engine.clock import plan
from shrine_ai._review.analysis import ranked
from shrine_ai._review.review import NODES, start_review
from shrine_ai._service.answers import movers_view
from shrine_ai._service.outbox import Reply
from shrine_ai._service.recent_games import check_length
from shrine_ai._service.requests import Id, OddsRequest, RequestError, ReviewRequest, SearchRequest
from shrine_ai._service.scheduler import Job, Work

_PROGRESS_SECONDS = 0.5
_BRIEF_NODES = 500


def search_job(
    id_: Id, request: SearchRequest, game: Game, new_engine: Callable[..., Engine]
) -> Job:
    """Its time runs from now. It takes no memory for a tree before its first slice."""
    started, stop, view = perf_counter(), threading.Event(), game._searched().copy()
    limits = request.nodes, request.movetime, request.depth, request.clock
    budget = plan(*limits, request.increment or 0, request.infinite, MOVE_OVERHEAD.default)

    def work() -> Work:
        level = LEVEL.default if request.level is None else request.level
        engine = new_engine(level=level, seed=request.seed)
        with engine._start(view, budget, request.moves, started, request.infinite) as search:
            while search.advance() and not stop.is_set():
                news = request.progress and search.news()
                yield _findings(view, news) if news else None
        return _findings(view, search.result()) | {"cancelled": stop.is_set()}

    endless = request.infinite and limits == (None,) * len(limits)
    return Job(id_, work(), stop, started + budget.seconds, endless, budget.nodes <= _BRIEF_NODES)


def odds_job(id_: Id, request: OddsRequest, game: Game, engine: Engine) -> Job:
    view = movers_view(game, request.player).copy()

    def work() -> Work:
        reply = {}
        for zone in [request.zone] if request.zone else ["hand", "deck", "buried"]:
            reply[zone] = engine.odds(view, zone)
            yield None
        return reply

    return Job(id_, work(), threading.Event())


def review_job(id_: Id, request: ReviewRequest, new_engine: Callable[..., Engine]) -> Job:
    stop = threading.Event()
    game: Game | GameRecord
    if request.record is not None and (request.position, request.rules) == (None, None):
        game = GameRecord.from_json(request.record)
        check_length(game.position)
    elif request.position is not None and request.record is None:
        check_length(request.position)
        game = Game.from_position(request.position, Rules.from_options(request.rules or {}))
    else:
        raise RequestError("review takes either a `record`, or a `position` with its `rules`")
    nodes, wants_progress = NODES if request.nodes is None else request.nodes, request.progress

    def work() -> Work:
        review, next_report = start_review(game, nodes, new_engine), perf_counter()
        for done in review.slices():
            if stop.is_set():
                return {"error": "the review was cancelled", "cancelled": True}
            if wants_progress and done is not None and perf_counter() >= next_report:
                next_report = perf_counter() + _PROGRESS_SECONDS
                yield {"done": round(done, 3)}
            yield None
        return review.report()

    return Job(id_, work(), stop)


def _findings(view: Game, result: SearchResult) -> Reply:
    lines = zip(ranked(view, result), result.lines, strict=True)
    return {
        "move": str(result.move),
        "winrate": result.winrate,
        "turns_left": result.turns_left,
        "nodes": result.nodes,
        "time": round(1000 * result.seconds),
        "lines": [vars(move) | {"pv": list(map(str, line.pv))} for move, line in lines],
    }
