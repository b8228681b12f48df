import csv
import shutil
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from cluster_support import running_cluster
from filelock import FileLock

from shrine_ai import Engine, Game
from shrine_ai._cli import cli
from shrine_ai._jit.memory import allocate
from shrine_ai._nets.net_file import INPUTS, load_nets, shipped_nets
from shrine_ai._nets.value_inputs import PENDING
from shrine_ai._train import trainer
from shrine_ai._train.learner import SAMPLE, learn, new_learner
from shrine_ai._train.run import Run
from shrine_ai._train.samples import play_samples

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
    result = train(folder, "--millions", 0.7, "--seed", 5)
    assert result.exit_code == 0, result.output
    return folder


def test_a_short_run_beats_its_random_start_and_can_be_played(short_run):
    (point,) = curve(short_run)
    assert int(point["positions"]) >= 700_000
    assert float(point["score_against_last"]) > 0.8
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
        assert train(tmp_path, "--millions", 0.7, "--seed", 5).exit_code != 0
    assert Run.load(tmp_path).iterations == 2
    assert train(tmp_path, "--millions", 0.7).exit_code == 0
    assert np.array_equal(weights(tmp_path), weights(short_run))


def test_a_cluster_trains_the_same_net(short_run, tmp_path):
    with running_cluster(tmp_path) as cluster:
        result = train(
            tmp_path / "run", "--millions", 0.7, "--seed", 5, "--scheduler", cluster.address
        )
    assert result.exit_code == 0, result.output
    assert np.array_equal(weights(tmp_path / "run"), weights(short_run))


def test_a_new_critic_leaves_the_other_nets_as_they_are(short_run, tmp_path):
    given, folder = short_run / "net.npz", tmp_path / "critic"
    assert train(folder, "--millions", 0.1, "--critic-for", given).exit_code == 0
    first = load_nets(folder / "net.npz").critic
    assert "the critic's error is 0." in train(folder, "--millions", 0.3).output
    assert train(folder, "--millions", 0.3, "--critic-for", given).exit_code == 0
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
    assert run.curve == [(600_000, 2500, 12.5, 0.05, 0.06, 0.49, 0.75, 0.01)]
    assert run.learners["value"]["weights"].sum(dtype=float) == 7.90625
    assert run.learners["critic"]["weights"].sum(dtype=float) == 7.90625 / 2
    assert run.learners["reader"]["momentum"].sum(dtype=float) == pytest.approx(0.25)
    assert train(tmp_path, "--millions", 0.7).exit_code == 0
    assert [point["games"] for point in curve(tmp_path)][:1] == ["2500"]
    assert Run.load(tmp_path).iterations == 4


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
    nets = [net.tobytes() for net in shipped_nets()]
    played = play_samples(nets, nets[0], (1,))
    for name, inputs in INPUTS.items():
        samples = played.samples[name]
        assert (samples["slots"] < inputs.sizes).all()
        idle = np.flatnonzero(~samples["slots"].any(axis=(0, 1))).tolist()
        assert idle == ([PENDING] if name == "critic" else [])  # nothing is, as a turn starts
        assert samples["target"][:, 0].mean() == pytest.approx(0.5, abs=0.05)


@pytest.mark.parametrize("signs", [[1], [1, -1]], ids=["one seat", "two seats"])
def test_the_learner_fits_a_function_that_needs_its_hidden_layers(signs):
    samples = allocate(SAMPLE, 400_000 * len(signs)).reshape(-1, len(signs))
    samples["slots"][..., :3] = np.random.default_rng(0).integers(2, size=(*samples.shape, 3))
    parities = samples["slots"].sum(axis=2) % 2
    odds = 16.0 ** ((parities - 0.5) @ signs)  # for one seat, the targets are 0.2 and 0.8
    samples["target"][:, 0] = odds / (1 + odds)
    learner = new_learner([2] * 64, seed=0)
    assert learn(learner, samples[:2000], 0.0) > 0.08
    learn(learner, samples, 0.01)
    assert learn(learner, samples[:2000], 0.0) < 0.001
