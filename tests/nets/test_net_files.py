import random
import zipfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from test_critic import appraise_world

from shrine_ai import Engine, Game, OptionError, Rules
from shrine_ai._engine import net_file
from shrine_ai._engine.archive import MOST_BYTES, ArchiveError
from shrine_ai._engine.net import nets_of
from shrine_ai._game.game import knowledge_of, state_of
from shrine_ai._jit.compiler.entries import kernel
from shrine_ai._jit.memory import allocate, clone_record, new_record
from shrine_ai._kernels.core.rng import new_rng
from shrine_ai._kernels.nets.net import ACCUMULATOR, chance_from, evaluate
from shrine_ai._kernels.nets.reader import describe_guess
from shrine_ai._kernels.nets.value_inputs import VALUE_INPUTS

SAMPLE = Path(__file__).parent.parent / "samples" / "net-v1.npz"


@pytest.fixture
def raw_winrates(monkeypatch):
    def without_curve(net):
        fitted = clone_record(nets_of(net).fitted)
        fitted["points"] = fitted["values"]
        return nets_of(net)._replace(fitted=fitted)

    monkeypatch.setattr("shrine_ai._engine.engine.nets_of", without_curve)


@kernel
def read_hand(reader, accumulator, knowledge, hand, rng):
    describe_guess(accumulator.slots, knowledge, hand, reader.architecture, rng)
    return evaluate(reader, accumulator)[0]


def opinions(path=None):
    """Sums over a game of random moves, so that every input of each net counts."""
    game, choose = Game.from_seed(4, Rules("sum", "three", "recycle")), random.Random(4).choice
    engine, accumulator = Engine(eval_file=path), new_record(ACCUMULATOR)
    both_seats = allocate(ACCUMULATOR, 2)
    values = appraisals = readings = 0
    while game.mover and len(game.history()) < 400:
        values += sum(line.winrate for line in engine.search(game, nodes=1).lines)
        appraisals += appraise_world(nets_of(engine.net).critic, both_seats, state_of(game))
        hand = int(state_of(game)["players"][2 - game.mover]["hand"])
        readings += read_hand(
            nets_of(engine.net).reader, accumulator, knowledge_of(game), hand, new_rng(1)
        )
        game.play(choose(sorted(game.legal_moves(), key=str)))
    return values, appraisals, readings


@pytest.mark.usefixtures("raw_winrates")
def test_a_version_1_net_still_means_the_same():
    assert opinions(SAMPLE) == pytest.approx((216.971782, 161.839410, 161.734375), abs=1e-6)


def test_a_version_2_net_still_means_the_same():
    path = SAMPLE.with_name("net-v2.npz")
    assert opinions(path) == pytest.approx((302.536580, 152.590282, -28.705261), abs=1e-6)
    nets, game = net_file.load_nets(path), Game.from_position("fen seed 1 moves draw")
    assert (nets.value["impatience"], nets.fitted["lapse_rates"][1]) == (0.002, 0.75)
    assert Engine(eval_file=path).search(game, nodes=1).turns_left == pytest.approx(204.555305)


def test_the_shipped_net_is_small_and_survives_a_round_trip(tmp_path):
    assert len(net_file._SHIPPED.read_bytes()) < 3_000_000
    copy = tmp_path / "my nets" / "été.npz"
    copy.parent.mkdir()
    net_file.save_nets(net_file.shipped_nets(), copy)
    assert opinions(str(copy)) == opinions()


@pytest.mark.usefixtures("raw_winrates")
def test_the_compiled_net_computes_what_its_weights_say():
    engine, game = Engine(), Game.from_seed(3)
    net = net_file.shipped_nets().value
    for _ in range(60):
        move = game.legal_moves()[-1]
        winrate = engine.search(game, nodes=1, moves=[move]).winrate
        slots = engine._searchers.first["space"]["judges"][game.mover - 1]["accumulator"]["slots"]
        assert (slots[: len(VALUE_INPUTS.sizes)] < VALUE_INPUTS.sizes).all()
        summed = net["rows"][net["first_row"] + slots].sum(axis=0) + net["row_bias"]
        weights = net["hidden"].reshape(-1, 32, 2).transpose(0, 2, 1).reshape(-1, 32)
        hidden = (np.maximum(summed, 0) @ weights + net["hidden_bias"]) // 2048
        log_odds, _ = (net["output"] @ np.maximum(hidden, 0) + net["output_bias"]) / 1024 / 4096
        assert winrate == pytest.approx(1 / (1 + np.exp(-log_odds)), abs=1e-6)
        game.play(move)


@given(st.floats(-30, 30))
def test_the_portable_sigmoid_is_a_sigmoid(log_odds):
    assert chance_from(log_odds) == pytest.approx(1 / (1 + np.exp(-log_odds)), rel=1e-3, abs=1e-9)


def rewrite(path, **changes):
    arrays = dict(np.load(SAMPLE)) | changes
    np.savez(path, **{name: array for name, array in arrays.items() if array is not None})


def bomb(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("format.npy", bytes(MOST_BYTES + 1))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: None, "no such file"),
        (Path.mkdir, "not a file"),
        (Path.touch, "damaged"),
        (lambda path: path.write_text("hello"), "not a Shrine AI net"),
        (lambda path: path.write_bytes(SAMPLE.read_bytes()[:-200]), "damaged"),
        (lambda path: np.savez(path, weights=np.ones(3)), "not a Shrine AI net"),
        (lambda path: rewrite(path, format=np.array([print], object)), "not a Shrine AI net"),
        (lambda path: rewrite(path, version=np.int64(3)), "version 3"),
        (lambda path: rewrite(path, **{"reader.rows": None}), "reader.rows is missing"),
        (lambda path: rewrite(path, **{"value.output": np.ones(5, "i4")}), "wrong shape"),
        (lambda path: rewrite(path, **{"value.rows": np.ones((1024, 256), "i2")}), "other inputs"),
        (bomb, "more than 64 MB"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, spoil, cause):
    spoil(tmp_path / "bad.npz")
    with pytest.raises(OptionError, match=f"bad.npz.*{cause}"):
        Engine(eval_file=tmp_path / "bad.npz")


@settings(max_examples=150)
@given(where=st.floats(0, 1, exclude_max=True), bit=st.integers(0, 7))
def test_a_flipped_bit_is_refused_or_harmless(tmp_path_factory, where, bit):
    path, raw = tmp_path_factory.getbasetemp() / "flipped.npz", bytearray(SAMPLE.read_bytes())
    raw[int(where * len(raw))] ^= 1 << bit
    path.write_bytes(raw)
    try:
        nets = net_file.load_nets(path)
    except ArchiveError:
        return
    assert nets == net_file.load_nets(SAMPLE)
