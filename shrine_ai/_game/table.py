"""A readable snapshot of the table."""

from dataclasses import dataclass
from typing import Any

from shrine_ai._base.public import public
from shrine_ai._game.cards import group_of
from shrine_ai._game.items import read_item
from shrine_ai._game.move import Move, move_of
from shrine_ai._seam import playing
from shrine_ai._seam.playing import State, is_triad, shrine_limit
from shrine_ai._seam.texts import ask, ask_json

Pile = tuple[str, ...]


@public
@dataclass(frozen=True, slots=True)
class Table:
    """Where the cards lie, with "?" for an unseen one. Each pair is player 1's, then player 2's.

    Shrines and the graveyard run from bottom to top, and all else is in card order.
    """

    hands: tuple[Pile, Pile]
    shrines: tuple[Pile, Pile]
    fields: tuple[Pile, Pile]
    grave: Pile
    table: Pile
    deck_size: int
    turn: int
    phase: str
    action: Move | None  # the action that awaits a reply or a counter
    spent: tuple[str, ...] = ()  # the tokens, of K, Q and J, whose power this turn has used up

    @property
    def triads(self) -> tuple[bool, ...]:
        """Whether each field holds a Triad."""
        return tuple(is_triad(group_of(field)) for field in self.fields)

    @property
    def shrine_limits(self) -> tuple[int, ...]:
        """The most cards that each shrine may be healed to."""
        return tuple(shrine_limit(group_of(field)) for field in self.fields)

    def __str__(self) -> str:
        pairs = {"hand": self.hands, "shrine": self.shrines, "field": self.fields}
        zones = {f"{name}{seat + 1}": pairs[name][seat] for name in pairs for seat in range(2)}
        zones["grave"] = self.grave
        text = " ".join(f"{name} {','.join(cards) or '-'}" for name, cards in zones.items())
        return f"{text} turn {self.turn}" + (f" table {','.join(self.table)}" if self.table else "")


def snapshot(state: State) -> Table:
    return table_from(ask_json(playing.put_table, state))


def table_from(told: dict[str, Any]) -> Table:
    """From the JSON of the kernels."""
    hands, shrines, fields = (
        (tuple(first), tuple(second))
        for first, second in (told["hands"], told["shrines"], told["fields"])
    )
    action = told["action"] and move_of(read_item(told["action"]).code)
    piles, counts = (tuple(told["grave"]), tuple(told["table"])), (told["deck_size"], told["turn"])
    return Table(hands, shrines, fields, *piles, *counts, told["phase"], action, (*told["spent"],))


def describe_phase(state: State) -> str:
    return ask(playing.put_awaited, state)
