"""The npm package says just what the Python one says."""

import itertools
import json
import random
import re
import zlib

import pytest
from service_support import REPLY

from shrine_ai import (
    Engine,
    Game,
    GameRecord,
    Move,
    Player,
    Rules,
    ShrineError,
    Words,
    compare_moves,
    review,
)
from shrine_ai._bench import bench
from shrine_ai._game.rules import CHOICES

RULE_SETS = [Rules(*choices, 120) for choices in itertools.product(*CHOICES.values())]
TABLE = "hands shrines fields grave table deck_size turn phase action spent triads shrine_limits"
OFFER = "move cards purpose title effect ends threatens_win phrases"
LINE = "move winrate margin gap_margin nodes pv"
PLAYERS = Player("Player 1"), Player("Player 2")


def spelt(value):
    """With its keys in JavaScript's spelling."""
    if isinstance(value, dict):
        return {re.sub("_(.)", lambda it: it[1].upper(), k): spelt(v) for k, v in value.items()}
    return list(map(spelt, value)) if isinstance(value, list) else value


def members(value, names):
    return spelt({name: getattr(value, name) for name in names.split()})


def table_of(game):
    return members(game.table(), TABLE) | {"mover": game.mover}


def as_json(value):
    return json.loads(
        json.dumps(value, default=lambda it: str(it) if isinstance(it, Move) else it.to_json())
    )


def events(found):
    return [event._asdict() for event in found]


def details(game, move):
    words, preview = Words(game.mover), game.preview(move)
    picked = game.table().hands[game.mover - 1][:2]
    fitting = [members(offer, OFFER) for offer in words.offers(game, picked[1:])]
    return {
        "picked": [fitting, words.why_not(game, picked) if picked else []],
        "persian": members(Words(game.mover, language="persian").offer(game, move), OFFER),
        "views": [table_of(game.view(viewer)) for viewer in range(3)],
        "offers": [members(offer, OFFER) for offer in words.offers(game)],
        "prompt": words.prompt(game),
        "preview": members(preview, "may_be_stopped result")
        | {"events": events(preview.events), "table": members(preview.table, TABLE)},
        "parts": {"move": move} | members(move, "kind cards cost target use"),
    }


def random_move(game, rng):
    """Each kind of move is as likely as another, so that the rare ones are played."""
    moves = game.legal_moves()
    kind = rng.choice(sorted({move.kind for move in moves}))
    return rng.choice([move for move in moves if move.kind == kind])


def random_game(rules, rng):
    """The arguments of `game` in answers.js, and the right answer."""
    seed = rng.getrandbits(128)
    game, moves, stops, turns = Game.from_seed(seed, rules), [], [], []
    while game.mover:
        move, table = random_move(game, rng), table_of(game)
        turns.append({"mover": game.mover, "moves": game.legal_moves(), "table": table})
        if rng.random() < 0.3:
            stops.append(len(moves))
            turns[-1] |= details(game, move)
        moves.append(str(move))
        game.play(move)
    record, words = GameRecord.from_game(game, PLAYERS, seed=seed), Words(1, names=("Ada", "Bob"))
    answer = {
        "record": record.to_line(),
        "last": [words.outcome(record), words.balance(words.steps(game))],
        "turns": turns,
        "result": game.result,
        "pasts": [(game.position(it), events(game.events(it))) for it in (None, 0, 1, 2)],
        "steps": [
            [members(step, "item player move forced chance phrases text balance") for step in steps]
            for steps in (Words().steps(game), Words(2).steps(game))
        ],
        "undone": (game.undo(), game.position()),
    }
    return (str(seed), rules.options(), moves, stops), as_json(answer)


def test_random_games_under_all_twelve_rule_sets(ask):
    rng = random.Random(1)
    cases, expected = zip(*(random_game(rules, rng) for rules in RULE_SETS * 2), strict=True)
    assert len(RULE_SETS) == 12
    assert len({Move.parse(move).kind for case in cases for move in case[2]}) >= 15
    for found, right in zip(ask("game", cases), expected, strict=True):
        for part in ("turns", "pasts", "last", "undone"):
            for one, other in zip(found[part], right[part], strict=True):
                assert one == other
        for one, other in zip(
            *(itertools.chain(*it["steps"]) for it in (found, right)), strict=True
        ):
            assert one == other
        assert found["result"] == right["result"]
        assert GameRecord.from_json(found["record"]).to_line() == right["record"]
    assert any(right["last"][1] for right in expected)  # a Joker's note


def positions(count, rng):
    for rules in itertools.islice(itertools.cycle(RULE_SETS), count):
        game = Game.from_seed(rng.getrandbits(64), rules)
        for _ in range(rng.randrange(60)):
            game.play(random_move(game, rng))
        while not game.mover or len(game.legal_moves()) < 2:
            game.play(random_move(game, rng)) if game.mover else game.undo()
        yield game


def spoilt(text, rng):
    pieces = re.findall(r"[^ ,:/@]+|.", text)
    strays = "? X - Ab Ar,Ar,Ar 10♥ KS 0 + +none shrine seed moves turn grave constructor \ufeff"
    for _ in range(rng.randrange(3)):
        place = rng.choice([rng.randrange(len(pieces)), -1 - rng.randrange(6)])
        pieces[place] = rng.choice(["", " ", rng.choice(pieces), rng.choice(strays.split(" "))])
    return "".join(pieces)


def test_spoilt_positions_are_read_or_refused_alike(ask):
    rng, cases, expected = random.Random(2), [], []
    texts = [(it.position(it.mover), it.rules.options()) for it in positions(60, rng)]
    texts += [("fen seed 7 moves draw pass draw", it) for it in ({}, {"heal": "SUM"})]
    texts += [
        ("startpos moves draw pass draw", it) for it in ({"Heal": 1}, {"x": 1}, {"TurnLimit": 0})
    ]
    for text, options in texts * 30:
        cases.append((spoilt(text, rng), options))
        try:
            game = Game.from_position(cases[-1][0], Rules.from_options(options))
            expected.append([game.position(), game.awaited, game.legal_moves()])
        except ShrineError as error:
            expected.append(error.code)
    codes = {each for each in expected if isinstance(each, str)}
    assert codes == {"bad_notation", "bad_position", "bad_option", "illegal_move"}
    for case, found, right in zip(cases, ask("position", cases), as_json(expected), strict=True):
        assert found == right, case


@pytest.mark.parametrize(
    ("options", "limits", "count"),
    [
        ({}, {"nodes": 700}, 12),
        ({"level": 4, "seed": 5}, {"nodes": 2000}, 24),
        ({"evaluator": "playout", "hash_mb": 1}, {"depth": 15}, 1),
    ],
)
def test_a_search_finds_the_very_same(ask, options, limits, count):
    games, engine = list(positions(count, random.Random(3))), Engine(**options)
    cases = [
        (game.position(game.mover), game.rules.options(), spelt(options), limits) for game in games
    ]
    for game, found in zip(games, ask("search", cases), strict=True):
        right = engine.search(game, **limits)
        for line in found["lines"]:
            del line["worse"]
        assert found["lines"] == as_json([members(line, LINE) for line in right.lines])
        assert (found["move"], found["turnsLeft"]) == (str(right.move), right.turns_left)


def test_the_odds_are_the_very_same(ask):
    asked = list(itertools.product(positions(6, random.Random(4)), ("hand", "deck", "buried")))
    cases = [(game.position(game.mover), game.rules.options(), zone) for game, zone in asked]
    engine = Engine()
    assert ask("odds", cases) == [engine.odds(game, zone) for game, zone in asked]


def test_a_comparison_is_the_very_same(ask):
    asked = [(game, *map(str, game.legal_moves()[:2])) for game in positions(4, random.Random(5))]
    cases = [(game.position(game.mover), game.rules.options(), *moves) for game, *moves in asked]
    assert ask("compare", cases) == [spelt(as_json(compare_moves(*it).to_json())) for it in asked]


def test_a_review_is_the_very_same(ask):
    rng, game = random.Random(6), Game.from_seed(6)
    for _ in range(40):
        game.play(random_move(game, rng))
    told = as_json(review(game, nodes=10_000))
    REPLY.validate(told | {"id": 1})  # the package's types are made from that schema
    right = spelt(told)
    assert any(move["mistake"] and move["mistake"]["reasons"] for move in right["moves"])
    assert ask("review", [(game.position(), 10_000, None)]) == [right]


def test_a_record_goes_on_in_the_package_with_what_else_it_holds(ask):
    game = Game.from_position("fen seed 7 moves draw")
    record = GameRecord.from_game(game, (Player("Ada", human=True), Player("Bob")), seed=7, loser=1)
    fields = json.loads(record.to_line()) | {"comment": "mine"}
    same, later = ask("goOn", [(fields, []), (fields, ["pass", "draw"])])
    game.play_all("pass draw")
    assert same == fields
    assert GameRecord.from_json(later) == record.continued(game)
    assert later["comment"] == "mine"


def test_the_bench_signature(ask):
    usual = bench.sample_positions(3)
    others = bench.sample_positions(1, Rules(heal="sum", fizzle="three", balance="recycle"))
    cases = [
        (game.position(), game.rules.options(), {"evaluator": evaluator}, {"nodes": nodes})
        for evaluator, counts in (("playout", (4000, 500)), ("net", (2000, 100)))
        for games, nodes in zip((usual, others), counts, strict=True)
        for game in games
    ]
    lines = [f"{it['move']} {it['nodes']}" for each in ask("search", cases) for it in each["lines"]]
    assert zlib.crc32(" ".join(lines).encode()) == bench.time_searches()["signature"]
