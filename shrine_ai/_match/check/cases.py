"""The conformance cases."""

import json
from pathlib import Path
from typing import Any

from shrine_ai._base.package_files import package_file


def load_cases() -> list[dict[str, Any]]:
    """Each case has `options`, `position`, and the right `next`, `result`, `state` and `moves`."""
    path = package_file("_match/check/cases.jsonl")
    if not path.is_file():  # a wheel has a copy, and a checkout only the original
        path = Path(__file__).parents[3] / "protocol" / "cases.jsonl"
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]
