"""The levels of play. The lower ones search less, and see the net's values less sharply."""

from typing import NamedTuple


class Level(NamedTuple):
    nodes: int | None  # at most
    blur: float  # the most that a move's log-odds can be off; so no far worse move is ever chosen


LEVELS = {
    1: Level(1, 0.9),
    2: Level(1, 0.6),
    3: Level(1, 0.45),
    4: Level(1, 0.33),
    5: Level(1, 0.25),
    6: Level(1, 0.18),
    7: Level(1, 0.12),
    8: Level(1, 0.07),
    9: Level(20, 0.02),
    10: Level(None, 0),
}
