"""The constants, names and sentences that the package shares with Python, as TypeScript."""

import json
from types import ModuleType
from typing import Any

from shrine_ai import __version__
from shrine_ai._base import errors
from shrine_ai._engine import bounds, clock, searchers
from shrine_ai._explain import changes, effects
from shrine_ai._explain.vocabulary import ENGLISH, value
from shrine_ai._game import cards as card_text
from shrine_ai._game import dealer, events, fields, follower, move, rules, table
from shrine_ai._kernels.belief import hypothesis, knowledge
from shrine_ai._kernels.core import cards, dealing, items, moves, setup, state
from shrine_ai._kernels.search import interface
from shrine_ai._kernels.search.net.workspace import new_workspace
from shrine_ai._kernels.search.playout.ismcts import new_tree
from shrine_ai._protocol import inbox, options
from tools.javascript.bindings import camel

_MOST_HASH_MB = 256
_SAID = ("title.", "effect.", "prompt.", "step.")

# Under their own names, less any underscore in front.
_SHARED: dict[ModuleType, str] = {
    cards: "CARD_NAMES RANK_NAMES JOKER KINDS UNSEEN",
    card_text: "CARD_SPELLINGS",
    moves: "ALLOW BLOCK TOKEN RISE_ATTACK",
    move: "_USES _TARGETS",
    state: "COUNTER DRAW_CARD OVER REPLY HAND_LIMIT SHRINE_LIMIT TRIAD_SHRINE_LIMIT",
    setup: """ZONE_ROOM HAND_TOO_LARGE ACE_WITHOUT_TRIAD BAD_TOKEN SHRINE_TOO_TALL BAD_FACE_DOWN
        NO_SHRINES THIRD_COPY TOO_MANY_CARDS FAULT_KINDS""",
    dealing: "FIRST_WORDS MOST_ITEMS_A_MOVE NEEDS_WORDS",
    knowledge: "ACCEPTED VERDICTS",
    hypothesis: "BURIED DECK",
    follower: "REASONS",
    fields: "_REQUIRED _ZONES",
    events: "ZONE_NAMES",
    rules: "MAX_TURN_LIMIT",
    clock: "DEFAULT_MOVETIME MAX_DEPTH _NODES_AT_DEPTH_ONE _CHOICES_AHEAD",
    interface: "MOST_DOUBT",
    inbox: "MAX_LINE_BYTES",
}


def constants(build: dict[str, Any]) -> str:
    values = {
        name.lstrip("_"): getattr(module, name)
        for module, names in _SHARED.items()
        for name in names.split()
    }
    return "\n".join([*_exported(values | build | _notation() | _engine()), *_types()])


def english() -> str:
    """With the phrases of offers, prompts and steps, which are all that the package says."""
    phrases = {code: text for code, text in ENGLISH["phrases"].items() if code.startswith(_SAID)}
    values = {
        "ENGLISH": ENGLISH | {"phrases": phrases},
        "CARD_VALUES": {name: value(name) for name in cards.CARD_NAMES[: cards.KINDS]},
        "CHANGE_KINDS": {" ".join(zones): kind for zones, kind in changes._KINDS.items()},
        **{"EFFECTS": effects._EFFECTS, "ENDINGS": effects._ENDINGS, "POWERS": effects._POWERS},
    }
    return "\n".join(_exported(values))


def _exported(values: dict[str, Any]) -> list[str]:
    mark = "/** @internal */"  # which keeps it out of the package's types
    return [f"{mark} export const {name} = {json.dumps(it)};" for name, it in values.items()]


def _notation() -> dict[str, Any]:
    return {
        "DEAL_DOMAIN": dealer._DOMAIN.decode(),
        "CHANCE": moves.kind_of(items.chance_item(0)),
        "MOVE_KINDS": move._KINDS,
        "MOVE_FORMS": {
            name: {"pattern": f"^{name}{pattern.replace('(?P<', '(?<')}$", "example": example}
            for name, (pattern, example) in move._FORMS.items()
        },
        "RUNS": list(move._RUNS),  # by their argument; a group of cards fits a double
        "PHASES": [{"name": name, "awaits": text} for name, text in table._PHASES.items()],
        "RULE_OPTIONS": [
            {"name": it.name, "default": it.default, "choices": list(it.choices)}
            | {"field": camel(it.core_field)}
            for it in rules.RULE_OPTIONS
        ],
    }


def _engine() -> dict[str, Any]:
    sizes = [megabytes << 20 for megabytes in range(1, _MOST_HASH_MB + 1)]
    narrowed = {"Threads": (1, 1), "Hash": (bounds.HASH_MB.least, _MOST_HASH_MB)}
    return {
        "VERSION": __version__,
        "OPTIONS": [
            {"name": it.name, "default": it.default, "choices": it.choices}
            | {"bounds": list(map(str, narrowed.get(it.name) or it.bounds or ()))}
            for it in options.OPTIONS
            if it.name != "EvalFile"
        ],
        "GLANCES": {"net": searchers.NetSearcher.glance}
        | {"playout": searchers.PlayoutSearcher.glance},
        # By Hash, from 1 MB. A full tree stops growing, so its size can decide a move.
        "TREE_BYTES": {
            name: [[part.nbytes for part in new(size)] for size in sizes]
            for name, new in (("net", new_workspace), ("playout", new_tree))
        },
    }


def _types() -> list[str]:
    def union(words: Any) -> str:
        return " | ".join(map(json.dumps, dict.fromkeys(words)))

    members = [f"{it.name}: {union(it.choices) or 'number'}" for it in rules.RULE_OPTIONS]
    return [
        f"export type ErrorCode = {union(errors.ErrorCode)};",
        f"export type MoveKind = {union(move._KINDS)};",
        f"export type Phase = {union(table.PHASES)};",
        f"export type Zone = {union(events.ZONE_NAMES)};",
        f"export interface Rules {{ {'; '.join(members)} }}",
    ]
