"""The protocol's conversations. Each function's docstring is its title in the report."""

import math
from collections.abc import Callable

from shrine_ai._game.rules import RULE_OPTIONS, Rules
from shrine_ai._match.check.cases import load_cases
from shrine_ai._match.check.talk import Talk
from shrine_ai._protocol.client.answers import read_info

_REST = "shrine1 ?,?,?,?,9r shrine2 ?,?,?,?,5r"
START = f"fen hand1 Ar,Kr,9b,5b,3r hand2 ?,?,?,?,? {_REST}"
_ACTION = f"{START} moves draw +7b"
_ACTIONS = [
    *("pass", "attack:5b", "token:Kr/Ar", "token:Kr/3r"),
    *("dagger:Ar/Kr@shrine", "dagger:Ar/3r@shrine"),
]
_WON = "fen hand1 5b hand2 - shrine1 9r shrine2 5r moves draw +7b attack:5b allow"
_SEARCHED_CASES = 12


def _search(talk: Talk, limits: str) -> list[str]:
    talk.send(f"position {_ACTION}", f"go {limits}")
    return talk.expect_move(_ACTIONS)


def nodes(talk: Talk) -> None:
    """`go nodes` gives a legal move, in either seat"""
    cases = [
        case for case in load_cases() if case["moves"] and case["options"] == Rules().options()
    ]
    for seat in ("p1", "p2"):
        own = [case for case in cases if case["next"] == seat]
        for case in own[:: max(1, 2 * len(own) // _SEARCHED_CASES)]:
            talk.send("uginewgame", f"position {case['position']}", "go nodes 20")
            talk.expect_move(case["moves"])


def movetime(talk: Talk) -> None:
    """`go movetime` gives a legal move"""
    _search(talk, "movetime 20")


def clock(talk: Talk) -> None:
    """`go` with a clock gives a legal move, even when the clock is at zero"""
    _search(talk, "p1time 500 p2time 500 p1inc 10 p2inc 10")
    _search(talk, "p1time 0 p2time 0 p1inc 0 p2inc 0")


def quitting(talk: Talk) -> None:
    """`quit` exits with status 0"""
    talk.send("quit")
    talk.expect_exit()


def identity(talk: Talk) -> None:
    """the handshake has `id name` and `id author`"""
    talk.send("ugi")
    talk.until("ugiok", "ugiok")
    if not (talk.client.name and talk.client.author):
        talk.fail("`id name ...` and `id author ...` before ugiok")


def rule_options(talk: Talk) -> None:
    """every rule option is declared"""
    wanted: list[tuple[str, object]] = [("TurnLimit", 20)]
    wanted += [(option.name, value) for option in RULE_OPTIONS for value in option.choices]
    talk.send("ugi")
    talk.until("ugiok", "ugiok")
    for name, value in wanted:
        if not talk.supports({name: value}):
            talk.fail(f"an option {name} that can be {value}")


def turn_queries(talk: Talk) -> None:
    """`query p1turn` and `query gameover`"""
    for position, p1turn, over in (
        (_ACTION, "true", "false"),
        (f"{_ACTION} attack:5b", "false", "false"),
        (_WON, "true", "true"),
    ):
        talk.send(f"position {position}")
        talk.expect_response("p1turn", p1turn)
        talk.expect_response("gameover", over)


def bad_input(talk: Talk) -> None:
    """bad input gets one error line, and the engine lives on"""
    for line in ("xyzzy", "setoption name Xyzzy value 1", f"position {_ACTION} attack:9b"):
        talk.expect_error(line)
    _search(talk, "nodes 20")


def no_position(talk: Talk) -> None:
    """without a position or a move to make, `go` and `query` still answer"""
    for spoiler in ("uginewgame", "position fen hand1 Ar,Ar,Ar"):
        talk.send(f"position {_ACTION}", spoiler, "go nodes 20")
        talk.expect_move(["none"])
        talk.expect_response("next", "error")
    talk.send(f"position {_WON}", "go nodes 20")
    talk.expect_move(["none"])


def spellings(talk: Talk) -> None:
    """positions are read as people type them"""
    talk.send(f"position fen  hand2 ?,?,?,?,? hand1 3h,5S,9c,kd,AR {_REST} moves DRAW moves +10s\r")
    talk.expect_response(
        "state", f"hand1 Ar,Kr,Tb,9b,5b,3r hand2 ?,?,?,?,? {_REST} field1 - field2 - grave - turn 1"
    )


def last_info(talk: Talk) -> None:
    """the last `info` line holds nodes, time, score and winrate"""
    lines = [line for line in _search(talk, "nodes 200") if line.startswith("info")]
    info = read_info(lines[-1]) if lines else {}
    is_counted = all(type(info.get(name)) is int for name in ("nodes", "time", "cp"))
    winrate = info.get("winrate")
    if not (is_counted and isinstance(winrate, int | float) and 0 <= winrate <= 1):
        talk.fail("info ... nodes N time MS score cp C winrate W, before bestmove")


def repeatable(talk: Talk) -> None:
    """`go nodes` gives the same move whatever came before"""
    move = _search(talk, "nodes 30")[-1].split()[1]
    for other in ("nodes 70", "nodes 110", "nodes 7"):
        _search(talk, other)
        talk.send(f"position {_ACTION}", "go nodes 30")
        talk.expect_move([move])


def depth(talk: Talk) -> None:
    """`go depth` ends"""
    _search(talk, "depth 1")


def searchmoves(talk: Talk) -> None:
    """`searchmoves` confines the search"""
    for move in _ACTIONS[:2]:
        talk.send(f"position {_ACTION}", f"go nodes 20 searchmoves {move}")
        talk.expect_move([move])


def infinite(talk: Talk) -> None:
    """`go infinite` answers `isready`, and ends only at `stop`"""
    talk.send(f"position {_ACTION}", "go infinite", "isready")
    if any(line.startswith("bestmove") for line in talk.until("readyok", "readyok")):
        talk.fail("readyok, and no bestmove before stop")
    talk.send("stop")
    talk.expect_move(_ACTIONS)


def views(talk: Talk) -> None:
    """`query view` hides the other player's hand and draws"""
    rest = f"{_REST} field1 - field2 - grave - turn 1 moves draw"
    talk.send(f"position fen hand1 Ar,Kr hand2 8b,2r {rest} +7b")
    talk.expect_response("view p1", f"fen hand1 Ar,Kr hand2 ?,? {rest} +7b")
    talk.expect_response("view p2", f"fen hand1 ?,? hand2 8b,2r {rest} +?")


def odds(talk: Talk) -> None:
    """`query odds` accounts for the opponent's hand"""
    talk.send(f"position {_ACTION}")
    expected = "response CARD MEAN ..., with all 26 kinds and means that total 5"
    words = talk.query("odds hand", expected)
    try:
        total = sum(map(float, words[1::2]))
    except ValueError:
        total = math.nan
    if len(set(words[::2])) != 26 or not math.isclose(total, 5, abs_tol=1e-3):
        talk.fail(expected)


def dealt_games(talk: Talk) -> None:
    """`position fen seed N` deals by the published algorithm"""
    talk.send("position startpos")
    talk.expect_response("next", "p1")

    from shrine_ai._game.game import Game

    for position in ("startpos", f"fen seed {2**128 - 1} moves draw pass draw"):
        talk.send(f"position {position}")
        talk.expect_response("state", str(Game.from_position(position).table()))


def end_of_input(talk: Talk) -> None:
    """at the end of its input the engine finishes its search and exits with status 0"""
    talk.send(f"position {_ACTION}", "go nodes 20")
    talk.client.process.end_input()
    talk.until("bestmove", "bestmove")
    talk.expect_exit()


Conversation = Callable[[Talk], None]

# What a referee relies on.
REQUIRED: tuple[Conversation, ...] = (nodes, movetime, clock, quitting)
OPTIONAL: tuple[Conversation, ...] = (
    *(identity, rule_options, turn_queries, bad_input, no_position, spellings, last_info),
    *(repeatable, depth, searchmoves, infinite, views, odds, dealt_games, end_of_input),
)
