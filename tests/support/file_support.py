"""The circumstances in which a file is written."""

import os
import stat
from contextlib import contextmanager

import pytest

posix = pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes, pipes or limits")


def mode_of(path):
    return stat.S_IMODE(path.stat().st_mode)


@contextmanager
def usual_umask():
    before = os.umask(0o022)
    try:
        yield
    finally:
        os.umask(before)


@contextmanager
def room_for(size):
    """As on a full disk, no file can grow past this many bytes."""
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
