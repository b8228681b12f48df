"""All that the browser is told about a game: the one on the table, a board, or a lesson."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from shrine_ai import Game, SearchResult, Words
from shrine_ai._explain.steps import Step, table_json
from shrine_ai._game.rules import RULE_OPTIONS
from shrine_ai._gui.balance import balance_report
from shrine_ai._gui.host import Host
from shrine_ai._gui.session import Session
from shrine_ai._review.analysis import ranked

Json = dict[str, Any]

_THINKING = "The engine is thinking…"
RULE_FORM = [
    {"name": it.name, "label": it.label, "choices": list(it.choices.items()), "bounds": it.bounds}
    for it in RULE_OPTIONS
]


def page_state(host: Host, known_steps: int | None = None) -> Json:
    """`steps` tells of the steps beyond those known."""
    with host.lock:
        session = host.session
        shown, over, to_move = session.shown(), session.next == "none", session.next == "you"
        known = len(session.steps) if known_steps is None else known_steps
        ending = session.outcome()
        level = host.level if "Level" in session.opponent.options else None
        return {
            "id": host.game_id,
            "revision": host.revision,
            "seat": session.seat,
            "rules": session.rules.options(),
            "rule_options": RULE_FORM,
            "opponent": session.opponent.name,
            "level": level,
            "has_levels": host.opponent.has_levels,
            "setting": host.setting,
            "pace": host.opponent.pace,
            "commitment": session.commitment,
            "seed": str(session.seed) if over else None,
            "next": session.next,
            "outcome": ending,
            "prompt": str(session.words.prompt(shown)) if to_move else ending or _THINKING,
            "table": table_json(shown.table(), None if over else shown.mover),
            "position": session.view.position(),
            "moves": offers_json(session.words, shown) if to_move else [],
            "log": log_json(session.steps),
            "steps": _steps_json(session, known),
            "can_undo": session.can_undo,
            "engine_resigns": session.engine_resigns,
            "warning": host.warning,
        }


def _steps_json(session: Session, known: int) -> list[Json]:
    steps = []
    for count, step in enumerate(session.steps[known:], known + 1):
        events = events_json(session.view, step.item)
        steps.append(
            table_json(step.tables[-1], step.player)
            | {
                "events": [it for it in events if it["item"] <= step.item + len(step.chance)],
                "balance": balance_report(session.steps[:count], count - 1),
            }
        )
    return steps


def offers_json(words: Words, game: Game) -> list[Json]:
    return [offer.to_json() for offer in words.offers(game)]


def log_json(steps: Iterable[Step]) -> list[Json]:
    return [
        {"turn": step.tables[0].turn, "player": step.player, "text": step.text, "item": step.item}
        for step in steps
    ]


def events_json(game: Game, since: int) -> list[Json]:
    return [event._asdict() for event in game.events(since=since)]


def hint_json(game: Game, result: SearchResult) -> Json:
    return {"moves": [asdict(line) for line in ranked(game, result)]}
