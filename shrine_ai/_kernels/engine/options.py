"""The engine's options, each declared once. This module needs no NumPy, as the handshake must."""

from typing import NamedTuple

EMPTY = "<empty>"  # how the protocol writes an empty string


class Bounds(NamedTuple):
    default: int
    least: int
    most: int


class Option(NamedTuple):
    """A choice if it has `choices`, a number if it has `bounds`, a switch, or text or None."""

    name: str
    default: bool | int | str | None
    choices: tuple[str, ...] = ()
    bounds: tuple[int, int] | None = None

    @property
    def declaration(self) -> str:
        if isinstance(self.default, bool):
            return f"option name {self.name} type check default {str(self.default).lower()}"
        if self.choices:
            kind, detail = "combo", "".join(f" var {choice}" for choice in self.choices)
        elif self.bounds:
            kind, detail = "spin", " min {} max {}".format(*self.bounds)
        else:
            kind, detail = "string", ""
        default = EMPTY if self.default is None else self.default
        return f"option name {self.name} type {kind} default {default}{detail}"

    @property
    def demand(self) -> str:
        """What a refusal says of it."""
        numbers = self.bounds and "a whole number from {} to {}".format(*self.bounds)
        return f"{self.name} must be {numbers or ' or '.join(self.choices or ('true', 'false'))}"


THREADS = Bounds(1, 1, 256)
HASH_MB = Bounds(32, 1, 65536)
LEVEL = Bounds(10, 1, 10)
MOVE_OVERHEAD = Bounds(30, 0, 60_000)


def _number(name: str, bounds: Bounds) -> Option:
    return Option(name, bounds.default, bounds=(bounds.least, bounds.most))


# By the fields of SETTINGS, which are also the keywords of `Engine`.
ENGINE_OPTIONS = {
    "seed": _number("Seed", Bounds(0, 0, 2**63 - 1)),
    "threads": _number("Threads", THREADS),
    "hash_mb": _number("Hash", HASH_MB),
    "multi_pv": _number("MultiPV", Bounds(1, 1, 4096)),
    "evaluator": Option("Evaluator", "net", ("net", "playout")),
    "level": _number("Level", LEVEL),
    "move_overhead": _number("MoveOverhead", MOVE_OVERHEAD),
}
