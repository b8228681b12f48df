"""Writing files. A write is whole, or it changes nothing.

None of these touches the file of a running match: they raise BlockingIOError, which says so.
`private` is for a file that holds a seed or hidden cards: if it is new, it is its owner's alone.
"""

import errno
import os
import stat
import sys
import time
import uuid
from contextlib import AbstractContextManager, nullcontext, suppress
from io import FileIO
from pathlib import Path
from typing import TypeAlias

FileName: TypeAlias = str | os.PathLike[str]

_OWNER_ONLY, _BY_UMASK = 0o600, 0o666
_READER_WAITS = (0.01, 0.05, 0.2, 0.5, 1.0) if sys.platform == "win32" else ()  # seconds


def replace_file(path: FileName, data: bytes, *, private: bool = False, sync: bool = False) -> None:
    """Writes a file in one step: a reader, a second writer or a crash never meets half of it.

    A file keeps its mode, a link stays a link, and a pipe or a device is written to.
    `sync` waits for the disk, so that the same holds after a power cut.
    """
    try:
        old = os.stat(path)
    except FileNotFoundError:
        old = None
    if old and not stat.S_ISREG(old.st_mode):
        with open(path, "wb") as stream:
            stream.write(data)
        return
    if old and not os.access(path, os.W_OK):  # a rename would not ask
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), os.fspath(path))
    target = Path(os.path.realpath(path))
    draft = target.with_name(f"{uuid.uuid4().hex}.tmp")
    try:
        with open_file(draft, "xb", private=private or old is not None) as file:
            append_whole(file, data)
            if sync:
                os.fsync(file.fileno())
        if old:
            _give_rights(draft, old)
        with _unless_in_use(target):
            _rename(draft, target)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise


def move_file(path: FileName, to: FileName) -> None:
    """Renames a file or a link, over any that has the new name."""
    with _unless_in_use(path), nullcontext() if is_same_file(path, to) else _unless_in_use(to):
        _rename(Path(path), Path(to))


def remove_file(path: FileName) -> None:
    with _unless_in_use(path):
        os.unlink(path)


def open_file(path: FileName, mode: str, *, private: bool = False) -> FileIO:
    """Opens a file without a buffer, as `append_whole` needs it."""
    rights = _OWNER_ONLY if private else _BY_UMASK
    return FileIO(path, mode, opener=lambda name, flags: os.open(name, flags, rights))


def append_whole(file: FileIO, data: bytes) -> None:
    """Adds to a file that has no other writer. A full disk or Ctrl-C leaves it as it was."""
    before, rest = os.fstat(file.fileno()), memoryview(data)
    try:
        while rest:
            rest = rest[os.write(file.fileno(), rest) :]
    except BaseException:
        if stat.S_ISREG(before.st_mode):
            with suppress(OSError):
                file.truncate(before.st_size)
        raise


def make_private(path: FileName) -> bool:
    """Shuts others out of a file that is to hold a live seed. Returns whether its mode changed."""
    with suppress(OSError):  # it is missing, or another's, or on a disk without modes
        mode = os.stat(path).st_mode
        if sys.platform != "win32" and stat.S_ISREG(mode) and mode & 0o077:
            os.chmod(path, mode & 0o700)
            return os.stat(path).st_mode != mode
    return False


def is_same_file(one: FileName, other: FileName) -> bool:
    """Whether two names, through any links, mean one file, which need not exist yet."""
    try:
        return os.path.samefile(one, other)
    except OSError:
        return os.path.realpath(one) == os.path.realpath(other)


def _unless_in_use(path: FileName) -> AbstractContextManager[None]:
    from shrine_ai._base.locks import unless_in_use  # not above: filelock is slow to import

    return unless_in_use(path)


def _give_rights(draft: Path, old: os.stat_result) -> None:
    """As far as we may: only root gives a file away, and some disks have no modes."""
    if sys.platform != "win32":
        for owner, group in ((-1, old.st_gid), (old.st_uid, -1)):
            with suppress(OSError):
                os.chown(draft, owner, group)
    with suppress(OSError):
        draft.chmod(stat.S_IMODE(old.st_mode))


def _rename(draft: Path, target: Path) -> None:
    for seconds in _READER_WAITS:
        try:
            draft.replace(target)
            return
        except PermissionError:  # Windows replaces no file that someone has open
            time.sleep(seconds)
    draft.replace(target)
