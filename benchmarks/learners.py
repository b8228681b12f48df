"""Our learner against PyTorch on the same net, samples and batches. Needs `pip install torch`."""

from time import process_time

import numpy as np
import torch

from shrine_ai import __version__
from shrine_ai._engine.net_file import shipped_nets
from shrine_ai._kernels.learning.learner import BATCH, new_learner
from shrine_ai._kernels.nets.net import HIDDEN, ROWS, WIDTH
from shrine_ai._seam import training
from shrine_ai._train.samples import play_shares


def torch_learner(samples, first_row):
    filled = samples["slots"] > 0
    rows = torch.from_numpy((samples["slots"] + first_row).astype(np.int64)[filled])
    starts = torch.from_numpy(np.concatenate([[0], filled.sum(axis=1).cumsum()]))
    targets = torch.from_numpy(samples["points"].copy())
    layers = torch.nn
    bag = layers.EmbeddingBag(ROWS, WIDTH, mode="sum", include_last_offset=True)
    layers.init.normal_(bag.weight, std=0.05)
    rest = layers.Sequential(
        layers.ReLU(), layers.Linear(WIDTH, HIDDEN), layers.ReLU(), layers.Linear(HIDDEN, 1)
    )
    adam = torch.optim.AdamW([*bag.parameters(), *rest.parameters()], fused=True)

    def one_pass():
        for at in range(0, len(samples), BATCH):
            offsets = starts[at : at + BATCH + 1]
            log_odds = rest(bag(rows[offsets[0] : offsets[-1]], offsets - offsets[0]))[:, 0]
            loss = layers.functional.binary_cross_entropy_with_logits
            loss(log_odds, targets[at : at + BATCH]).backward()
            adam.step()
            adam.zero_grad()

    return one_pass


def main():
    torch.set_num_threads(1)
    nets = [net.tobytes() for net in shipped_nets()[:3]]
    shares = play_shares(__version__, nets, None, [(seed,) for seed in range(100)])
    samples = np.concatenate([share.values for share in shares]).reshape(-1, 1, 1)
    ours = new_learner("value", 0)
    for name, one_pass in (
        ("Shrine AI", lambda: training.learn(ours, samples, 1e-3)),
        ("PyTorch", torch_learner(samples[:, 0, 0], ours["first_row"])),
    ):
        one_pass()
        started = process_time()
        for _ in range(5):
            one_pass()
        print(f"{name:10} {5 * len(samples) / (process_time() - started):10,.0f} samples a second")


if __name__ == "__main__":
    main()
