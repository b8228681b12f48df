"""All that the browser is told about a game on the table."""

from dataclasses import asdict

from shrine_ai import Game, SearchResult
from shrine_ai._coach.analysis import ranked
from shrine_ai._explain.state_document import (
    Json,
    events_json,
    log_json,
    state_document,
    table_json,
)
from shrine_ai._game.rules import RULE_OPTIONS
from shrine_ai._gui.host import Host
from shrine_ai._gui.session import Session
from shrine_ai._gui.sitting import Sitting

_THINKING = "The engine is thinking…"
RULE_FORM = [
    {"name": it.name, "label": it.label, "choices": list(it.choices.items()), "bounds": it.bounds}
    for it in RULE_OPTIONS
]


def page_state(host: Host, sitting: Sitting, known_steps: int | None = None) -> Json:
    """`steps` tells of the steps beyond those known."""
    with host.lock:
        session = sitting.session
        over, ending = session.next == "none", session.outcome()
        state = state_document(session.view, session.words, deciding=session.next == "you")
        opponent, level = host.opponent_of(session)
        if over:
            record = session.record()
            state |= {"table": table_json(session.shown().table(), None), "result": record.result}
        return state | {
            "id": sitting.game_id,
            "name": session.source.name,
            "revision": sitting.revision,
            "seat": session.seat,
            "rule_options": RULE_FORM,
            "opponent": opponent,
            "level": level,
            "has_levels": host.opponent.has_levels,
            "setting": host.setting(session),
            "pace": host.opponent.pace,
            "commitment": session.commitment,
            "seed": str(session.seed) if over else None,
            "next": session.next,
            "outcome": ending,
            "prompt": state["prompt"]["text"] if state["prompt"] else ending or _THINKING,
            "log": log_json(session.steps),
            "steps": [] if known_steps is None else _steps_json(session, known_steps),
            "can_undo": session.can_undo,
            "engine_resigns": session.engine_resigns,
            "warning": sitting.warning,
        }


def _steps_json(session: Session, known: int) -> list[Json]:
    steps = []
    for count, step in enumerate(session.steps[known:], known + 1):
        events = events_json(session.view, step.item)
        balance = session.words.balance(session.steps[:count], count - 1)
        steps.append(
            table_json(step.tables[-1], step.player)
            | {
                "events": [it for it in events if it["item"] <= step.item + len(step.chance)],
                "balance": [phrase.text for phrase in balance],
            }
        )
    return steps


def hint_json(game: Game, result: SearchResult) -> Json:
    return {"moves": [asdict(line) for line in ranked(game, result)]}
