"""A file of openings: a position a line."""

import hashlib
import os
from dataclasses import dataclass, field
from functools import partial

from shrine_ai._base.errors import ShrineError
from shrine_ai._game.rules import Rules
from shrine_ai._match.errors import MatchError

MAX_OPENINGS = 100_000
MAX_LINE = 100_000  # characters


@dataclass(frozen=True)
class Book:
    """A record names its book by the digest, and holds only the opening that it played."""

    digest: str
    positions: tuple[str, ...] = field(default=(), compare=False)


def read_book(path: str | os.PathLike[str], rules: Rules) -> Book:
    from shrine_ai._game.openings import as_opening
    from shrine_ai._game.typed_position import read_position

    name = os.fspath(path)
    positions = []
    for number, text in _lines(name):
        try:
            positions.append(as_opening(read_position(text, rules)))
        except ShrineError as error:
            raise MatchError(f"{name}, line {number}: {error}") from None
    if not positions:
        raise MatchError(f"{name} holds no openings")
    return Book(hashlib.sha256("\n".join(positions).encode()).hexdigest()[:16], tuple(positions))


def _lines(name: str) -> list[tuple[int, str]]:
    """Those that are neither blank nor comments, with their numbers."""
    found = []
    try:
        with open(name, encoding="utf-8-sig") as stream:
            for number, line in enumerate(iter(partial(stream.readline, MAX_LINE + 1), ""), 1):
                if len(line) > MAX_LINE:
                    raise MatchError(f"{name}, line {number}: longer than {MAX_LINE} characters")
                if "\0" in line:
                    raise UnicodeError
                if text := line.partition("#")[0].replace("\ufeff", "").strip():
                    found.append((number, text))
                if len(found) > MAX_OPENINGS:
                    raise MatchError(f"{name} holds more than {MAX_OPENINGS} openings")
    except UnicodeError:
        raise MatchError(f"{name} is not UTF-8 text; save it as UTF-8") from None
    except OSError as error:
        raise MatchError(f"cannot open {name}: {error.strerror}") from None
    return found
