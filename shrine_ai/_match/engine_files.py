"""Which build an engine is: a digest of each file that its command and its options name."""

import hashlib
import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from typing import TypeAlias

from shrine_ai._game.records import Player
from shrine_ai._protocol.client.process import EngineStartError, is_ours, split_command

Digests: TypeAlias = Mapping[str, str]  # by each file's name, as it was typed

_OWN_OUTPUT = ""  # in place of the digest of a file that the engine writes, such as its log


class EngineFiles:
    """Made before the engine starts, so as to tell its program and data from its output."""

    def __init__(self, engine: Player) -> None:
        self._paths = _named_paths(engine)
        self._before = {name: _last_change(path) for name, path in self._paths.items()}

    def digests(self) -> Digests:
        found = {}
        for name, path in self._paths.items():
            if (changed := _last_change(path)) is None:
                continue
            with suppress(OSError), open(path, "rb") as file:
                is_output = changed != self._before[name]
                found[name] = (
                    _OWN_OUTPUT
                    if is_output
                    else hashlib.file_digest(file, "sha256").hexdigest()[:16]
                )
        return found


def changed_files(earlier: Digests, now: Digests) -> list[str]:
    return [name for name, digest in earlier.items() if digest and now.get(name) != digest]


def still_watched(earlier: Digests, now: Digests) -> Digests:
    """A file that has appeared since the match began is the engine's output."""
    return {name: now.get(name, _OWN_OUTPUT) if was else was for name, was in earlier.items()}


def _named_paths(engine: Player) -> dict[str, str]:
    words, paths = list(engine.options.values()), {}
    if not is_ours(engine.command or ""):  # whose name holds its version
        with suppress(EngineStartError):  # which starting it will report
            program, *arguments = split_command(engine.command or "")
            paths[program] = shutil.which(program) or program
            words += [*arguments, *(word.partition("=")[2] for word in arguments)]
    return paths | {word: os.path.expanduser(word) for word in words if word not in ("", *paths)}


def _last_change(path: str) -> tuple[int, int] | None:
    """None for anything but a plain file."""
    if not os.path.isfile(path):
        return None
    status = os.stat(path)
    return status.st_mtime_ns, status.st_size
