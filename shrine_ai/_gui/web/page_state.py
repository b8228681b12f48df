"""All that the browser is told about the game on the table."""

from typing import Any

from shrine_ai._explain.steps import table_json
from shrine_ai._game.rules import RULE_OPTIONS
from shrine_ai._gui.host import Host

_THINKING = "The engine is thinking…"
_RULE_FORM = [
    {"name": it.name, "label": it.label, "choices": list(it.choices.items()), "bounds": it.bounds}
    for it in RULE_OPTIONS
]


def page_state(host: Host, known_steps: int | None = None) -> dict[str, Any]:
    """`steps` are the tables after each step beyond those known."""
    with host.lock:
        session = host.session
        shown, over, to_move = session.shown(), session.next == "none", session.next == "you"
        table, ending = shown.table(), session.outcome()
        news = [] if known_steps is None else session.steps[known_steps:]
        return {
            "id": host.game_id,
            "revision": host.revision,
            "seat": session.seat,
            "rules": session.rules.options(),
            "rule_options": _RULE_FORM,
            "opponent": session.opponent.name,
            "level": host.level if "Level" in session.opponent.options else None,
            "has_levels": host.opponent.has_levels,
            "commitment": session.commitment,
            "seed": str(session.seed) if over else None,
            "next": session.next,
            "outcome": ending,
            "prompt": str(session.words.prompt(shown)) if to_move else ending or _THINKING,
            "table": table_json(table, None if over else shown.mover),
            "moves": [offer.to_json() for offer in session.words.offers(shown)] if to_move else [],
            "log": [
                {"turn": step.tables[0].turn, "player": step.player, "text": text}
                for step, text in zip(session.steps, session.log, strict=True)
            ],
            "steps": [table_json(step.tables[-1], step.player) for step in news],
            "can_undo": session.can_undo,
            "warning": host.warning,
        }
