import json
import random

import pytest
from match_support import games_in, invoke, summary_of

from shrine_ai import Game, Rules
from shrine_ai._game.openings import deal_opening, face_down_cards
from shrine_ai._game.records import read_records
from shrine_ai._match.book import read_book
from shrine_ai._match.errors import MatchError

SHRINES = "shrine1 ?,?,?,?,9r shrine2 ?,?,5r"
BOOK = f"""\
# Three kinds of line
seed 7 moves draw pass
position fen hand1 Ah,Kd,? hand2 ?,? {SHRINES}  # unseen cards

hand1 Ar,Kr hand2 Jb,2b {SHRINES} field2 Jr turn 4 moves draw
"""


@pytest.fixture
def book(tmp_path):
    (tmp_path / "book").write_text(BOOK)
    return tmp_path / "book"


def test_each_opening_is_played_from_both_seats_with_fresh_cards(duel, book, tmp_path):
    out, log = tmp_path / "games", tmp_path / "log"
    flags = ("--openings", book, "--balance", "once", "--turn-limit", 30, "--seed", 1, "--out", out)
    summary = summary_of(*duel, *flags, "--games", 10, "--jobs", 2, "--log", log)
    records = list(read_records(out))
    starts = [record.game().until(0).position() for record in records]
    assert starts[::2] == starts[1::2]
    assert [record.players for record in records[::2]] == [r.players[::-1] for r in records[1::2]]
    first = Game.from_position("fen seed 7 moves draw pass").position()
    assert [record.position.startswith(first) for record in records[::2]] == [1, 0, 0, 1, 0]
    assert records[0].position != records[6].position
    assert starts[2] != starts[8]
    assert "Ar," in starts[2]
    assert "?" not in starts[2].partition("shrine1")[0]
    assert all(record.game().result == record.result for record in records)
    told = [line for line in log.read_text().splitlines() if " > position" in line]
    assert all(" hand1 ?" in line or " hand2 ?" in line for line in told)

    out.write_text("".join(json.dumps(game | {"luck": None}) + "\n" for game in games_in(out)))
    assert summary_of("report", out) == summary
    book.write_text(BOOK + "startpos")
    assert "the openings' digest is" in invoke(*duel, *flags).stderr


@pytest.mark.parametrize("seed", range(5))
def test_a_players_view_of_a_game_under_way_is_an_opening(seed):
    rng, game = random.Random(seed), Game.from_seed(seed, Rules(balance="once"))
    for _ in range(60):
        game.play(rng.choice(game.legal_moves()))
    view = game.position(1)
    starts = [deal_opening(view, deal, game.rules) for deal in range(2)]
    assert [start.position(1) for start in starts] == [view, view]
    assert len({start.position() + str(face_down_cards(start)) for start in starts}) == 2
    assert "+?" not in starts[0].history()


def test_a_book_as_an_editor_saves_it_is_the_same_book(book):
    clean = read_book(book, Rules())
    book.write_bytes(b"\xef\xbb\xbf" + BOOK.upper().replace("\n", " \r\n").strip().encode())
    assert (read_book(book, Rules()), len(clean.positions)) == (clean, 3)


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"# nothing\n", "holds no openings"),
        (b"startpos\nseed 1 moves pass", "line 2: 'pass' is illegal"),
        (b"hand1 5b hand2 - shrine1 9r shrine2 5r moves draw +7b attack:5b allow", "over already"),
        ("startpos".encode("utf-16"), "save it as UTF-8"),
        pytest.param(b"x" * 200_000, "line 1: longer than", id="long"),
    ],
)
def test_a_bad_book_is_refused_with_the_cause(book, data, reason):
    book.write_bytes(data)
    with pytest.raises(MatchError, match=reason):
        read_book(book, Rules())


def test_the_item_top_never_reaches_an_engine(book):
    table = f"hand1 Ar,Kr hand2 ?,? {SHRINES} grave"
    book.write_text(f"{table} Ab,4r,2b moves top:Ab\n{table} Ab,4r,2b moves top:4r top:Ab take")
    folded = read_book(book, Rules())
    book.write_text(f"{table} 4r,2b,Ab\n{table} 2b,4r,Ab moves take")
    assert folded.positions == read_book(book, Rules()).positions
    book.write_text(f"{table} Ab,4r,2b moves draw +5b top:Ab")
    with pytest.raises(MatchError, match="line 1: an engine need not know `top:Ab`"):
        read_book(book, Rules())
