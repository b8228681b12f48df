"""The table, drawn in text."""

from shrine_ai._explain.vocabulary import listed, show
from shrine_ai._game.table import Table


def picture(table: Table, near: int, names: tuple[str, str] = ("Player 1", "Player 2")) -> str:
    """Player `near` is at the bottom. `names` are by seat."""
    width = max(7, *map(len, names))

    def cards(pile: tuple[str, ...]) -> str:
        return " ".join("##" if card == "?" else show(card) for card in pile) or "-"

    def side(index: int) -> str:
        field = cards(table.fields[index]) + " (Triad)" * table.triads[index]
        return (
            f"{names[index]:{width}} shrine {cards(table.shrines[index])}   field {field}\n"
            f"{'':{width}} hand   {cards(table.hands[index])}"
        )

    grave = f"{len(table.grave)}, top {show(table.grave[-1])}" if table.grave else "empty"
    middle = f"{f'Turn {table.turn}':{width}} deck {table.deck_size}   graveyard {grave}"
    if table.table:
        middle += f"   played {listed(table.table)}"
    return "\n".join((side(2 - near), middle, side(near - 1)))
