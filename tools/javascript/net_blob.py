"""The shipped net as the package loads it: its records, one after another, compressed.

A host need not compress anything, then. js/src/worker/workshop.ts is the reader.
"""

import zlib

import numpy as np

from shrine_ai._engine.net_file import shipped_nets


def record_spans() -> list[tuple[int, int]]:
    """The start and the size of each."""
    sizes = [record.nbytes for record in shipped_nets()]
    return [(sum(sizes[:place]), size) for place, size in enumerate(sizes)]


def packed_net() -> bytes:
    value, critic, *others = (np.frombuffer(it.tobytes(), "<i2") for it in shipped_nets())
    words = np.concatenate([value, critic - (value >> 1), *others])  # the two nets are alike
    # Weights are mostly small, so the sign goes lowest, and the high bytes stand together.
    planes = (words << 1 ^ words >> 15).view(np.uint8).reshape(-1, 2).T
    packer = zlib.compressobj(9, memLevel=7, strategy=zlib.Z_RLE)
    return packer.compress(planes.tobytes()) + packer.flush()
