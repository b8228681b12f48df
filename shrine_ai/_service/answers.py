"""The requests that are answered at once: `state` and `why`."""

from collections import Counter

from shrine_ai import Game, Words
from shrine_ai._explain.steps import table_json
from shrine_ai._explain.words import read_cards
from shrine_ai._game.dealer import Dealer
from shrine_ai._service.outbox import Reply
from shrine_ai._service.requests import RequestError, StateRequest, WhyRequest


def state(request: StateRequest, game: Game) -> Reply:
    player, since = request.player, request.since or 0
    if player is None and isinstance(game._cards, Dealer):
        raise RequestError("`player` is missing: a dealt game is shown only as one player sees it")
    view, words = game._view(player) if player else game, Words(player, request.opponent)
    prompt = words.prompt(view) if player in (None, game.mover) else None
    reply = {
        "table": table_json(view.table(), view.mover),
        "next": view.next,
        "result": view.result,
        "items": len(view._items),
        "prompt": prompt and prompt.to_json(),
        "moves": [offer.to_json() for offer in words.offers(view)] if prompt else [],
        "events": [
            {"item": item, "card": card, "source": source, "target": target}
            for item, (card, source, target) in game._traced().movements(player, since)
        ],
    }
    if request.steps:
        reply["steps"] = [step.to_json() for step in words.steps(view, since)]
    return reply


def why(request: WhyRequest, game: Game) -> Reply:
    view, words = movers_view(game, request.player), Words(game.mover, request.opponent)
    cards = read_cards(request.cards)
    return {
        "reasons": [reason.to_json() for reason in words.why_not(view, cards)],
        "moves": [it.to_json() for it in words.offers(view) if Counter(cards) <= Counter(it.cards)],
    }


def movers_view(game: Game, player: int | None) -> Game:
    """Naming the player who asks keeps the other's hand from them."""
    if game.mover is None or player not in (None, game.mover):
        whose = f"player {player}'s" if player else "a player's"
        raise RequestError(f"it is not {whose} decision: {game._awaited()}")
    return game._view(player) if player else game._searched()
