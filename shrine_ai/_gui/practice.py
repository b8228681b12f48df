"""Which of their mistakes the person is asked next. What they miss comes back."""

import json
import threading
from collections.abc import Iterable
from itertools import zip_longest
from math import ceil
from pathlib import Path
from time import time
from typing import Any

import msgspec

from shrine_ai import RecordError
from shrine_ai._base.files import replace_file

VERSION = 1
_DAY = 86_400  # seconds
_AFTER_A_MISS = 120
_STRETCH = 3  # each right answer in a row makes the wait this many times longer
_LONGEST_STREAK = 6
_GRADES = ("mistake", "blunder")  # smaller ones can hardly be told from the best

_writing = threading.Lock()


class Exercise(msgspec.Struct):
    position: str  # the player's view
    rules: dict[str, str | int]
    streak: int = 0  # right answers since the last miss
    due: float = 0.0  # seconds since 1970; 0 until it has been asked

    @property
    def key(self) -> tuple[object, ...]:
        return self.position, *sorted(self.rules.items())


class _Version(msgspec.Struct):
    version: int


class _Book(_Version):
    exercises: list[Exercise]


class Practice:
    """The file holds the exercises that have been answered. docs/review.md has its format."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def waiting(self, mistakes: Iterable[dict[str, Any]]) -> list[Exercise]:
        """First those that are due again, and then new ones."""
        known, now = self._read()[1], time()
        keys = {each.key for each in known}
        new = {each.key: each for each in _varied(mistakes) if each.key not in keys}
        due = sorted((each for each in known if each.due <= now), key=lambda each: each.due)
        return [*due, *new.values()]

    def returns_in(self) -> int | None:
        """The seconds until the next of the missed positions is due."""
        waits = [each.due - time() for each in self._read()[1] if not each.streak]
        return min((ceil(wait) for wait in waits if wait > 0), default=None)

    def note(self, exercise: Exercise, is_right: bool, is_own: bool) -> None:
        """Only a mistake that `is_own` may join those that have been asked."""
        with _writing:
            (book, known), now = self._read(), time()
            index = next((at for at, it in enumerate(known) if it.key == exercise.key), None)
            noted = exercise if index is None else known[index]
            if (index is None and not is_own) or (is_right and noted.due > now):
                return  # an early repeat proves nothing
            if not is_right:
                noted.streak, noted.due = 0, now + _AFTER_A_MISS
            else:
                # One that was right at the first try need not come back the next day.
                noted.streak = min(noted.streak + 1, _LONGEST_STREAK) if noted.due else 3
                noted.due = now + _DAY * _STRETCH ** (noted.streak - 1)
            if index is None:
                book["exercises"].append(msgspec.to_builtins(noted))
            else:
                book["exercises"][index] |= {"streak": noted.streak, "due": noted.due}
            self._path.parent.mkdir(parents=True, exist_ok=True)
            replace_file(self._path, json.dumps(book).encode(), private=True)

    def _read(self) -> tuple[dict[str, Any], list[Exercise]]:
        """The file as it stands, with whatever a person has added to it, and its exercises."""
        try:
            # From bytes, `json` reads UTF-8, 16 and 32, with or without a byte-order mark.
            book = json.loads(self._path.read_bytes())
            if (version := msgspec.convert(book, _Version).version) != VERSION:
                raise RecordError(f"{self._path} has version {version}; upgrade shrine-ai")
            return book, msgspec.convert(book, _Book).exercises
        except (FileNotFoundError, NotADirectoryError):
            return {"version": VERSION, "exercises": []}, []
        except RecordError:
            raise
        except (OSError, ValueError, RecursionError, msgspec.ValidationError) as error:
            advice = "mend it, or move it away to start your practice afresh"
            raise RecordError(f"cannot read {self._path} ({error}); {advice}") from None


def _varied(mistakes: Iterable[dict[str, Any]]) -> list[Exercise]:
    """The costliest of each habit, then the second of each: one slip often recurs turn by turn."""
    by_habit: dict[str, list[Exercise]] = {}
    for each in sorted(mistakes, key=lambda mistake: -mistake["loss"]):
        if each["grade"] in _GRADES:
            by_habit.setdefault(each["habit"], []).append(Exercise(each["position"], each["rules"]))
    return [each for row in zip_longest(*by_habit.values()) for each in row if each]
