"""The LIMITS of `go`."""

import re
from typing import Any

from shrine_ai._base.errors import SearchError, quote
from shrine_ai._base.numbers import whole_number

_COUNTS = ("nodes", "depth")
_TIMES = ("movetime", "p1time", "p2time", "p1inc", "p2inc")
_IGNORED = "movestogo"  # a move takes so small a share of the clock that any refill is in time
_BARE_MOVETIME = 1000
_LARGEST = 10**12  # more than any search reaches, and safe in all arithmetic


def is_infinite(text: str) -> bool:
    """Whether only a later command ends the search. Beside another limit, `infinite` is void."""
    return set(_split(text)[0]) == {"infinite"}


def read_limits(text: str, mover: int) -> tuple[dict[str, Any], str | None]:
    """The limits as keywords of `Engine.search`, and the text after `searchmoves`, if any."""
    words, moves = _split(text)
    if is_infinite(text):
        return {"infinite": True}, moves
    given: dict[str, int] = {}
    rest = (word for word in words if word != "infinite")
    for name in rest:
        if name not in (*_COUNTS, *_TIMES, _IGNORED):
            raise SearchError(f"{quote(name)} is not a limit of go")
        value = next(rest, "")
        number = whole_number(value)
        if number is None or (number < 0 and name not in _TIMES):
            raise SearchError(f"{name} needs a whole number, not {quote(value)}")
        given[name] = min(max(number, int(name in _COUNTS)), _LARGEST)

    limits = {name: given[name] for name in (*_COUNTS, "movetime") if name in given}
    if f"p{mover}time" in given:
        limits |= {"clock": given[f"p{mover}time"], "increment": given.get(f"p{mover}inc", 0)}
    if given and not limits:
        raise SearchError(f"p{mover} is to move, but go has no p{mover}time")
    return limits or {"movetime": _BARE_MOVETIME}, moves


def _split(text: str) -> tuple[list[str], str | None]:
    limits, keyword, moves = text.lower().partition("searchmoves")
    return re.sub(
        rf"(?<!\S){_IGNORED}\s+[0-9]+(?!\S)", "", limits
    ).split(), moves if keyword else None
