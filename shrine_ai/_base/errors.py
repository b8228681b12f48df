"""What the package raises for bad input, and the codes by which a program tells errors apart."""

import re
from enum import StrEnum

from shrine_ai._base.public import public

_QUOTED_LENGTH = 48
_NUMBER_OR_NAME = re.compile(r"^(?:[-+]?[\d.]+|[^\s\d]*)")


class ErrorCode(StrEnum):
    """The same in the library, the service and the table's routes. A code never changes meaning."""

    BAD_REQUEST = "bad_request"
    BAD_NOTATION = "bad_notation"
    BAD_POSITION = "bad_position"
    BAD_OPTION = "bad_option"
    BAD_SEARCH = "bad_search"
    BAD_RECORD = "bad_record"
    ILLEGAL_MOVE = "illegal_move"
    WRONG_TURN = "wrong_turn"
    FORBIDDEN = "forbidden"
    NOT_FOUND = "not_found"
    TOO_LARGE = "too_large"
    STALE = "stale"
    BUSY = "busy"
    CANCELLED = "cancelled"
    ENGINE_FAILED = "engine_failed"
    FAILED = "failed"  # for a cause that has no code of its own
    INTERNAL = "internal"  # a fault of ours


@public
class ShrineError(Exception):
    """The base of every error whose message is meant for the user.

    The message may be reworded in any release. `code` stays.
    """

    code = ErrorCode.FAILED


@public
class NotationError(ShrineError, ValueError):
    """Text that cannot be read as a card, a move or a position."""

    code = ErrorCode.BAD_NOTATION


@public
class IllegalMoveError(ShrineError, ValueError):
    """A readable move or outcome of chance that the rules do not allow here."""

    code = ErrorCode.ILLEGAL_MOVE


@public
class PositionError(ShrineError, ValueError):
    """A table that the rules cannot reach, or one that does not show what a question needs."""

    code = ErrorCode.BAD_POSITION


@public
class OptionError(ShrineError, ValueError):
    """An unknown option, or a value that an option does not take."""

    code = ErrorCode.BAD_OPTION


@public
class SearchError(ShrineError, ValueError):
    """A search that cannot be made."""

    code = ErrorCode.BAD_SEARCH


class RequestError(ShrineError):
    """A request that cannot be read, or has a key that is missing, unknown or of the wrong kind."""

    code = ErrorCode.BAD_REQUEST


class TooLargeError(RequestError):
    """A request past a stated limit of size."""

    code = ErrorCode.TOO_LARGE


class TurnError(ShrineError):
    """Something that this player cannot do at this point of the game."""

    code = ErrorCode.WRONG_TURN


class ForbiddenError(ShrineError):
    """A request whose answer would show cards that are still hidden."""

    code = ErrorCode.FORBIDDEN


class BusyError(ShrineError):
    """There is no room for a request now. The same request may succeed later."""

    code = ErrorCode.BUSY


def error_of(code: str, message: str) -> ShrineError:
    """A refusal by compiled code."""
    kinds = [*ShrineError.__subclasses__(), *RequestError.__subclasses__()]
    return next((kind for kind in kinds if kind.code == code), ShrineError)(message)


def error_json(error: Exception) -> dict[str, str]:
    """Any error as a reply. Only our own messages are known to hold no seed and no hidden card."""
    if isinstance(error, ShrineError):
        return {"error": str(error), "code": error.code.value}
    if isinstance(error, MemoryError):
        return error_json(BusyError("there is not enough memory now"))
    return {"error": f"an internal error: {type(error).__name__}", "code": ErrorCode.INTERNAL.value}


def quote(value: object) -> str:
    """A short, printable piece of some input, for an error's message."""
    if isinstance(value, int) and value.bit_length() > 100:  # a seed, or too long for Python
        return "a huge number"
    text = str(value)
    piece = "".join(each if each.isprintable() else "?" for each in text[:_QUOTED_LENGTH])
    return f"'{piece}...'" if len(text) > _QUOTED_LENGTH else f"'{piece}'"


def quote_word(value: object) -> str:
    """`quote` for what should be a name or a number. What follows that may hold a seed."""
    if not isinstance(value, str | list | tuple | dict):
        return quote(value)
    text = str(value).strip()
    start = _NUMBER_OR_NAME.findall(text)[0]
    return quote(text if start == text else f"{start}...")


def excerpt(text: str, length: int = 200) -> str:
    """An engine's words, cut short and made safe to print."""
    short = text if len(text) <= length else text[:length] + "..."
    return "".join(char if char.isprintable() else "?" for char in short)
