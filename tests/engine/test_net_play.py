import random
import threading

import pytest
from search_support import first_searcher

from shrine_ai import Engine, Game, OptionError, Rules
from shrine_ai._engine import searchers
from shrine_ai._engine.limits import budget, new_limits

OPENING = (
    "fen hand1 Ar,Kr,9b,5b,3r hand2 ?,?,?,?,? shrine1 ?,?,?,?,9r shrine2 ?,?,?,?,5r moves draw +7r"
)
SETTINGS = [{"level": 1}, {"level": 10}, {"threads": 2}]


@pytest.fixture(scope="module")
def engine():
    return Engine()


def choices_of_a_game(seed, rules, engine):
    game = Game.from_seed(seed, rules)
    while game.mover:
        if len(game.legal_moves()) > 1:
            yield game
        game.play(engine.search(game, nodes=1).move)


@pytest.mark.parametrize("settings", SETTINGS, ids=str)
@pytest.mark.parametrize("nodes", [1, 60])
@pytest.mark.parametrize(
    ("position", "wins"),
    [
        # Two cards cannot fizzle.
        ("hand1 Jr,9b,5r,3r hand2 ?,? shrine1 ?,?,9r shrine2 5b moves draw +2b", {"attack:5r"}),
        # A fizzle would be countered, but only if three cards are kept.
        (
            "hand1 Jr,5r,3r hand2 ?,?,?,? shrine1 9r shrine2 5b moves draw +2r",
            {"attack:5r"},
        ),
        # A token could block the attack, and every Ace that could parry is in sight.
        (
            "hand1 Ab,5r hand2 ?,? shrine1 9r shrine2 5b field2 Kb grave Ab,Ar,Ar,7b"
            " moves draw +2b",
            {"dagger:Ab/2b@shrine"},
        ),
        # The win is in hand, so the Jack in the graveyard must not tempt it.
        ("hand1 5r hand2 ? shrine1 ?,?,9r shrine2 5b grave Jb", {"draw"}),
        (
            "hand1 9b,8b,4b,2b hand2 ?,?,? shrine1 ?,?,9r shrine2 5b moves draw +5r attack:5r"
            " fizzle:Kb,Qb,3r",
            {"fizzle:9b,8b,4b,2b"},
        ),
    ],
)
def test_it_takes_a_sure_win(position, wins, nodes, settings):
    result = Engine(**settings).search(Game.from_position("fen " + position), nodes=nodes)
    assert str(result.move) in wins
    assert result.winrate == pytest.approx(1)


@pytest.mark.parametrize("settings", SETTINGS, ids=str)
@pytest.mark.parametrize("nodes", [1, 60])
@pytest.mark.parametrize(
    ("position", "escape"),
    [
        ("hand1 ?,? hand2 Ab,Ar,Jb shrine1 ?,?,9r shrine2 5b moves draw +? attack:5r", "fizzle"),
        # The fizzle could be countered; nothing answers a block or a parry.
        (
            "hand1 ?,?,?,? hand2 4b,3r,2b shrine1 ?,?,9r shrine2 5b field2 Jb"
            " moves draw +? attack:5r",
            "block",
        ),
        (
            "hand1 ?,?,?,?,? hand2 Ab,3r,2b shrine1 9r shrine2 5b"
            " moves draw +? dagger:Ar/4r@shrine",
            "parry",
        ),
    ],
)
def test_it_puts_off_a_loss_when_it_surely_can(position, escape, nodes, settings):
    result = Engine(**settings).search(Game.from_position("fen " + position), nodes=nodes)
    assert result.move.kind == escape
    assert result.lines[-1].winrate == pytest.approx(0, abs=1e-9)


def test_it_presses_on_when_the_turn_limit_is_near(engine):
    """Without a limit it could steal for ever; here only an attack now can still win."""
    position = "fen hand1 9r,5r,5b hand2 ?,? shrine1 ?,?,9r shrine2 9b,5b field1 Jb turn 397"
    result = engine.search(Game.from_position(position + " moves draw +2b"), nodes=300)
    assert str(result.move) == "attack:5r"


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("nodes", [1, 2, 17, 500])
def test_nodes_are_exact_and_every_move_has_a_line(threads, nodes):
    game = Game.from_position(OPENING)
    result = Engine(threads=threads).search(game, nodes=nodes)
    winrates = [line.winrate for line in result.lines]
    assert result.nodes == nodes
    assert winrates == sorted(winrates, reverse=True)
    assert {line.move for line in result.lines} == set(game.legal_moves())
    assert all(0 < line.margin < 0.2 and 0 < line.winrate < 1 for line in result.lines)


def test_one_node_is_the_net_alone():
    game = Game.from_position(OPENING)
    assert Engine(seed=1).search(game, nodes=1).lines == Engine(seed=2).search(game, nodes=1).lines


def test_a_search_depends_on_the_seed_but_not_on_chunks_or_earlier_searches(engine, monkeypatch):
    game = Game.from_position(OPENING)
    fresh = Engine().search(game, nodes=3000).lines
    assert Engine(seed=1).search(game, nodes=3000).lines != fresh
    engine.search(Game.from_position(OPENING.replace("+7r", "+Jr")), nodes=4000)
    monkeypatch.setattr(searchers, "FOREVER", 0)  # no time is left, so a step is one node
    assert engine.search(game, nodes=3000).lines == fresh


def test_margins_cover_the_noise_between_seeds_and_never_vanish():
    game = Game.from_position(OPENING)
    results = [Engine(seed=seed).search(game, nodes=400) for seed in range(20)]
    mean = sum(result.winrate for result in results) / len(results)
    covered = sum(abs(result.winrate - mean) <= result.lines[0].margin for result in results)
    assert covered >= 16
    assert 0.02 < Engine().search(game, nodes=8000).lines[0].margin < results[0].lines[0].margin


@pytest.mark.parametrize("rules", [Rules(), Rules("sum", "three", "recycle")], ids=str)
def test_the_colours_are_alike_to_the_net(engine, rules):
    swap = str.maketrans("br", "rb")
    for game in choices_of_a_game(1, rules, engine):
        table = game.view(game.mover).table()
        if table.turn > 60:
            break
        if table.phase == Game.from_seed(0).table().phase:
            words = str(table).split()
            swapped = [word.translate(swap) if at % 2 else word for at, word in enumerate(words)]
            winrates = [
                engine.search(Game.from_position("fen " + " ".join(fields), rules), nodes=1).winrate
                for fields in (words, swapped)
            ]
            assert winrates[0] == winrates[1]


def test_the_net_alone_beats_random_moves_under_every_rule_set(engine):
    choose, points = random.Random(1).choice, 0
    variants = [
        Rules(heal, fizzle, balance)
        for heal in ("pair", "sum")
        for fizzle in ("hand", "three")
        for balance in ("off", "once", "recycle")
    ]
    for seed, rules in enumerate(4 * variants):
        game, seat = Game.from_seed(seed, rules), 1 + seed // 12 % 2
        while game.mover:
            ours = game.mover == seat
            game.play(engine.search(game, nodes=1).move if ours else choose(game.legal_moves()))
        points += game.result == f"p{seat}win"
    assert points >= 44


def test_an_infinite_search_at_a_low_level_waits_to_be_stopped():
    stop, seen = threading.Event(), []

    def on_info(result):
        seen.append(result.nodes)
        threading.Timer(0.05, stop.set).start()

    Engine(level=1).search(Game.from_position(OPENING), infinite=True, stop=stop, on_info=on_info)
    assert stop.is_set()
    assert seen == [1]


@pytest.mark.parametrize(
    ("keyword", "value", "name"),
    [("level", 0, "Level"), ("level", 11, "Level"), ("move_overhead", -1, "MoveOverhead")],
)
def test_bad_options_are_named(keyword, value, name):
    with pytest.raises(OptionError, match=name):
        Engine(**{keyword: value})


def test_the_overhead_comes_off_a_clock_but_not_off_a_movetime():
    assert budget(new_limits(movetime=50), overhead=100)[1] == 0.05
    assert budget(new_limits(clock=90, increment=500), overhead=100)[1] == 0
    assert 0 < budget(new_limits(clock=130, increment=500), overhead=100)[1] < 0.03


def test_close_choices_get_more_of_the_clock(engine):
    def doubt(position):
        engine.search(Game.from_position(position), nodes=40)
        return float(first_searcher(engine)["doubt"])

    shrines = "hand2 ?,?,?,?,? shrine1 ?,?,?,?,9r shrine2 ?,?,?,?,5r moves draw +2r"
    close = doubt(f"fen hand1 Jb,9b,8b,7b {shrines}")  # which card pays for the Jack
    clear = doubt(f"fen hand1 Jb,7b {shrines}")
    assert close > 2 * clear > 0
    assert doubt("fen hand1 5r hand2 ? shrine1 9r shrine2 5b moves draw +2b") == 0
