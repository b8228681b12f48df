"""TypeScript for what the kernels write, from the service's schema, in JavaScript's spelling."""

import json
from typing import Any

from tools import ROOT
from tools.javascript.bindings import camel

# The schema's definitions that have a type of their own. Any other is written in place.
_NAMES = {
    **{"table": "Table", "event": "CardEvent", "phrase": "Phrase", "offer": "Offer"},
    **{"step": "BriefStep", "line": "ServiceLine", "compare_reply": "Comparison"},
    **{"review_reply": "Review", "reviewed_player": "ReviewedPlayer"},
    **{"reviewed_move": "ReviewedMove", "mistake": "Mistake", "good_move": "GoodMove"},
}
_DEFINITIONS = json.loads((ROOT / "protocol" / "service.schema.json").read_bytes())["$defs"]


def replies() -> str:
    return "\n".join(
        f"{_comment(_DEFINITIONS[key])}export interface {name} {_type(_DEFINITIONS[key])}"
        for key, name in _NAMES.items()
    )


def _type(schema: dict[str, Any]) -> str:
    if "$ref" in schema:
        key = schema["$ref"].rpartition("/")[2]
        return (_NAMES | {"rules": "Rules"}).get(key) or _type(_DEFINITIONS[key])
    if "enum" in schema:
        return " | ".join(map(json.dumps, schema["enum"]))
    if "anyOf" in schema:
        return " | ".join(map(_type, schema["anyOf"]))
    if "items" in schema:
        item = _type(schema["items"])
        return f"[{item}, {item}]" if schema.get("maxItems") == 2 else f"({item})[]"
    if "properties" in schema:
        members = [
            f"{_comment(it)}{camel(key)}{'' if key in schema['required'] else '?'}: {_type(it)};\n"
            for key, it in schema["properties"].items()
            if key != "id"
        ]
        return f"{{\n{''.join(members)}}}"
    if "additionalProperties" in schema:
        return f"Record<string, {_type(schema['additionalProperties'])}>"
    kinds = [schema["type"]] if isinstance(schema["type"], str) else schema["type"]
    return " | ".join(kinds).replace("integer", "number")


def _comment(schema: dict[str, Any]) -> str:
    return f"/** {schema['description']} */\n" if "description" in schema else ""
