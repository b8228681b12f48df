"""Reading whole numbers from text."""

import re

_WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{1,60}")


def whole_number(text: str) -> int | None:
    """Stricter than `int`, which takes underscores, and raises on thousands of digits."""
    return int(text) if _WHOLE_NUMBER.fullmatch(text) else None
