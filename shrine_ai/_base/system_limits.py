"""Naming the system's limit that a failure ran into."""

import errno
import os
import sys


def cause_of(error: Exception) -> str:
    """Why a process, a thread or a file could not be had."""
    if sys.platform != "win32" and isinstance(error, OSError):
        if error.errno == errno.EMFILE:
            most = os.sysconf("SC_OPEN_MAX")
            return f"a process may have only {most} open files (ulimit -n)"
        if error.errno == errno.EAGAIN:
            return "the system allows no more processes (ulimit -u)"
    return getattr(error, "strerror", None) or str(error)
