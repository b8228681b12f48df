"""How long a search may take, and how much of it is done between two looks at the clock."""

from shrine_ai._jit.decorators import compact
from shrine_ai._kernels.search.interface import MOST_DOUBT

NOT_GIVEN = -1
FOREVER = 10**15  # ms or nodes

USUAL_MOVETIME = 1000.0
_MOST_DEPTH, _NODES_AT_DEPTH_ONE = 100, 100
_CHOICES_AHEAD = 50  # of the 100 to 350 in a game, since most take less than their share

_CHUNK_TIME, _LAST_CHUNK_TIME = 1.0, 0.1
_UNTIMED_CHUNK = 64  # nodes, which take about that long


@compact
def budget_of(
    nodes: int, depth: int, movetime: float, clock: float, increment: float, infinite: int
) -> tuple[int, float, float]:
    """Joins the limits into the most nodes, the most time, and the usual time.

    That is what a choice of ordinary doubt may take of a clock, or else NOT_GIVEN.
    """
    most_nodes, most_time, usual = FOREVER, float(FOREVER), float(NOT_GIVEN)
    if nodes >= 0:
        most_nodes = min(most_nodes, nodes)
    if depth >= 0:
        depth = min(depth, _MOST_DEPTH)
        most_nodes = min(most_nodes, _NODES_AT_DEPTH_ONE * depth * depth)
    if movetime >= 0:
        most_time = min(most_time, movetime)
    if clock >= 0:
        usual = clock / _CHOICES_AHEAD + 0.8 * increment
        most_time = min(most_time, MOST_DOUBT * usual, clock / 3)  # the increment comes afterwards
    if nodes < 0 and depth < 0 and movetime < 0 and clock < 0 and not infinite:
        most_time = USUAL_MOVETIME
    return max(most_nodes, 1), most_time, usual


@compact
def usable_clock(clock: float, overhead: int) -> float:
    return max(clock - overhead, 0.0) if clock >= 0 else clock


@compact
def next_chunk(chunk: int, took: float, left: float) -> int:
    """The nodes to search next, from how long the last `chunk` took and the time that is left."""
    if not took > 0:  # the clock is too coarse to tell
        return min(2 * chunk, max(chunk, _UNTIMED_CHUNK))
    # A part of what is left, since the speed of one chunk only roughly foretells the next.
    time = min(max(left / 3, min(left, _LAST_CHUNK_TIME), 0.0), _CHUNK_TIME)
    return int(min(chunk * time / took + 1, 8.0 * chunk))
