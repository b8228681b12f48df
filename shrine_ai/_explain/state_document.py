"""A game's state as JSON: what the service, the page, the board and the lesson all tell of it."""

from collections.abc import Iterable
from typing import Any

from shrine_ai._explain.steps import Step
from shrine_ai._explain.words import Words
from shrine_ai._game.game import Game
from shrine_ai._game.table import Table

Json = dict[str, Any]

_TABLE_KEYS = (
    *("hands", "shrines", "fields", "grave", "table"),
    *("deck_size", "turn", "phase", "triads"),
)


def state_document(
    view: Game, words: Words, *, deciding: bool = True, since: int | None = None
) -> Json:
    """All that `view` shows, so it must be the reader's own: a player's or a spectator's.

    `prompt` and `moves` are empty unless the reader is `deciding`. `events` start at item `since`,
    and there are none without it.
    """
    prompt = words.prompt(view) if deciding else None
    return {
        "position": view.position(),
        "rules": view.rules.options(),
        "table": table_json(view.table(), view.mover),
        "next": view.next,
        "result": view.result,
        "items": view.item_count,
        "prompt": prompt and prompt.to_json(),
        "moves": [offer.to_json() for offer in words.offers(view)] if prompt else [],
        "events": [] if since is None else events_json(view, since),
    }


def table_json(table: Table, mover: int | None) -> Json:
    return {key: getattr(table, key) for key in _TABLE_KEYS} | {"mover": mover}


def events_json(view: Game, since: int) -> list[Json]:
    return [event._asdict() for event in view.events(since=since)]


def log_json(steps: Iterable[Step]) -> list[Json]:
    return [
        {"turn": step.tables[0].turn, "player": step.player, "text": step.text, "item": step.item}
        for step in steps
    ]
