import multiprocessing
import re
import socket
import subprocess
import sys

import pytest
from cluster_support import running_cluster
from match_support import games_in, invoke, pairs_and_processes, summary_of, wait_until

from shrine_ai import Rules, __version__
from shrine_ai._base.cluster import ClusterError, connect
from shrine_ai._game.records import Player
from shrine_ai._match import remote
from shrine_ai._match.errors import MatchError
from shrine_ai._match.limits import Limit
from shrine_ai._match.plan import Plan
from shrine_ai._match.referee import Conditions
from shrine_ai._match.run import Entrant, run_match


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """Three tests in a row kill a worker, the other, and then the scheduler."""
    with running_cluster(tmp_path_factory.mktemp("cluster")) as running:
        yield running


def test_a_local_job_that_dies_stops_the_match(mock):
    def kill_the_job(*_):
        for job in set(multiprocessing.active_children()) - before:
            job.kill()

    before, entrants = set(multiprocessing.active_children()), [Entrant(mock(), Limit(nodes=1))] * 2
    with pytest.raises(MatchError, match="ended unexpectedly"):
        run_match(entrants, rules=Rules(turn_limit=8), on_game=kill_the_job)
    wait_until(lambda: not mock.running())


def test_a_worker_ends_the_engines_of_a_client_that_went_silent(mock, monkeypatch):
    monkeypatch.setattr(remote, "IDLE_SECONDS", 0.1)
    plan = Plan((Player("Mock", command=mock(), limit="nodes 1"),) * 2, Rules(turn_limit=2), 0)
    record, _ = remote._serve(remote.Order("run", plan, Conditions(), False, __version__), 0)
    assert (record.result, mock.starts()) == ("draw", 2)
    wait_until(lambda: not mock.running())
    refusal, _ = remote._serve(remote.Order("run", plan, Conditions(), False, "0.0"), 0)
    assert "not 0.0" in str(refusal)


def test_faults_the_log_and_refusals_come_back_from_workers(cluster, mock, tmp_path):
    flags = ("--scheduler", cluster.address, "--games", 4, "--nodes", 1, "--turn-limit", 8)
    summary = summary_of("match", mock("crash"), mock(), *flags, "--log", tmp_path / "log")
    assert (summary["faults"]["crash"], summary["draws"]) == (2, 2)
    assert "game 4 engine 2 < bestmove draw" in (tmp_path / "log").read_text()
    assert not mock.running()
    result = invoke("match", mock(), mock("no-start"), *flags)
    assert result.exit_code == 1
    assert "cannot find my weights" in result.stderr


def test_a_tuning_on_workers_is_the_one_played_here(cluster, yardstick):
    command = ("tune", yardstick, "--param", "Seed=0:99", "--option", 1, "Player=ismcts")
    command += ("--nodes", 2, "--turn-limit", 20, "--games", 4, "--test-games", 2, "--seed", 1)
    assert summary_of(*command, "--scheduler", cluster.address) == summary_of(*command)


def test_no_process_on_a_worker_plays_both_games_of_a_pair(cluster, mock, tmp_path):
    flags = ("--scheduler", cluster.address, "--games", 8, "--nodes", 1, "--turn-limit", 2)
    summary_of("match", *[mock("signing")] * 2, *flags, "--jobs", 1, "--log", tmp_path / "log")
    assert pairs_and_processes(tmp_path / "log") == [4] * 4


@pytest.mark.parametrize("threads", [None, "3"])
def test_an_engine_on_a_worker_has_the_clients_thread_settings(
    cluster, mock, tmp_path, monkeypatch, threads
):
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    if threads:
        monkeypatch.setenv("OMP_NUM_THREADS", threads)
    flags = ("--scheduler", cluster.address, "--games", 2, "--nodes", 1, "--turn-limit", 2)
    summary_of("match", mock("environment"), mock(), *flags, "--log", tmp_path / "log")
    assert set(re.findall(r"! threads: (.*)", (tmp_path / "log").read_text())) == {str(threads)}


def test_an_interrupt_ends_the_engines_on_the_workers(cluster, mock):
    def interrupt(*_):
        wait_until(mock.hanging)
        raise KeyboardInterrupt

    entrants = [Entrant(mock(quirk), Limit(nodes=1)) for quirk in ("plain", "hang")]
    settings = {"rules": Rules(turn_limit=8), "conditions": Conditions(timeout=280), "games": 2}
    with pytest.raises(KeyboardInterrupt):
        run_match(entrants, scheduler=cluster.address, on_game=interrupt, **settings)
    wait_until(lambda: not mock.running())


def test_the_games_equal_a_local_run_though_a_worker_is_killed(cluster, yardstick, tmp_path):
    def kill_a_worker(tally, _):
        if tally.games == 6:
            cluster.workers[0].kill()

    entrants = [Entrant(yardstick, Limit(nodes=nodes)) for nodes in (5, 10)]
    there, here = tmp_path / "there", tmp_path / "here"
    run_match(
        entrants, games=24, seed=4, out=there, scheduler=cluster.address, on_game=kill_a_worker
    )
    run_match(entrants, games=24, seed=4, out=here)
    assert cluster.workers[0].poll() is not None
    assert len(games_in(there)) == 24
    assert games_in(there) == games_in(here)


def test_a_match_that_loses_every_worker_says_so_and_goes_on_with_a_new_one(cluster, yardstick):
    def kill_the_workers(tally, _):
        if tally.games == 1:
            for worker in cluster.workers:
                worker.kill()

    def on_notice(notice):
        notices.append(notice)
        if len(notices) == 1:
            cluster.add_worker()

    notices, entrants = [], [Entrant(yardstick, Limit(nodes=1))] * 2
    hooks = {"on_game": kill_the_workers, "on_notice": on_notice}
    assert run_match(entrants, games=8, scheduler=cluster.address, **hooks).games == 8
    assert "lost its last worker" in notices[0]


def test_losing_the_scheduler_stops_the_match_with_its_games_kept(cluster, yardstick, tmp_path):
    entrants, out = [Entrant(yardstick, Limit(nodes=1))] * 2, tmp_path / "games"
    with pytest.raises(ClusterError):
        run_match(
            entrants,
            out=out,
            scheduler=cluster.address,
            on_game=lambda *_: cluster.scheduler.kill(),
        )
    assert games_in(out)


def test_a_missing_scheduler_or_worker_is_named(tmp_path):
    with running_cluster(tmp_path, workers=0) as empty:
        attempt = connect(empty.address, worker_timeout=0.2)
        with pytest.raises(ClusterError, match="has had no worker"), attempt:
            pass
    with socket.socket() as reserved:  # bound but not listening, so that nobody else has the port
        reserved.bind(("127.0.0.1", 0))
        attempt = connect(f"tcp://127.0.0.1:{reserved.getsockname()[1]}", timeout=0.3)
        with pytest.raises(ClusterError, match="cannot reach a Dask scheduler"), attempt:
            pass


def test_only_a_scheduler_needs_dask(mock):
    code = "import sys; sys.modules.update(dask=None, distributed=None); import shrine_ai.__main__"
    command = [sys.executable, "-c", f"{code}; shrine_ai.__main__.main()", "match", mock(), mock()]
    command += ["--games", "2", "--turn-limit", "2", "--nodes", "1", "--seed", "1"]
    assert subprocess.run(command, capture_output=True).returncode == 0
    refused = subprocess.run([*command, "--scheduler", "unused"], capture_output=True, text=True)
    assert refused.returncode == 1
    assert "shrine-ai[cluster]" in refused.stderr
