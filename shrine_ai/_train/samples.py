"""One job's part of an iteration's self-play, which runs alike in a thread and on a cluster."""

import threading
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from shrine_ai import __version__
from shrine_ai._base.cluster import ClusterError
from shrine_ai._seam import training
from shrine_ai._seam.memory import new_record, record_from_bytes
from shrine_ai._seam.searching import NET, Nets, Network, unfitted
from shrine_ai._seam.training import ARENA, BELIEF_GAMES, SAMPLE

POSITIONS = 2048  # in a share, and then the rest of its last game
_HAND_PAIRS = 160

_scratch = threading.local()


class Samples(NamedTuple):
    """The arrays are as `learn` takes them."""

    values: Any  # sibling moves
    critics: Any  # the turns that follow them
    turns: Any  # of the games themselves
    hands: Any  # a true one and a false one
    positions: int
    games: int


def play_shares(
    version: str, packed: Sequence[bytes], rival: bytes | None, seeds: Sequence[tuple[int, ...]]
) -> list[Samples]:
    """A share for each seed, which depends on the arguments alone. No rival means no hands.

    The nets come as bytes, which travel well.
    """
    if version != __version__:
        raise ClusterError(f"a worker has shrine-ai {__version__}, not {version}")
    value, critic, reader = map(_net_from_bytes, packed)
    nets = Nets(value, critic, reader, unfitted(int(value["architecture"])))
    rival_net = None if rival is None else _net_from_bytes(rival)
    return [_play_share(nets, rival_net, seed) for seed in seeds]


def _play_share(nets: Nets, rival: Network | None, seed: tuple[int, ...]) -> Samples:
    if not hasattr(_scratch, "buffers"):
        _scratch.buffers = new_record(ARENA), new_record(BELIEF_GAMES)
    arena, told = _scratch.buffers
    arena["rng"]["state"], told["rng"]["state"] = np.random.default_rng(seed).integers(
        2**63, size=2
    )
    values, critics = _rows(POSITIONS, 2, 1), _rows(POSITIONS, 2, 2)
    turns, hands = _rows(POSITIONS, 1, 2), _rows(0 if rival is None else _HAND_PAIRS, 2, 1)
    games = training.play_games(arena, nets, POSITIONS, values, critics, turns)
    if rival is not None:
        training.play_belief_games(told, nets, rival, hands)
    return Samples(
        values[: arena["value_pairs"]],
        critics[: arena["critic_pairs"]],
        turns[: arena["turn_samples"]],
        hands,
        int(arena["positions"]),
        games,
    )


def _rows(rows: int, lines: int, seats: int) -> Any:
    return np.zeros((rows, lines, seats), SAMPLE)


def _net_from_bytes(raw: bytes) -> Network:
    return record_from_bytes(NET, raw)
