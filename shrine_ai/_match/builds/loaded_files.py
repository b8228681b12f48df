"""The files that a running engine and its children have loaded, as far as the system shows them."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import psutil

from shrine_ai._match.builds.python_imports import is_installed, python_files

MOST_FILES = 200  # of one engine, since every record lists them

# An update of the system makes no new build of an engine.
_SYSTEM = ("/lib", "/usr/lib", "/usr/share/", "/var/cache/", "/etc/", "/proc/", "/sys/", "/System/")
_WINDOWS = os.environ.get("SYSTEMROOT", "C:\\Windows")


class InUse(NamedTuple):
    """Real paths."""

    read: list[str]
    written: list[str]


def files_in_use(pid: int) -> InUse:
    read: list[str] = []
    written: list[str] = []
    with suppress(psutil.Error):
        engine = psutil.Process(pid)
        for process in (engine, *engine.children(recursive=True)):
            with suppress(psutil.Error):  # it has ended, or is another user's
                written += [each.path for each in process.open_files() if _mode(each) != "r"]
                read += _read_by(process)
    files = dict.fromkeys(map(os.path.realpath, filter(os.path.isfile, read)))
    return InUse([path for path in files if path not in written][:MOST_FILES], written)


def possible_files(arguments: list[str]) -> list[str]:
    """Each argument, and what follows its `=`."""
    return [*arguments, *(word.partition("=")[2] for word in arguments)]


def _read_by(process: Any) -> Iterator[str]:
    program, arguments, folder = process.exe(), process.cmdline()[1:], process.cwd()
    yield from (os.path.join(folder, word) for word in possible_files(arguments))
    not_its_own: tuple[str, ...] = (*_SYSTEM, _WINDOWS)
    if os.path.basename(program).lower().startswith(("python", "pypy")):
        yield from python_files(arguments, folder, process.environ().get("PYTHONPATH", ""))
        home = os.path.dirname(program)
        not_its_own += (
            os.path.join(os.path.dirname(home), "lib", "") if os.name == "posix" else home,
        )
    yield program
    maps: Iterable[Any] = getattr(process, "memory_maps", list)()  # macOS does not tell
    for each in (*maps, *(it for it in process.open_files() if _mode(it, "w") == "r")):
        if not each.path.startswith(not_its_own) and not is_installed(each.path):
            yield each.path


def _mode(file: Any, if_unknown: str = "r") -> str:
    """Only Linux tells. Elsewhere an open file counts as neither read nor written."""
    return getattr(file, "mode", if_unknown)
