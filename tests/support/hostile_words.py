"""What must hold of the words' parsers for any bytes at all, from Hypothesis or from a fuzzer."""

from contextlib import suppress

from shrine_ai import Game, NotationError, OptionError, Words
from shrine_ai._explain.words import read_cards, reader_of
from shrine_ai._game.game import block_of
from shrine_ai._seam import wording
from shrine_ai._seam.memory import Block
from shrine_ai._seam.texts import TEXT, ask_json, run

POSITION = "fen seed 0 moves draw attack:7b,5b allow draw pass draw"


def raw(data):
    return Block(
        TEXT, len(data), len(data).to_bytes(8, "little").ljust(TEXT.itemsize, b"\0") + data
    )


def state_for(reader):
    return ask_json(wording.put_state, reader, block_of(Game.from_position(POSITION)), 0, 1)


def without_text(told):
    if isinstance(told, dict):
        shown = ("text", "title", "effect")
        return {key: without_text(it) for key, it in told.items() if key not in shown}
    return list(map(without_text, told)) if isinstance(told, list) else told


def check_language(data):
    """It is refused, or it changes nothing but the text. Gives whether it was taken."""
    english = reader_of(Words(1))
    reader = english.copy(len(data))
    try:
        assert run(wording.add_language, reader, raw(data)) == 0
    except OptionError:
        return False
    assert without_text(state_for(reader)) == without_text(state_for(english))
    return True


def check_name(data):
    """A name stays text, whatever marks it has."""
    reader = reader_of(Words(1)).copy(len(data))
    assert run(wording.set_name, reader, 0, raw(data)) == 0
    state = state_for(reader)
    assert without_text(state) == without_text(state_for(reader_of(Words(1))))
    with suppress(UnicodeDecodeError):
        assert f"{data.decode()[1:]} passed." in state["steps"][-2]["text"]


def check_cards(data):
    """They are refused, or give just the offers that use them all."""
    game, words = Game.from_position(POSITION), Words(1)
    try:
        fitting = ask_json(wording.put_offers, reader_of(words), block_of(game), raw(data))
    except NotationError:
        return
    cards = read_cards(data.decode())
    assert [offer["move"] for offer in fitting] == [
        offer.move
        for offer in words.offers(game)
        if all(offer.cards.count(card) >= cards.count(card) for card in cards)
    ]


CHECKS = {"language": check_language, "name": check_name, "cards": check_cards}
