"""What an engine says of itself. This module needs no NumPy, as Python's handshake must."""

from collections.abc import Iterable

from shrine_ai._kernels.engine.options import Option
from shrine_ai._kernels.game.rule_options import RULE_OPTIONS

MOST_LINE_BYTES = 1 << 20
AUTHOR = "the Shrine AI developers"
ERROR = "info string error: "
# What ends the reply to a command that failed, so that nobody is left waiting.
LAST_WORDS = {"go": "bestmove none", "query": "response error", "isready": "readyok"}

RULES_AS_OPTIONS = tuple(
    Option(rule.name, rule.default, tuple(rule.choices), rule.bounds) for rule in RULE_OPTIONS
)

HELP_TEXT = """\
Commands:
  position startpos [moves ...]       deal game 0; `position fen seed N` deals game N
  position fen FIELDS [moves ...]     a game that you describe, with ? for unseen cards
  d                                   draw the table
  query moves                         the legal moves
  query next|result|state|gameover|p1turn
  query view p1|p2                    the game as that player has seen it
  query odds hand|deck|buried         where the unseen cards are likely to be
  go [nodes N] [movetime MS] [depth N] [infinite] [searchmoves ...]
  go p1time MS p2time MS [p1inc MS p2inc MS]
  stop                                end the search
  ugi                                 list the options
  setoption name NAME value VALUE
  isready, uginewgame, help, quit
For example:
  position fen seed 7 moves draw
  d
  go movetime 500
To play a game or run a match, quit and see `shrine-ai --help`."""


def handshake(name: str, author: str, options: Iterable[Option]) -> str:
    """The reply to `ugi`."""
    declarations = (option.declaration for option in options)
    return "\n".join([f"id name {name}", f"id author {author}", *declarations, "ugiok"])
