"""One share of a round of self-play, which runs alike in a thread and on a cluster."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from shrine_ai._core.jit import allocate, new_record
from shrine_ai._search.net import NET, Net, Nets
from shrine_ai._search.worker import new_worker
from shrine_ai._train.learner import SAMPLE
from shrine_ai._train.selfplay import ARENA, play_games
from shrine_ai._train.study import STUDY, study_games

POSITIONS = 100_000
_MOST_TURNS = 2 * POSITIONS
_HANDS = 8192
_SEARCHED = 1024
_RIVAL_SHARE = 0.2

_scratch = threading.local()


@dataclass(frozen=True)
class Lesson:
    samples: dict[str, Any]  # shuffled rows, by the name of the net that is to learn them
    positions: int
    games: int


def play_lesson(packed: Sequence[bytes], rival: bytes | None, seed: tuple[int, ...]) -> Lesson:
    """Without a rival, the lesson is for the critic alone.

    The nets come as bytes, which travel well. The result depends on the arguments alone.
    """
    if not hasattr(_scratch, "buffers"):
        _scratch.buffers = new_record(ARENA), new_record(STUDY), new_worker(0)
    arena, study, search = _scratch.buffers
    nets = Nets(*map(_net_from_bytes, packed))
    rival_net, rival_share = (_net_from_bytes(rival), _RIVAL_SHARE) if rival else (nets.value, 0.0)
    rng = np.random.default_rng(seed)
    arena["rng"]["state"], study["rng"]["state"] = rng.integers(2**63, size=2)

    def shuffled(rows: Any) -> Any:
        return rows.take(rng.permutation(len(rows)), axis=0)

    values = allocate(SAMPLE, POSITIONS + _SEARCHED)
    turns = allocate(SAMPLE, 2 * _MOST_TURNS).reshape(-1, 2)
    games = play_games(arena, nets, rival_net, rival_share, values[:POSITIONS], turns)
    count, samples = int(arena["values"]), {"critic": shuffled(turns[: arena["turns"]])}
    if rival:
        hands, searched = allocate(SAMPLE, _HANDS), values[count : count + _SEARCHED]
        count += study_games(study, search, nets, rival_net, hands, searched)
        samples["value"] = shuffled(values[:count]).reshape(-1, 1)
        # A true hand stays beside its false twin, so that what they share cancels within a batch.
        samples["reader"] = shuffled(hands.reshape(-1, 2)).reshape(-1, 1)
    return Lesson(samples, count, games)


def _net_from_bytes(raw: bytes) -> Net:
    net = allocate(NET, 1)
    net.view(np.uint8)[:] = np.frombuffer(raw, np.uint8)
    return net[0]
