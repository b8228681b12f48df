"""A training run's state, and the folder that keeps it."""

import csv
import hashlib
import io
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from shrine_ai._base.files import replace_file
from shrine_ai._engine.archive import ArchiveError, array_like, read_archive, write_archive
from shrine_ai._engine.net_file import (
    FIRST_ROWS,
    load_nets,
    net_from_arrays,
    net_to_arrays,
    read_architecture,
    save_nets,
)
from shrine_ai._seam.searching import NET_NAMES, NEWEST, ROWS, Nets, Network, unfitted
from shrine_ai._seam.training import (
    KEPT,
    Learner,
    blank_learner,
    learner_from,
    new_learner,
    quantize,
)

VERSION = 2
CHECKPOINT, NET_FILE, CURVE_FILE = "checkpoint.npz", "net.npz", "curve.csv"
CURVE_COLUMNS = (
    *("positions", "games", "cpu_seconds", "value_error", "critic_error", "reader_error"),
    *("score_against_last", "draws", "turns"),
)
IMPATIENCE = 0.002
FIRST_RATE, LATER_RATE = 1e-3, 2.5e-4  # of learning: from random weights, and from a trained net

# By their names in the file.
_COUNTERS = {name: name for name in ("seed", "positions", "games", "critic_only")}
_COUNTERS["rounds"] = "iterations"
_SETTINGS = ("impatience", "rate")


@dataclass
class Run:
    seed: int
    learners: dict[str, Learner]  # by NET_NAMES
    critic_only: bool = False
    impatience: float = IMPATIENCE
    rate: float = FIRST_RATE
    past_nets: list[Network] = field(default_factory=list)  # the oldest first
    curve: list[tuple[float, ...]] = field(default_factory=list)
    iterations: int = 0
    positions: int = 0
    games: int = 0
    origin: int = 0  # tells the nets that it started from; 0 if there were none, or it is not known

    @classmethod
    def new(cls, seed: int) -> "Run":
        return cls(seed, {name: new_learner(name, seed) for name in NET_NAMES})

    @classmethod
    def starting_from(cls, seed: int, nets: Nets) -> "Run":
        """Nets of an older architecture grow into the newest."""
        learners = {name: learner_from(getattr(nets, name), NEWEST, name) for name in NET_NAMES}
        return cls(seed, learners, rate=LATER_RATE, origin=_digest(nets))

    @classmethod
    def for_critic(cls, seed: int, nets: Nets) -> "Run":
        """The critic starts as the value net, halved because it hears both seats."""
        architecture = int(nets.value["architecture"])
        learners = {
            "value": learner_from(nets.value, architecture, "value"),
            "critic": learner_from(nets.value, architecture, "critic", scale=0.5),
            "reader": learner_from(nets.reader, architecture, "reader"),
        }
        return cls(seed, learners, critic_only=True, impatience=float(nets.value["impatience"]))

    @classmethod
    def load(cls, folder: Path) -> "Run":
        arrays = read_archive(folder / CHECKPOINT, "checkpoint", VERSION)
        if arrays["version"] == 1:
            arrays = _from_version_1(arrays)
        architecture = read_architecture(arrays, "architecture")
        run = cls(0, {name: blank_learner(architecture, name) for name in NET_NAMES})
        for name, attribute in _COUNTERS.items():
            setattr(run, attribute, int(array_like(arrays, name, np.int64(0))))
        if "origin" in arrays:
            run.origin = int(array_like(arrays, "origin", np.int64(0)))
        for name in _SETTINGS:
            setattr(run, name, float(array_like(arrays, name, np.float64(0))))
        for name, weights in run._weights().items():
            weights[:] = array_like(arrays, name, weights)
        while f"past{len(run.past_nets)}.rows" in arrays:
            run.past_nets.append(net_from_arrays(arrays, f"past{len(run.past_nets)}", "value"))
        run.curve = [tuple(row) for row in _curve(arrays, len(CURVE_COLUMNS)).tolist()]
        return run

    @property
    def learning(self) -> tuple[str, ...]:
        """The nets that this run teaches, the slowest first."""
        return ("critic",) if self.critic_only else ("critic", "value", "reader")

    def net(self, name: str) -> Network:
        net = quantize(self.learners[name])
        net["impatience"] = self.impatience * (name == "value")
        return net

    def nets(self) -> Nets:
        value, critic, reader = map(self.net, NET_NAMES)
        return Nets(value, critic, reader, unfitted(int(value["architecture"])))

    def save(self, folder: Path, on_notice: Callable[[str], None], is_last: bool = False) -> None:
        """The checkpoint holds everything; the other two files are made from it.

        A file that another program holds open is left for the next save. Only the last save must
        have the checkpoint and the net.
        """
        refused = None
        for name, write in (
            (CHECKPOINT, self._write_checkpoint),
            (NET_FILE, self._write_net),
            (CURVE_FILE, self._write_curve),
        ):
            try:
                write(folder / name)
            except PermissionError as error:
                on_notice(f"{folder / name} cannot be replaced just now: {error.strerror}.")
                refused = refused if name == CURVE_FILE else error
        if refused and is_last:
            raise refused

    def finish_saving(self, folder: Path) -> None:
        """Writes what a save that was cut short after the checkpoint left out, and nothing else."""
        saved = (folder / CHECKPOINT).stat().st_mtime_ns
        for name, write in (NET_FILE, self._write_net), (CURVE_FILE, self._write_curve):
            if not (folder / name).exists() or (folder / name).stat().st_mtime_ns < saved:
                write(folder / name)

    def has_weights_of(self, path: Path) -> bool:
        try:
            return _digest(load_nets(path)) == _digest(self.nets())
        except ArchiveError:
            return False

    def _write_net(self, path: Path) -> None:
        if not self.has_weights_of(path):  # or the levels that were fitted to them would be lost
            save_nets(self.nets(), path)

    def _write_checkpoint(self, path: Path) -> None:
        arrays = self._weights() | {
            **{name: np.int64(getattr(self, attribute)) for name, attribute in _COUNTERS.items()},
            "origin": np.int64(self.origin),
            "architecture": self.learners["value"]["architecture"],
            **{name: np.float64(getattr(self, name)) for name in _SETTINGS},
            "curve": np.reshape(self.curve, (-1, len(CURVE_COLUMNS))),
        }
        for index, net in enumerate(self.past_nets):
            arrays |= net_to_arrays(net, f"past{index}", "value")
        write_archive(path, "checkpoint", VERSION, arrays, compress=False)

    def _write_curve(self, path: Path) -> None:
        text = io.StringIO()
        rows = ([f"{round(number, 5):.12g}" for number in row] for row in self.curve)
        csv.writer(text).writerows([CURVE_COLUMNS, *rows])
        replace_file(path, text.getvalue().encode())

    def _weights(self) -> dict[str, Any]:
        return {f"{it}.{part}": self.learners[it][part] for it in NET_NAMES for part in KEPT}


def _digest(nets: Nets) -> int:
    """Of the weights alone."""
    digest = hashlib.sha256()
    for name in NET_NAMES:
        for array in net_to_arrays(getattr(nets, name), name, name).values():
            digest.update(np.asarray(array, "<f8").tobytes())
    return int.from_bytes(digest.digest()[:7])


def _curve(arrays: Mapping[str, Any], columns: int) -> Any:
    curve = arrays.get("curve")
    if curve is None or curve.shape[1:] != (columns,) or curve.dtype != float:
        raise ArchiveError("its learning curve is missing or misshapen")
    return curve


def _from_version_1(arrays: Mapping[str, Any]) -> dict[str, Any]:
    """The run goes on in the newest architecture, unless it must leave two nets as they are."""
    is_fixed = bool(array_like(arrays, "critic_only", np.int64(0)))
    curve = _curve(arrays, len(CURVE_COLUMNS) - 1)
    newer = {
        "architecture": np.int64(1 if is_fixed else NEWEST),
        "impatience": np.float64(0 if is_fixed else IMPATIENCE),
        "rate": np.float64(FIRST_RATE),
        "curve": np.column_stack([curve, np.full(len(curve), np.nan)]),
    }
    for name in NET_NAMES:
        for part in KEPT:
            grown = blank_learner(1, name)[part]
            kept = np.r_[:FIRST_ROWS, ROWS : len(grown)]
            grown[kept] = array_like(arrays, f"{name}.{part}", grown[kept])
            newer[f"{name}.{part}"] = grown
    return {**arrays, **newer}
