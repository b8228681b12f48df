"""Net files: a NumPy `.npz` archive of plain integer arrays, with the three nets of a search."""

import hashlib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from shrine_ai._jit.memory import new_record
from shrine_ai._nets.archive import ArchiveError, array_like, read_archive, write_archive
from shrine_ai._nets.net import NET, Net, Nets, first_rows
from shrine_ai._nets.reader import READER_INPUTS
from shrine_ai._nets.value_inputs import VALUE_INPUTS

VERSION = 1

_SHIPPED = Path(__file__).with_name("default-net.npz")
INPUTS = {"value": VALUE_INPUTS, "critic": VALUE_INPUTS, "reader": READER_INPUTS}
_WEIGHTS = ("rows", "row_bias", "hidden", "hidden_bias", "output", "output_bias")


@cache
def shipped_nets() -> Nets:
    return load_nets(_SHIPPED)


def load_nets(path: Path) -> Nets:
    arrays = read_archive(path, "net", VERSION)
    return Nets(*(net_from_arrays(arrays, name, role=name) for name in Nets._fields))


def net_id(path: Path | None = None) -> str:
    """A short name that tells net files apart: the start of the SHA-256 of the file's bytes."""
    return hashlib.sha256((path or _SHIPPED).read_bytes()).hexdigest()[:12]


def save_nets(nets: Nets, path: Path) -> None:
    arrays: dict[str, Any] = {}
    for name, net in nets._asdict().items():
        arrays |= net_to_arrays(net, name)
    write_archive(path, "net", VERSION, arrays, compress=True)


def net_to_arrays(net: Net, name: str) -> dict[str, Any]:
    return {f"{name}.{part}": net[part] for part in _WEIGHTS}


def net_from_arrays(arrays: Mapping[str, Any], name: str, role: str) -> Net:
    net = new_record(NET)
    for part in _WEIGHTS:
        net[part] = array_like(arrays, f"{name}.{part}", net[part])
    net["first_row"] = first_rows(INPUTS[role].sizes)
    if net["rows"][net["first_row"]].any():
        raise ArchiveError(f"{name}.rows was made for other inputs")
    return net
