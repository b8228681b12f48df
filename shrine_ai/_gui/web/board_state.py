"""All that the browser is told about an analysis board."""

from collections import Counter

from shrine_ai import Move
from shrine_ai._board.board import Board
from shrine_ai._board.entries import Entry, card_of, entry_text, sort_of
from shrine_ai._board.history import History
from shrine_ai._board.saved import notes_of, to_record
from shrine_ai._board.scoresheet import Scoresheet
from shrine_ai._explain.state_document import Json, log_json, state_document, table_json
from shrine_ai._explain.steps import Step
from shrine_ai._explain.vocabulary import sentence
from shrine_ai._game.fillings import unseen_cards
from shrine_ai._game.typed_position import with_rules
from shrine_ai._gui.rules_in_force import rules_in_force
from shrine_ai._gui.web.page_state import RULE_FORM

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


def board_state(history: History, before: Board | None = None) -> Json:
    """`events` lead here from `before`, an earlier point of the same game."""
    sheet, board = history.sheet, history.sheet.board
    game, steps = board.game, board.words.steps(board.game)
    since = (before or board).game.item_count
    state = state_document(game, board.words, deciding=board.next == "move", since=since)
    if before and before.fillings.forgotten:  # whatever filled them in is not to be shown
        for event in state["events"]:
            if (event["source"], event["target"]) == ("grave", "deck"):
                event["card"] = "?"
    known = sum(step.item + len(step.chance) < since for step in steps)
    outcome = board.words.outcome(to_record(history)) if board.next == "none" else None
    is_mid_turn = any(step.tables[0].turn == board.table.turn for step in steps[-1:])
    return state | {
        "id": None,
        "position": board.position,
        "notes": notes_of(history),
        "text": with_rules(board.position, board.rules),
        "rule_options": RULE_FORM,
        "seat": board.seat,
        "is_open": board.is_open,
        "setting": rules_in_force(board.rules),
        "next": board.next,
        "outcome": outcome,
        "prompt": outcome or _question(board) or state["prompt"]["text"],
        "setup": table_json(board.setup_table, None),
        "table": table_json(board.table, game.mover),
        "turn_starts": board.table.phase == "start" and not is_mid_turn and board.next != "name",
        "rules_from_here": board.rules_from_here.options(),
        "picks": picks_json(board, []) if board.next == "hidden" else None,
        "cards": board.cards,
        "tops": board.tops,
        "log": log_json(steps),
        "entry": len(board.entries),
        "lines": _lines(sheet, steps),
        "waiting": _waiting(sheet),
        "balance": [line.text for line in board.words.balance(steps, known)],
        "can_undo": history.can_undo,
        "can_redo": bool(history.redo),
        "warning": None,
    }


def picks_json(board: Board, picked: list[str]) -> Json:
    moves, more = board.fitting(picked)
    games = [board.fillings.allowing(str(move)) for move in moves]
    offers = [board.words.offer(it, move) for it, move in zip(games, moves, strict=True) if it]
    return {"moves": [offer.to_json() for offer in offers], "cards": more}


def _question(board: Board) -> str | None:
    """None for the move of a known hand, which is asked for as in any game."""
    if (place := board.fillings.wanted) is not None:
        if place == len(board.table.grave) - 1:
            return "Which card now lies on top of the graveyard?"
        return f"Balance looks through the graveyard. Which is card {place + 1} from the bottom?"
    if board.next == "card":
        return _CARD_QUESTIONS[board.table.phase]
    if board.next == "move":
        return None
    name = "you" if board.game.mover == board.seat else _OPPONENT
    return _MOVE_QUESTIONS.get(board.table.phase, "Which card did {} discard?").format(name)


def _lines(sheet: Scoresheet, steps: list[Step]) -> list[Json]:
    """The whole scoresheet: a line for each move with its cards, and for each other entry."""
    board, unfit = sheet.fitted.board, sheet.fitted.later
    if board is not sheet.board:
        steps = board.words.steps(board.game)
    lines: list[Json] = []
    moves = iter(log_json(steps))
    for index, entry in enumerate(board.entries):
        if sort_of(entry) == "card":
            moved = next(line for line in reversed(lines) if "cards" in line)
            moved["cards"].append({"entry": index, "card": card_of(entry)})
        elif sort_of(entry) in ("name", "top"):
            lines.append(_bare_line(index, entry))
        else:
            lines.append(next(moves) | {"entry": index, "sort": sort_of(entry), "cards": []})
    for index, (entry, role) in enumerate(unfit, len(board.entries)):
        line = _bare_line(index, entry) | {"unfit": True}
        if role:
            text = sentence(f"{role.in_words(board.seat)}: {entry_text(entry)}")
            line |= {"player": role.player, "text": text}
        lines.append(line)
    return lines


def _bare_line(index: int, entry: str) -> Json:
    return {"entry": index, "sort": sort_of(entry), "text": sentence(entry_text(entry))}


def _waiting(sheet: Scoresheet) -> Json | None:
    """The first of the later entries, and why it cannot come next, if it cannot."""
    if not sheet.later:
        return None
    entry = sheet.later[0]
    reason = _misfit(sheet.board, entry) if sheet.fitted.board is sheet.board else None
    return {"text": entry_text(entry.text), "misfit": reason}


def _misfit(board: Board, waiting: Entry) -> str:
    (entry, role), asked = waiting, board.as_next(waiting.text).role
    sort, phase = sort_of(entry), board.table.phase
    due = {"counter": "reply"}.get(phase, phase.split("_")[-1]) if board.game.mover else "card"
    if board.next == "none":
        return "the game is over"
    if sort == "top":
        return "that card lies under no other in the graveyard"
    if role and asked and role != asked and board.next != "name":
        return f"it was {role.in_words(board.seat)}, and {asked.in_words(board.seat)} is due"
    if sort != ("name" if board.next == "name" else due):
        return "something else is due here"
    if not board.game.mover or sort == "name":
        return "that card cannot be there"
    hand = Counter(board.table.hands[board.game.mover - 1])
    missing = Counter(Move.parse(entry).cards) - hand
    if missing.total() > hand["?"] or missing - unseen_cards(board.table):
        return "those cards are not in the hand"
    return "the rules do not allow it here"
