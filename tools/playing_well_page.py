"""Writes the table's copy of docs/playing-well.md, with each position drawn as cards."""

from collections.abc import Sequence
from html import escape
from urllib.parse import urlencode

from markdown_it import MarkdownIt
from markdown_it.token import Token

from shrine_ai import Game
from tools import ROOT

PAGE = ROOT / "docs/playing-well.md"
TABLES_PAGE = ROOT / "shrine_ai/_gui/web/static/playing-well.html"

_HEAD = """<!doctype html>
<!-- Written from docs/playing-well.md by `python -m tools.playing_well_page`. -->
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>How to play Shrine well</title>
<link rel="icon" href="icon.svg">
<link rel="stylesheet" href="css/reading.css">
"""
_SUITS = {"r": "♥\ufe0e", "b": "♠\ufe0e"}  # U+FE0E keeps phones from drawing an emoji


def as_html(markdown: str) -> str:
    """What follows the page's horizontal rule is for readers of the manual alone."""
    parser = MarkdownIt()
    parser.add_render_rule("fence", _fence)
    body = parser.render(markdown.partition("\n---\n")[0])
    return f"{_HEAD}<main>\n{body}</main>\n"


def _fence(_renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
    position = f"fen {tokens[index].content.strip()}"
    table = Game.from_position(position).table()
    rows = (
        {"Their shrine": table.shrines[1], "Their hand": table.hands[1], "Token": table.fields[1]},
        {"Graveyard": table.grave, "They play": table.table},
        {"Your shrine": table.shrines[0], "Your hand": table.hands[0], "Token": table.fields[0]},
    )
    piles = ("".join(_pile(name, cards) for name, cards in row.items() if cards) for row in rows)
    drawn = "".join(f'<span class="row">{row}</span>\n' for row in piles if row)
    address = escape(f"/#{urlencode({'position': position, 'seat': 1})}")
    return f'<a class="felt" href="{address}">\n{drawn}<b>Open it on the board</b>\n</a>\n'


def _pile(name: str, cards: Sequence[str]) -> str:
    return f'<span class="pile"><small>{name}</small>{"".join(map(_card, cards))}</span>'


def _card(card: str) -> str:
    if card == "?":
        return '<i class="back"></i>'
    return f'<i class="{card[1]}">{card[0].replace("T", "10")}<br>{_SUITS[card[1]]}</i>'


if __name__ == "__main__":
    TABLES_PAGE.write_text(as_html(PAGE.read_text("utf-8")), "utf-8")
