"""The log of all that is said to and by the engines."""

import contextlib
from collections.abc import Callable, Iterator

from shrine_ai._match.errors import MatchError


@contextlib.contextmanager
def open_log(path: str | None) -> Iterator[Callable[[str], None] | None]:
    """A function that appends whole lines, each call in one write, so jobs can share the file."""
    if path is None:
        yield None
        return

    def write(lines: str) -> None:
        try:
            stream.write(lines.encode(errors="replace"))
        except OSError as error:
            raise MatchError(f"cannot write the log {path}: {error.strerror}") from None

    try:
        stream = open(path, "ab", buffering=0)  # noqa: SIM115 (only its own errors are caught)
    except OSError as error:
        raise MatchError(f"cannot open the log {path}: {error.strerror}") from None
    with stream:
        yield write
