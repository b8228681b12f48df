"""Looking into an engine's first searcher."""

import numpy as np

from shrine_ai._engine.engine import searchers_of
from shrine_ai._seam.searching import ENGINE, SEARCHER


def first_searcher(engine):
    """Its record. Its capacities are set by the first search, and may then be lowered."""
    return searchers_of(engine).first


def room_as(dtype, engine):
    """The room of the first searcher, which holds its tree."""
    room = searchers_of(engine).bytes[ENGINE.itemsize + SEARCHER.itemsize :]
    return np.frombuffer(room, dtype, len(room) // dtype.itemsize)
