"""Net files: the three nets of a search, their architecture, and all that was fitted to them."""

import hashlib
from collections.abc import Mapping
from functools import cache
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

import numpy as np

from shrine_ai._base.package_files import package_file
from shrine_ai._engine.archive import ArchiveError, array_like, read_archive, write_archive
from shrine_ai._seam.memory import new_record
from shrine_ai._seam.searching import (
    ARCHITECTURES,
    FITTED,
    NET,
    NET_NAMES,
    NEWEST,
    Nets,
    Network,
    first_rows,
    is_sound,
    unfitted,
)

VERSION = 2
FIRST_ROWS = 1024  # of every net in a file of version 1

_SHIPPED = package_file("_engine/default-net.npz")
_MOST_IMPATIENCE = 1.0


@cache
def shipped_nets() -> Nets:
    return load_nets(_SHIPPED)


def net_id(path: Path | None = None) -> str:
    """A short name that tells net files apart: the start of the SHA-256 of the file's bytes."""
    return hashlib.sha256((path or _SHIPPED).read_bytes()).hexdigest()[:12]


def load_nets(path: Traversable) -> Nets:
    arrays = read_archive(path, "net", VERSION)
    value, critic, reader = (net_from_arrays(arrays, name, role=name) for name in NET_NAMES)
    fitted = unfitted(int(value["architecture"]))
    if arrays["version"] > 1:
        for part in FITTED.names or ():
            fitted[part] = array_like(arrays, f"fitted.{part}", fitted[part])
        if not is_sound(fitted):
            raise ArchiveError("its levels or its winrate curve are out of range")
    return Nets(value, critic, reader, fitted)


def save_nets(nets: Nets, path: Path) -> None:
    arrays = {f"fitted.{part}": nets.fitted[part] for part in FITTED.names or ()}
    for name in NET_NAMES:
        arrays |= net_to_arrays(getattr(nets, name), name, role=name)
    write_archive(path, "net", VERSION, arrays, compress=True)


def new_net(architecture: int, role: str) -> Network:
    """One of NET_NAMES, with no weights yet."""
    net = new_record(NET)
    net["architecture"] = architecture
    net["first_row"] = first_rows(ARCHITECTURES[architecture][role].sizes)
    return net


def net_to_arrays(net: Network, name: str, role: str) -> dict[str, Any]:
    facts = {part: net[part] for part in ("architecture", "impatience")}
    return {f"{name}.{part}": array for part, array in (_read_weights(net, role) | facts).items()}


def net_from_arrays(arrays: Mapping[str, Any], name: str, role: str) -> Network:
    if arrays["version"] == 1:
        arrays = _from_version_1(arrays, name, role)
    net = new_net(read_architecture(arrays, f"{name}.architecture"), role)
    for part, weights in _read_weights(net, role).items():
        weights[:] = array_like(arrays, f"{name}.{part}", weights)
    if net["rows"][net["first_row"]].any():
        raise ArchiveError(f"{name}.rows was made for other inputs")
    net["impatience"] = array_like(arrays, f"{name}.impatience", net["impatience"])
    if not 0 <= net["impatience"] <= _MOST_IMPATIENCE:
        raise ArchiveError(f"{name}.impatience is out of range")
    return net


def read_architecture(arrays: Mapping[str, Any], name: str) -> int:
    architecture = int(array_like(arrays, name, np.int64(0)))
    if architecture not in ARCHITECTURES:
        known = f"this release knows 1 to {NEWEST}"
        raise ArchiveError(f"it has architecture {architecture}, and {known}")
    return architecture


def _read_weights(net: Network, role: str) -> dict[str, Any]:
    """The parts of the record that a net of its architecture uses."""
    sizes, outputs = ARCHITECTURES[int(net["architecture"])][role]
    return {
        "rows": net["rows"][: sum(sizes)],
        **{part: net[part] for part in ("row_bias", "hidden", "hidden_bias")},
        **{part: net[part][:outputs] for part in ("output", "output_bias")},
    }


def _from_version_1(arrays: Mapping[str, Any], name: str, role: str) -> dict[str, Any]:
    model = new_net(1, role)
    rows = array_like(arrays, f"{name}.rows", model["rows"][:FIRST_ROWS])
    newer = {
        "architecture": np.int64(1),
        "impatience": np.float64(0),
        "rows": rows[: sum(ARCHITECTURES[1][role].sizes)],
    }
    for part in ("output", "output_bias"):
        newer[part] = array_like(arrays, f"{name}.{part}", model[part][0])[None]
    return {**arrays, **{f"{name}.{part}": array for part, array in newer.items()}}
