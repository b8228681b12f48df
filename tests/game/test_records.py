import io
import json
import pickle
import sys
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from match_support import SAMPLES, invoke, plan_of, record_of, summary_of

from shrine_ai import Game, Rules
from shrine_ai._game.json_lines import MAX_BYTES, MAX_LINES
from shrine_ai._game.records import (
    GameRecord,
    Player,
    RecordError,
    read_records,
    scan_records,
)
from shrine_ai._match.match_file import count_games, read_match
from shrine_ai._match.plots.course import Course
from shrine_ai._match.summary import describe
from shrine_ai._match.tally import Tally

SAMPLE = SAMPLES / "match-v1.jsonl"
SAMPLE_REPORT = """\
Greedy vs Search: 6 games
Score           66.67% +/- 13.34% (2 won, 4 drawn, 0 lost)
Pairs           0, 0, 1, 2, 0 (with 0, 0.5, 1, 1.5, 2 points)
Elo             +120.41 +/- 108.84
Normalized Elo  +347.44 +/- 278.00
Superiority     99.28%
SPRT            LLR 0.13 (-2.94, 2.94) for normalized Elo 0 to 20: undecided
Faults          none
Seed            1
"""
FIRST = SAMPLE.read_bytes().splitlines()[0]
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=3,
)


def scan(data):
    return [record for _, record in scan_records(io.BytesIO(data), "file")]


def test_the_version_1_sample_keeps_its_meaning():
    plan = read_match(SAMPLE).plan
    for number, record in enumerate(read_records(SAMPLE)):
        assert record.game().result == record.result
        assert record.seed == plan.deal(number)
        assert record.position.startswith(Game.from_seed(record.seed, record.rules).position())
    lines = invoke("report", SAMPLE).stdout.splitlines(keepends=True)
    assert "".join(line for line in lines if not line.startswith("Luckless")) == SAMPLE_REPORT


@pytest.mark.parametrize(
    ("loser", "result", "end"), [(None, None, "unfinished"), (1, "p2win", "resignation")]
)
@given(name=st.text(max_size=5))
def test_a_persons_game_survives_a_round_trip(name, loser, result, end):
    game = Game.from_seed(2**128 - 1, Rules(balance="once"))
    game.play("draw")
    players = Player(name, human=True), Player("Shrine", options={"Level": "3"})
    record = GameRecord.from_game(game, players, loser=loser, seed=2**128 - 1, times=[1.234])
    assert (record.result, record.end, record.times) == (result, end, (1.23,))
    assert json.loads(record.to_line())["seed"] == str(2**128 - 1)
    assert scan(record.to_line().encode()) == [record]
    assert record.game().position() == game.position()


def test_marks_blank_lines_crlf_and_unknown_keys_are_accepted():
    extended = json.dumps(json.loads(FIRST) | {"comment": "é"}, ensure_ascii=False).encode()
    assert scan(b"\xef\xbb\xbf\r\n" + FIRST + b" \r\n\n" + extended) == scan(FIRST) * 2


def changed(**fields):
    return json.dumps(json.loads(FIRST) | fields).encode()


@pytest.mark.parametrize(
    ("reason", "line"),
    {
        "version 3, not 1 to 2; upgrade": changed(version=3),
        "`result` must be": changed(result="1-0"),
        "`end` cannot be shrine when `result` is draw": changed(result="draw", end="shrine"),
        "`position` is missing": changed(position=None),
        "`times` must be a list of numbers": changed(times=["1"]),
        "`seed` must be": changed(seed=1e30),
        "Heal must be pair or sum": changed(options={"Heal": "all"}),
        "two players": changed(players=[]),
        "not a game record": b"[1]",
        "not UTF-8": b"\xe9",
        "UTF-16": "{}".encode("utf-16"),
        "too deeply nested": b"[" * 100_000,
        "longer than": b" " * MAX_BYTES,
        "longer than 500000 lines": b"{" + b"\n" * MAX_LINES,
        "`name` must be text": changed(players=[{"name": 1}] * 2),
        "`times` must be a list": changed(times="\ud800"),
        "`version` must be a small": changed(version=2**63),
        "unknown rule option 'Heel'": changed(options={"Heel": "sum"}),
    }.items(),
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_error_gives_the_line_and_the_cause(reason, line):
    with pytest.raises(RecordError, match=f"^file, line 3: .*{reason}"):
        scan(FIRST + b"\n\n" + line + b"\n")


def test_all_that_version_1_allowed_is_read():
    odd = {"name": "\ud800", "human": 1, "command": None, "options": {"A": 3}, "\udfff": 0}
    players = [odd, {"name": "", "human": True, "options": None}]
    [record] = scan(changed(players=players, seed=2**128 - 1, times=[1, float("inf")], match=None))
    assert record.players == (Player("\ud800", options={"A": "3"}), Player("", human=True))
    assert (record.seed, record.match) == (2**128 - 1, None)
    assert record.to_line().isascii()
    assert record.to_line().endswith('"times":[1,Infinity]}\n')
    assert scan(changed(times=None, comment=float("nan")))[0].times == ()


@pytest.mark.parametrize("sample", [SAMPLE, SAMPLES / "match-v2.jsonl"])
def test_a_sample_is_written_again_byte_for_byte_but_in_the_newest_version(sample):
    newest = sample.read_text().replace('{"version":1,', '{"version":2,')
    assert "".join(each.to_line() for each in read_records(sample)) == newest


def test_a_null_counts_as_missing_and_an_unknown_key_is_passed_over_at_any_level():
    def summary(fields):
        (tally,) = count_games(io.BytesIO(json.dumps(fields).encode()), "file")
        return tally.summary()

    fields = json.loads(FIRST)
    match = fields["match"]
    fields["options"] |= {"Heal": None, "Other": None}
    match["sprt"] |= {"alpha": None, "comment": "strict"}
    match["engines"][0]["options"]["Hash"] = match["engines"][0]["human"] = None
    match["openings"] = match["files"] = fields["name"] = None
    assert summary(fields) == summary(json.loads(FIRST))
    assert "Hash" not in Player.from_json(match["engines"][0]).options


def objects_in(value):
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from objects_in(inner)


def test_what_a_user_adds_at_any_level_is_written_again():
    fields = json.loads(FIRST) | {
        "version": 2,
        "luck": {"net": "a", "method": 1, "values": [0.5]},
        "verdict": {"result": "p1win", "turn": 3},
        "opening": {"items": 0, "face_down": [[], []]},
        "take_overs": [{"item": 2, "players": [{"name": "A"}, {"name": "B"}]}],
        "automatic": [3, 5],
        "name": "Tuesday",
    }
    for number, part in enumerate(list(objects_in(fields))):
        part |= {"comment": f"é {number}", "mine": {"deep": [number, None]}, "void": None}
    record = GameRecord.from_json(fields)
    assert (record.name, record.automatic, record.take_overs[0].item) == ("Tuesday", (3, 5), 2)
    assert json.loads(record.to_line()) == fields
    assert b"shrine_ai." not in pickle.dumps(record)
    assert pickle.loads(pickle.dumps(record)).to_line() == record.to_line()


@given(key=st.sampled_from(["luck", "name", "automatic", "take_overs", "x"]), value=JSON)
def test_a_key_that_a_file_uses_in_its_own_way_is_kept(key, value):
    [record] = scan(changed(**{key: value}))
    if value != []:
        assert json.dumps(json.loads(record.to_line())[key]) == json.dumps(value)


def test_a_continued_game_keeps_all_but_its_course():
    game, ada = Game.from_seed(1), Player("Ada", human=True, extra={"club": "Ely"})
    record = GameRecord.from_game(game, (ada, ada), times=[2], seed=1)
    record = replace(record, name="Tuesday", extra={"comment": "good"})
    assert record.continued(game).to_line() == record.to_line()
    game.play("draw")
    changes = {"position": game.position(), "result": "p2win", "end": "resignation"}
    later = json.loads(record.continued(game, loser=1).to_line())
    assert later == json.loads(record.to_line()) | changes


def test_players_given_as_text_are_refused():
    with pytest.raises(TypeError, match="must be a Player"):
        GameRecord.from_game(Game.from_seed(1), ("Ada", "Bo"))


@given(
    name=st.text('{}[]"\\\né ', max_size=6),
    indent=st.sampled_from([0, 2, "\t"]),
    end=st.sampled_from(["\n", "\r\n", "\r"]),
)
def test_indented_records_read_like_lines(name, indent, end):
    line = changed(players=[{"name": name}] * 2)
    text = json.dumps(json.loads(line), indent=indent, ensure_ascii=False, sort_keys=True) + "\n"
    indented = text.replace("\n", end).encode()
    found = list(scan_records(io.BytesIO(indented + line + b"\n" + indented.strip()), "file"))
    assert [record for _, record in found] == scan(line) * 3
    assert [number for number, _ in found] == [1, text.count("\n") + 1, text.count("\n") + 2]


@pytest.mark.parametrize(
    ("damage", "cause"), [(b'"end" ', "not JSON"), (b'"end: ', "not JSON"), (b"\xe9", "not UTF-8")]
)
def test_damage_in_an_indented_record_is_given_its_own_line(damage, cause):
    text = json.dumps(json.loads(FIRST), indent=2).encode().replace(b'"end": ', damage)
    with pytest.raises(RecordError, match=f"line 6: {cause}"):
        scan(FIRST + b"\n" + text + b"\n")


@given(st.data())
def test_a_damaged_record_is_refused_or_summarised(data):
    fields = json.loads(FIRST)
    match = fields["match"]
    parts = [fields, fields["options"], match, match["sprt"], match["engines"][0]]
    part = data.draw(st.sampled_from(parts))
    part[data.draw(st.sampled_from(sorted(part)))] = data.draw(JSON)
    try:
        (tally,) = count_games(io.BytesIO(json.dumps(fields).encode()), "file")
    except RecordError:
        return
    assert ": 1 games" in describe(tally.summary())


@pytest.mark.parametrize("end", [b"", b"\n", b"\r\n", b"\n \n\n"])
def test_report_reads_a_match_that_is_being_written(tmp_path, end):
    path = tmp_path / "games"
    path.write_bytes(SAMPLE.read_bytes()[:-50] + end)
    assert summary_of("report", path)["games"] == 5
    assert "line 6: the record is cut off" in invoke("report", path).stderr


def test_report_refuses_an_empty_or_missing_file(tmp_path):
    assert "cannot open" in invoke("report", tmp_path / "games").stderr
    (tmp_path / "games").touch()
    assert "holds no games" in invoke("report", tmp_path / "games").stderr


def test_the_plot_shows_the_score_and_the_ratio(tmp_path):
    pytest.importorskip("matplotlib")
    course = Course()
    tally = read_match(SAMPLE, course.sample)
    score, ratio = (panel.lines[0].get_xydata() for panel in course.figure(tally).axes)
    assert score[:, 0].tolist() == [2, 4, 6]
    assert score[-1, 1] == pytest.approx(100 * tally.score())
    assert ratio[-1, 1] == tally.summary()["sprt"]["llr"]

    odd = tmp_path / "odd.jsonl"
    odd.write_bytes(SAMPLE.read_bytes().replace(b"Greedy", rb"$\\nope$ <b>"))
    assert invoke("report", odd, "--plot", tmp_path / "plot.svg").exit_code == 0
    assert "<b>" not in (tmp_path / "plot.svg").read_text("utf-8")
    assert "must end in" in invoke("report", odd, "--plot", tmp_path / "plot.txt").stderr


def test_a_long_matchs_plot_is_thinned_evenly():
    pytest.importorskip("matplotlib")
    course, tally = Course(), Tally(plan_of())
    for number in range(4400):
        tally.add(record_of(tally.plan, number, "p1win"))
        course.sample(tally)
    assert list(course.figure(tally).axes[0].lines[0].get_xdata()) == list(range(8, 4401, 8))


def test_without_matplotlib_the_error_names_the_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert "shrine-ai[plot]" in invoke("report", SAMPLE, "--plot", tmp_path / "plot.png").stderr
