"""A training run's state, and the folder that keeps it."""

import csv
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from shrine_ai._nets.archive import ArchiveError, array_like, read_archive, write_archive
from shrine_ai._nets.net import Net, Nets
from shrine_ai._nets.net_file import INPUTS, net_from_arrays, net_to_arrays, save_nets
from shrine_ai._train.learner import KEPT, Learner, learner_from, new_learner, quantize

VERSION = 1
CHECKPOINT, NET_FILE, CURVE_FILE = "checkpoint.npz", "net.npz", "curve.csv"
CURVE_COLUMNS = (
    "positions",
    "games",
    "cpu_seconds",
    "value_error",
    "critic_error",
    "reader_error",
    "score_against_last",
    "draws",
)

_COUNTERS = ("seed", "rounds", "positions", "games", "critic_only")
_ATTRIBUTES = {"rounds": "iterations"}  # where the name in the file is not the attribute's


@dataclass
class Run:
    seed: int
    learners: dict[str, Learner]  # by the names of `Nets`
    critic_only: bool = False
    past_nets: list[Net] = field(default_factory=list)  # the oldest first
    curve: list[tuple[float, ...]] = field(default_factory=list)
    iterations: int = 0
    positions: int = 0
    games: int = 0

    @classmethod
    def new(cls, seed: int) -> "Run":
        return cls(seed, {name: new_learner(INPUTS[name].sizes, seed) for name in Nets._fields})

    @classmethod
    def for_critic(cls, seed: int, nets: Nets) -> "Run":
        """The critic starts as the value net, halved because it hears both seats."""
        learners = {
            "value": learner_from(nets.value),
            "critic": learner_from(nets.value, scale=0.5),
            "reader": learner_from(nets.reader),
        }
        return cls(seed, learners, critic_only=True)

    @classmethod
    def load(cls, folder: Path) -> "Run":
        arrays = read_archive(folder / CHECKPOINT, "checkpoint", VERSION)
        run = cls.new(0)
        for name, model in run._arrays().items():
            if name in _COUNTERS:
                setattr(run, _ATTRIBUTES.get(name, name), int(array_like(arrays, name, model)))
            else:
                model[:] = array_like(arrays, name, model)
        while f"past{len(run.past_nets)}.rows" in arrays:
            run.past_nets.append(net_from_arrays(arrays, f"past{len(run.past_nets)}", "value"))
        curve = arrays.get("curve")
        if curve is None or curve.shape[1:] != (len(CURVE_COLUMNS),) or curve.dtype != float:
            raise ArchiveError("its learning curve is missing or misshapen")
        run.curve = [tuple(row) for row in curve.tolist()]
        return run

    def net(self, name: str) -> Net:
        return quantize(self.learners[name])

    def nets(self) -> Nets:
        return Nets(*map(self.net, Nets._fields))

    def save(self, folder: Path) -> None:
        """The checkpoint holds everything; the other two files are made from it."""
        arrays = self._arrays() | {"curve": np.reshape(self.curve, (-1, len(CURVE_COLUMNS)))}
        for index, net in enumerate(self.past_nets):
            arrays |= net_to_arrays(net, f"past{index}")
        write_archive(folder / CHECKPOINT, "checkpoint", VERSION, arrays, compress=False)
        save_nets(self.nets(), folder / NET_FILE)
        with (folder / CURVE_FILE).open("w", newline="", encoding="utf-8") as file:
            rows = ([f"{round(number, 5):.12g}" for number in row] for row in self.curve)
            csv.writer(file).writerows([CURVE_COLUMNS, *rows])

    def _arrays(self) -> dict[str, Any]:
        weights = {
            f"{name}.{part}": learner[part]
            for name, learner in self.learners.items()
            for part in KEPT
        }
        return weights | {
            name: np.int64(getattr(self, _ATTRIBUTES.get(name, name))) for name in _COUNTERS
        }
