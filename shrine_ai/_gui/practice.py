"""Which of their mistakes the person is asked next. What they miss comes back."""

import threading
from collections.abc import Iterable
from itertools import zip_longest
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
        """First those that are due again, then new ones, and last the fresh misses."""
        known, now = self._read(), time()
        new = {each.key: each for each in _varied(mistakes) if each.key not in known}
        asked = sorted(known.values(), key=lambda each: each.due)
        return [
            *(each for each in asked if each.due <= now),
            *new.values(),
            *(each for each in asked if each.due > now and not each.streak),
        ]

    def note(self, exercise: Exercise, is_right: bool) -> None:
        with _writing:
            known, now = self._read(), time()
            noted = known.setdefault(exercise.key, exercise)
            if not is_right:
                noted.streak, noted.due = 0, now + _AFTER_A_MISS
            elif noted.due <= now or not noted.streak:  # an early repeat proves nothing
                # One that was right at the first try need not come back the next day.
                noted.streak = min(noted.streak + 1, _LONGEST_STREAK) if noted.due else 3
                noted.due = now + _DAY * _STRETCH ** (noted.streak - 1)
            book = msgspec.json.encode(_Book(VERSION, list(known.values())))
            self._path.parent.mkdir(parents=True, exist_ok=True)
            replace_file(self._path, book, private=True)

    def _read(self) -> dict[tuple[object, ...], Exercise]:
        try:
            data = self._path.read_bytes()
            if (version := msgspec.json.decode(data, type=_Version).version) != VERSION:
                raise RecordError(f"{self._path} has version {version}; upgrade shrine-ai")
            return {each.key: each for each in msgspec.json.decode(data, type=_Book).exercises}
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except (OSError, msgspec.DecodeError) as error:
            advice = "remove it to start your practice afresh"
            raise RecordError(f"cannot read {self._path} ({error}); {advice}") from None


def _varied(mistakes: Iterable[dict[str, Any]]) -> list[Exercise]:
    """The costliest of each habit, then the second of each: one slip often recurs turn by turn."""
    by_habit: dict[str, list[Exercise]] = {}
    for each in sorted(mistakes, key=lambda mistake: -mistake["loss"]):
        if each["grade"] in _GRADES:
            by_habit.setdefault(each["habit"], []).append(Exercise(each["position"], each["rules"]))
    return [each for row in zip_longest(*by_habit.values()) for each in row if each]
