"""Net files: a NumPy `.npz` archive of plain integer arrays, with the three nets of a search."""

import io
import os
import zipfile
import zlib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from shrine_ai._jit.memory import new_record
from shrine_ai._nets.net import NET, Net, Nets, first_rows
from shrine_ai._nets.reader import READER_INPUTS
from shrine_ai._nets.value_inputs import VALUE_INPUTS

VERSION = 1
MOST_BYTES = 64 << 20  # packed or unpacked

_SHIPPED = Path(__file__).with_name("default-net.npz")
INPUTS = {"value": VALUE_INPUTS, "critic": VALUE_INPUTS, "reader": READER_INPUTS}
_WEIGHTS = ("rows", "row_bias", "hidden", "hidden_bias", "output", "output_bias")


class ArchiveError(ValueError):
    """Says what is wrong with a file, without naming it."""


@cache
def shipped_nets() -> Nets:
    return load_nets(_SHIPPED)


def load_nets(path: Path) -> Nets:
    arrays = read_archive(path, "net", VERSION)
    return Nets(*(net_from_arrays(arrays, name, role=name) for name in Nets._fields))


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


def array_like(arrays: Mapping[str, Any], name: str, model: Any) -> Any:
    found, model = arrays.get(name), np.asarray(model)
    if found is None or (found.shape, found.dtype) != (model.shape, model.dtype):
        raise ArchiveError(f"{name} is missing, or has the wrong shape or type")
    return found


def read_archive(path: Path, kind: str, version: int) -> dict[str, Any]:
    """The arrays of one of our archives. The archive's checksums reveal any damage."""
    try:
        if not path.is_file():
            raise ArchiveError("it is not a file" if path.exists() else "there is no such file")
        if path.stat().st_size > MOST_BYTES:
            raise ArchiveError(f"it is larger than {MOST_BYTES >> 20} MB")
        with zipfile.ZipFile(path) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MOST_BYTES:
                raise ArchiveError(f"it unpacks to more than {MOST_BYTES >> 20} MB")
            arrays = {
                name.removesuffix(".npy"): np.lib.format.read_array(io.BytesIO(archive.read(name)))
                for name in archive.namelist()
            }
    except ArchiveError:
        raise
    except OSError as error:
        raise ArchiveError(error.strerror or "it is damaged") from error
    except (
        zipfile.BadZipFile,
        zlib.error,
        ValueError,
        EOFError,
        RuntimeError,
        MemoryError,
    ) as error:
        raise ArchiveError(f"it is damaged, or is not a Shrine AI {kind}") from error
    if str(arrays.get("format")) != f"shrine-ai {kind}":
        raise ArchiveError(f"it is not a Shrine AI {kind}")
    found = int(array_like(arrays, "version", np.int64(version)))
    if found != version:
        raise ArchiveError(f"it has format version {found}, and this release reads {version}")
    return arrays


def write_archive(
    path: Path, kind: str, version: int, arrays: Mapping[str, Any], compress: bool
) -> None:
    """Replaces the file in one step, so that a reader or a crash never meets half of it."""
    draft = path.with_name(path.name + ".part")
    header: dict[str, Any] = {"format": f"shrine-ai {kind}", "version": np.int64(version)}
    with draft.open("wb") as file:
        (np.savez_compressed if compress else np.savez)(file, **header, **arrays)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
