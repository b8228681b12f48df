"""The protocol's kernels, as the hosts in other languages use them."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from talk_support import Host, check_talk

from shrine_ai import Engine, Game, Rules
from shrine_ai._jit.compiler.entries import kernel
from shrine_ai._kernels.ugi.queries import put_mean
from shrine_ai._protocol.options import EVAL_FILE, OPTIONS
from shrine_ai._seam.declaring import AUTHOR, MOST_LINE_BYTES, handshake
from shrine_ai._seam.memory import Block
from shrine_ai._seam.texts import TEXT, written

STARTS = [
    *("ugi", "isready", "uginewgame", "stop", "help", "d", "go", "query", "position", ""),
    *("position startpos moves", "position fen seed", "go searchmoves", "query view", "query odds"),
    *(f"setoption name {option.name} value" for option in OPTIONS),
    *("setoption", "setoption name", "go nodes", "go p1time", "go infinite"),
]
WORDS = (
    "name value nodes depth movetime p1time p2time p1inc movestogo infinite searchmoves moves state"
    " p1 hand draw pass take allow +9r attack:5b sum once playout 0 1 7 -1 +3 9999999999999999999 ,"
)
WORD = st.sampled_from(WORDS.split()).map(str.encode) | st.binary(max_size=5)
LINE = st.tuples(st.sampled_from(STARTS).map(str.encode), st.lists(WORD, max_size=4)).map(
    lambda parts: b" ".join([parts[0], *parts[1]])
)


@settings(max_examples=150)
@given(st.lists(LINE, max_size=6).map(b"\n".join))
def test_any_lines_get_the_protocols_replies(data):
    check_talk(data)


def test_the_handshake_is_pythons_within_the_hosts_bounds():
    ours = [option for option in OPTIONS if option is not EVAL_FILE]
    expected = handshake("Test", AUTHOR, ours).replace("max 256", "max 1").replace("65536", "32")
    assert Host().replies("ugi") == expected.split("\n")


def test_a_host_bounds_the_options_and_may_lack_the_memory():
    host = Host()
    settings = ["Threads value 2", "EvalFile value x", "Hash value 8", "Hash value 32"]
    assert host.replies(*(f"setoption name {each}" for each in settings)) == [
        "info string error: Threads must be a whole number from 1 to 1, not '2'",
        "info string error: unknown option 'EvalFile'; `ugi` lists them",
        "info string error: no memory",  # and it was still 32
    ]


def test_the_longest_line_is_read():
    host, longest = Host(), b"position startpos".ljust(MOST_LINE_BYTES)
    assert host.replies(longest + b"\n", "query next") == ["response p1"]
    assert "longer than" in host.replies(longest + b" ")[0]


@pytest.mark.parametrize("dealt", [True, False])
def test_an_extension_plays_only_its_new_items(dealt):
    host, game, rng, moves = Host(), Game.from_seed(4), random.Random(4), []
    host.replies("position " + ("fen seed 4" if dealt else game.position()))
    seed = host.talk["games"][0]["game"]["seed"]
    seed[0] = 99  # a reading of all of it would clear this
    for _ in range(40):
        moves.append(str(rng.choice(game.legal_moves())))
        game.play(moves[-1])
        text = f"fen seed 4 moves {' '.join(moves)}" if dealt else game.position()
        replies = host.replies(*[f"position {text}"] * 2, "query view p2", "query state")
        assert replies == [f"response {game.position(2)}", f"response {game.table()}"]
    assert seed[0] == 99


def test_the_odds_are_those_of_the_library():
    game = Game.from_position("fen seed 3 moves draw pass draw", Rules(balance="once"))
    position = "setoption name Balance value once", "position fen seed 3 moves draw pass draw"
    odds = [f"{card} {mean:.6g}" for card, mean in Engine().odds(game, "buried").items()]
    assert Host().replies(*position, "query odds buried") == [" ".join(["response", *odds])]


def test_a_mean_has_six_significant_digits():
    put, rng = kernel(lambda out, mean: put_mean(out, mean)), random.Random(0)
    special = [1.0, 2.0, 0.5, 13 / 128, 0.9999999, 0.09999996, 1e-4, 9.9999999e-5, 1e-5, 3e-12]
    for mean in [*special, *(2 * rng.random() ** 9 for _ in range(300))]:
        out = Block(TEXT, 32)
        put(out.record, mean)
        assert written(out) == f"{mean:.6g}"
