"""How long an engine may think, and the clock that the referee keeps for it."""

import re
from dataclasses import dataclass
from typing import Self

from shrine_ai._match.errors import MatchError

MAX_NODES = 10**15
MAX_SECONDS = 1_000_000

_FAIR_LOSS = 0.1  # of a clock

_WHOLE = r"[0-9]{1,20}"
_DECIMAL = r"[0-9]{1,20}(?:\.[0-9]*)?|\.[0-9]+"


@dataclass(frozen=True)
class Limit:
    """One of `nodes`, `movetime` or `clock` with its `increment`. Times are in milliseconds."""

    nodes: int | None = None
    movetime: int | None = None
    clock: int | None = None
    increment: int = 0

    def __post_init__(self) -> None:
        if [self.nodes, self.movetime, self.clock].count(None) != 2:
            raise MatchError("a limit is exactly one of nodes, movetime and a clock")
        if self.nodes is not None and not 1 <= self.nodes <= MAX_NODES:
            raise MatchError("nodes must be from 1 to 10^15")
        for time, least in ((self.movetime, 1), (self.clock, 1), (self.increment, 0)):
            if time is not None and not least <= time <= 1000 * MAX_SECONDS:
                raise MatchError(f"a time must be from {least} ms to {MAX_SECONDS} s")

    @classmethod
    def parse(cls, text: str) -> Self:
        """Reads "nodes 1000", "movetime 25" or "tc 10+0.1" (seconds); `=` may join the words."""
        words = " ".join(text.lower().replace("=", " ").split())
        if found := re.fullmatch(f"(nodes|movetime) ({_WHOLE})", words):
            return cls(**{found[1]: int(found[2])})
        if found := re.fullmatch(rf"tc ({_DECIMAL})(?: ?\+ ?({_DECIMAL}))?", words):
            clock, increment = (round(1000 * float(part or 0)) for part in found.groups())
            return cls(clock=clock, increment=increment)
        raise MatchError(
            f"cannot read the limit {text!r}: write nodes=1000, movetime=25 (milliseconds) "
            "or tc=10+0.1 (seconds)"
        )

    def __str__(self) -> str:
        if self.clock is not None:
            return f"tc {self.clock / 1000:.12g}+{self.increment / 1000:.12g}"
        return f"nodes {self.nodes}" if self.nodes else f"movetime {self.movetime}"


class Timekeeper:
    """One engine's time in one game. `timeout` is in seconds, `margin` in milliseconds."""

    def __init__(self, limit: Limit, timeout: float, margin: float) -> None:
        self._limit, self._timeout, self._margin = limit, timeout, margin
        self._left = float(limit.clock or limit.movetime or 0)
        self._fixed = "" if limit.clock else str(limit)
        self.fault = "hang" if limit.nodes else "time"  # what a missing answer counts as
        self.stalled = 0.0  # the referee's lost seconds that weigh on this move or this clock

    def request(self) -> tuple[str, float]:
        """What follows `go`, and the seconds to wait for the answer."""
        patience = self._timeout if self._limit.nodes else max(0, self._left + self._margin) / 1000
        if self._fixed:
            return self._fixed, patience
        # The opponent's clock would show a quick reply, which betrays a hand.
        left, increment = max(0, int(self._left)), self._limit.increment
        return f"p1time {left} p2time {left} p1inc {increment} p2inc {increment}", patience

    def note_stall(self, seconds: float) -> None:
        """The time that the referee lost during a move. Only a clock carries it forward."""
        self.stalled = seconds + (0 if self._fixed else self.stalled)

    def is_cheated(self) -> bool:
        """Whether stalls have taken so much of a clock that the game is no longer fair."""
        return bool(self._limit.clock and 1000 * self.stalled > _FAIR_LOSS * self._limit.clock)

    def charge(self, milliseconds: float) -> bool:
        """Whether the move was in time. An overdraft stays, so the margin is granted only once."""
        if self._fixed:
            return True
        self._left -= milliseconds
        in_time = self._left >= -self._margin
        self._left += self._limit.increment
        return in_time
