"""The sizes, codes and names that the package's TypeScript needs to know."""

import json
from collections.abc import Iterable
from typing import Any

from shrine_ai import __version__
from shrine_ai._base.errors import ErrorCode
from shrine_ai._game import records
from shrine_ai._kernels.core.state import RULES
from shrine_ai._kernels.game import spelling
from shrine_ai._kernels.game.rule_options import RULE_OPTIONS
from shrine_ai._kernels.ugi.declarations import MOST_LINE_BYTES
from shrine_ai._seam import coaching, playing, searching, talking, texts, wording

_MOST_HASH_MB = 256
_RECORDS = {
    texts: "TEXT",
    playing: "GAME HISTORY",
    wording: "READER",
    searching: "ENGINE ORDERS",
    talking: "TALK",
    coaching: "COMPARISON REVIEW",
}
_CODES = {
    texts: "NO_ROOM REFUSED",
    coaching: "NODES",
    playing: "ALL_SEEING",
    searching: "ENDED NEWS WAITING",
    talking: "PASSED LAST GREET ANSWER RESIZE SEARCH ENGINE_ONLY REPLY_ROOM",
}


def exported(values: dict[str, Any]) -> str:
    return "\n".join(f"export const {name} = {json.dumps(it)};" for name, it in values.items())


def constants() -> dict[str, Any]:
    """A record's name stands for its size."""
    sizes = {name: it.itemsize for name, it in _found(_RECORDS).items()}
    seed_at = playing.GAME.fields["seed"][1]  # type: ignore[index]
    return {
        **sizes,
        **_found(_CODES),
        "RULES": RULES.itemsize,
        "MOST_LINE_BYTES": MOST_LINE_BYTES,
        "MOST_HASH_MB": _MOST_HASH_MB,
        "SEED_SPAN": [seed_at, seed_at + playing.SEED_BYTES],
        "RULE_NAMES": [option.name.lower() for option in RULE_OPTIONS],
        "RECORD_VERSION": records.VERSION,
        "VERSION": __version__,
    }


def names() -> str:
    """As types."""
    members = [f"{it.name}: {_union(it.choices) or 'number'}" for it in RULE_OPTIONS]
    lines = [
        f"export type ErrorCode = {_union(ErrorCode)};",
        f"export type MoveKind = {_union(spelling.KIND_NAMES.split())};",
        f"export type Phase = {_union(spelling.PHASE_NAMES.split())};",
        f"export type Zone = {_union(spelling.ZONE_NAMES.split())};",
        f"export interface Rules {{ {'; '.join(members)} }}",
    ]
    return "\n".join(lines)


def _found(wanted: dict[Any, str]) -> dict[str, Any]:
    return {name: getattr(page, name) for page, listed in wanted.items() for name in listed.split()}


def _union(words: Iterable[str]) -> str:
    return " | ".join(map(json.dumps, words))
