"""Mistakes by kind, in a player's words."""

from collections.abc import Iterable, Mapping
from typing import Any

from shrine_ai._game.move import Move

_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")

# What follows "You" or a name. {times} is "twice", and {aces} is "two Aces".
HABITS = {
    "dagger_at_shrine": "threw {aces} at the shrine",
    "dagger_at_token": "spent {aces} on a token at the wrong moment",
    "attack": "attacked {times} when another move was worth more",
    "attack_not_pass": "attacked {times} when it was better to keep the cards",
    "token": "played a token {times} when another move was worth more",
    "heal": "healed {times} when the cards were worth more in another way",
    "steal": "stole {times} when another move was worth more",
    "resurrect": "spent a run on a resurrection {times} when another move was worth more",
    "triplet": "spent a triplet {times} when another move was worth more",
    "quad": "spent a quad {times} when another move was worth more",
    "wrong_cards": "had the right idea {times}, but spent the wrong cards on it",
    "missed_attack": "passed {times} with a good attack in hand",
    "missed_dagger": "passed {times} when it was time to throw an Ace",
    "missed_token": "passed {times} when there was a token to play",
    "missed_steal": "passed {times} when the Jack could steal",
    "missed_heal": "passed {times} when it was time to heal",
    "missed_resurrect": "passed {times} when a run could bring back the graveyard's top card",
    "missed_triplet": "passed {times} with a triplet to play",
    "missed_quad": "passed {times} with a quad to play",
    "draw": "drew {times} when the graveyard's top card was worth taking",
    "take": "took from the graveyard {times} when a draw was better",
    "missed_block": "let an attack through {times} that a token should have blocked",
    "missed_parry": "let a dagger through {times} that an Ace should have parried",
    "missed_fizzle": "gave way {times} when a fizzle was worth its cards",
    "block": "spent a token on a block {times} when another answer was better",
    "parry": "spent {aces} on a parry when another answer was better",
    "fizzle": "gave up cards for a fizzle {times} when it was not worth them",
    "discard": "discarded the wrong card {times}",
}


def habit_of(move: Move, better: Move) -> str:
    if move.kind in ("pass", "allow"):
        return f"missed_{better.kind}"
    is_same_idea = (move.kind, move.use, move.target) == (better.kind, better.use, better.target)
    if is_same_idea and move.kind != "discard":
        return "wrong_cards"
    if move.kind == "dagger":
        return "dagger_at_shrine" if move.target == "shrine" else "dagger_at_token"
    return "attack_not_pass" if (move.kind, better.kind) == ("attack", "pass") else move.kind


def habits(mistakes: Iterable[Mapping[str, Any]], subject: str) -> list[dict[str, Any]]:
    """The costliest first. Each mistake has a `habit` and a `loss`."""
    losses: dict[str, list[float]] = {}
    for mistake in mistakes:
        losses.setdefault(mistake["habit"], []).append(mistake["loss"])
    return [
        {
            "habit": habit,
            "mistakes": len(each),
            "loss": round(sum(each), 4),
            "text": f"{subject} {_told(habit, len(each))}.",
        }
        for habit, each in sorted(losses.items(), key=lambda pair: -sum(pair[1]))
    ]


def _told(habit: str, count: int) -> str:
    if count == 1:
        return HABITS[habit].format(times="once", aces="an Ace")
    number = _NUMBERS[count - 2] if count - 2 < len(_NUMBERS) else str(count)
    times = "twice" if count == 2 else f"{number} times"
    return HABITS[habit].format(times=times, aces=f"{number} Aces")
