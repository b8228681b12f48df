"""A player's habits over several games."""

from collections.abc import Iterable, Mapping
from typing import Any

from shrine_ai._explain.words import Words, reader_of
from shrine_ai._seam import coaching
from shrine_ai._seam.coaching import CERTAIN, HABIT_NAMES, TALLY
from shrine_ai._seam.memory import new_record
from shrine_ai._seam.texts import ask_json

HABITS = HABIT_NAMES.split()


def habits(mistakes: Iterable[Mapping[str, Any]], words: Words) -> list[dict[str, Any]]:
    """Told as player 1's, the costliest first. Each mistake has a `habit` and a `loss`."""
    tally = new_record(TALLY)
    for mistake in mistakes:
        habit = HABITS.index(mistake["habit"])
        tally["mistakes"][habit] += 1
        tally["loss"][habit] += round(mistake["loss"] * CERTAIN)
    return list(ask_json(coaching.put_habits, reader_of(words), tally, 1))
