"""`shrine-ai serve`, held to protocol/SERVICE.md, its schema and its conversation."""

import json
import queue
import random
import subprocess
import sys
import threading
import time
from itertools import count, groupby, islice
from pathlib import Path

import pytest
from gui_support import EVERY_OPTION, decisions, finished_record
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from shrine_ai import Engine, Game, IllegalMoveError, Rules, review
from shrine_ai._service import outbox, requests
from shrine_ai._service.recent_games import RecentGames
from shrine_ai._service.service import Service

PROTOCOL = Path(__file__).parents[2] / "protocol"
PATIENCE = 600  # seconds; only a hang takes so long
CHOICE = "fen seed 0 moves draw"


def closed(part):
    """The published schema leaves room for later keys. Today's replies may have no others."""
    return part | {"additionalProperties": False} if "properties" in part else part


SCHEMA = json.loads((PROTOCOL / "service.schema.json").read_text("utf-8"), object_hook=closed)
REQUEST, REPLY = (
    Draft202012Validator({"$ref": f"#/$defs/{name}", "$defs": SCHEMA["$defs"]})
    for name in ("request", "reply")
)


class Talk:
    """The real service, behind pipes. Every reply is checked against the schema."""

    def __init__(self, *flags):
        command = [sys.executable, "-m", "shrine_ai", "serve", *flags]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._lines = queue.SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self):
        with self.process.stdout as output:
            for line in output:
                self._lines.put(line)
        self._lines.put(b"")

    def write(self, line):
        self.process.stdin.write(line + b"\n")
        self.process.stdin.flush()

    def send(self, **request):
        self.write(json.dumps(request).encode())

    def receive(self):
        (line,) = self._lines.get(timeout=PATIENCE).decode().splitlines()
        REPLY.validate(reply := json.loads(line))
        return reply

    def replies(self, number):
        return {reply["id"]: reply for reply in (self.receive() for _ in range(number))}

    def ask(self, op, position=CHOICE, **request):
        self.send(id="q", op=op, position=position, **request)
        return self.receive()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.stdin.close()
        self.process.wait()


@pytest.fixture(scope="module")
def talk():
    with Talk("--queue", "8") as service:
        yield service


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
        assert set(keys) == {"id", "op", *request.__struct_fields__}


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
        talk.send(id="endless", op="search", position=CHOICE, infinite=True)
        for seed, game in enumerate(games):
            limits = {"nodes": 1500, "seed": seed, "level": 10 if seed else 4}
            talk.send(id=seed, op="search", position=game.position(game.mover), **limits)
        replies = talk.replies(len(games))
        talk.send(id="timed", op="search", position=CHOICE, movetime=50)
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
    talk.send(id="hint", op="search", position=CHOICE, movetime=10**9)
    assert talk.ask("search", clock=300, increment=1)["id"] == "q"
    assert set(talk.ask("odds")) == {"id", "hand", "deck", "buried"}
    talk.send(id="hint", op="search", position=CHOICE, nodes=1)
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


def test_a_review_is_the_librarys(talk):
    position = f"{CHOICE} pass draw pass"
    replies = [talk.ask("review", position, nodes=2000, progress=True)]
    while "progress" in replies[-1]:
        replies.append(talk.receive())
    expected = json.loads(json.dumps(review(Game.from_position(position), nodes=2000)))
    assert len(replies) > 1
    assert replies[-1] == {"id": "q"} | expected


def test_a_full_queue_refuses_searches_and_still_serves_the_rest(talk):
    for index in range(8):
        talk.send(id=index, op="search", position=CHOICE, infinite=True)
    assert "queue is full" in talk.ask("search", nodes=1)["error"]
    assert talk.ask("state", player=1)["next"] == "p1"
    for index in range(8):
        talk.send(id=f"cancel {index}", op="cancel", target=index)
    assert len(talk.replies(16)) == 16
    assert "move" in talk.ask("search", nodes=1)


@pytest.mark.parametrize(
    ("line", "id_", "cause"),
    [
        (b"hello", None, "not JSON"),
        (b"\xff\xfe{\x00", None, "not JSON"),
        (b"[1]", None, "a JSON object"),
        (b'{"op":"state"}', None, "needs an `id`"),
        (b'{"id":true,"op":"state"}', None, "needs an `id`"),
        (b'{"id":1,"op":', 1, "not JSON"),
        (b'{"id":"\\ud800","op":["state"]}', "\ud800", "`op` must be"),
        (b'{"id":"a\\u2028b"}', "a\u2028b", "`op` must be"),
        (b'{"id":"long","position":"' + b"x" * 2**20 + b'"}', "long", "longer than 1048576"),
        (b'{"id":2,"rules":' + b"[" * 16 + b"]" * 16 + b"}", 2, "more than 16 deep"),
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
    ("op", "fields", "cause"),
    [
        ("state", {}, "`player` is missing"),
        ("state", {"player": 3}, "1 or 2"),
        ("state", {"player": 1, "since": -1}, "0 or more"),
        ("state", {"position": None}, "`position` is missing"),
        ("state", {"position": "startpos moves" + " draw" * 10_000}, "longer than 10000"),
        ("state", {"rules": {"Heal": ["sum"]}}, "pair or sum"),
        ("search", {"level": 0}, "Level must be"),
        ("search", {"movetime": float("nan")}, "milliseconds"),
        ("search", {"moves": ["steal"]}, "illegal"),
        ("search", {"rules": {"TurnLimit": 1}, "position": f"{CHOICE} pass"}, "is over"),
        ("odds", {"player": 2}, "not player 2's decision"),
        ("why", {"cards": ["7b"], "player": 2}, "not player 2's decision"),
        ("why", {"cards": ["Ar"]}, "of your hand"),
        ("review", {"record": {}}, "either"),
        ("review", {"position": "fen hand1 ? hand2 ? shrine1 2b shrine2 2r"}, "hides cards"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(talk, op, fields, cause):
    assert cause in talk.ask(op, **fields)["error"]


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
    keys = [key for key in requests.OPS[op].__struct_fields__ if key not in ("depth", "progress")]
    reply = talk.ask(op, **good | {data.draw(st.sampled_from(keys)): data.draw(VALUES)})
    assert "Error: " not in reply.get("error", "")


def test_a_reader_that_stops_reading_stops_the_service_and_loses_nothing(monkeypatch):
    monkeypatch.setattr(outbox, "MOST_UNREAD", 20_000)
    reading, written, taken = threading.Event(), [], []

    def lines():
        for index in range(200):
            taken.append(index)
            yield json.dumps({"id": index, "op": "state", "position": CHOICE, "player": 1}), False

    service = Service(
        lambda line: reading.wait() and written.append(line), threads=1, queue=1, hash_mb=1
    )
    thread = threading.Thread(target=service.run, args=[lines()], daemon=True)
    thread.start()
    while service._outbox._unread < 20_000:
        time.sleep(0.01)
    thread.join(0.3)
    assert len(taken) < 30
    reading.set()
    thread.join(PATIENCE)
    assert [json.loads(line)["id"] for line in written] == list(range(200))


def test_remembered_games_change_no_answer_and_stay_within_their_room():
    rng, recent = random.Random(0), RecentGames(300_000)
    texts = [f"fen seed {seed % 3}" for seed in range(6)]
    for _ in range(300):
        index = rng.randrange(len(texts))
        game = recent.get(texts[index], Rules())
        assert game.position() == Game.from_position(texts[index]).position()
        longer = f"{texts[index]} moves {rng.choice(game.legal_moves())}"
        if rng.random() < 0.2:
            with pytest.raises(IllegalMoveError):
                recent.get(f"{longer} +9r", Rules())
        else:
            texts[index] = longer
            is_remembered = (longer, Rules()) in recent._games
            assert recent.get(longer, Rules()) is game or is_remembered
        assert len(recent._games) <= 4
