"""The requests that take turns on the threads: `search`, `compare`, `odds` and `review`."""

import math
import threading
from collections.abc import Callable, Generator
from time import perf_counter

from shrine_ai import Engine, Game, Net, SearchResult, Words
from shrine_ai._base.errors import BusyError, ErrorCode
from shrine_ai._coach.analysis import ranked
from shrine_ai._coach.comparison import comparing
from shrine_ai._coach.review import NODES, Review
from shrine_ai._engine.limits import budget, new_limits
from shrine_ai._seam import coaching
from shrine_ai._seam.declaring import LEVEL, MOVE_OVERHEAD
from shrine_ai._seam.loading.entry import load
from shrine_ai._service.outbox import Reply
from shrine_ai._service.requests import CompareRequest, OddsRequest, ReviewRequest, SearchRequest
from shrine_ai._service.scheduler import Job, Pause, Work
from shrine_ai._service.views import Views, to_review

_PROGRESS_SECONDS = 0.5
_BRIEF_NODES = 500
_MOST_LINES_WITH_REASONS = 20
_LIMITS = ("nodes", "movetime", "depth", "clock", "increment", "infinite")
_LONGEST_WAIT = 3600  # seconds; a search with less time than this does not wait for memory
_CANCELLED = {"error": "the review was cancelled", "code": ErrorCode.CANCELLED, "cancelled": True}

NewEngine = Callable[..., Engine]


def search_job(request: SearchRequest, views: Views, new_engine: NewEngine) -> Job:
    """Its time runs from now. It takes no memory for a tree before its first slice."""
    started, stop = perf_counter(), threading.Event()
    limits = {name: getattr(request, name) for name in _LIMITS}
    nodes, seconds = budget(new_limits(**limits), MOVE_OVERHEAD.default)
    level = LEVEL.default if request.level is None else request.level

    def engine_when_there_is_room() -> Generator[Pause, None, Engine]:
        while True:
            try:
                return new_engine(level=level, seed=request.seed)
            except BusyError:
                if seconds < _LONGEST_WAIT or stop.is_set():
                    raise
            yield Pause.FOR_MEMORY

    def work() -> Work:
        view = views.to_decide(request)
        words = views.words(request, view.mover)
        if request.reasons:
            load(coaching.step_comparison)  # from source, the first use compiles it
        yield None
        engine = yield from engine_when_there_is_room()
        with engine.start(view, **limits, moves=request.moves, started=started) as search:
            while search.advance() and not stop.is_set():
                news = request.progress and search.news()
                yield _findings(view, news, words) if news else None
        reply: Reply = _findings(view, search.result(), words) | {"cancelled": stop.is_set()}
        if request.reasons:
            best, *others = reply["lines"]
            for line in others[:_MOST_LINES_WITH_REASONS]:
                job.deadline, job.brief = math.inf, False  # so that other searches get their turns
                found = yield from comparing(view, line["move"], best["move"], words, engine.net)
                line["reasons"] = [reason.to_json() for reason in found.reasons]
        return reply

    job = Job(work(), stop, started + seconds, request.infinite, brief=nodes <= _BRIEF_NODES)
    return job


def compare_job(request: CompareRequest, views: Views, net: Net) -> Job:
    def work() -> Work:
        view = views.to_decide(request)
        words = views.words(request, view.mover)
        found = yield from comparing(view, request.move, request.better, words, net)
        return found.to_json()

    return Job(work(), threading.Event())


def odds_job(request: OddsRequest, views: Views, engine: Engine) -> Job:
    def work() -> Work:
        view, reply = views.to_decide(request), {}
        for zone in [request.zone] if request.zone else ["hand", "deck", "buried"]:
            yield None
            reply[zone] = engine.odds(view, zone)
        return reply

    return Job(work(), threading.Event())


def review_job(request: ReviewRequest, views: Views, new_engine: NewEngine) -> Job:
    stop, nodes = threading.Event(), NODES if request.nodes is None else request.nodes

    def work() -> Work:
        words = views.words(request, request.player)
        review, next_report = Review(to_review(request), nodes, new_engine()), perf_counter()
        yield None
        for done in review.slices():
            if stop.is_set():
                return _CANCELLED
            if request.progress and perf_counter() >= next_report:
                next_report = perf_counter() + _PROGRESS_SECONDS
                yield {"done": round(done, 3)}
            yield None
        return review.report(words)

    return Job(work(), stop)


def _findings(view: Game, result: SearchResult, words: Words) -> Reply:
    variations = {str(line.move): list(map(str, line.pv)) for line in result.lines}
    return {
        "move": str(result.move),
        "winrate": result.winrate,
        "turns_left": result.turns_left,
        "nodes": result.nodes,
        "time": round(1000 * result.seconds),
        "lines": [
            vars(line) | {"pv": variations[line.move]} for line in ranked(view, result, words)
        ],
    }
