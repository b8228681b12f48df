"""The container of nets and checkpoints: a NumPy `.npz` archive that names its kind and version."""

import io
import math
import zipfile
from collections.abc import Mapping
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

import numpy as np

from shrine_ai._base.files import replace_file

MOST_BYTES = 64 << 20  # packed or unpacked

_PACKINGS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # others cannot be unpacked up to a limit
_npy: Any = np.lib.format
_HEADER_READERS = {(1, 0): _npy.read_array_header_1_0, (2, 0): _npy.read_array_header_2_0}


class ArchiveError(ValueError):
    """Says what is wrong with a file, without naming it."""


def read_archive(path: Traversable, kind: str, newest: int) -> dict[str, Any]:
    """The arrays of an archive of any version from 1 to `newest`; "version" says which."""
    try:
        arrays = _read_arrays(path)
    except ArchiveError:
        raise
    except OSError as error:
        raise ArchiveError(error.strerror or "it is damaged") from error
    except Exception as error:  # NumPy parses a header as Python, which can fail in any way
        raise ArchiveError(f"it is damaged, or is not a Shrine AI {kind}") from error
    if str(arrays.get("format")) != f"shrine-ai {kind}":
        raise ArchiveError(f"it is not a Shrine AI {kind}")
    found = int(array_like(arrays, "version", np.int64(newest)))
    if not 1 <= found <= newest:
        known = f"1 to {newest}" if newest > 1 else "1"
        raise ArchiveError(f"it has format version {found}, and this release reads {known}")
    return arrays


def write_archive(
    path: Path, kind: str, version: int, arrays: Mapping[str, Any], compress: bool
) -> None:
    header: dict[str, Any] = {"format": f"shrine-ai {kind}", "version": np.int64(version)}
    packed = io.BytesIO()
    (np.savez_compressed if compress else np.savez)(packed, **header, **arrays)
    replace_file(path, packed.getvalue(), sync=True)


def array_like(arrays: Mapping[str, Any], name: str, model: Any) -> Any:
    found, model = arrays.get(name), np.asarray(model)
    if found is None or (found.shape, found.dtype) != (model.shape, model.dtype):
        raise ArchiveError(f"{name} is missing, or has the wrong shape or type")
    return found


def _read_arrays(path: Traversable) -> dict[str, Any]:
    if not path.is_file():
        exists = isinstance(path, Path) and path.exists()
        raise ArchiveError("it is not a file" if exists else "there is no such file")
    if isinstance(path, Path) and path.stat().st_size > MOST_BYTES:
        raise ArchiveError(f"it is larger than {MOST_BYTES >> 20} MB")
    with zipfile.ZipFile(io.BytesIO(path.read_bytes())) as archive:
        entries = archive.infolist()
        if sum(entry.file_size for entry in entries) > MOST_BYTES:
            raise ArchiveError(f"it unpacks to more than {MOST_BYTES >> 20} MB")
        return {it.filename.removesuffix(".npy"): _read_array(archive, it) for it in entries}


def _read_array(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> Any:
    if entry.compress_type not in _PACKINGS:
        raise ValueError("NumPy does not pack an array in this way")
    with archive.open(entry) as member:
        stream = io.BytesIO(member.read(entry.file_size))  # this verifies the checksum
    # NumPy allocates whatever the header declares, so that is first held against the data.
    shape, _, dtype = _HEADER_READERS[_npy.read_magic(stream)](stream)
    declared, present = math.prod(shape) * dtype.itemsize, len(stream.getvalue()) - stream.tell()
    if declared != present or not dtype.itemsize or min(shape, default=0) < 0:
        raise ValueError("the header does not describe the data")
    if max(shape, default=0) > MOST_BYTES:  # possible beside a length of 0
        raise ValueError("the header declares a huge shape")
    stream.seek(0)
    return _npy.read_array(stream)
