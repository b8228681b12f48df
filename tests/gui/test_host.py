"""Keeping a game going: forced moves, undo, saving, and the opponent's process."""

import time
from contextlib import closing
from dataclasses import replace

import pytest
from gui_support import EVERY_OPTION, SAMPLE, STANDARD, Stub, finished_record

from shrine_ai import Game, Player
from shrine_ai._base.errors import TurnError
from shrine_ai._game.records import RecordError, TakeOver, read_records
from shrine_ai._gui.host import Host, StaleError, level_of
from shrine_ai._gui.opponent import Decision, Opponent
from shrine_ai._gui.saved_games import SavedGames
from shrine_ai._gui.session import Session
from shrine_ai._protocol.client.engine_client import EngineClient, EngineError


def play(host, *moves):
    for move in moves:
        with host.changing(host.revision) as sitting:
            sitting.session.play(move, "you")
        while host.session.next == "engine":
            host.advance(host.revision)


def test_forced_moves_play_themselves_and_undo_skips_them(host):
    assert [str(step.move) for step in host.session.steps] == ["draw"]
    assert not host.session.can_undo
    before = host.revision, list(host.session.log), host.session.record()
    play(host, "pass")
    assert [str(step.move) for step in host.session.steps][:5] == ["draw", "pass"] * 2 + ["draw"]
    host.session.undo()
    assert (host.revision, host.session.log, host.session.record()) == before


def test_a_finished_game_cannot_be_taken_back(host):
    play(host, "pass")
    host.session.resign()
    assert (host.session.record().result, host.session.record().end) == ("p2win", "resignation")
    with pytest.raises(TurnError):
        host.session.undo()


def test_a_restart_resumes_the_very_same_game(host, opponent):
    host.new_game(EVERY_OPTION, seat=1, level=3, seed=7)
    play(host, "pass")
    again = Host(opponent, SavedGames(host.saved_games.folder))
    again.resume(host.game_id)
    assert (again.revision, again.session.log) == (host.revision, host.session.log)
    assert (level_of(again.session.opponent), again.saved_games.ids()) == (3, [host.game_id])


def test_the_sample_of_version_1_resumes(host):
    [record] = read_records(SAMPLE)
    host.load(record)
    assert (host.session.seat, level_of(host.session.opponent), host.session.next) == (2, 4, "you")
    assert host.session.record().position == record.position


def test_two_tables_on_one_game_overwrite_nothing(host, opponent):
    play(host, "pass")
    other = Host(opponent, SavedGames(host.saved_games.folder))
    other.resume(host.game_id)
    play(host, "pass")
    with other.changing(other.revision) as sitting:
        sitting.session.resign()
    assert other.game_id != host.game_id
    for each in (host, other):
        assert host.saved_games.read(each.game_id) == each.session.record()


def test_a_game_that_cannot_be_saved_goes_on_with_a_warning(opponent, tmp_path):
    (tmp_path / "file").touch()
    host = Host(opponent, SavedGames(tmp_path / "file" / "games"))
    host.new_game(STANDARD, 1, 10, seed=7)
    play(host, "pass")
    assert "cannot be saved" in host.current.warning
    assert host.session.can_undo


@pytest.mark.parametrize("change", [{"seed": 8}, {"seed": None}])
def test_a_record_that_its_seed_does_not_deal_is_refused(change):
    with pytest.raises(RecordError, match="seed"):
        Session(replace(finished_record(7), **change))


def test_the_engine_hears_its_view_and_never_the_seed(host, stub):
    seed = 2**100 + 12345
    host.new_game(STANDARD, seat=2, level=4, seed=seed)
    host.advance(host.revision)
    heard = stub.heard()
    assert "setoption name Level value 4" in heard
    assert heard[-2:] == [f"position {Game.from_seed(seed).position(1)}", "go movetime 1"]
    assert "hand2 ?,?,?,?,?" in heard[-2]
    assert str(seed) not in " ".join(heard)


def test_a_faulty_engine_is_restarted_with_the_game_intact(host, stub):
    stub.order("crash", "illegal")
    play(host, "pass")
    assert stub.heard().count("ugi") == 2
    assert host.session.log[2:4] == ["The engine drew a card.", "The engine passed."]


def test_a_hung_engine_is_restarted(host, stub, monkeypatch):
    go = EngineClient.go

    def impatient_once(client, position, limits, timeout):
        monkeypatch.setattr(EngineClient, "go", go)
        return go(client, position, limits, 0.2)

    monkeypatch.setattr(EngineClient, "go", impatient_once)
    stub.order("hang")
    play(host, "pass")
    assert host.session.log[2:4] == ["The engine drew a card.", "The engine passed."]


def test_an_engine_that_keeps_failing_loses_no_game(host, stub):
    stub.order("crash", "crash", "crash")
    with pytest.raises(EngineError, match="failed 3 times") as failure:
        play(host, "pass")
    assert "hand2" not in str(failure.value)  # its last words hold its cards
    host.advance(host.revision)
    assert host.session.log[2] == "The engine drew a card."


def test_a_move_thought_out_for_an_earlier_state_is_dropped(host, monkeypatch):
    host.session.play("pass", "you")

    def undo_meanwhile(view, *_):
        host.session.undo()
        return Decision(view.legal_moves()[0], None)

    monkeypatch.setattr(host.opponent, "choose", undo_meanwhile)
    with pytest.raises(StaleError):
        host.advance(host.revision)
    assert len(host.session.steps) == 1


def test_a_plain_engine_gets_no_level_no_other_rules_and_the_full_pace(tmp_path):
    stub = Stub(tmp_path, "--bare")
    with closing(Opponent(stub.command, pace=300)) as opponent:
        host = Host(opponent, SavedGames(tmp_path / "games"))
        host.new_game(STANDARD, seat=2, level=4, seed=7)
        host.advance(host.revision)
        start = time.monotonic()
        host.advance(host.revision)
        assert time.monotonic() - start >= 0.29  # a lower bound, which load cannot break
        assert not [line for line in stub.heard() if line.startswith("setoption")]
        revision = host.revision
        with pytest.raises(EngineError, match="lacks the rule option Heal"):
            host.new_game(EVERY_OPTION, 1, 10)
        assert host.revision == revision


def test_the_sample_of_a_game_taken_over_resumes(host):
    [record] = read_records(SAMPLE.with_name("taken-over-v1.jsonl"))
    host.load(record)
    assert (host.session.record().position, host.session.seat) == (record.position, 2)


@pytest.mark.parametrize("how", ["resume", "find", "load"])
def test_another_engine_takes_a_game_over_and_is_charged_with_no_earlier_move(host, tmp_path, how):
    play(host, "pass")
    before = host.session.record()
    with closing(Opponent(Stub(tmp_path, "--bare").command, pace=0)) as other:
        again = Host(other, host.saved_games)
        sitting = getattr(again, how)(before if how == "load" else host.game_id)
        record = sitting.session.record()
        assert (record.position, record.players[1].options) == (before.position, {})
        assert record.take_overs == (TakeOver(before.game().item_count, before.players),)
        assert "TookOverAt" not in record.to_line()
        assert host.saved_games.read(host.game_id) == before
        assert Host(other, host.saved_games).resume(sitting.game_id).revision == sitting.revision


def test_an_engine_is_known_by_its_command_or_else_by_its_name_less_the_version(opponent):
    assert opponent.is_same_as(replace(opponent.player(3), name="Renamed"))
    assert not opponent.is_same_as(replace(opponent.player(3), command="another"))
    assert opponent.is_same_as(Player(f"{opponent.name} 0.1.0"))
    assert not opponent.is_same_as(Player("Another"))


def test_a_game_played_on_from_its_first_item_resumes(host):
    taken = host.take_over(finished_record(3), 0, seat=1, level=3).session.record()
    assert Session(taken).record() == taken
