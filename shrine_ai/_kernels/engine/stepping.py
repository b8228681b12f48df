"""A step of a search. It takes long to compile, so hosts alone call it, and no other kernel."""

from shrine_ai._jit.decorators import compact, routine
from shrine_ai._kernels.engine.budget import FOREVER, next_chunk
from shrine_ai._kernels.engine.memory import Engine, Searcher, playout_tree_of, searcher_of
from shrine_ai._kernels.nets.net import Nets
from shrine_ai._kernels.search.net.method import search
from shrine_ai._kernels.search.playout.ismcts import grow

# With NEWS it goes on, and progress is due. WAITING, it has done all that its level allows, but is
# endless: the host may sleep until it stops the search. The other threads are GOING or have ENDED.
ENDED, GOING, NEWS, WAITING = range(4)

_NEWS_TIME = 500


@routine
def step_search(
    engine: Engine, nets: Nets, thread: int, now: float, took: float, left: float
) -> int:
    """Searches for a millisecond, or for a part of what is `left` of the host's slice of time.

    `took` is how long this thread's last step took. Where the steps fall changes no result.
    """
    if engine.has_net:
        return step_by_net(engine, nets, thread, now, took, left)
    return step_by_playouts(engine, nets, thread, now, took, left)


@routine
def step_by_net(
    engine: Engine, nets: Nets, thread: int, now: float, took: float, left: float
) -> int:
    searcher, chunk = searcher_of(engine, thread), _take_chunk(engine, thread, now, took, left)
    if chunk:
        searcher.doubt = search(searcher.task, searcher.space, nets, searcher.net_tree, chunk)
    return _status(engine, thread, now)


@routine
def step_by_playouts(
    engine: Engine, nets: Nets, thread: int, now: float, took: float, left: float
) -> int:
    searcher, chunk = searcher_of(engine, thread), _take_chunk(engine, thread, now, took, left)
    if chunk:
        records, buckets = playout_tree_of(searcher)
        grow(searcher.task, searcher.tree, records, buckets, chunk)
    return _status(engine, thread, now)


@compact
def _take_chunk(engine: Engine, thread: int, now: float, took: float, left: float) -> int:
    """The nodes of this step. The first is always taken, so that there is a move to give."""
    searcher = searcher_of(engine, thread)
    if searcher.task.is_begun:
        if _is_time_up(engine, searcher, thread, now):
            searcher.nodes_left = 0
        searcher.chunk = next_chunk(searcher.chunk, took, min(left, engine.deadline - now))
    searcher.chunk = min(searcher.chunk, searcher.nodes_left)
    searcher.nodes_left -= searcher.chunk
    return int(searcher.chunk)


@compact
def _is_time_up(engine: Engine, searcher: Searcher, thread: int, now: float) -> bool:
    """On a clock, the first thread's doubt decides for all."""
    is_on_clock = thread == 0 and engine.usual_time >= 0
    if is_on_clock and now - engine.started >= engine.usual_time * searcher.doubt:
        engine.is_stopped = 1
    return bool(engine.is_stopped or now >= engine.deadline)


@compact
def _status(engine: Engine, thread: int, now: float) -> int:
    if searcher_of(engine, thread).nodes_left:
        if thread or now < engine.next_news:
            return GOING
        engine.next_news = now + _NEWS_TIME
        return NEWS
    if thread or engine.is_stopped or not engine.is_endless:
        return ENDED
    has_told, engine.next_news = engine.next_news == FOREVER, FOREVER
    return WAITING if has_told else NEWS
