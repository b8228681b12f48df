"""A game's state as JSON: what the service, the page, the board and the lesson all tell of it."""

from collections.abc import Iterable
from typing import Any

from shrine_ai._explain.steps import Step
from shrine_ai._explain.words import Words, tell
from shrine_ai._game.game import Game, check_since
from shrine_ai._game.table import Table
from shrine_ai._seam import wording

Json = dict[str, Any]

_TABLE_KEYS = (
    *("hands", "shrines", "fields", "grave", "table"),
    *("deck_size", "turn", "phase", "triads", "spent", "shrine_limits"),
)


def state_document(
    view: Game, words: Words, *, deciding: bool = True, since: int | None = None
) -> Json:
    """All that `view` shows, so it must be the reader's own: a player's or a spectator's.

    `prompt` and `moves` are empty unless the reader is `deciding`. `events` start at item `since`,
    and there are none without it.
    """
    first = view.item_count if since is None else check_since(since)
    state: Json = tell(wording.put_view, words, view, first, deciding)
    return state


def table_json(table: Table, mover: int | None) -> Json:
    action = table.action and str(table.action)
    return {key: getattr(table, key) for key in _TABLE_KEYS} | {"action": action, "mover": mover}


def events_json(view: Game, since: int) -> list[Json]:
    return [event._asdict() for event in view.events(since=since)]


def log_json(steps: Iterable[Step]) -> list[Json]:
    return [
        {"turn": step.tables[0].turn, "player": step.player, "text": step.text, "item": step.item}
        for step in steps
    ]
