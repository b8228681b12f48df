"""One share of a round of self-play, which runs alike in a thread and on a cluster."""

import threading
from dataclasses import dataclass
from typing import Any

import numpy as np

from shrine_ai._core.jit import allocate, new_record
from shrine_ai._search.net import NET, Net
from shrine_ai._search.worker import new_worker
from shrine_ai._train.learner import SAMPLE
from shrine_ai._train.selfplay import ARENA, play_games
from shrine_ai._train.study import STUDY, study_games

POSITIONS = 100_000
_HANDS = 8192
_SEARCHED = 1024
_RIVAL_SHARE = 0.2

_scratch = threading.local()


@dataclass(frozen=True)
class Lesson:
    """Shuffled samples for the value net and for the reader."""

    values: Any
    hands: Any
    games: int


def play_lesson(value: bytes, rival: bytes, reader: bytes, seed: tuple[int, ...]) -> Lesson:
    """The nets come as bytes, which travel well. The result depends on the arguments alone."""
    if not hasattr(_scratch, "buffers"):
        _scratch.buffers = new_record(ARENA), new_record(STUDY), new_worker(0)
    arena, study, search = _scratch.buffers
    net, rival_net, reader_net = map(_net_from_bytes, (value, rival, reader))
    rng = np.random.default_rng(seed)
    arena["rng"]["state"], study["rng"]["state"] = rng.integers(2**63, size=2)

    values, hands = allocate(SAMPLE, POSITIONS + _SEARCHED), allocate(SAMPLE, _HANDS)
    count, games = play_games(arena, net, rival_net, _RIVAL_SHARE, values[:POSITIONS])
    searched = values[count : count + _SEARCHED]
    count += study_games(study, search, net, rival_net, reader_net, hands, searched)
    # A true hand stays beside its false twin, so that what they share cancels within a batch.
    pairs = hands.reshape(-1, 2).take(rng.permutation(_HANDS // 2), axis=0)
    return Lesson(values.take(rng.permutation(count)), pairs.reshape(-1), games)


def _net_from_bytes(raw: bytes) -> Net:
    net = allocate(NET, 1)
    net.view(np.uint8)[:] = np.frombuffer(raw, np.uint8)
    return net[0]
