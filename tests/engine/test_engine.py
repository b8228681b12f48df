import gc
import math
import random
import threading
from functools import partial

import numpy as np
import pytest
from search_support import first_searcher, room_as

from shrine_ai import Engine, Game, IllegalMoveError, Move, OptionError, Rules, SearchError
from shrine_ai._engine import searchers
from shrine_ai._engine.limits import budget, new_limits
from shrine_ai._kernels.search.playout.ismcts import NODE

baseline = partial(Engine, evaluator="playout")

# Two cards cannot fizzle, so attacking the last shrine card wins.
WIN_IN_ONE = "fen hand1 Kr,9b,5r,3r hand2 ?,? shrine1 ?,?,?,?,9r shrine2 5b moves draw +2b"


@pytest.fixture(scope="module")
def engine():
    return baseline()


@pytest.fixture
def game():
    return Game.from_position(
        "fen hand1 Ar,Kr,9b,5b,3r hand2 ?,?,?,?,? shrine1 ?,?,?,?,9r shrine2 ?,?,?,?,5r"
        " moves draw +7r"
    )


def test_it_finds_a_win_in_one_for_either_seat(engine):
    mirrored = "fen hand2 Kr,9b,5r,3r hand1 ?,? shrine2 ?,?,?,?,9r shrine1 5b turn 2 moves draw +2b"
    for position in (WIN_IN_ONE, mirrored):
        result = engine.search(Game.from_position(position), nodes=2000)
        assert str(result.move) == "attack:5r"
        assert result.winrate == 1


def test_it_fizzles_a_fatal_attack(engine):
    position = "fen hand1 ?,? hand2 Kr,9b,3r shrine1 ?,?,9r shrine2 5b moves draw +? attack:5r"
    result = engine.search(Game.from_position(position), nodes=300)
    assert str(result.move) == "fizzle:Kr,9b,3r"
    assert result.lines[1].winrate == 0


def test_a_draw_counts_half(engine, game):
    result = engine.search(Game.from_position(game.position(), Rules(turn_limit=1)), nodes=500)
    assert {line.winrate for line in result.lines} == {0.5}


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("nodes", [1, 2, 17, 1000])
def test_nodes_are_exact_and_every_move_has_a_line(game, threads, nodes):
    result = baseline(threads=threads).search(game, nodes=nodes)
    visits = [line.nodes for line in result.lines]
    assert result.nodes == sum(visits) == nodes
    assert visits == sorted(visits, reverse=True)
    assert sorted(str(line.move) for line in result.lines) == sorted(map(str, game.legal_moves()))
    assert all(line.pv[0] == line.move and 0 < line.margin < 0.5 for line in result.lines)


def test_a_search_depends_on_the_seed_but_not_on_earlier_searches(engine, game):
    fresh = baseline().search(game, nodes=1500).lines
    engine.search(Game.from_position(WIN_IN_ONE), nodes=3000)
    assert engine.search(game, nodes=1500).lines == fresh
    assert baseline(seed=1).search(game, nodes=1500).lines != fresh


def test_chunks_change_nothing(engine, game, monkeypatch):
    usual = engine.search(game, nodes=500).lines
    monkeypatch.setattr(searchers, "FOREVER", 0)  # no time is left, so a step is one node
    assert engine.search(game, nodes=500).lines == usual


def test_threads_search_different_worlds(game):
    alone, pair = baseline().search(game, nodes=300), baseline(threads=2).search(game, nodes=600)
    doubled = {line.move: 2 * line.nodes for line in alone.lines}
    assert {line.move: line.nodes for line in pair.lines} != doubled


def test_a_full_tree_goes_on_searching(game):
    small = baseline(hash_mb=1)
    searcher = first_searcher(small)
    assert small.search(game, nodes=25_000).nodes == 25_000
    assert searcher["tree"]["count"] == searcher["playout_capacity"] == (1 << 20) // 56


def test_the_tree_holds_each_node_once(engine, game):
    result = engine.search(game, nodes=5000)
    nodes = room_as(NODE, engine)[1 : first_searcher(engine)["tree"]["count"]]
    assert len(set(nodes[["origin", "last_move"]].tolist())) == len(nodes) > 4900
    below_root = nodes[len(result.lines) :]
    assert (below_root["available"] >= below_root["visits"]).all()
    assert (below_root["available"] > below_root["visits"]).any()
    assert len(result.lines[0].pv) > 2


@pytest.mark.parametrize("rules", [Rules(), Rules("sum", "three", "recycle")])
def test_a_dealt_game_is_searched_from_the_movers_view(engine, rules):
    choices, phases = random.Random(1), set()
    for seed in range(3):
        game = Game.from_seed(seed, rules)
        while game.mover:
            told = Game.from_position(game.position(game.mover), rules)
            assert engine.search(game, nodes=4).lines == engine.search(told, nodes=4).lines
            phases.add(game.table().phase)
            game.play(choices.choice(game.legal_moves()))
    assert len(phases) >= 5


def test_what_is_due_at_once_gets_only_a_glance(engine, game):
    forced = Game.from_position(WIN_IN_ONE.removesuffix(" moves draw +2b"))
    for result in (
        engine.search(forced, movetime=60_000),
        engine.search(forced, nodes=10**9),
        engine.search(game, movetime=0),
        engine.search(game, clock=-5, increment=60_000),
    ):
        assert result.nodes == 16


def test_a_forced_move_has_a_true_winrate(engine):
    doomed = "fen hand1 ?,? hand2 9b shrine1 ?,?,9r shrine2 5b moves draw +? attack:5r"
    assert engine.search(Game.from_position(doomed)).winrate == 0


def test_moves_confine_the_search_in_any_order(engine, game):
    result = engine.search(game, nodes=100, moves=["PASS", Move.parse("attack:5b"), "pass"])
    assert {str(line.move) for line in result.lines} == {"pass", "attack:5b"}
    assert engine.search(game, nodes=100, moves=["attack:5b", "pass"]).lines == result.lines
    assert engine.search(game, nodes=100, moves=["pass"]).nodes == 100
    with pytest.raises(IllegalMoveError, match="steal"):
        engine.search(game, moves=["steal"])
    with pytest.raises(SearchError, match="no moves"):
        engine.search(game, moves=[])


@pytest.mark.parametrize("threads", [1, 2])
def test_an_infinite_search_of_a_forced_move_reports_until_stopped(threads):
    stop, seen = threading.Event(), []

    def on_info(result):
        seen.append(result.nodes)
        stop.set()

    search = baseline(threads=threads).search
    result = search(Game.from_seed(0), infinite=True, stop=stop, on_info=on_info)
    assert len(seen) == 1
    assert 0 < seen[0] <= result.nodes


def test_movetime_is_used(engine, game):
    assert engine.search(game, movetime=20).seconds >= 0.02


def test_an_error_in_on_info_ends_the_search_and_spares_the_engine(game):
    engine = baseline(threads=2)
    with pytest.raises(SearchError, match="on_info"):
        engine.search(game, nodes=10**12, on_info=lambda _: engine.search(game))
    assert engine.search(game, nodes=50).nodes == 50


def test_helper_threads_end_with_their_engine(game):
    before = set(threading.enumerate())
    engine = baseline(threads=3)
    engine.search(game, nodes=30)
    started = set(threading.enumerate()) - before
    del engine
    gc.collect()
    for thread in started:
        thread.join(30)
    assert [thread.is_alive() for thread in started] == [False, False]


def test_limits_join_and_depth_is_bounded():
    assert budget(new_limits())[1] == 1
    assert budget(new_limits(depth=3))[0] == 900
    assert budget(new_limits(depth=10**30))[0] == 1_000_000
    assert budget(new_limits(nodes=500, movetime=30, depth=3, clock=10**400)) == (500, 0.03)


@pytest.mark.parametrize("whole", [np.int8, np.uint8, np.int32, np.int64, np.uint64])
def test_numpy_integers_are_whole_numbers(game, whole):
    def lines(number):
        options = {"seed": 127, "threads": 1, "hash_mb": 100, "level": 9, "move_overhead": 20}
        limits = {"nodes": 120, "depth": 100, "movetime": 127, "clock": 127, "increment": 127}
        engine = baseline(**{name: number(value) for name, value in options.items()})
        given = new_limits(**{name: number(value) for name, value in limits.items()})
        return budget(given), engine.search(game, nodes=number(120), depth=number(100)).lines

    assert lines(whole) == lines(int)


def test_a_refused_search_spares_the_one_under_way(engine, game):
    search = engine.start(game, nodes=300)
    with pytest.raises(IllegalMoveError):
        engine.start(game, moves=["steal"])
    while search.advance():
        pass
    assert search.result().nodes == 300


@pytest.mark.parametrize("increment", [0, 10, 10**6])
def test_the_clock_never_runs_out(increment):
    clock = 1000
    for _ in range(500):
        clock -= 1000 * budget(new_limits(clock=clock, increment=increment), overhead=20)[1]
        assert clock > 19.99
        clock += increment


@pytest.mark.parametrize(
    "limits",
    [{"nodes": -1}, {"depth": 1.5}, {"movetime": math.nan}, {"clock": "1"}, {"infinite": True}],
)
def test_bad_limits_are_refused_by_name(engine, game, limits):
    with pytest.raises(SearchError, match=next(iter(limits))):
        engine.search(game, **limits)


@pytest.mark.parametrize(
    "options", [{"evaluator": "oracle"}, {"threads": 0}, {"hash_mb": 10**9}, {"seed": "1"}]
)
def test_bad_options_are_refused(options):
    with pytest.raises(OptionError, match="must be"):
        Engine(**options)


def test_there_must_be_a_move_to_choose(engine):
    with pytest.raises(SearchError, match="chance"):
        engine.search(Game.from_position(WIN_IN_ONE.removesuffix(" +2b")))
    with pytest.raises(SearchError, match="over"):
        engine.search(Game.from_position(WIN_IN_ONE + " attack:5r allow"))


def test_odds_of_a_fresh_deal(engine, game):
    hand = engine.odds(game, "hand")
    assert "X" not in hand
    assert (hand["2b"], hand["Ar"]) == pytest.approx((2 * 5 / 44, 5 / 44))
    assert sum(engine.odds(game, "deck").values()) == pytest.approx(31)
    with_joker = Game.from_seed(0, Rules(balance="once"))
    assert engine.odds(with_joker, "buried")["X"] == pytest.approx(8 / 41)
    assert "X" not in engine.odds(with_joker, "hand")
    with pytest.raises(SearchError, match="zone"):
        engine.odds(game, "grave")
