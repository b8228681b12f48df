"""Searches as the hosts in other languages make them: from text, by their own clock, to JSON."""

import math
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from talk_support import check_orders

from shrine_ai import Engine, Game, Net, ShrineError
from shrine_ai._coach.analysis import gap_margin
from shrine_ai._engine.net import nets_of
from shrine_ai._engine.searchers import Searchers, step_by
from shrine_ai._game.game import block_of
from shrine_ai._seam import searching
from shrine_ai._seam.memory import new_record
from shrine_ai._seam.searching import ENDED, GOING, NEWS, ORDERS, WAITING
from shrine_ai._seam.texts import NO_ROOM, ask_json, run

CHOICE = "fen seed 0 moves draw"
SURE_WIN = "fen hand1 5r hand2 ? shrine1 9r shrine2 5b moves draw +2b"  # so there is no doubt
WORDS = (
    "nodes depth movetime clock increment infinite searchmoves level seed hash threads evaluator"
    " moveoverhead playout pass draw 0 1 4 -1 2.5 . 1e9 18446744073709551615 18446744073709551616"
)


class Stepped:
    def __init__(self, text, position=CHOICE):
        self.engine, self.nets = Searchers(1, 32).memory, nets_of(Net.shipped())
        orders, view = new_record(ORDERS), block_of(Game.from_position(position).shown_to())
        run(searching.parse_orders, orders, text)
        self.team = run(searching.begin_search, self.engine, self.nets, orders, view, 0.0)

    def step(self, now, took=1.0, left=1e9):
        return step_by(self.engine["has_net"])(self.engine, self.nets, 0, now, took, left)

    def findings(self):
        searching.gather_findings(self.engine, self.nets, 7.0)
        return ask_json(searching.put_findings, self.engine)


@settings(max_examples=200)
@given(st.lists(st.sampled_from(WORDS.split()).map(str.encode) | st.binary(max_size=4), max_size=6))
def test_any_orders_are_refused_or_give_a_legal_move(words):
    check_orders(b" ".join(words))


@given(st.integers(0, 2**64 - 1), st.integers(0, 10**15), st.integers(-(10**9), 10**9))
def test_numbers_are_read_exactly(seed, nodes, microseconds):
    time = microseconds / 1000
    orders = check_orders(f"Seed {seed}  NODES {nodes} clock {time:.3f}".encode())
    assert int(orders["settings"]["seed"]) % 2**64 == seed
    assert orders["limits"][["nodes", "clock"]].tolist() == (nodes, max(time, 0))


@pytest.mark.parametrize(
    ("text", "code", "cause"),
    [
        ("level 11", "bad_option", "Level must be a whole number from 1 to 10, not '11'"),
        (f"seed {2**64}", "bad_option", "Seed must be"),
        ("evaluator oracle", "bad_option", "net or playout, not 'oracle'"),
        ("ponder", "bad_option", "'ponder' is not an option or a limit"),
        ("nodes 1.5", "bad_search", "nodes must be a whole number"),
        ("movetime", "bad_search", "movetime must be a number"),
        ("searchmoves", "bad_search", "names no move"),
        ("searchmoves draw", "illegal_move", "'draw' is illegal here"),
        pytest.param(" " * 65537, "too_large", "longer than 65536 bytes", id="long"),
    ],
)
def test_a_refusal_names_its_cause(text, code, cause):
    with pytest.raises(ShrineError, match=cause) as refusal:
        Stepped(text)
    assert refusal.value.code == code


@pytest.mark.parametrize("evaluator", ["net", "playout"])
@pytest.mark.parametrize("took", [0.0, 0.01, 16.0])
def test_the_findings_are_pythons_by_any_clock(evaluator, took):
    search = Stepped(f"evaluator {evaluator} seed 5 nodes 300")
    while search.step(0.0, took):
        pass
    found = search.findings()
    result = Engine(evaluator=evaluator, seed=5).search(Game.from_position(CHOICE), nodes=300)
    assert (found["move"], found["turns_left"]) == (str(result.move), result.turns_left)
    assert (found["nodes"], found["time"]) == (300, 7)
    best = max(result.lines, key=lambda line: line.winrate)
    assert found["lines"] == [
        {name: getattr(line, name) for name in ("winrate", "margin", "gap_margin", "nodes")}
        | {"move": str(line.move), "pv": list(map(str, line.pv))}
        | {"worse": best.winrate - line.winrate > gap_margin(best, line)}
        for line in result.lines
    ]


def test_a_clock_that_stands_still_keeps_the_steps_short():
    search = Stepped("infinite")
    for _ in range(20):
        search.step(0.0, took=0.0)
    assert search.findings()["nodes"] <= 20 * 64


def test_a_step_takes_a_part_of_its_slice():
    search, nodes = Stepped("infinite"), [0]
    for left in 1e9, 1e9, 1e9, 1e9, 1.5, 0.05, -1:  # a node takes 1/64 ms
        search.step(0.0, (nodes[-1] - [0, *nodes][-2]) / 64, left)
        nodes.append(search.findings()["nodes"])
    assert [after - before for before, after in pairwise(nodes)] == [1, 8, 64, 65, 33, 4, 1]


@pytest.mark.parametrize(
    ("orders", "position", "statuses"),
    [
        ("movetime 650", CHOICE, [GOING, NEWS, GOING, NEWS, ENDED]),
        ("movetime 650", SURE_WIN, [GOING, NEWS, GOING, NEWS, ENDED]),
        ("clock 60000", SURE_WIN, [GOING, *[ENDED] * 4]),
        ("clock 60000", "startpos", [ENDED] * 5),
        ("infinite level 3", CHOICE, [NEWS, *[WAITING] * 4]),
    ],
)
def test_when_a_search_reports_and_ends(orders, position, statuses):
    search = Stepped(orders, position)
    assert [search.step(now) for now in (0, 100, 599, 600, 650)] == statuses
    searching.stop_search(search.engine)
    assert search.step(math.inf) == ENDED


def test_a_search_needs_a_view_and_an_engine_of_its_own_layout():
    search, orders = Stepped(""), new_record(ORDERS)
    given = search.engine, search.nets, orders
    run(searching.parse_orders, orders, "hash 16")
    with pytest.raises(ShrineError, match="view"):
        run(searching.begin_search, *given, block_of(Game.from_seed(0)), 0.0)
    assert run(searching.begin_search, *given, block_of(Game.from_seed(0).view(1)), 0.0) == NO_ROOM
