"""The kit with which kernels read and write text, against Python's own."""

import hashlib
import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from shrine_ai import Game, NotationError, OptionError, PositionError, Rules, ShrineError
from shrine_ai._game.cards import CARD_SPELLINGS, split_words
from shrine_ai._game.items import read_item
from shrine_ai._game.rules import set_core_rules
from shrine_ai._jit.decorators import compact
from shrine_ai._kernels.core import dealing
from shrine_ai._kernels.game import notation
from shrine_ai._kernels.text import writing
from shrine_ai._seam import playing
from shrine_ai._seam.loading.entry import entry
from shrine_ai._seam.memory import Block, new_record
from shrine_ai._seam.texts import TEXT, ask, run

SEED = np.dtype([("bytes", "u1", 16)])


@compact
def put_words(out, deal, seed, count):
    dealing.open_streams(deal, seed.bytes)
    for index in range(count):
        writing.put_comma(out)
        writing.put_number(out, dealing.next_word(deal, index % dealing.STREAMS))


put_words = entry(put_words, TEXT, dealing.DEAL, SEED, int, unit="kit")
put_exact = entry(writing.put_exact, TEXT, float, unit="kit")
put_decimal = entry(writing.put_decimal, TEXT, float, int, unit="kit")
put_escaped = entry(writing.put_escaped, TEXT, TEXT, int, int, unit="kit")


@given(st.binary(min_size=16, max_size=16))
def test_the_dealers_hash_is_shake_256(data):
    seed = new_record(SEED)
    seed["bytes"] = list(data)
    words = np.frombuffer(hashlib.shake_256(b"Shrine deal 1" + data).digest(1200), ">u4")
    assert ask(put_words, new_record(dealing.DEAL), seed, 300) == ",".join(map(str, words))


@given(st.floats(1e-19, 1e18) | st.floats(0, 1).filter(lambda it: it == 0 or it > 1e-19))
def test_an_exact_number_reads_back(number):
    assert [json.loads(ask(put_exact, it)) for it in (number, -number)] == [number, -number]


@pytest.mark.parametrize("number", [0.0, 0.04, 0.9996, -12.3456, 123456.0])
def test_a_decimal_is_rounded(number):
    assert ask(put_decimal, number, 3) == f"{number:.3f}"


@given(st.binary() | st.text().map(lambda it: it.encode(errors="replace")))
def test_any_bytes_make_a_string_of_json(data):
    text = Block(TEXT, len(data), bytes(TEXT.itemsize) + data)
    written = json.loads(f'"{ask(put_escaped, text, 0, len(data))}"')
    assert written.replace("\ufffd", "") == data.decode(errors="replace").replace("\ufffd", "")


@pytest.mark.parametrize("room", range(0, 12, 4))
def test_a_writer_counts_past_its_room_and_stays_within_it(room):
    out = Block(TEXT, 16)
    out.record["room"] = room
    playing.put_item(out, read_item("attack:5b,4b").code)
    assert out.record["size"] == 12
    assert out.memory[TEXT.itemsize :] == b"attack:5b,4b"[:room].ljust(16, b"\0")


def test_every_white_space_parts_words():
    blanks = [chr(point) for point in range(0x3100) if chr(point).isspace()]
    assert split_words("a".join(["", *blanks, ""])) == ["a"] * (len(blanks) + 1)


@pytest.mark.parametrize("mark", "\u200b\u200d\u200e\u2060\u00ad\u202c\ufeff")
def test_what_pasting_adds_unseen_is_skipped(mark):
    told = Game.from_position("fen seed 0 moves draw").position(1)
    assert Game.from_position(mark + told.replace("+", "+" + mark) + mark).position() == told


def test_the_forms_know_the_spellings_that_are_read():
    assert {name: read_item(f"+{name}").text for name in CARD_SPELLINGS} == {
        name: f"+{playing.CARD_NAMES[card]}" for name, card in CARD_SPELLINGS.items()
    }


@pytest.mark.parametrize(
    "text",
    ["fen 98765", "fen seed98765", "fen seed=98765", "seed 98765", "startpos moves seed:98765"],
)
def test_a_mistyped_seed_is_not_quoted(text):
    with pytest.raises(NotationError) as refusal:
        Game.from_position(text)
    assert "765" not in str(refusal.value)


@pytest.mark.parametrize("seed", [str(2**128), "-1", "9" * 60])
def test_a_seed_out_of_range(seed):
    with pytest.raises(PositionError, match="a seed is a whole number"):
        Game.from_position(f"fen seed {seed}")


def test_a_text_past_the_limit_is_refused():
    with pytest.raises(ShrineError, match=f"longer than {notation.MOST_BYTES} bytes"):
        split_words(" " * (notation.MOST_BYTES + 1))


SETTINGS = st.dictionaries(
    st.sampled_from(["Heal", "fizzle", "BALANCE", "TurnLimit", "Colour"]),
    st.sampled_from(["pair", "Sum", "three", "once", "recycle", "0", "12", "1000001", "x"]),
)


@given(SETTINGS, st.sampled_from(" ,;"))
def test_rules_as_text_are_read_as_python_reads_them(options, separator):
    read, expected = new_record(playing.STATE), new_record(playing.STATE)
    text = separator.join(f"{name}={value}" for name, value in options.items())
    try:
        set_core_rules(expected, Rules.from_options(options))
    except OptionError:
        with pytest.raises(OptionError):
            run(playing.parse_rules, read["rules"], text)
    else:
        run(playing.parse_rules, read["rules"], text)
        assert read == expected


def test_numpys_integers_count():
    game = Game.from_position("fen seed 0 moves draw pass")
    assert game.until(np.int64(2)).history() == ["draw", "+2b"]
    assert game.events(np.int8(1), np.int32(1)) == game.events(1, 1)
