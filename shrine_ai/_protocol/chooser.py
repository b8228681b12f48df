"""A user's function that chooses moves: what it is told, and which options it takes."""

import re
import threading
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeAlias

from shrine_ai._base.errors import OptionError, quote
from shrine_ai._base.public import public_in
from shrine_ai._protocol.client.engine_client import Option as Declared
from shrine_ai._protocol.options import BOT_OPTIONS, read_value
from shrine_ai._seam.declaring import Option

if TYPE_CHECKING:
    from shrine_ai import Game, Move, SearchResult

_ANY_NUMBER = (-(2**31), 2**31 - 1)  # a declaration must give both bounds
_KEYWORD = re.compile(r"(?i)(?<!\S)(type|value|default|min|max|var)(?!\S)")


@public_in("shrine_ai.ugi")
@dataclass(frozen=True)
class Limits:
    """What `go` asked for. Times are in milliseconds, and a limit that was not given is None."""

    moves: "tuple[Move, ...]"  # to choose from: the legal ones, or those of `searchmoves`
    seed: int = 0  # from the view and the option Seed
    nodes: int | None = None
    depth: int | None = None
    movetime: int | None = None
    clock: int | None = None  # the mover's
    increment: int = 0
    infinite: bool = False
    stop: threading.Event = field(default_factory=threading.Event)
    options: Mapping[str, Any] = field(default_factory=dict)  # the bot's own, by name


Chooser: TypeAlias = Callable[["Game", Limits], "Move | str | SearchResult"]


def own_options(declared: Iterable[Declared]) -> tuple[Option, ...]:
    """A bot's options as the talk keeps them, if the protocol can say them."""
    options = tuple(map(_own_option, declared))
    names = [option.name.lower() for option in BOT_OPTIONS]
    for option in options:
        if option.name.lower() in names:
            raise OptionError(f"the engine already has an option {quote(option.name)}")
        names.append(option.name.lower())
    return options


def _own_option(declared: Declared) -> Option:
    if not isinstance(declared, Declared):
        raise TypeError('`options` is a list such as [ugi.Option("Depth", "spin", 2, 1, 9)]')
    name, choices = declared.name, tuple(declared.choices)
    for text in (name, *choices):
        is_words = isinstance(text, str) and text.isprintable() and text.split(" ") == text.split()
        if not is_words or _KEYWORD.search(text):
            raise OptionError(f"{quote(text)} cannot be the name of an option or of a choice")
    match declared.type:
        case "spin":
            least = _ANY_NUMBER[0] if declared.least is None else declared.least
            most = _ANY_NUMBER[1] if declared.most is None else declared.most
            option = Option(name, 0, bounds=(least, most))
        case "check":
            option = Option(name, False)
        case "combo" if choices:
            option = Option(name, choices[0], choices)
        case "string":
            option = Option(name, None)
        case _:
            raise OptionError(f"{name} must be a spin, a check, a string or a combo with choices")
    default = option.default if declared.default is None else declared.default
    text = "" if default is None else str(default)
    if not text.isprintable():
        raise OptionError(f"the default of {name} must be one line of text")
    return option._replace(default=read_value(option, text))
