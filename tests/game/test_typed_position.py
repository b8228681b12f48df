"""Positions as people type and paste them."""

import pytest

from shrine_ai import Game, OptionError, Rules
from shrine_ai._game.typed_position import TypedPosition, read_position, with_rules

CLEAN = (
    "fen hand1 Ar,Kr,9b,5b,4b hand2 ?,?,? shrine1 ?,?,?,?,Tr shrine2 ?,?,?,?,9r field1 - field2 -"
    " grave 3b,Qb turn 1 moves draw +7r attack:5b,4b"
)
TYPED = "hand1 Ah,Kd,9s,5c,4s hand2 3 shrine1 ?,?,?,?,10h shrine2 ?,?,?,?,9d grave 3s,Qs"
MOVES = "moves draw +7h attack:5c,4s"


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        f"\u201c{TYPED} {MOVES}\u201d",
        f"\u2018position fen {TYPED} {MOVES}\u2019",
        f"{TYPED.replace(',', ' ')} {MOVES}",
        f"{TYPED.replace(',', ', ')}\r\n{MOVES}",
        f"{TYPED.replace(' hand2', ', hand2').replace(' shrine', '; shrine')}, {MOVES},",
        f"{TYPED.replace('hand1 ', 'Hand1: ').replace('hand2 ', 'hand2=')} {MOVES}",
        f"{TYPED} moves: draw, +7h, attack: 5c, 4s",
        f"{TYPED.replace('?,?,?,?,', '????')} field1 \u2013 {MOVES.replace(',', ' ')}",
    ],
)
def test_a_position_as_people_type_it_reads_like_a_clean_one(text):
    assert read_position(text, Rules()).position() == CLEAN


def test_a_text_carries_its_rules_and_no_choice_beside_it_is_overruled_in_silence():
    rules = Rules(heal="sum", turn_limit=90)
    typed = TypedPosition.read(with_rules(CLEAN, rules))
    assert (typed.rules(), Game.from_position(str(typed)).position()) == (rules, CLEAN)
    assert typed.rules(Rules(balance="once")) == Rules("sum", balance="once", turn_limit=90)
    assert with_rules(CLEAN, Rules()) == CLEAN
    with pytest.raises(OptionError, match="says TurnLimit=90, but 50 was chosen"):
        typed.rules(Rules(turn_limit=50))
    with pytest.raises(OptionError, match="other rules"):
        read_position(with_rules(CLEAN, rules), Rules())
    with pytest.raises(OptionError, match="unknown rule option"):
        TypedPosition.read(f"Heel=sum {CLEAN}").rules()
