"""What the package raises for bad input."""

_QUOTED_LENGTH = 48


class ShrineError(Exception):
    """The base of every error whose message is meant for the user."""


class NotationError(ShrineError, ValueError):
    """Text that cannot be read as a card, a move or a position."""


class IllegalMoveError(ShrineError, ValueError):
    """A readable move or outcome of chance that the rules do not allow here."""


class PositionError(ShrineError, ValueError):
    """A table that the rules cannot reach, or one that does not show what a question needs."""


class OptionError(ShrineError, ValueError):
    """An unknown option, or a value that an option does not take."""


class SearchError(ShrineError, ValueError):
    """A search that cannot be made."""


def quote(value: object) -> str:
    """A short, printable piece of some input, for an error's message."""
    if isinstance(value, int) and value.bit_length() > 256:  # Python refuses to write the longest
        return "a huge number"
    text = str(value)
    piece = "".join(each if each.isprintable() else "?" for each in text[:_QUOTED_LENGTH])
    return f"'{piece}...'" if len(text) > _QUOTED_LENGTH else f"'{piece}'"


def excerpt(text: str, length: int = 200) -> str:
    """An engine's words, cut short and made safe to print."""
    short = text if len(text) <= length else text[:length] + "..."
    return "".join(char if char.isprintable() else "?" for char in short)
