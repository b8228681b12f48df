"""What a move or an outcome of chance changed. Steps, offers and the Joker's note all read this."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from shrine_ai._game.events import Event
from shrine_ai._game.table import Table

# By an event's source and target. Others, such as paying a cost, are told with the move.
_KINDS = {
    ("deck", "hand"): "drew",
    ("hand", "hand"): "stole",
    ("table", "hand"): "took",
    ("field", "grave"): "lost_tokens",
    ("table", "field"): "gained_tokens",
    ("grave", "field"): "gained_tokens",
    ("deck", "field"): "gained_tokens",
    ("shrine", "grave"): "shrine_lost",
    ("shrine", "shrine"): "turned_up",
    ("table", "shrine"): "shrine_gained",
    ("deck", "shrine"): "shrine_gained",
    ("grave", "deck"): "reshuffled",
}


class Change(NamedTuple):
    kind: str  # one of the above, "triad_broke" or "triad_complete"; each has its `step.` phrase
    player: int  # whose hand, field or shrine it is; 0 for a reshuffle
    cards: tuple[str, ...]


def changes_of(events: Iterable[Event], before: Table, after: Table) -> Iterator[Change]:
    """In the order in which they began."""
    groups: dict[tuple[str, int], list[str]] = {}
    for _, card, source, target in events:
        if (source, target) == ("deck", "aside"):  # the Joker, in place of a draw or of a heal
            target = ("hand" if before.phase == "draw_card" else "shrine") + str(owner_of(before))
        if kind := _KINDS.get((source.rstrip("12"), target.rstrip("12"))):
            player = next((int(zone[-1]) for zone in (target, source) if zone[-1] in "12"), 0)
            groups.setdefault((kind, player), []).append(card)
    for (kind, player), cards in groups.items():
        yield Change(kind, player, tuple(cards))
        if kind in ("lost_tokens", "gained_tokens"):
            had, has = before.triads[player - 1], after.triads[player - 1]
            if had != has and has == (kind == "gained_tokens"):
                yield Change("triad_complete" if has else "triad_broke", player, ())


def owner_of(table: Table) -> int:
    """Whose turn it is."""
    return 2 - table.turn % 2
