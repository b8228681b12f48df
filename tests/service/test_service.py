"""`shrine-ai serve`, held to protocol/SERVICE.md, its schema and its conversation."""

import json
import random
import re
import sys
import threading
import time
from itertools import count, groupby, islice

import psutil
import pytest
from gui_support import EVERY_OPTION, decisions, finished_record
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator
from service_support import CHOICE, PATIENCE, PROTOCOL, REPLY, REQUEST, SCHEMA, Talk

from shrine_ai import (
    Engine,
    Game,
    IllegalMoveError,
    Rules,
    Words,
    __version__,
    compare_moves,
    review,
)
from shrine_ai._base.errors import ErrorCode, error_json
from shrine_ai._service import answers, jobs, outbox, requests, service
from shrine_ai._service.recent_games import RecentGames
from shrine_ai._service.service import Service


@pytest.fixture(scope="module")
def talk():
    with Talk("--queue", "8") as conversation:
        yield conversation


def test_the_published_conversation(talk):
    text = (PROTOCOL / "service_conversation.jsonl").read_text("utf-8")
    lines = list(map(json.loads, text.splitlines()))
    assert {line["send"]["op"] for line in lines if "send" in line} == set(requests.OPS)
    for is_request, group in groupby(lines, lambda line: "send" in line):
        group = list(group)
        heard = {} if is_request else talk.replies(len(group))
        for line in group:
            if is_request:
                assert REQUEST.is_valid(line["send"]) == ("move_time" not in line["send"])
                talk.send(**line["send"])
            else:
                REPLY.validate(expected := line["receive"])
                blank = dict.fromkeys(line.get("varies", ()))
                assert heard[expected["id"]] | blank == expected | blank


def test_the_schema_has_the_keys_that_are_read():
    Draft202012Validator.check_schema(SCHEMA)
    for op, request in requests.OPS.items():
        keys = SCHEMA["$defs"][f"{op}_request"]["properties"]
        assert set(keys) == {"op", *request.__struct_fields__}


def test_state_follows_a_game_from_each_view_alone(talk):
    since, events, rules = {1: 0, 2: 0}, {1: [], 2: []}, EVERY_OPTION.options()
    for game in islice(decisions(5, EVERY_OPTION), 0, 61, 4):
        moves = " ".join(item for item in game.history() if item[0] != "+")
        for player in 1, 2:
            asked = {"rules": rules, "player": player, "since": since[player], "steps": True}
            state, view = talk.ask("state", f"fen seed 5 moves {moves}", **asked), game.view(player)
            assert state == talk.ask("state", view.position(), **asked)
            assert state["table"]["hands"] == list(map(list, view.table().hands))
            legal = game.legal_moves() if game.mover == player else []
            assert sorted(offer["move"] for offer in state["moves"]) == sorted(map(str, legal))
            since[player] = state["items"]
            events[player] += state["events"]
    assert events == {it: [event._asdict() for event in game.events(it)] for it in (1, 2)}


def test_searches_that_share_threads_find_what_each_finds_alone():
    games = [game.copy() for game in islice(decisions(1), 40) if len(game.legal_moves()) > 2][:6]
    with Talk("--threads", "2") as talk:
        talk.send(id="endless", op="search", position=CHOICE, player=1, infinite=True, nodes=10**12)
        for seed, game in enumerate(games):
            limits = {"nodes": 1500, "seed": seed, "level": 10 if seed else 4}
            talk.send(id=seed, op="search", position=game.position(game.mover), **limits)
        replies = talk.replies(len(games))
        talk.send(id="timed", op="search", position=CHOICE, player=1, movetime=50)
        talk.process.stdin.close()
        last = talk.replies(2)
        assert (last["endless"]["cancelled"], last["timed"]["cancelled"]) == (True, False)
        assert talk.process.wait(PATIENCE) == 0
    for seed, game in enumerate(games):
        alone = Engine(seed=seed, level=10 if seed else 4).search(game, nodes=1500)
        found = [(line["move"], line["winrate"]) for line in replies[seed]["lines"]]
        assert found == [(str(line.move), line.winrate) for line in alone.lines]


def test_long_work_reports_progress_delays_nobody_and_can_be_cancelled(talk):
    record = json.loads(finished_record(1, Rules(turn_limit=6)).to_line())
    talk.send(id="review", op="review", record=record, nodes=10**12)
    talk.send(id="hint", op="search", position=CHOICE, player=1, movetime=10**9)
    assert talk.ask("search", clock=300, increment=1)["id"] == "q"
    assert set(talk.ask("odds")) == {"id", "hand", "deck", "buried"}
    talk.send(id="hint", op="search", position=CHOICE, player=1, nodes=1)
    assert "under way" in talk.receive()["error"]
    for target in "review", "hint":
        talk.send(id=0, op="cancel", target=target)
        replies = talk.replies(2)
        assert (replies[0]["found"], replies[target]["cancelled"]) == (True, True)
    talk.send(id=0, op="cancel", target="hint")
    assert talk.receive() == {"id": 0, "found": False}

    assert talk.ask("search", infinite=True, progress=True)["progress"]
    talk.send(id=0, op="cancel", target="q")
    ends = (reply for reply in iter(talk.receive, None) if "progress" not in reply)
    assert {reply["id"] for reply in islice(ends, 2)} == {0, "q"}


def test_the_coach_says_you_in_any_language(talk):
    position, rules, words = f"{CHOICE} pass", Rules(turn_limit=1), Words(1, language="persian")
    asked = {"player": 1, "language": "persian"}
    reply = talk.ask("review", position, rules=rules.options(), nodes=500, **asked)
    expected = review(Game.from_position(position, rules), nodes=500, words=words)
    assert reply == expected | {"id": reply["id"]}
    assert reply["moves"][0]["text"].startswith("شما")
    best, line, *_ = talk.ask("search", CHOICE, nodes=20, reasons=True, **asked)["lines"]
    reply = talk.ask("compare", CHOICE, move=line["move"], better=best["move"], **asked)
    assert reply["reasons"] == line["reasons"]
    assert not re.search("[A-Za-z]", line["text"] + line["reasons"][0]["text"])


def test_a_review_is_the_librarys(talk):
    position, rules = f"{CHOICE} pass draw pass", Rules(turn_limit=2)
    replies = [talk.ask("review", position, rules=rules.options(), nodes=2000, progress=True)]
    while "progress" in replies[-1]:
        replies.append(talk.receive())
    expected = json.loads(json.dumps(review(Game.from_position(position, rules), nodes=2000)))
    assert len(replies) > 1
    assert replies[-1] == {"id": "q"} | expected


def test_a_full_queue_refuses_searches_and_still_serves_the_rest(talk):
    for index in range(8):
        talk.send(id=index, op="search", position=CHOICE, player=1, infinite=True)
    assert talk.ask("search", nodes=1)["code"] == "busy"
    assert talk.ask("state", player=1)["next"] == "p1"
    for index in range(8):
        talk.send(id=f"cancel {index}", op="cancel", target=index)
    assert len(talk.replies(16)) == 16
    assert "move" in talk.ask("search", nodes=1)


@pytest.mark.parametrize(
    ("line", "id_", "cause"),
    [
        (b"hello", None, "not JSON"),
        (b"\xff\xfe{\x00", None, "not UTF-8"),
        (b'{"id":"a\xff","op":"ping"}', None, "not UTF-8"),
        (b'{"id":"a","op":"state","position":"\xff"}', "a", "not UTF-8"),
        (b"[1]", None, "a JSON object"),
        (b'{"op":"ping"}', None, "`id` is missing"),
        (b'{"id":true,"op":"ping"}', None, "`id` must be"),
        (b'{"op":"ping","id":1.5}', 1.5, "`id` must be"),
        (b'{"op":"ping","id":"' + b"x" * 201 + b'"}', "x" * 201, "up to 200"),
        (b'{"id":18446744073709551615,', 2**64 - 1, "not JSON"),
        (b'{"id":4,"op":"ping","\\ud800":1}', 4, "unknown key; ping takes id"),
        (b'{"id":1,"op":', 1, "not JSON"),
        (b'{"id":"\\ud800","op":["state"]}', "\ud800", "`op` must be"),
        (b'{"id":"a\\u2028b"}', "a\u2028b", "`op` must be"),
        (b'{"id":"long","position":"' + b"x" * 2**20 + b'"}', "long", "longer than 1048576"),
        (b'{"id":2,"op":"state","rules":' + b"[" * 500 + b"]" * 500 + b"}", 2, "`rules` must be"),
        (b'{"id":3,"rules":' + b"[" * 100_000, 3, "too deeply nested"),
    ],
    ids=count(),
)
def test_a_bad_line_is_refused_with_any_id_that_it_has(talk, line, id_, cause):
    talk.write(line)
    reply = talk.receive()
    assert reply["id"] == id_
    assert cause in reply["error"]


@pytest.mark.parametrize(
    ("op", "fields", "code", "cause"),
    [
        ("state", {"player": 3}, "bad_request", "`player` must be 1 or 2, or 0"),
        ("state", {"since": -1}, "bad_request", "`since` must be a whole number from 0"),
        ("state", {"position": None}, "bad_request", "`position` is missing"),
        ("state", {"position": "startpos moves" + " draw" * 10_000}, "too_large", "10000 words"),
        ("state", {"position": "startpos moves drew"}, "bad_notation", "drew"),
        ("state", {"rules": {"Heal": "all"}}, "bad_option", "pair or sum"),
        ("search", {"move_time": 5}, "bad_request", "unknown key `move_time`"),
        ("search", {"level": 0}, "bad_option", "Level must be"),
        ("search", {"movetime": float("nan")}, "bad_search", "milliseconds"),
        ("search", {"moves": ["steal"]}, "illegal_move", "illegal"),
        ("search", {"rules": {"TurnLimit": 1}, "position": f"{CHOICE} pass"}, "wrong_turn", "over"),
        ("why", {"cards": ["Ar"]}, "illegal_move", "of your hand"),
        ("review", {"record": {}}, "bad_request", "either"),
        (
            "review",
            {"position": "fen hand1 ? hand2 ? shrine1 2b shrine2 2r"},
            "bad_record",
            "hides",
        ),
    ],
)
def test_a_bad_request_is_refused_with_its_code_and_cause(talk, op, fields, code, cause):
    reply = talk.ask(op, **fields)
    assert reply["code"] == code
    assert cause in reply["error"]


def test_every_code_is_published():
    page = (PROTOCOL / "SERVICE.md").read_text("utf-8").partition("## Errors")[2]
    assert [code for code in ErrorCode if f"`{code}`" not in page] == []
    assert SCHEMA["$defs"]["error"]["properties"]["code"]["examples"] == list(ErrorCode)


def test_an_error_that_is_not_ours_keeps_its_text_to_itself():
    assert error_json(KeyError(CHOICE)) == {
        "error": "an internal error: KeyError",
        "code": "internal",
    }
    assert error_json(MemoryError())["code"] == "busy"


@pytest.mark.parametrize("id_", [0, -(2**63), 2**64 - 1, 10**30, "", "é"])
def test_ping_gives_the_version_under_any_id(talk, id_):
    talk.send(id=id_, op="ping")
    assert talk.receive() == {"id": id_, "version": __version__}


@pytest.mark.parametrize("op", requests.OPS)
def test_a_null_counts_as_missing_in_the_service_and_in_the_schema(talk, op):
    game = {"position": CHOICE, "player": 1, "rules": {"Heal": None, "TurnLimit": 9}}
    record = json.loads(finished_record(1, Rules(turn_limit=2)).to_line())
    record |= {"comment": None, "options": record["options"] | {"Heal": None}}
    needed = {
        "ping": {},
        "search": game | {"nodes": 1},
        "compare": game | {"move": "pass", "better": "attack:7b,5b"},
        "why": game | {"cards": ["7b"]},
        "review": {"record": record, "nodes": 1},
        "cancel": {"target": "none"},
    }.get(op, game)
    nulls = dict.fromkeys([*requests.OPS[op].__struct_fields__, "unknown"])
    request = nulls | needed | {"id": 1, "op": op}
    REQUEST.validate(request)
    talk.send(**request)
    assert "error" not in talk.receive()


def test_lines_are_best_first_whatever_a_level_chooses(talk):
    reply = talk.ask("search", level=3, nodes=200)
    chosen = Engine(level=3).search(Game.from_position(CHOICE), nodes=200).move
    winrates = [line["winrate"] for line in reply["lines"]]
    assert reply["move"] == str(chosen) != reply["lines"][0]["move"]
    assert winrates == sorted(winrates, reverse=True)
    assert all(line["pv"][0] == line["move"] for line in reply["lines"])


def test_reasons_are_the_librarys(talk):
    best, *others = talk.ask("search", nodes=200, reasons=True)["lines"]
    assert "reasons" not in best
    assert len(others) == 6
    for line in others:
        found = compare_moves(Game.from_position(CHOICE), line["move"], best["move"])
        expected = json.loads(json.dumps(found.to_json()))
        assert line["reasons"] == expected["reasons"]
        assert talk.ask("compare", move=line["move"], better=best["move"]) == expected | {"id": "q"}
    assert talk.ask("compare", move="steal", better="pass")["code"] == "illegal_move"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits the address space")
def test_every_search_gets_its_one_reply_when_memory_is_short():
    import resource

    with Talk() as talk:
        talk.ask("state")
        limit = psutil.Process(talk.process.pid).memory_info().vms + (300 << 20)
        resource.prlimit(talk.process.pid, resource.RLIMIT_AS, (limit, limit))
        search = {"op": "search", "position": CHOICE, "player": 1}
        for index in range(30):
            talk.send(id=index, nodes=1200, **search)
        assert [reply["nodes"] for reply in talk.replies(30).values()] == [1200] * 30

        for index in range(200):
            talk.send(id=index, movetime=10**6, infinite=True, **search)
        refused = talk.receive()
        assert refused["code"] == "busy"
        talk.send(id="state", op="state", position=CHOICE, player=1)
        talk.process.stdin.close()
        replies = talk.replies(200) | {refused["id"]: refused}
        assert replies.pop("state")["next"] == "p1"
        assert set(replies) == set(range(200))
        assert {reply.get("code") for reply in replies.values()} == {None, "busy"}
        assert talk.process.wait(PATIENCE) == 0


@pytest.mark.parametrize(
    ("module", "function", "request_"),
    [
        (answers, "ask", {"op": "state", "player": 1}),
        (jobs, "Review", {"op": "review", "rules": {"TurnLimit": 1}, "nodes": 1}),
    ],
)
def test_other_work_does_not_hold_a_search_up(monkeypatch, module, function, request_):
    work, searched, replies = getattr(module, function), threading.Event(), []
    monkeypatch.setattr(module, function, lambda *a, **k: searched.wait(60) and work(*a, **k))

    def write(line):
        replies.append(json.loads(line))
        searched.set()

    slow = request_ | {"id": "slow", "position": f"{CHOICE} pass"}
    timed = {"id": "timed", "op": "search", "position": CHOICE, "player": 1, "movetime": 1}
    lines = [(json.dumps(each).encode(), False) for each in (slow, timed)]
    Service(write, threads=1, queue=2, hash_mb=1).run(lines)
    assert [(it["id"], it.get("error")) for it in replies] == [("timed", None), ("slow", None)]


def test_a_line_as_other_programs_write_it_is_read(talk):
    talk.write(b'\xef\xbb\xbf{"id":1,"op":"state","position":"STARTPOS","player":2}\r\n\r')
    assert talk.receive()["next"] == "p1"
    assert talk.ask("search", nodes=20.0, level=10.0, rules={"turnlimit": 9.0})["nodes"] == 20


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("Heal"), inner),
    max_leaves=3,
)


@settings(max_examples=100, deadline=None, derandomize=True)
@given(st.sampled_from(["state", "search", "odds", "why"]), st.data())
def test_any_value_gets_an_answer_or_a_refusal_in_the_users_words(talk, op, data):
    good = {"state": {"player": 1}, "search": {"depth": 0}, "why": {"cards": ["7b"]}}.get(op, {})
    keys = sorted(set(requests.OPS[op].__struct_fields__) - {"id", "depth", "progress"})
    reply = talk.ask(op, **good | {data.draw(st.sampled_from(keys)): data.draw(VALUES)})
    assert reply.get("code") != "internal"


def test_a_reader_that_stops_reading_stops_the_service_and_loses_nothing(monkeypatch):
    monkeypatch.setattr(outbox, "MOST_UNREAD", 20_000)
    monkeypatch.setattr(service, "MOST_UNANSWERED", 5000)
    reading, written, taken = threading.Event(), [], []

    def lines():
        for index in range(200):
            taken.append(index)
            request = {"id": index, "op": "state", "position": CHOICE, "player": 1}
            yield json.dumps(request).encode(), False

    running = Service(
        lambda line: reading.wait() and written.append(line), threads=1, queue=1, hash_mb=1
    )
    thread = threading.Thread(target=running.run, args=[lines()], daemon=True)
    thread.start()
    while running._outbox._unread.backlog < 20_000:
        time.sleep(0.01)
    thread.join(0.3)
    assert len(taken) < 30
    reading.set()
    thread.join(PATIENCE)
    assert [json.loads(line)["id"] for line in written] == list(range(200))


def test_remembered_games_change_no_answer_and_stay_within_their_room(monkeypatch):
    rng, recent, read = random.Random(0), RecentGames(300_000), Game.from_position
    texts, replayed = [f"fen seed {seed % 3}" for seed in range(6)], []
    monkeypatch.setattr(Game, "from_position", lambda *given: replayed.append(1) or read(*given))

    def get(text):
        with recent.borrowed(text, Rules()) as game:
            return game.copy()

    for _ in range(300):
        index = rng.randrange(len(texts))
        game = get(texts[index])
        assert game.position() == read(texts[index]).position()
        longer = f"{texts[index]} moves {rng.choice(game.legal_moves())}"
        if rng.random() < 0.2:
            with pytest.raises(IllegalMoveError):
                get(f"{longer} +9r")
        replayed.clear()
        texts[index] = longer
        get(longer)
        assert not replayed
        assert len(recent._games) <= 4


def test_the_first_state_deals_its_table(talk):
    state = talk.ask("state", "fen seed 0 moves draw attack:7b,5b", player=2)
    hands = [[it["card"] for it in state["deal"] if it["target"] == f"hand{n}"] for n in (1, 2)]
    assert hands == [["?"] * 5, state["table"]["hands"][1]]
    assert [state["table"][key] for key in ("action", "spent", "shrine_limits")] == [
        "attack:7b,5b",
        [],
        [5, 5],
    ]
    assert talk.ask("state", "fen seed 0 moves draw", player=2, since=1)["deal"] == []


def test_half_a_surrogate_pair_in_an_id_or_a_name_does_no_harm(talk):
    talk.send(id="\ud83d", op="state", position=CHOICE, player=0, steps=True, names=["\ud83d", "B"])
    assert talk.replies(1)["\ud83d"]["steps"][0]["text"] == "? drew a card."


def test_a_request_picks_among_the_languages(tmp_path):
    german = {"version": 1, "phrases": {"prompt.only_draw": "Ziehe eine Karte."}}
    (tmp_path / "de.json").write_text(json.dumps(german))
    with Talk("--language", str(tmp_path / "de.json")) as talk:
        replies = [
            talk.ask("state", "fen seed 0", player=1, language=language)
            for language in (None, "de", "english", "persian", str(tmp_path / "de.json"))
        ]
    assert [reply["prompt"]["text"] for reply in replies[:4]] == [
        *["Ziehe eine Karte."] * 2,
        "Your turn: draw a card.",
        "نوبت شما: کشیدن کارت.",
    ]
    assert replies[4]["error"] == "`language` must be one of english, persian, de"
