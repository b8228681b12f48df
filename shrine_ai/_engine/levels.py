"""The levels of play. The lower ones search less, and see the net's values less sharply."""

from typing import NamedTuple


class Level(NamedTuple):
    nodes: int | None  # at most
    blur: float  # moves within this of the best, in log-odds, get confused; no worse one is chosen


LEVELS = {
    1: Level(1, 1.0),
    2: Level(1, 0.935),
    3: Level(1, 0.875),
    4: Level(1, 0.82),
    5: Level(1, 0.755),
    6: Level(1, 0.685),
    7: Level(1, 0.595),
    8: Level(1, 0.46),
    9: Level(1, 0.1),
    10: Level(None, 0),
}
