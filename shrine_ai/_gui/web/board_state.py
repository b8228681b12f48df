"""All that the browser is told about an analysis board."""

from shrine_ai._board.board import Board
from shrine_ai._explain.steps import table_json
from shrine_ai._gui.balance import balance_report
from shrine_ai._gui.rules_in_force import rules_in_force
from shrine_ai._gui.web.page_state import RULE_FORM, Json, events_json, log_json, offers_json

_OPPONENT = "the opponent"
_MOVE_QUESTIONS = {
    "start": "Did {} draw or take?",
    "action": "What did {} play? Tap the cards, if any.",
    "reply": "How did {} reply? Tap the cards, if any.",
    "counter": "Did {} counter? If so, tap the cards.",
}
_CARD_QUESTIONS = {
    "draw_card": "Which card was drawn?",
    "match_draw": "Balance: which card was drawn?",
    "heal_card": "Which card did the heal put on the shrine?",
    "replace_joker": "Which card replaces the Joker on the shrine?",
    "match_add": "Balance: which card was added to the shrine?",
    "turn_up": "Which card turned up on the shrine?",
    "match_turn_up": "Balance: which card turned up on the shrine?",
    "steal_card": "Which card was stolen?",
    "search_deck": "Balance: which token did the search of the deck find?",
}


def board_state(board: Board, before: Board | None = None) -> Json:
    """`events` lead here from `before`, if that is an earlier point of the same game."""
    game, steps = board.game, board.words.steps(board.game)
    since = min(len(before.game.history()), len(game.history())) if before else len(game.history())
    events = events_json(game, since)
    if before and before.fillings.forgotten:  # whatever filled them in is not to be shown
        hidden = ("grave", "deck")
        events = [
            it | {"card": "?"} if (it["source"], it["target"]) == hidden else it for it in events
        ]
    known = sum(step.item + len(step.chance) < since for step in steps)
    outcome = board.words.outcome(board.record()) if board.next == "none" else None
    return {
        "id": None,
        "position": board.position,
        "rules": board.rules.options(),
        "rule_options": RULE_FORM,
        "seat": board.seat,
        "setting": rules_in_force(board.rules),
        "next": board.next,
        "outcome": outcome,
        "prompt": outcome or _prompt(board),
        "table": table_json(board.table, game.mover),
        "moves": offers_json(board.words, game) if board.next == "move" else [],
        "picks": picks_json(board, []) if board.next == "hidden" else None,
        "cards": board.cards,
        "log": log_json(steps),
        "events": events,
        "balance": balance_report(steps, known),
        "can_undo": board.undone() is not None,
        "warning": None,
    }


def picks_json(board: Board, picked: list[str]) -> Json:
    moves, more = board.fitting(picked)
    games = [board.fillings.allowing(str(move)) for move in moves]
    offers = [board.words.offer(it, move) for it, move in zip(games, moves, strict=True) if it]
    return {"moves": [offer.to_json() for offer in offers], "cards": more}


def _prompt(board: Board) -> str:
    if (place := board.fillings.wanted) is not None:
        if place == len(board.table.grave) - 1:
            return "Which card now lies on top of the graveyard?"
        return f"Balance looks through the graveyard. Which is card {place + 1} from the bottom?"
    if board.next == "card":
        return _CARD_QUESTIONS[board.table.phase]
    if board.next == "move":
        return str(board.words.prompt(board.game))
    name = "you" if board.game.mover == board.seat else _OPPONENT
    return _MOVE_QUESTIONS.get(board.table.phase, "Which card did {} discard?").format(name)
