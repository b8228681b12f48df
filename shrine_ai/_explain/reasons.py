"""Why some picked cards are no move.

Only `legal_moves` says whether they are one. When they are not, this names what the moves that
they resemble would need; a wrong guess here can cost a helpful sentence, but never a move.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

from shrine_ai._base.errors import IllegalMoveError
from shrine_ai._explain.words import COLOURS, RANK_NAMES, show, token_of, value
from shrine_ai._game.game import Game
from shrine_ai._game.move import Move
from shrine_ai._game.rules import Rules
from shrine_ai._game.table import Table

Cards = Sequence[str]


def why_not(game: Game, cards: Cards) -> list[str]:
    """Empty if some legal move uses exactly `cards`."""
    table, seat, picked = game.table(), (game.mover or 1) - 1, Counter(cards)
    if not picked or not picked <= Counter(table.hands[seat]):
        raise IllegalMoveError("pick one or more cards of your hand")
    fitting = [move for move in game.legal_moves() if picked <= Counter(move.cards)]
    if any(len(move.cards) == len(cards) for move in fitting):
        return []
    if fitting:
        return ["Not a move yet. With more cards it can be:"]
    if table.phase == "start":
        return ["Cards are played after you draw. Draw first, or take from the graveyard."]
    if table.phase == "action":
        return [
            _attack(cards, table, seat),
            *_heal(cards, table, seat, game.rules),
            *_token_or_dagger(cards, table.fields[seat]),
            *_group(cards, table),
        ]
    if table.action:
        return list(_reply(cards, table, game.rules))
    return ["Discard one card at a time."]


def _attack(cards: Cards, table: Table, seat: int) -> str:
    top = table.shrines[1 - seat][-1]
    if top[0] == "A":
        return f"Only a pair can attack an Ace, and {show(top)} is on top of their shrine."
    if any(card[1] == top[1] for card in cards):
        return f"To attack {show(top)}, every card must be {'black' if top[1] == 'r' else 'red'}."
    leeway = _leeway(table.fields[seat], "K")
    return f"An attack on {show(top)} must total {value(top)}{leeway}; {_total(cards)}."


def _heal(cards: Cards, table: Table, seat: int, rules: Rules) -> Iterator[str]:
    shrine, field = table.shrines[seat], table.fields[seat]
    top, colour = shrine[-1], COLOURS[shrine[-1][1]]
    if rules.heal == "sum":
        resembles = all(card[1] == top[1] for card in cards)
        need = f"{colour} cards that total {value(top)}{_leeway(field, 'Q')}; {_total(cards)}"
    else:
        resembles = len(cards) == 2 and cards[0][0] == cards[1][0]
        need = f"a pair of that rank{_leeway(field, 'Q')}, at least one of them {colour}"
    if not resembles:
        return
    if top[0] == "A":
        yield "Your shrine cannot be healed while an Ace is on top."
    elif len(shrine) >= table.shrine_limits[seat]:
        yield f"Your shrine is full at {len(shrine)} cards, so it cannot be healed."
    else:
        yield f"With {show(top)} on your shrine, a heal needs {need}."


def _token_or_dagger(cards: Cards, field: Cards) -> Iterator[str]:
    if len(cards) > 2:
        return
    for card in dict.fromkeys(card for card in cards if card[0] in RANK_NAMES):
        if card[0] != "A" and token_of(field, card[0]):
            yield f"You have a {RANK_NAMES[card[0]]} token already."
        else:
            use = "dagger" if card[0] == "A" else "token"
            yield f"As a {use}, {show(card)} costs one more {COLOURS[card[1]]} card."


def _group(cards: Cards, table: Table) -> Iterator[str]:
    if len(cards) < 3:
        return
    if len(cards) == 3 and len({card[0] for card in cards}) == 1:
        yield "A triplet removes tokens, and they have none."
    elif not any(map(_is_run, combinations(cards, 3))):
        yield "A resurrection needs three ranks in a row; a triplet or a quad, one rank alone."
    elif not table.grave:
        yield "A resurrection needs a card in the graveyard."
    else:
        uses = "heal, attack, or be a token or a dagger" if len(cards) == 3 else "attack"
        yield f"A resurrected card is used at once, and {show(table.grave[-1])} cannot {uses} here."


def _reply(cards: Cards, table: Table, rules: Rules) -> Iterator[str]:
    assert table.action is not None
    if table.phase == "reply" and len(cards) <= 2:
        if "dagger" in (table.action.kind, table.action.use):
            yield "A parry needs an Ace and one more card of its colour."
        elif "attack" in (table.action.kind, table.action.use):
            yield "An attack is blocked with a token from your field, not with cards."
        elif any(card[0] == "A" for card in cards):
            yield "Only a dagger can be parried."
    price = "exactly three cards" if rules.fizzle == "three" else "a whole hand of three or more"
    yield f"A {'fizzle' if table.phase == 'reply' else 'counter'} gives up {price}."


def _is_run(cards: Cards) -> bool:
    try:
        Move.parse(f"resurrect:{','.join(cards)}/heal")
    except IllegalMoveError:
        return False
    return True


def _leeway(field: Cards, rank: str) -> str:
    return f" (or one off, once a turn, by your {RANK_NAMES[rank]})" * bool(token_of(field, rank))


def _total(cards: Cards) -> str:
    return f"you picked {sum(map(value, cards))}"
