"""The legal moves as the player is offered them: each with a title, and what it does."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from shrine_ai._base.public import public
from shrine_ai._explain.effects import Effect, effect_of, meaning
from shrine_ai._explain.phrases import Phrase, Say, joined
from shrine_ai._explain.steps import is_forced, move_code, played_cards
from shrine_ai._explain.vocabulary import ENGLISH, token_of, value
from shrine_ai._game.game import Game
from shrine_ai._game.move import Move
from shrine_ai._game.table import Table

_ORDER: list[str] = ENGLISH["offer_order"]


@public
@dataclass(frozen=True)
class Offer:
    """A move in words."""

    move: str
    cards: tuple[str, ...]
    purpose: str  # the same for moves that differ only in the cards spent
    ends: str | None  # "win", "loss" or "draw" for the mover, if the game surely ends at once
    phrases: tuple[Phrase, ...]  # the title, and then the effect
    threatens_win: bool = False  # it wins if it is allowed, but the opponent may be able to stop it

    @property
    def title(self) -> str:
        return self.phrases[0].text

    @property
    def effect(self) -> str:
        return joined(self.phrases[1:])

    def to_json(self) -> dict[str, Any]:
        phrases = [each.to_json() for each in self.phrases]
        return vars(self) | {"title": self.title, "effect": self.effect, "phrases": phrases}


def offers_of(game: Game, moves: Iterable[Move], say: Say) -> list[Offer]:
    """The common and the cheap moves come first."""
    table, mover, offers = game.table(), game.mover or 1, []
    known: dict[object, Effect] = {}
    for move in sorted(moves, key=_place):
        purpose = _purpose(move)
        # Which cards are spent matters only by their number, and by a total that may spend a power.
        total = sum(map(value, played_cards(move))) if move.kind != "fizzle" else 0
        key = purpose, len(move.cards), total
        effect = known[key] = known.get(key) or effect_of(game, move, mover, say)
        meant = meaning(move, table, mover, effect, say)
        if move.kind == "pass" and is_forced(game):
            meant = iter([say("effect.no_move", player=mover)])
        phrases = (title_of(move, table, say), *meant, *effect.phrases)
        offer = Offer(str(move), move.cards, purpose, effect.ends, phrases, effect.threatens_win)
        offers.append(offer)
    return offers


def title_of(move: Move, table: Table, say: Say) -> Phrase:
    return say(
        f"title.{move_code(move, table)}",
        cards=tuple(played_cards(move)),
        cost=move.cost,
        target=move.target,
        card=table.grave[-1] if table.grave else None,
    )


def prompt_of(game: Game, mover: int, say: Say) -> Phrase:
    table = game.table()
    code, card = table.phase, None
    if table.phase == "action" and is_forced(game):
        code = "no_move"
    elif table.phase == "start" and not table.grave:
        code = "only_draw"
    elif table.phase == "reply" and table.action:
        code, shrine = table.action.use or table.action.kind, table.shrines[mover - 1]
        card = table.table[0] if table.table else None
        if code in ("attack", "dagger"):
            token = token_of(table.fields[mover - 1], table.action.target)
            code = "at_token" if token else "at_top" if len(shrine) > 1 else "at_last"
            card = token or shrine[-1]
        code = f"reply_{code}"
    return say(f"prompt.{code}", player=mover, opponent=3 - mover, card=card)


def _purpose(move: Move) -> str:
    card = played_cards(move)[0] if move.kind in ("token", "discard") else None
    return " ".join(part for part in (move.kind, move.use, move.target, card) if part)


def _place(move: Move) -> tuple[int, str, int, int, str]:
    aim = f"{move.target != 'shrine'} {_purpose(move)}" if move.kind != "discard" else ""
    cards = move.cards
    return _ORDER.index(move.kind), aim, len(cards), sum(map(value, cards)), str(move)
