"""The conformance cases."""

import json
from pathlib import Path
from typing import Any

_HERE = Path(__file__).parent


def load_cases() -> list[dict[str, Any]]:
    """Each case has `options`, `position`, and the right `next`, `result`, `state` and `moves`."""
    path = _HERE / "cases.jsonl"  # a wheel has its copy here; a checkout has only the original
    if not path.exists():
        path = _HERE.parents[2] / "protocol" / "cases.jsonl"
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]
