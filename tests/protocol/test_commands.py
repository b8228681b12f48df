"""What each command answers."""

import inspect
import math
import re
from pathlib import Path

import pytest

from shrine_ai import Engine
from shrine_ai._kernels.ugi.info import centipawns
from shrine_ai._match.check.cases import load_cases
from shrine_ai._protocol import options
from shrine_ai._seam.declaring import ENGINE_OPTIONS, MOST_LINE_BYTES, Option

TABLE = "fen hand1 Ar,Kr,9b,5b,3r hand2 ?,?,?,?,? shrine1 ?,?,?,?,9r shrine2 ?,?,?,?,5r"
CHOICE = f"{TABLE} moves draw +7r"
ERROR = "info string error: "


def untimed(lines):
    """The end of a search, without what depends on the clock."""
    return [re.sub(r" (time|nps) \d+", "", line) for line in lines[-2:]]


def test_every_conformance_case(engine):
    for case in load_cases():
        lines = engine.replies(
            *(f"setoption name {name} value {value}" for name, value in case["options"].items()),
            f"position {case['position']}",
            *(
                f"query {name}"
                for name in ("next", "result", "state", "gameover", "p1turn", "moves")
            ),
        )
        turn = int(re.search(r"turn (\d+)", case["state"])[1])
        p1turn = case["next"] == "p1" if case["next"] in ("p1", "p2") else turn % 2 == 1
        flags = [str(flag).lower() for flag in (case["result"] != "none", p1turn)]
        answers = [case["next"], case["result"], case["state"], *flags]
        assert lines[:-1] == [f"response {answer}" for answer in answers]
        assert sorted(lines[-1].split(" ")) == sorted(["response", *case["moves"]])


def test_the_handshake(engine):
    engine.send("ugi")
    name, author, *declared, _ = engine.until("ugiok")
    assert name.startswith("id name Shrine AI ")
    assert author.startswith("id author ")
    assert "option name Balance type combo default off var off var once var recycle" in declared
    assert "option name TurnLimit type spin default 400 min 1 max 1000000" in declared


def test_options_agree_with_the_api_and_the_manual():
    parameters = inspect.signature(Engine).parameters
    defaults = {name: it.default for name, it in ENGINE_OPTIONS.items() if name != "multi_pv"}
    assert defaults == {name: parameters[name].default for name in defaults}
    manual = (Path(__file__).parents[2] / "protocol/PROTOCOL.md").read_text("utf-8")
    assert [each.name for each in options.OPTIONS if f"`{each.name}`" not in manual] == []


def test_a_text_option_keeps_its_case_and_blanks():
    option = Option("Book", None)
    assert option.declaration == "option name Book type string default <empty>"
    assert options.read_own("book\nC:\\My  value.bin", [option]) == ("Book", "C:\\My  value.bin")
    assert options.read_own("book\n<empty>", [option]) == ("Book", None)


@pytest.mark.parametrize("spell", [str.lower, str.upper, str.swapcase])
def test_letter_case_is_free(engine, spell):
    commands = ["setoption name TurnLimit value 1", "setoption name Balance value once"]
    commands += [f"position {TABLE} moves draw +X", "query result"]
    assert engine.replies(*map(spell, commands)) == ["response draw"]


def test_a_file_saved_on_windows(engine):
    lines = engine.replies("\ufeffposition  startpos \r", "\r", "\tquery  next\r")
    assert lines == ["response p1"]


def test_rules_apply_from_the_next_position(engine):
    position, limit = "position startpos moves draw pass", "setoption name TurnLimit value 1"
    lines = engine.replies(position, limit, "query result", position, "query result")
    assert lines == ["response none", "response draw"]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("fly", "unknown command 'fly'"),
        (b"\xff\x00\x1b[2J", "unknown command"),
        pytest.param(" " * 2 * MOST_LINE_BYTES + "d", "longer than", id="blanks"),
        ("setoption", "setoption name NAME"),
        ("setoption name Colour value red", "unknown option 'Colour'"),
        ("setoption name Move Overhead value 10", "unknown option 'Move Overhead'"),
        ("setoption name Hash Size", "unknown option 'Hash Size'"),
        ("setoption name EvalFile VALUE my value net", "EvalFile 'my value net'"),
        ("setoption name Heal", "setoption name Heal value"),
        ("setoption name Heal value both", "Heal must be pair or sum"),
        ("setoption name Threads value 0", "Threads must be a whole number from 1"),
        ("setoption name Hash value 1e9", "Hash must be"),
        ("setoption name EvalFile value no such.net", "EvalFile 'no such.net'"),
        ("position", "a position is"),
        ("position fen", "lacks hand1"),
        (f"position fen seed {2**128}", "a seed is"),
        ("position fen seed -1", "a seed is"),
        ("position fen seed 1 draw", "seed takes one whole number"),
        ("position startpos moves pass", "p1 must draw or take"),
        ("query", "unknown query"),
        ("query view p3", "unknown query"),
        ("query odds grave", "unknown query"),
        ("go nodes", "nodes needs a whole number"),
        ("go nodes -1", "nodes needs a whole number"),
        ("go nodes 9 movestogo soon", "movestogo needs a whole number"),
        ("go ponder", "'ponder' is not a limit"),
        ("go p2time 100", "no p1time"),
        ("go infinite searchmoves", "names no move"),
        ("go nodes 9 searchmoves pass draw", "'draw' is illegal"),
        ("go nodes 9 searchmoves jump", "'jump' is not a move"),
        *(
            pytest.param(start + "z" * size, cause, id=f"{start}-{size}")
            for start in ("", "position fen ", "position startpos moves ", "go nodes ", "query ")
            for size, cause in [
                (100_000, r"z\.\.\.'"),
                (3 * MOST_LINE_BYTES, "than 1048576"),
            ]
        ),
    ],
)
def test_bad_input_gets_one_short_line_and_nobody_waits(engine, command, cause):
    error, *rest = engine.replies(f"position {CHOICE}", command)
    assert error.startswith(ERROR)
    assert re.search(cause, error)
    assert error.isprintable()
    assert len(error) < 250
    name = command.split()[0]
    assert rest == {"go": ["bestmove none"], "query": ["response error"]}.get(name, [])
    after = engine.replies("query next")[-1]
    assert after == ("response error" if name == "position" else "response p1")


@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        ("uginewgame", "no position"),
        (f"position {TABLE} moves draw", "chance is due"),
        (f"position {CHOICE} pass", "hand2 is not known"),
        ("position fen hand1 - hand2 - shrine1 - shrine2 9r", "the game is over"),
    ],
)
@pytest.mark.parametrize("limits", ["nodes 5", "infinite"])
def test_a_go_that_cannot_be_served(engine, setup, cause, limits):
    engine.send(f"position {CHOICE}", setup, f"go {limits}", "isready")
    error, *rest = engine.until("readyok")
    assert error.startswith(ERROR)
    assert cause in error
    assert rest == ["bestmove none", "readyok"]


@pytest.mark.parametrize(
    "command",
    [
        "position fen seed {} draw",
        "position seed {}",
        "{}",
        "query {}",
        "go seed {}",
        "go nodes 1 searchmoves {}",
    ],
)
def test_no_error_quotes_a_seed(engine, command):
    seed = "271828182845904523536028747135266249775"
    error, *_ = engine.replies(f"position {CHOICE}", command.format(seed))
    assert error.startswith(ERROR)
    assert seed[:8] not in error


def test_movestogo_is_passed_over(engine):
    first = untimed(engine.replies(f"position {CHOICE}", "go nodes 50"))
    assert untimed(engine.replies("go movestogo 40 nodes 50")) == first
    assert engine.replies("go p1time 200 p2time 200 movestogo 1")[-1] != "bestmove none"


def test_a_search_is_repeatable_and_depends_on_the_seed(engine):
    search = f"position {CHOICE}", "go nodes 300"
    first = untimed(engine.replies(*search))
    assert untimed(engine.replies("position startpos moves draw", "go nodes 99", *search)) == first
    assert untimed(engine.replies("setoption name Seed value 1", *search)) != first


def test_a_dealt_game_is_searched_as_its_view(engine):
    dealt = "position fen seed 0 moves draw pass draw"
    [view] = engine.replies(dealt, "query view p2")
    assert " hand1 ?,?,?,?,? " in view
    assert view.endswith(" moves draw +? pass draw +4b")
    told = view.replace("response", "position")
    for question in "go nodes 300", "query odds hand":
        assert untimed(engine.replies(dealt, question)) == untimed(engine.replies(told, question))


def test_odds(engine):
    uniform = "setoption name Evaluator value playout"
    [line] = engine.replies(uniform, f"position {TABLE}", "query odds hand")
    words = line.split()[1:]
    odds = dict(zip(words[::2], words[1::2], strict=True))
    assert (odds["Ab"], odds["Ar"], len(odds)) == ("0.222222", "0.111111", 26)


def test_the_last_info_line_and_searchmoves(engine):
    *_, info, best = engine.replies(f"position {CHOICE}", "go nodes 200 searchmoves TOKEN:Kh/3d")
    assert best == "bestmove token:Kr/3r"
    found = re.match(r"info nodes 200 time \d+ score cp (-?\d+) winrate (\S+) ", info)
    score, winrate = int(found[1]), float(found[2])
    assert score == round(400 * math.log10(winrate / (1 - winrate)))
    assert re.search(r" turnsleft \d+ nps \d+ pv token:Kr/3r", info)


def test_scores_are_held_within_bounds():
    scores = [centipawns(winrate) for winrate in (0, 1e-9, 0.5, 10 / 11, 1 - 1e-9, 1)]
    assert scores == [-2000, -2000, 0, 400, 2000, 2000]
    for winrate in (thousandths / 1000 for thousandths in range(1, 1000, 7)):
        assert centipawns(winrate) == round(400 * math.log10(winrate / (1 - winrate)))


def test_multipv_ranks_moves_with_their_margins(engine):
    lines = engine.replies("setoption name MultiPV value 3", f"position {CHOICE}", "go nodes 500")
    *ranked, summary, best = lines[-5:]
    found = [re.search(r" margin (\S+) .* multipv (\d) pv (\S+)", line) for line in ranked]
    assert [each[2] for each in found] == ["1", "2", "3"]
    assert len({each[3] for each in found}) == 3
    assert all(0 < float(each[1]) < 0.5 for each in found)
    assert summary == ranked[0].replace(" multipv 1", "")
    assert best == f"bestmove {found[0][3]}"


def test_help_and_the_drawing(engine):
    assert any("go movetime" in line for line in engine.replies("help"))
    drawing = engine.replies(f"position {CHOICE} attack:5b", "d")
    assert "  hand      Ar Kr 9b 7r 3r" in drawing
    assert "  table     5b" in drawing
    assert drawing[-1] == "Turn 1. Next: p2 must reply to attack:5b."


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("fen seed 1", "fen seed 12"),
        ("startpos", "startpos draw"),
        ("startpos", "startpos moves draw"),
        (TABLE, f"{TABLE} turn 2"),
        (f"{TABLE} turn 1", f"{TABLE} turn 12"),
        (f"{CHOICE} attack:5b", f"{CHOICE} attack:5b ,9b"),
        (f"{CHOICE} attack:5b", f"{CHOICE} attack:5ballow"),
        (f"{CHOICE} pass", CHOICE),
        (f"{CHOICE} pass draw draw", f"{CHOICE} pass draw"),
        (f"{CHOICE} pass draw draw", f"{CHOICE} pass draw draw +?"),
    ],
)
def test_an_earlier_position_never_changes_the_reading_of_a_later(engine, first, second):
    def read_after(*earlier):
        engine.replies(*(f"position {text}" for text in earlier))
        return engine.replies(f"position {second}", "query view p1", "query state")

    assert read_after(first) == read_after(CHOICE, first) == read_after("fen seed 99")


def test_a_net_stays_in_use_whatever_becomes_of_its_file(engine, tmp_path):
    def winrate():
        engine.send("position startpos moves draw", "go nodes 1")
        return engine.until("bestmove")[-2].split(" winrate ")[1].split()[0]

    path, shipped = tmp_path / "my.npz", winrate()
    path.write_bytes((Path(__file__).parents[1] / "samples" / "net-v1.npz").read_bytes())
    assert engine.replies(f"setoption name EvalFile value {path}") == []
    mine = winrate()
    path.write_text("spoilt")
    (error,) = engine.replies(f"setoption name EvalFile value {path}")
    assert "damaged" in error
    assert engine.replies("setoption name Hash value 8") == []
    assert winrate() == mine != shipped
