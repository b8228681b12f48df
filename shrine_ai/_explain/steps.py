"""A game as steps: each a move, with the outcomes of chance that follow it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from shrine_ai._base.public import public
from shrine_ai._explain.phrases import Phrase, joined
from shrine_ai._game.game import Game
from shrine_ai._game.items import TOP
from shrine_ai._game.move import Move
from shrine_ai._game.table import Table


@public
@dataclass
class Step:
    """A move that was played, with the outcomes of chance that followed it."""

    item: int  # the move's index in the history
    player: int
    move: Move
    forced: bool  # False also where the mover's hand is not in sight
    chance: list[str]  # cards, "?", "X" or "none"
    tables: list[Table]  # before the move, after it, and after each outcome of chance
    phrases: tuple[Phrase, ...] = ()

    @property
    def text(self) -> str:
        return joined(self.phrases)

    def to_json(self) -> dict[str, object]:
        told = {"text": self.text, "phrases": [each.to_json() for each in self.phrases]}
        return {"item": self.item, "player": self.player, "move": str(self.move)} | told


def follow(told: Game, items: Iterable[str], start: int) -> Iterator[Step]:
    """Plays `items`, which start with a move, on a told game of `start` items."""
    step = None
    for index, item in enumerate(items, start):
        if item.startswith(TOP):  # the board says which card lies on top, which is no step
            told.play(item)
            continue
        if player := told.mover:
            if step:
                yield step
            step = Step(index, player, Move.parse(item), is_forced(told), [], [told.table()])
        elif step:
            step.chance.append(item.removeprefix("+"))
        told.play(item)
        assert step is not None
        step.tables.append(told.table())
    if step:
        yield step


def is_forced(game: Game) -> bool:
    """Whether the mover is seen to have only one move."""
    return "?" not in game.table().hands[(game.mover or 1) - 1] and len(game.legal_moves()) == 1


def played_cards(move: Move) -> list[str]:
    """The cards that a move plays from the hand, without those that pay for it."""
    cards = list(move.cards)
    for card in move.cost:
        cards.remove(card)
    return cards


def move_code(move: Move, table: Table) -> str:
    """The name that a move's title and its step share."""
    if table.phase == "counter":
        return "counter" if move.kind == "fizzle" else "let_fail"
    if move.use:
        return f"resurrect_{move.use}" + "_with" * (len(move.cards) > len(move.cost))
    return move.kind
