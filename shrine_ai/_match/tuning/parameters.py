"""The options that are tuned, and their ranges."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from shrine_ai._base.errors import excerpt, quote
from shrine_ai._match.errors import MatchError
from shrine_ai._protocol.client.engine_client import Option

MAX_PARAMETERS = 100
_LARGEST = 1e15  # below this a float holds every whole number
_FRACTION_DIGITS = 4  # of a range's width


@dataclass(frozen=True)
class Parameter:
    """A value's *place* runs from 0 at `low` to 1 at `high`."""

    name: str
    low: float
    high: float
    start: float  # which may lie outside the range
    whole: bool

    def __post_init__(self) -> None:
        if not all(abs(each) <= _LARGEST for each in (self.low, self.high, self.start)):
            raise MatchError(f"the values of {excerpt(self.name)} must be from -10^15 to 10^15")
        if not self.low < self.high:
            raise MatchError(f"the range of {excerpt(self.name)} must go from low to high")

    @property
    def grain(self) -> float:
        """The least change of place that is sure to change the value."""
        return self.whole / (self.high - self.low)

    def place_of(self, value: float) -> float:
        return min(max((value - self.low) / (self.high - self.low), 0.0), 1.0)

    def value_at(self, place: float, dither: float = 0.5) -> float:
        """A uniformly random `dither` rounds without bias."""
        value = self.low + place * (self.high - self.low)
        digits = _FRACTION_DIGITS - math.ceil(math.log10(self.high - self.low))
        rounded = math.floor(value + dither) if self.whole else round(value, digits)
        return self.number(min(max(rounded, self.low), self.high))

    def number(self, value: float) -> float:
        """As the engine is told it: a whole one has no point."""
        return int(value) if self.whole else float(value)

    def __str__(self) -> str:
        low, high, start = map(self.number, (self.low, self.high, self.start))
        return f"{excerpt(self.name)}={low}:{high} from {start}"


@dataclass(frozen=True)
class Tuning:
    """A *trial* compares two sets of values on one deal. They meet in one pair of games, or each
    plays a pair `against` the second engine.
    """

    parameters: tuple[Parameter, ...]
    against: bool

    def __post_init__(self) -> None:
        if not 1 <= len(self.parameters) <= MAX_PARAMETERS:
            raise MatchError(f"from 1 to {MAX_PARAMETERS} options can be tuned at once")
        names = [each.name for each in self.parameters]
        for name in names:
            if names.count(name) > 1:
                raise MatchError(f"{excerpt(name)} is to be tuned twice")

    @property
    def trial_games(self) -> int:
        return 4 if self.against else 2

    def __str__(self) -> str:
        return ", ".join(map(str, self.parameters)) + " against another engine" * self.against


@dataclass(frozen=True)
class TuningRequest:
    """What the user asks for. Each of `ranges` is NAME=LOW:HIGH, or NAME for all that it allows."""

    ranges: Sequence[str]
    against: bool = False
    test_games: int | None = None

    @property
    def names(self) -> list[str]:
        return [text.partition("=")[0].strip() for text in self.ranges]

    def settled(self, declared: Mapping[str, Option], given: Mapping[str, str]) -> Tuning:
        """`declared` has the engine's options by their names in lower case."""
        starts = {name.lower(): value for name, value in given.items()}
        parameters = []
        for name, text in zip(self.names, self.ranges, strict=True):
            if not (option := declared.get(name.lower())):
                known = excerpt(", ".join(each.name for each in declared.values()), 400)
                raise MatchError(
                    f"the engine has no option {quote(name)} (it has: {known or 'none'})"
                )
            parameters.append(_parameter(option, text, starts.get(name.lower(), option.default)))
        return Tuning(tuple(parameters), self.against)


def _parameter(option: Option, text: str, start: object) -> Parameter:
    name, whole = excerpt(option.name), option.type == "spin"
    if option.type not in ("spin", "string"):
        raise MatchError(f"{name} is a {excerpt(option.type)} option, and only numbers are tuned")
    ends = text.partition("=")[2].split(":") if "=" in text else (option.least, option.most)
    kind = "whole numbers" if whole else "numbers"
    try:
        low, high = (int(str(end)) if whole else float(str(end)) for end in ends)
    except ValueError:
        raise MatchError(f"write {name}=LOW:HIGH with two {kind}, not {quote(text)}") from None
    try:
        first = float(str(start))
    except ValueError:
        raise MatchError(
            f"{name} has no number to start from; give one with --option 1 {name}=VALUE"
        ) from None
    if option.least is not None and low < option.least:
        raise MatchError(f"the engine needs {name} to be at least {option.least}, not {low}")
    if option.most is not None and high > option.most:
        raise MatchError(f"the engine needs {name} to be at most {option.most}, not {high}")
    return Parameter(option.name, low, high, first, whole)
