"""The legal moves as the player is offered them: each with a title, and what it does."""

from dataclasses import dataclass

from shrine_ai._explain.steps import played_cards
from shrine_ai._explain.words import RANK_NAMES, listed, show, token_of, value
from shrine_ai._game.game import Game
from shrine_ai._game.move import Move
from shrine_ai._game.table import Table

_ORDER = (
    *("draw", "take", "allow", "pass", "attack", "dagger", "quad", "triplet", "heal", "token"),
    *("steal", "resurrect", "block", "parry", "fizzle", "discard"),
)
_POWERS = {
    "J": "The Jack lets you steal a card.",
    "Q": "The Queen lets a heal be off by one.",
    "K": "The King lets an attack be off by one.",
    "A": "The Ace gives you two rounds a turn.",
}
_PROMPTS = {
    "start": "Your turn: draw a card, or take the graveyard's top card.",
    "action": "Choose an action, or pick cards to see what they can do.",
    "counter": "Your action is being fizzled. Will you counter?",
    "steal_discard": "After a steal you must discard a card.",
    "limit_discard": "You hold more than seven cards: discard one.",
    "match_discard": "Balance: discard until your hand matches the engine's.",
}


@dataclass(frozen=True)
class Offer:
    move: str
    cards: tuple[str, ...]
    title: str
    effect: str
    purpose: str  # the same for moves that differ only in the cards spent


def offers(game: Game) -> list[Offer]:
    """Every legal move, the common and the cheap ones first."""
    table, seat = game.table(), (game.mover or 1) - 1
    moves = sorted(game.legal_moves(), key=_place)
    return [
        Offer(
            str(move),
            move.cards,
            title(move, table, seat),
            _effect(move, table, seat),
            _purpose(move),
        )
        for move in moves
    ]


def prompt(table: Table, seat: int) -> str:
    """What the mover is asked. Here and below `seat` is the mover's, counted from 0."""
    if table.phase == "reply":
        return f"The engine wants to {_threat(table, seat)}. Your reply?"
    return _PROMPTS[table.phase]


def title(move: Move, table: Table, seat: int) -> str:
    played, cost = listed(played_cards(move), " + "), listed(move.cost)
    match move.kind:
        case "take":
            return f"Take {show(table.grave[-1])}"
        case "allow" if table.phase == "counter":
            return "Let it fail"
        case "attack" | "heal":
            return f"{move.kind.title()} with {played}"
        case "token":
            return f"Make {played} a token, paying {cost}"
        case "dagger":
            return f"Dagger {_aim(move)} with {played}, paying {cost}"
        case "parry":
            return f"Parry with {played}, paying {cost}"
        case "block":
            return f"Block with the {RANK_NAMES[move.target or '']}"
        case "fizzle":
            return f"{'Fizzle' if table.phase == 'reply' else 'Counter'} with {listed(move.cards)}"
        case "resurrect":
            use = {
                "heal": "to heal",
                "token": "as a token",
                "dagger": f"to dagger {_aim(move)}",
                "attack": "to attack" + (played and f" with {played}"),
            }[move.use or ""]
            return f"Resurrect {show(table.grave[-1])} {use}, paying {cost}"
    return f"{move.kind.title()} {listed(move.cards)}".strip()


def _effect(move: Move, table: Table, seat: int) -> str:
    shrine, field = table.shrines[1 - seat], table.fields[1 - seat]
    top = f"their {_top(shrine)}"
    match move.use or move.kind:
        case "attack" | "dagger":
            token = token_of(field, move.target)
            if token:
                return f"Removes their token {show(token)}."
            return f"Removes {top}, {show(shrine[-1])}."
        case "heal":
            card = show(table.grave[-1]) if move.use else "the deck's top card"
            return f"Adds {card} to your shrine."
        case "token":
            return _POWERS[(table.grave[-1] if move.use else played_cards(move)[0])[0]]
        case "triplet":
            return f"Removes all their tokens: {listed(field)}."
        case "quad":
            return f"Removes all their tokens and {top}."
        case "allow" if table.phase == "reply":
            return f"Lets them {_threat(table, seat)}."
        case "block":
            token = token_of(table.fields[seat], move.target) or "?"
            return f"Stops the attack. You lose the token {show(token)}."
        case "fizzle":
            price = "your whole hand" if move.cards == table.hands[seat] else "these cards"
            if table.phase == "reply":
                return f"Stops it unless they counter. You lose {price}."
            return f"Your action goes ahead. You lose {price}."
        case kind:
            return {
                "draw": "Adds a card from the deck to your hand. Then you may act.",
                "take": "Adds it to your hand, in place of a draw and an action.",
                "pass": "Keeps your cards for later.",
                "allow": "Keeps your hand. Your action has no effect.",
                "steal": "Takes a random card from their hand. Then you discard one.",
                "parry": "Stops the dagger. You lose both cards.",
                "discard": "Puts it on top of the graveyard.",
            }[kind]


def _threat(table: Table, seat: int) -> str:
    """What the action on the table would do, to the player who must reply."""
    action, shrine = table.action, table.shrines[seat]
    assert action is not None
    top = f"your {_top(shrine)}"
    token = token_of(table.fields[seat], action.target)
    removal = f"remove your token {show(token)}" if token else f"remove {top}, {show(shrine[-1])}"
    return {
        "take": f"take {listed(table.table)}",
        "steal": "steal one of your cards",
        "heal": "heal, which adds a shrine card",
        "token": f"make {listed(table.table)} a token",
        "triplet": "remove all your tokens",
        "quad": f"remove all your tokens and {top}",
    }.get(action.use or action.kind, removal)


def _top(shrine: tuple[str, ...]) -> str:
    return "last shrine card" if len(shrine) == 1 else "top shrine card"


def _aim(move: Move) -> str:
    return "the " + RANK_NAMES.get(move.target or "", "shrine")


def _purpose(move: Move) -> str:
    card = played_cards(move)[0] if move.kind in ("token", "discard") else None
    return " ".join(part for part in (move.kind, move.use, move.target, card) if part)


def _place(move: Move) -> tuple[int, str, int, int, str]:
    aim = f"{move.target != 'shrine'} {_purpose(move)}" if move.kind != "discard" else ""
    cards = move.cards
    return _ORDER.index(move.kind), aim, len(cards), sum(map(value, cards)), str(move)
