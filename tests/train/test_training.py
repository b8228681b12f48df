import csv
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from cluster_support import running_cluster
from filelock import FileLock

from shrine_ai import Engine, Game, __version__
from shrine_ai._base.cluster import ClusterError
from shrine_ai._cli import cli
from shrine_ai._engine.net_file import load_nets, save_nets, shipped_nets
from shrine_ai._jit.memory import allocate
from shrine_ai._kernels.learning.learner import SAMPLE, new_learner
from shrine_ai._kernels.nets.architectures import ARCHITECTURES, NEWEST
from shrine_ai._kernels.nets.value_inputs import PENDING, SIFTING
from shrine_ai._seam import training
from shrine_ai._train import trainer
from shrine_ai._train.run import Run
from shrine_ai._train.samples import play_shares

SAMPLES = Path(__file__).parent.parent / "samples"


def train(folder, *arguments):
    return CliRunner().invoke(cli, ["train", str(folder), "--jobs", "2", *map(str, arguments)])


def curve(folder):
    with (folder / "curve.csv").open() as file:
        return list(csv.DictReader(file))


def weights(folder):
    return [learner["weights"] for learner in Run.load(folder).learners.values()]


@pytest.fixture(scope="module")
def short_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run") / "my net"
    result = train(folder, "--millions", 0.25, "--seed", 5)
    assert result.exit_code == 0, result.output
    return folder


def test_a_short_run_beats_its_random_start_and_can_be_played(short_run):
    (point,) = curve(short_run)
    assert int(point["positions"]) >= 250_000
    assert float(point["score_against_last"]) > 0.7
    game = Game.from_seed(1)
    assert Engine(eval_file=short_run / "net.npz").search(game, nodes=1).winrate != (
        Engine().search(game, nodes=1).winrate
    )


def test_an_interrupted_run_resumes_to_the_same_net(short_run, tmp_path, monkeypatch):
    iterate = trainer._Trainer.iterate

    def interrupted(self, rate):
        if self._run.iterations == 2:
            raise KeyboardInterrupt
        iterate(self, rate)

    with monkeypatch.context() as patch:
        patch.setattr(trainer._Trainer, "iterate", interrupted)
        assert train(tmp_path, "--millions", 0.25, "--seed", 5).exit_code != 0
    assert Run.load(tmp_path).iterations == 2
    assert train(tmp_path, "--millions", 0.25).exit_code == 0
    assert np.array_equal(weights(tmp_path), weights(short_run))


def test_the_jobs_do_not_change_the_net(short_run, tmp_path):
    assert train(tmp_path, "--millions", 0.25, "--seed", 5, "--jobs", 3).exit_code == 0
    assert np.array_equal(weights(tmp_path), weights(short_run))


def test_a_run_can_start_from_an_older_net(tmp_path):
    run = Run.starting_from(0, load_nets(SAMPLES / "net-v1.npz"))
    assert run.net("value")["architecture"] == NEWEST
    assert (run.net("value")["rows"] == load_nets(SAMPLES / "net-v1.npz").value["rows"]).all()
    assert train(tmp_path, "--millions", 0.01, "--from", SAMPLES / "net-v1.npz").exit_code == 0
    assert np.abs(weights(tmp_path)[0] - run.learners["value"]["weights"]).max() < 0.05

    assert train(tmp_path, "--millions", 0.01, "--from", SAMPLES / "net-v1.npz").exit_code == 0
    refused = train(tmp_path, "--from", SAMPLES / "net-v2.npz")
    assert (refused.exit_code, "not started with this --from" in refused.output) == (1, True)


def test_from_is_checked_as_far_as_a_checkpoint_tells(short_run, tmp_path):
    given = "--millions", 0.01, "--from", SAMPLES / "net-v2.npz"
    assert "not started with this --from" in train(short_run, *given).output
    run = Run.starting_from(0, shipped_nets())
    run.origin, run.positions = 0, 10_000
    run.save(tmp_path, print)
    result = train(tmp_path, *given)
    assert (result.exit_code, "does not say which net" in result.output) == (0, True)


def test_a_fitted_net_is_kept_until_the_run_learns_more(short_run, tmp_path, monkeypatch):
    folder = shutil.copytree(short_run, tmp_path / "run")
    net = folder / "net.npz"
    save_nets(load_nets(net)._replace(fitted=shipped_nets().fitted), net)
    fitted = net.read_bytes()
    assert "net.npz has learnt" in train(folder, "--millions", 0.25).output

    def interrupted(self, rate):
        raise KeyboardInterrupt

    monkeypatch.setattr(trainer._Trainer, "iterate", interrupted)
    assert train(folder, "--millions", 1).exit_code != 0
    assert train(folder, "--millions", 0.25).exit_code == 0
    assert net.read_bytes() == fitted


def test_a_finished_run_replaces_only_a_net_that_its_last_save_missed(short_run, tmp_path):
    folder = shutil.copytree(short_run, tmp_path / "run")
    net = Path(shutil.copy(SAMPLES / "net-v2.npz", folder / "net.npz"))
    assert "is kept" in train(folder, "--millions", 0.25).output
    assert net.read_bytes() == (SAMPLES / "net-v2.npz").read_bytes()
    os.utime(net, (0, 0))
    assert "net.npz has learnt" in train(folder, "--millions", 0.25).output
    assert load_nets(net) == load_nets(short_run / "net.npz")


def test_a_file_that_is_held_open_does_not_end_the_run(tmp_path, monkeypatch):
    replace, held = Path.replace, {"curve.csv": 99, "checkpoint.npz": 1}

    def replace_unless_held(draft, path):
        if held.get(path.name):
            held[path.name] -= 1
            raise PermissionError(13, "it is in use")
        return replace(draft, path)

    monkeypatch.setattr(Path, "replace", replace_unless_held)
    monkeypatch.setattr(trainer, "_POSITIONS_PER_CHECKPOINT", 1000)
    monkeypatch.setattr(trainer, "_CURVE_PAIRS", 2)
    result = train(tmp_path, "--millions", 0.1)
    assert (result.exit_code, "curve.csv cannot be replaced" in result.output) == (0, True)
    assert len(Run.load(tmp_path).curve) == 2


def test_a_lost_scheduler_saves_the_run(tmp_path):
    class Closing:
        tasks = 0

        def submit(self, *task):
            self.tasks += 1
            if self.tasks > trainer.SHARES:
                raise pytest.importorskip("distributed.client").ClosedClientError("closed")
            return threads.submit(*task)

    with ThreadPoolExecutor(2) as threads, pytest.raises(ClusterError, match="was lost"):
        trainer.train(Run.new(0), tmp_path, 10**6, 1, Closing(), print, print)
    assert Run.load(tmp_path).iterations == 1


def test_a_worker_of_another_version_is_refused():
    with pytest.raises(ClusterError, match=f"has shrine-ai {__version__}, not 0.0"):
        play_shares("0.0", [], None, [])


def test_a_cluster_trains_the_same_net(short_run, tmp_path):
    with running_cluster(tmp_path) as cluster:
        result = train(
            tmp_path / "run", "--millions", 0.25, "--seed", 5, "--scheduler", cluster.address
        )
    assert result.exit_code == 0, result.output
    assert np.array_equal(weights(tmp_path / "run"), weights(short_run))


def test_a_new_critic_leaves_the_other_nets_as_they_are(short_run, tmp_path):
    given, folder = short_run / "net.npz", tmp_path / "critic"
    assert train(folder, "--millions", 0.05, "--critic-for", given).exit_code == 0
    first = load_nets(folder / "net.npz").critic
    assert "the critic's error is 0." in train(folder, "--millions", 0.1).output
    assert train(folder, "--millions", 0.1, "--critic-for", given).exit_code == 0
    old, new = load_nets(given), load_nets(folder / "net.npz")
    assert (new.value, new.reader) == (old.value, old.reader)
    assert old.critic != new.critic != first

    other = SAMPLES / "net-v1.npz"
    assert "not started with" in train(folder, "--critic-for", other).output
    assert "not started with" in train(short_run, "--critic-for", given).output
    assert "no such file" in train(tmp_path / "new", "--critic-for", tmp_path / "none").output
    assert not (tmp_path / "new").exists()


def test_a_version_1_checkpoint_opens_whole_and_trains_on(tmp_path):
    shutil.copy(SAMPLES / "checkpoint-v1.npz", tmp_path / "checkpoint.npz")
    run = Run.load(tmp_path)
    assert (run.seed, run.iterations, run.positions, run.games) == (7, 3, 600_000, 2500)
    assert len(run.past_nets) == 2
    assert [point[:-1] for point in run.curve] == [
        (600_000, 2500, 12.5, 0.05, 0.06, 0.49, 0.75, 0.01)
    ]
    assert run.learners["value"]["weights"].sum(dtype=float) == 7.90625
    assert run.learners["critic"]["weights"].sum(dtype=float) == 7.90625 / 2
    assert run.learners["reader"]["momentum"].sum(dtype=float) == pytest.approx(0.25)
    assert train(tmp_path, "--millions", 0.62).exit_code == 0
    assert [point["games"] for point in curve(tmp_path)][:1] == ["2500"]
    assert Run.load(tmp_path).iterations == 4


def test_a_version_2_checkpoint_opens_whole_and_trains_on(tmp_path):
    shutil.copy(SAMPLES / "checkpoint-v2.npz", tmp_path / "checkpoint.npz")
    run = Run.load(tmp_path)
    assert (run.seed, run.iterations, run.positions, run.games) == (9, 4, 300_000, 1400)
    assert (run.impatience, run.rate, len(run.past_nets)) == (0.002, 5e-4, 1)
    assert run.curve == [(300_000, 1400, 9.5, 0.05, 0.06, 0.49, 0.75, 0.01, 80.5)]
    assert run.nets()[:3] == load_nets(SAMPLES / "net-v2.npz")[:3]
    assert run.learners["reader"]["momentum"].sum() == 0.25
    assert train(tmp_path, "--millions", 0.32).exit_code == 0
    assert Run.load(tmp_path).iterations == 5


def test_nothing_of_a_users_is_overwritten(short_run, tmp_path):
    assert "has seed 5, not 6" in train(short_run, "--seed", 6).output
    with FileLock(short_run / "lock"):
        assert "another run" in train(short_run).output
    for name, cause in (("net.npz", "would be overwritten"), ("checkpoint.npz", "damaged")):
        (tmp_path / name).write_text("mine")
        result = train(tmp_path)
        assert (result.exit_code, cause in result.output) == (1, True)
        assert (tmp_path / name).read_text() == "mine"


def test_samples_fit_their_slots():
    nets = [net.tobytes() for net in Run.starting_from(0, shipped_nets()).nets()[:3]]
    shares = play_shares(__version__, nets, nets[0], [(seed,) for seed in range(16)])
    for sort, name in enumerate(("value", "critic", "critic", "reader")):
        samples, sizes = np.concatenate([it[sort] for it in shares]), ARCHITECTURES[NEWEST][name][0]
        slots = samples["slots"].reshape(-1, samples["slots"].shape[-1])
        assert (slots[:, : len(sizes)] < sizes).all()
        idle = np.flatnonzero(~slots[:, : len(sizes)].any(axis=0)).tolist()
        assert idle == ([PENDING, SIFTING] if name == "critic" else [])  # neither is told to it
        mean = 0.65 if name == "value" else 0.5  # a hopeless mover's choices are mostly left out
        assert samples["points"][:, :, 0].mean() == pytest.approx(mean, abs=0.1)


@pytest.mark.parametrize(("lines", "signs"), [(1, [1]), (1, [1, -1]), (2, [1])])
def test_the_learner_fits_a_function_that_needs_its_hidden_layers(lines, signs):
    samples = allocate(SAMPLE, 200_000 * lines * len(signs)).reshape(-1, lines, len(signs))
    samples["slots"][..., :3] = np.random.default_rng(0).integers(2, size=(*samples.shape, 3))
    parities = samples["slots"].sum(axis=3) % 2
    odds = 16.0 ** ((parities - 0.5) @ signs)  # for one seat, the targets are 0.2 and 0.8
    samples["points"][..., 0], samples["turns"] = odds / (1 + odds), 32
    learner = new_learner("value", seed=0)
    assert training.learn(learner, samples[:2000], 0.0) > 0.08
    training.learn(learner, samples, 0.01)
    assert training.learn(learner, samples[:2000], 0.0) < 0.001
