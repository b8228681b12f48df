"""The error of a match as a whole. An engine's fault in one game only loses that game."""

from shrine_ai._base.errors import ShrineError


class MatchError(ShrineError, ValueError):
    """A match cannot be played as asked, or cannot go on."""
