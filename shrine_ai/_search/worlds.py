"""The world of each round: a Metropolis chain through the deals that fit the opponent's play."""

from shrine_ai._core.bits import copy_record
from shrine_ai._core.jit import inline, routine
from shrine_ai._core.rng import uniform
from shrine_ai._search.inference import FLOOR, can_infer, weigh
from shrine_ai._search.knowledge import Knowledge, sample_world
from shrine_ai._search.net import Net, Nets
from shrine_ai._search.replay import close_weight, likelihood_of
from shrine_ai._search.worker import Worker

_PROPOSALS = 6  # worlds offered to the reader for each round
_ROUNDS_WITHOUT_REPLAY = 24  # a short search has better use for the time


@routine
def choose_world(worker: Worker, knowledge: Knowledge, nets: Nets) -> None:
    """Sets `worker.world`. In later rounds the reader's choice must also pass a replay."""
    chain, world, rng = worker.chain, worker.world, worker.rng
    replays = worker.rounds > _ROUNDS_WITHOUT_REPLAY and can_infer(knowledge)
    if replays and uniform(rng) < FLOOR:
        sample_world(knowledge, world, rng)
        return
    weight = _follow_reader(worker, knowledge, nets.reader)
    if replays:
        likelihood = likelihood_of(
            worker.judges[worker.seat ^ 1], nets.value, knowledge, world, rng
        )
        correction = close_weight(weight, likelihood) / weight
        if uniform(rng) * chain.correction >= correction:
            copy_record(world, chain.world)
            return
        chain.correction = correction
    copy_record(chain.world, world)
    chain.weight = weight


@inline
def _follow_reader(worker: Worker, knowledge: Knowledge, reader: Net) -> float:
    """Steps from the chain's world to `worker.world`, and returns the reader's weight of that."""
    weight, proposal = float(worker.chain.weight), worker.line.world
    copy_record(worker.world, worker.chain.world)
    for _ in range(_PROPOSALS):
        sample_world(knowledge, proposal, worker.rng)
        proposed = weigh(reader, worker.reading, knowledge, proposal)
        if uniform(worker.rng) * weight < proposed:
            copy_record(worker.world, proposal)
            weight = proposed
    return weight
