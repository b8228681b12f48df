import io
import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from match_support import SAMPLES, games_in, invoke, plan_of, record_of, summary_of

from shrine_ai._coach.loading import check_record
from shrine_ai._game.records import RecordError, Verdict, read_records
from shrine_ai._match.adjudication import Adjudication, Adjudicator
from shrine_ai._match.match_file import count_games
from shrine_ai._match.rejudging import Rejudge
from shrine_ai._match.summary import describe
from shrine_ai._match.tally import Tally


class ScriptedJudge:
    """Its games are (turn, points, whether the Joker is to come)."""

    def fresh_turn(self, game):
        return game[0]

    def points(self, game):
        return game[1]

    def awaits_joker(self, game):
        return game[2]


def verdict_on(points, joker_until=0):
    adjudicator = Adjudicator(Adjudication(0.9, 3, audit=0), ScriptedJudge(), 1)
    for turn, each in enumerate(points, 1):
        for _ in range(2):  # two rounds of one turn count once
            if adjudicator.ends((turn, each, turn <= joker_until)):
                return adjudicator.verdict
    return None


def test_a_verdict_needs_one_leader_for_several_turns_and_no_joker_to_come():
    assert verdict_on([0.95, 0.95, 0.8, 0.95, 0.95]) is None
    assert verdict_on([0.95, 0.95, 0.05, 0.05, 0.05]) == Verdict("p2win", 5)
    assert verdict_on([0.95] * 9, joker_until=6) == Verdict("p1win", 7)


def test_adjudication_only_cuts_games_short_and_the_audit_plays_them_out(duel, tmp_path):
    def play(name, *flags):
        summary = summary_of(*duel, "--games", 6, "--seed", 1, "--out", tmp_path / name, *flags)
        assert summary == summary_of("report", tmp_path / name)
        return summary["adjudication"], list(read_records(tmp_path / name))

    lax = ("--adjudicate", "--sure", 0.7, "--sure-turns", 2)
    nothing, whole = play("whole")
    counts, cut = play("cut", *lax, "--audit", 0)
    audit, audited = play("audited", *lax, "--audit", 1)
    assert nothing is None
    assert [game.position for game in audited] == [game.position for game in whole]
    assert [game.verdict for game in audited] == [game.verdict for game in cut]
    assert counts["adjudicated"] == audit["audited"] > 0 == counts["audited"]
    assert audit["wrong"] == sum(a.result != b.result for a, b in zip(cut, whole, strict=True))
    for short, long in zip(cut, whole, strict=True):
        check_record(short)
        assert long.position.startswith(short.position)
        assert (short.end == "adjudication") == (short.position != long.position)
    assert {game["version"] for game in games_in(tmp_path / "cut")} == {2}
    assert "adjudication is off" in invoke(*duel, *lax, "--out", tmp_path / "whole").stderr


def test_the_audit_says_what_wrong_verdicts_do_to_the_score():
    plan = plan_of(adjudication=Adjudication())
    tally = Tally(plan)
    for number in range(20):
        game = replace(record_of(plan, number, "p1win"), verdict=Verdict("p1win", 9))
        if number < 10:
            game = replace(game, end="adjudication")
        # The first engine is player 2 here, and wins a game that the judge had given away.
        tally.add(replace(game, result="p2win") if number == 11 else game)
        is_few = "too few audits" in describe(tally.summary())
        assert is_few == (tally.summary()["adjudication"]["bias"] is None) == (number < 19)
    audit = tally.summary()["adjudication"]
    assert (audit["adjudicated"], audit["audited"], audit["wrong"]) == (10, 10, 1)
    assert audit["bias"] == pytest.approx(-1 / 10 * 10 / 20)


def test_a_match_whose_judge_is_gone_resumes_without_more_verdicts(duel, tmp_path):
    out = tmp_path / "games"
    command = (*duel, "--seed", 1, "--adjudicate", "--sure", 0.6, "--audit", 0, "--out", out)
    net = summary_of(*command, "--games", 2)["judge"]
    out.write_text(out.read_text().replace(net, "older"))
    result = invoke(*command, "--games", 4, "--json")
    assert "the rest is played out" in result.stderr
    assert ["verdict" in game for game in games_in(out)] == [True, True, False, False]
    assert json.loads(result.stdout)["judge"] == net


def test_the_version_2_sample_keeps_its_meaning(tmp_path):
    sample = SAMPLES / "match-v2.jsonl"
    summary = summary_of("report", sample)
    assert (summary["games"], summary["sprt"]["on"]) == (6, "luckless")
    assert (summary["score"], round(summary["luckless_score"], 4)) == (1, 0.9991)
    assert summary["adjudication"]["adjudicated"] == 3
    assert "".join(record.to_line() for record in read_records(sample)) == sample.read_text()
    bare = [json.dumps(game | {"luck": None}) for game in games_in(sample)]
    (tmp_path / "bare").write_text("\n".join(bare))
    assert invoke("report", tmp_path / "bare").stderr == ""  # every game can be judged afresh


ATOMS = st.none() | st.integers() | st.floats() | st.sampled_from(["", "Ab", "?", "X", "\ud800"])


@given(st.data(), st.recursive(ATOMS, lambda inner: st.lists(inner, max_size=4), max_leaves=8))
def test_a_damaged_record_of_version_2_is_refused_or_summarised(data, damage):
    game = next(game for game in games_in(SAMPLES / "match-v2.jsonl") if "verdict" in game)
    game["luck"]["net"] = "another"
    parts = [game[key] for key in ("luck", "verdict", "opening", "match")]
    part = data.draw(st.sampled_from([game, game["match"]["adjudication"], *parts]))
    part[data.draw(st.sampled_from(sorted(part)))] = damage
    try:
        (tally,) = count_games(io.BytesIO(json.dumps(game).encode()), "file", Rejudge())
    except RecordError:
        return
    assert ": 1 games" in describe(json.loads(json.dumps(tally.summary(), allow_nan=False)))
