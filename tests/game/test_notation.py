import random
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shrine_ai import (
    Game,
    IllegalMoveError,
    Move,
    NotationError,
    OptionError,
    PositionError,
    Rules,
    ShrineError,
)

FIELDS = "hand1 Ar,Kr,Tb,5b,3r hand2 ?,?,?,?,? shrine1 ?,?,?,?,9r shrine2 ?,?,?,?,5r"
CANONICAL = f"fen {FIELDS} field1 - field2 - grave - turn 1 moves draw +7r token:Kr/3r"


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("draw", ("draw", "", "", None, None)),
        ("attack:5b,4b", ("attack", "5b 4b", "", None, None)),
        ("token:Kr/Ar", ("token", "Ar Kr", "Ar", None, None)),
        ("token:Kr/Kr", ("token", "Kr Kr", "Kr", None, None)),
        ("dagger:Ar/4r@shrine", ("dagger", "Ar 4r", "4r", "shrine", None)),
        ("parry:Ab/6b", ("parry", "Ab 6b", "6b", None, None)),
        ("block:A", ("block", "", "", "A", None)),
        ("resurrect:Ar,Kb,2r/heal", ("resurrect", "Ar Kb 2r", "Ar Kb 2r", None, "heal")),
        ("resurrect:5b,4r,3r/dagger@K", ("resurrect", "5b 4r 3r", "5b 4r 3r", "K", "dagger")),
        ("resurrect:5b,4r,3r/attack:5b", ("resurrect", "5b 5b 4r 3r", "5b 4r 3r", None, "attack")),
    ],
)
def test_a_move_has_readable_parts(text, parts):
    move = Move.parse(text)
    assert str(move) == text
    assert (move.kind, " ".join(move.cards), " ".join(move.cost), move.target, move.use) == parts


def test_every_legal_move_reads_back():
    moves = set()
    for seed in range(40):
        rng = random.Random(seed)
        game = Game.from_seed(seed, Rules(heal=("pair", "sum")[seed % 2]))
        while legal := game.legal_moves():
            moves.update(legal)
            game.play(
                Move.parse("pass") if "pass" in map(str, legal[: seed % 3]) else rng.choice(legal)
            )
    assert len({move.use or "" for move in moves}) == 5
    assert all(Move.parse(str(move).upper()) == move for move in moves)


@pytest.mark.parametrize(
    "text",
    [
        CANONICAL.upper(),
        f"\ufeff  fen\t{FIELDS}   moves draw moves +7r token:Kr/3r moves\r\n",
        f"fen {FIELDS.replace('Tb', '10s')} moves draw +7h token:K♦/3♥\ufe0f",
        f"fen {FIELDS.replace(',', ', ')} moves draw + 7r token : Kr / 3r",
        "fen turn 1 shrine2 ?,?,?,?,5r hand2 ?,?,?,?,? hand1 3d,5♣,t♠,kh,ah shrine1 ?,?,?,?,9r"
        " moves draw +7r token:Kr/3r",
    ],
)
def test_positions_are_read_as_people_type_them(text):
    assert Game.from_position(text).position() == CANONICAL


@pytest.mark.parametrize(
    "text",
    [
        *("", "drew", "draw pass", "draw:9r", "attack", "attack:", "attack:9", "attack:9r,", "+9r"),
        *("attack:X", "attack:?", "token:Kr", "dagger:Ar/4r", "dagger:Ar/4r@9", "block:shrine"),
        *("discard:9r,8r", "resurrect:5b,4r,3r", "resurrect:5b,4r,3r/heal:2b", "attack:1r"),
    ],
)
def test_unreadable_moves(text):
    with pytest.raises(NotationError):
        Move.parse(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("dagger:4r/Ar@shrine", "needs an Ace"),
        ("parry:6b/Ab", "needs an Ace"),
        ("token:Kr/4b", "colour"),
        ("attack:2b,2b,2b,2b", "only two"),
        ("resurrect:5b,4r,2r/attack:3r", "consecutive"),
        ("resurrect:5b,4r,3r/attack:5b,5b", "only two"),
    ],
)
def test_moves_that_no_table_allows(text, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        Move.parse(text)


@pytest.mark.parametrize(
    ("change", "error", "cause"),
    [
        ({"grave": "9r,9r"}, PositionError, "9r appears 3 times"),
        ({"hand2": "?," * 7 + "?"}, PositionError, "hand2 has 8 cards"),
        ({"shrine1": "?,?,?,?,9r,8r"}, PositionError, "shrine1 has 6 cards"),
        ({"shrine1": "?,?,?,?,?,8r", "field1": "Kb,Qb,Jb"}, PositionError, "four at most"),
        ({"shrine1": "8r,?,9r"}, PositionError, "only at the bottom"),
        ({"shrine1": "?"}, PositionError, "face-up top"),
        ({"shrine1": "-", "shrine2": "-"}, PositionError, "both shrines are empty"),
        ({"field1": "Ab,Kb,Qb"}, PositionError, "without a Triad"),
        ({"field1": "Kb,Kr"}, PositionError, "one each"),
        ({"field2": "9b"}, PositionError, "one each"),
        ({"field1": "?"}, PositionError, "public"),
        ({"grave": "?"}, PositionError, "public"),
        ({"hand2": "X"}, PositionError, "Joker"),
        (
            {"grave": ",".join(r + c for r in "QJ87642" * 2 for c in "br") + ",Ab,Ab,Kb,Kb,3b"},
            PositionError,
            "53 cards",
        ),
        ({"turn": "0"}, PositionError, "turn must be from 1"),
        ({"turn": "9" * 5000}, NotationError, "whole number"),
        ({"hand1": "9z"}, NotationError, "hand1: '9z' is not a card"),
        ({"hand1": ""}, NotationError, "hand1 has no value"),
        ({"hand3": "-"}, NotationError, "'hand3' is not a field"),
        ({"turn": "1 turn 1"}, NotationError, "given twice"),
    ],
)
def test_bad_fields_are_refused_with_the_cause(change, error, cause):
    words = FIELDS.split()
    fields = dict(zip(words[::2], words[1::2], strict=True)) | change
    with pytest.raises(error, match=cause):
        Game.from_position("fen " + " ".join(f"{name} {value}" for name, value in fields.items()))


@pytest.mark.parametrize(
    ("items", "cause"),
    [
        ("pass", r"'pass' is illegal \(item 1, turn 1\): p1 must draw or take"),
        ("+9r", "no chance is due"),
        ("draw pass", "the card that p1 draws is due"),
        ("draw +X", "rules this one out"),
        ("draw +7r attack:4b", "cannot be holding"),
        ("draw +7r attack:Tb", "p1 must choose an action"),
        ("draw +7r attack:5b block:K", "p2 must reply to attack:5b"),
    ],
)
def test_illegal_items_are_refused_with_the_cause(items, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        Game.from_position(f"fen {FIELDS} moves {items}")


PIECES = st.sampled_from(
    [*CANONICAL.split(), *",:/@+?- \n", "seed", "startpos", "x", "10", "attack", "resurrect"]
)


@settings(max_examples=300)
@given(st.integers(0, len(CANONICAL)), st.integers(0, 9), st.lists(PIECES | st.text(max_size=3)))
def test_a_damaged_position_is_read_or_refused_in_one_short_line(start, length, pieces):
    text = CANONICAL[:start] + "".join(pieces) + CANONICAL[start + length :]
    try:
        written, message = Game.from_position(text).position(), ""
    except ShrineError as error:
        written, message = CANONICAL, str(error)
    assert Game.from_position(written).position() == written
    assert not {"Cc", "Cs", "Zl", "Zp"} & set(map(unicodedata.category, message))
    assert len(message) < 250


def test_rules_and_options():
    assert Rules.from_options({"Heal": None, "TurnLimit": None}) == Rules()
    rules = Rules("sum", "three", "recycle", 12)
    assert Rules.from_options(rules.options()) == rules
    assert Rules.from_options({"HEAL": "Sum", "turnlimit": "9"}) == Rules("sum", turn_limit=9)


@pytest.mark.parametrize(
    "options",
    [{"Heal": "both"}, {"Heal": []}, {"Colour": "red"}]
    + [{"TurnLimit": value} for value in (0, "0", "many", 1.5, True, 10**6 + 1)],
)
def test_bad_rules_are_refused(options):
    with pytest.raises(OptionError, match=next(iter(options))):
        Rules.from_options(options)
