"""`Net`: a net file, read once and shared by any number of engines."""

import os
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from shrine_ai._base.errors import OptionError, quote
from shrine_ai._base.public import public
from shrine_ai._engine.archive import ArchiveError
from shrine_ai._engine.net_file import load_nets, net_id, shipped_nets
from shrine_ai._seam.searching import Nets


@public
@dataclass(frozen=True)
class Net:
    """What an engine has learnt. It stays as it was read, whatever becomes of its file."""

    id: str  # the start of the SHA-256 of the file
    _nets: Nets = field(repr=False, compare=False)

    @staticmethod
    @cache
    def shipped() -> "Net":
        return Net(net_id(), shipped_nets())

    @staticmethod
    def load(path: str | os.PathLike[str]) -> "Net":
        """Reads a file made by `shrine-ai train`."""
        if not isinstance(path, str | os.PathLike):
            raise OptionError(f"EvalFile must be a path, not {quote(path)}")
        try:
            nets = load_nets(Path(path))
            return Net(net_id(Path(path)), nets)
        except (ArchiveError, OSError) as error:
            raise OptionError(f"cannot load EvalFile {quote(Path(path).name)}: {error}") from None


def nets_of(net: Net) -> Nets:
    """The records that compiled code takes."""
    return net._nets
