"""One share of an iteration of self-play, which runs alike in a thread and on a cluster."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from shrine_ai._jit.memory import allocate, new_record
from shrine_ai._nets.net import NET, Net, Nets
from shrine_ai._search.net.workspace import new_workspace
from shrine_ai._train.belief_games import BELIEF_GAMES, BeliefGames, play_belief_games
from shrine_ai._train.learner import SAMPLE
from shrine_ai._train.selfplay import ARENA, Arena, play_games

POSITIONS = 100_000
_MOST_TURNS = 2 * POSITIONS
_HANDS = 8192
_SEARCHED = 1024
_RIVAL_SHARE = 0.2

_scratch = threading.local()


@dataclass(frozen=True)
class Samples:
    samples: dict[str, Any]  # shuffled rows, by the name of the net that is to learn them
    positions: int
    games: int


def play_samples(packed: Sequence[bytes], rival: bytes, seed: tuple[int, ...]) -> Samples:
    """The nets come as bytes, which travel well. The result depends on the arguments alone."""
    nets, rival_net = Nets(*map(_net_from_bytes, packed)), _net_from_bytes(rival)
    rng, (arena, told, search) = _seeded_buffers(seed)
    values, hands = allocate(SAMPLE, POSITIONS + _SEARCHED), allocate(SAMPLE, _HANDS)
    games, count, turns = _play_alone(arena, nets, rival_net, _RIVAL_SHARE, values)
    count += play_belief_games(
        told, search, nets, rival_net, hands, values[count : count + _SEARCHED]
    )
    samples = {
        "critic": _shuffled(turns, rng),
        "value": _shuffled(values[:count], rng).reshape(-1, 1),
        # A true hand stays beside its false twin, so that what they share cancels within a batch.
        "reader": _shuffled(hands.reshape(-1, 2), rng).reshape(-1, 1),
    }
    return Samples(samples, count, games)


def play_critic_samples(packed: Sequence[bytes], seed: tuple[int, ...]) -> Samples:
    """`play_samples` for the critic alone, which needs no past nets and no searches."""
    nets = Nets(*map(_net_from_bytes, packed))
    rng, (arena, _, _) = _seeded_buffers(seed)
    games, count, turns = _play_alone(arena, nets, nets.value, 0.0, allocate(SAMPLE, POSITIONS))
    return Samples({"critic": _shuffled(turns, rng)}, count, games)


def _seeded_buffers(
    seed: tuple[int, ...],
) -> tuple[np.random.Generator, tuple[Arena, BeliefGames, Any]]:
    if not hasattr(_scratch, "buffers"):
        _scratch.buffers = new_record(ARENA), new_record(BELIEF_GAMES), new_workspace(0)
    arena, told, _ = _scratch.buffers
    rng = np.random.default_rng(seed)
    arena["rng"]["state"], told["rng"]["state"] = rng.integers(2**63, size=2)
    return rng, _scratch.buffers


def _play_alone(
    arena: Arena, nets: Nets, rival: Net, rival_share: float, values: Any
) -> tuple[int, int, Any]:
    """Returns the number of games, how many of `values` they filled, and the critic's samples."""
    turns = allocate(SAMPLE, 2 * _MOST_TURNS).reshape(-1, 2)
    games = play_games(arena, nets, rival, rival_share, values[:POSITIONS], turns)
    return games, int(arena["values"]), turns[: arena["turns"]]


def _shuffled(rows: Any, rng: np.random.Generator) -> Any:
    return rows.take(rng.permutation(len(rows)), axis=0)


def _net_from_bytes(raw: bytes) -> Net:
    net = allocate(NET, 1)
    net.view(np.uint8)[:] = np.frombuffer(raw, np.uint8)
    return net[0]
