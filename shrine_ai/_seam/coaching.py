"""The reasons for a move."""

from shrine_ai._jit.signatures import Buffer
from shrine_ai._kernels.belief.knowledge import KNOWLEDGE
from shrine_ai._kernels.coach import futures
from shrine_ai._kernels.coach.futures import (
    FUTURE,
    FUTURES_SPACE,
    HORIZONS,
    NO_ANSWER,
    STANDING,
    WORLDS_A_ROUND,
)
from shrine_ai._seam.loading.entry import entry
from shrine_ai._seam.playing import ITEMS
from shrine_ai._seam.searching import NETS

play_futures = entry(
    futures.play_futures, futures.FUTURES_SPACE, KNOWLEDGE, NETS, ITEMS, Buffer(futures.FUTURE, 2)
)
