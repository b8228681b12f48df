"""A digest of each file that an engine's command or options name, or that it has loaded."""

import hashlib
import os
import shutil
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import TypeAlias

from shrine_ai import __version__
from shrine_ai._base.package_files import files_under, package_file
from shrine_ai._game.records import Player
from shrine_ai._match.builds.loaded_files import InUse, files_in_use, possible_files
from shrine_ai._protocol.client.process import EngineStartError, is_ours, split_command

Digests: TypeAlias = Mapping[str, str]  # by each file's name, as it was typed or else in full

_OWN_OUTPUT = ""  # in place of the digest of a file that the engine writes, such as its log
_A_RELEASE = "shrine-ai "
_THIS_RELEASE = _A_RELEASE + __version__  # stands for the files of our own engine
_PLAYING_FOLDERS = ("_kernels", "_seam", "_engine")
_DIGITS = 16


class EngineFiles:
    """Made before the engine starts, so as to tell its program and data from its output."""

    def __init__(self, engine: Player) -> None:
        self._engine, self._paths = engine, _named_paths(engine)
        self._before = {name: _last_change(path) for name, path in self._paths.items()}
        self._started = time.time_ns()

    def in_use(self, pid: int) -> InUse:
        """To be asked when the engine is ready."""
        return InUse([], []) if _is_ours(self._engine) else files_in_use(pid)

    def digests(self, in_use: InUse) -> Digests:
        """To be asked when it has ended."""
        read, written = in_use
        found = dict(digests_of(self._engine, self._paths))
        for name in found:
            path = self._paths[name]
            if _last_change(path) != self._before[name] or os.path.realpath(path) in written:
                found[name] = _OWN_OUTPUT
        named = set(map(os.path.realpath, self._paths.values()))
        loaded = [path for path in read if path not in named and not self._is_new(path)]
        ours = [_THIS_RELEASE] * _is_ours(self._engine)
        return {**found, **digests_of(self._engine, loaded + ours)}

    def _is_new(self, path: str) -> bool:
        change = _last_change(path)
        return change is not None and self._started <= change[0] <= time.time_ns()


def digests_of(engine: Player, names: Iterable[str]) -> Digests:
    """Of those of an engine's files that can be read now."""
    paths, found = _named_paths(engine), {}
    for name in names:
        path = paths.get(name, name)
        with suppress(OSError):
            if name == _THIS_RELEASE:
                found[name] = _own_digest()
            elif change := _last_change(path):
                found[name] = _file_digest(os.path.abspath(path), change, os.stat(path).st_ctime_ns)
    return found


def changed_files(earlier: Digests, now: Digests) -> list[str]:
    """A file that has only moved is unchanged. Another release of ours is told by its name."""
    return [
        name
        for name, digest in earlier.items()
        if digest != _OWN_OUTPUT
        and (name == _THIS_RELEASE or not name.startswith(_A_RELEASE))
        and (now[name] != digest if name in now else digest not in now.values())
    ]


def still_watched(engine: Player, earlier: Digests, now: Digests) -> Digests:
    """A named file that has appeared since the match began is the engine's output."""
    appeared = _named_paths(engine).keys() - earlier.keys()
    outputs = {name: digest for name, digest in earlier.items() if digest == _OWN_OUTPUT}
    return {name: digest for name, digest in now.items() if name not in appeared} | outputs


def _is_ours(engine: Player) -> bool:
    return is_ours(engine.command or "")


def _named_paths(engine: Player) -> dict[str, str]:
    words, paths = list(engine.options.values()), {}
    if not _is_ours(engine):
        with suppress(EngineStartError):  # which starting it will report
            program, *arguments = split_command(engine.command or "")
            paths[program] = shutil.which(program) or program
            words += possible_files(arguments)
    return paths | {word: os.path.expanduser(word) for word in words if word not in ("", *paths)}


def _last_change(path: str) -> tuple[int, int] | None:
    """None for anything but a plain file."""
    if not os.path.isfile(path):
        return None
    status = os.stat(path)
    return status.st_mtime_ns, status.st_size


@lru_cache(maxsize=4096)  # an engine may be restarted for every game
def _file_digest(path: str, *_last_change: object) -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:_DIGITS]


def _own_digest() -> str:
    digest = hashlib.sha256()
    for folder in _PLAYING_FOLDERS:
        for _, file in files_under(package_file(folder)):
            digest.update(file.read_bytes())
    return digest.hexdigest()[:_DIGITS]
