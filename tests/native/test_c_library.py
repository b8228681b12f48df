"""The library's answers are the service's, and it shows a player no more than their view."""

import ctypes
import itertools
import json
import random
import re

import pytest
from native_support import ROOT, Library, RefusedError, output_of, unpacked
from service_support import Talk

from shrine_ai import Game, Rules, __version__
from shrine_ai._game.rules import CHOICES

HEADER = (ROOT / "c" / "shrine.h").read_text("utf-8")
CHOICE = "fen seed 0 moves draw"


@pytest.fixture(scope="module")
def library():
    return Library()


@pytest.fixture(scope="module")
def service():
    with Talk() as talk:
        yield talk


def same(ours, theirs):
    unlike = {"id": None, "time": None}
    return ours | unlike == theirs | unlike


@pytest.mark.parametrize("number", range(12))
def test_random_games_under_every_rule_set(library, service, number):
    rules = Rules(*list(itertools.product(*CHOICES.values()))[number], turn_limit=30)
    options = " ".join(f"{name}={value}" for name, value in rules.options().items())
    choices, twin = random.Random(number), Game.from_seed(2**127 + number, rules)
    game, has_compared = library.new("game", f"fen seed {2**127 + number}", options), False

    def theirs(op, **request):
        return service.ask(op, library.text("save", game), rules=rules.options(), **request)

    while player := twin.mover:
        assert library.call("mover", game) == player
        moves = twin.legal_moves()
        if len(moves) > 1 and choices.random() < 0.15:
            viewer, since = choices.randrange(3), max(twin.item_count - 6, 0)
            state = theirs("state", player=viewer, since=since, steps=True)
            assert same(library.ask("state", game, viewer, since), state)
            assert same(library.ask("odds", game, player), theirs("odds", player=player))
            cards = twin.table().hands[player - 1][:2]
            if cards:
                why = theirs("why", player=player, cards=cards)
                assert same(library.ask("why", game, player, " ".join(cards)), why)
            found = theirs("search", player=player, nodes=60, level=9)
            assert same(library.think("search", game, player, "nodes 60 level 9"), found)
            if not has_compared:
                worse, better, has_compared = str(moves[0]), str(moves[1]), True
                reasons = theirs("compare", player=player, move=worse, better=better)
                assert same(library.think("compare", game, player, worse, better), reasons)
        twin.play(move := choices.choice(moves))
        library.change("play", game, str(move))
    assert has_compared
    assert library.call("mover", game) == 0
    if number % 6 == 5:
        assert same(library.think("review", game, 0, 1500, 0), theirs("review", nodes=1500))
    library.call("game_free", game)


def test_no_player_gets_more_than_their_view(library):
    game = library.new("game", CHOICE, "")
    for viewer, hidden in (0, "Kr Qb"), (1, "Qb 8b 5r"), (2, "Kr Jb 2b"):
        assert not re.search("|".join(hidden.split()), library.text("state", game, viewer, 0))
    late = [("odds", game, 2), ("why", game, 2, "Kr")]
    for ask in [
        *(lambda it=it: library.ask(*it) for it in late),
        lambda: library.new("search", game, 2, ""),
        lambda: library.new("compare", game, 2, "pass", "pass"),
    ]:
        with pytest.raises(RefusedError, match="wrong_turn"):
            ask()
    for viewer in 3, -1:
        with pytest.raises(RefusedError, match="bad_request"):
            library.ask("state", game, viewer, 0)
    with pytest.raises(RefusedError, match="forbidden"):
        library.new("review", game, 1, 0, 0)
    assert library.think("review", game, 1, 50, 1)["moves"]


@pytest.mark.parametrize(
    ("call", "code"),
    [
        (lambda it, game: it.new("game", "fen seed x", ""), "bad_notation"),
        (lambda it, game: it.new("game", "startpos", "Heal=both"), "bad_option"),
        (lambda it, game: it.new("game", b'\xff"\\\x01', ""), "bad_notation"),
        (lambda it, game: it.change("play", game, "pass steal"), "illegal_move"),
        (lambda it, game: it.change("set_words", game, "{", "", ""), "bad_option"),
        (lambda it, game: it.new("search", game, 1, "threads 2"), "bad_option"),
        (lambda it, game: it.new("search", game, 1, "nodes many"), "bad_search"),
        (lambda it, game: it.new("compare", game, 1, "pass", "steal"), "illegal_move"),
        (lambda it, game: it.ask("search_result", it.new("review", game, 0, 9, 1)), "busy"),
        (lambda it, game: it.ask("state", game, 1, -1), "bad_request"),
    ],
)
def test_an_error_has_the_services_code_and_changes_nothing(library, call, code):
    game = library.new("game", CHOICE, "")
    before = library.text("state", game, 1, 0)
    with pytest.raises(RefusedError, match=code):
        call(library, game)
    assert library.text("state", game, 1, 0) == before


def test_names_and_a_language(library):
    game = library.new("game", "fen seed 0 moves draw pass", "")
    language = json.dumps({"version": 1, "phrases": {"step.pass": "{player} passt."}})
    library.change("set_words", game, language, 'Zoë "<b>"', "")
    assert library.ask("state", game, 2, 0)["steps"][1]["text"] == 'Zoë "<b>" passt.'


def test_a_search_outlives_its_game_and_may_be_stopped(library):
    game = library.new("game", CHOICE, "")
    search = library.new("search", game, 1, "infinite")
    library.call("game_free", game)
    assert library.call("search_step", search, ctypes.c_double(1)) == 1
    assert library.ask("search_result", search)["cancelled"]
    assert library.text("search_move", search) in map(str, Game.from_position(CHOICE).legal_moves())


@pytest.mark.parametrize("limits", ["movetime 1", "clock 40 increment 1", "depth 1", "level 1"])
def test_a_whole_game_under_each_kind_of_limit(library, limits):
    game = library.new("game", "fen seed 2", "TurnLimit=20")
    while player := library.call("mover", game):
        library.change("play", game, library.think("search", game, player, limits)["move"])
    assert library.ask("state", game, 0, 0)["result"]


def test_it_exports_the_header_and_needs_nothing_that_it_promises_to_leave_alone(library):
    file = unpacked("linux-x86_64") / "lib" / "libshrine.so"
    symbols = [line.split()[-2:] for line in output_of("nm", "-D", file).splitlines()]
    assert {name for kind, name in symbols if kind != "U"} == set(
        re.findall(r"(shrine_\w+)\(", HEADER)
    )
    needed = {name for kind, name in symbols if kind == "U"}
    assert needed <= {"calloc", "free", "clock_gettime", "strlen", "memcpy", "memmove", "memset"}
    assert not re.search(r" \.(bss|data) ", output_of("objdump", "-h", file))  # no global state
    assert library.call("version", returns=ctypes.c_char_p).decode() == __version__
    assert f"SHRINE_API_VERSION {library.call('api_version')}\n" in HEADER
