"""Learns Shrine by self-play with PPO, and plays what it has learnt. Needs PyTorch.

python docs/examples/ppo.py train policy.pt [UPDATES]
python docs/examples/ppo.py serve policy.pt
"""

import sys
import time

import torch
from torch import nn

from shrine_ai import rl

GAMES, STEPS, MINIBATCH, WIDTH = 512, 64, 1024, 128
RATE, DISCOUNT, LAMBDA, CLIP, ENTROPY = 2e-3, 0.997, 0.9, 0.2, 0.01


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        high = torch.tensor(rl.OBSERVATION_HIGH)
        self.register_buffer("scale", torch.where(high > 2, 2 / high, 1))
        self.register_buffer("layout", torch.tensor(rl.LAYOUT_VERSION))
        self.layers = nn.Sequential(
            *(nn.Linear(len(high), WIDTH), nn.ReLU(), nn.Linear(WIDTH, WIDTH), nn.ReLU()),
            nn.Linear(WIDTH, len(rl.ACTION_NAMES) + 1),
        )

    def forward(self, observations, masks):
        """The log of each action's probability, and the value for the player to act."""
        out = self.layers(observations * self.scale)
        return out[..., 1:].masked_fill(~masks, -1e9).log_softmax(-1), out[..., 0]


@torch.no_grad()
def play(net, batch):
    """STEPS of every game, with the advantage and the return of each."""
    samples, outcomes = [], []
    for step in range(STEPS + 1):
        observations, masks = torch.tensor(batch.observations), torch.tensor(batch.masks)
        log_p, value = net(observations, masks)
        if step == STEPS:
            break
        totals = log_p.exp().cumsum(1)
        actions = (totals < (1 - torch.rand(GAMES, 1)) * totals[:, -1:]).sum(1, keepdim=True)
        samples.append((observations, masks, actions, log_p.gather(1, actions)[:, 0], value))
        movers = batch.players.copy()
        batch.step(actions[:, 0].numpy())
        # What comes next counts for the mover, or against them if it is the other player's.
        sign = torch.tensor(batch.players == movers) * 2 - 1
        outcomes.append((torch.tensor(batch.rewards), DISCOUNT * sign * torch.tensor(~batch.done)))
    advantage, advantages = 0, []
    for (*_, before), (rewards, carry) in zip(samples[::-1], outcomes[::-1], strict=True):
        advantage = rewards + carry * (value + LAMBDA * advantage) - before
        advantages.insert(0, advantage)
        value = before
    return *map(torch.cat, zip(*samples, strict=True)), torch.cat(advantages)


def train(path, updates=500):
    torch.manual_seed(0)
    net, batch, updates = Net(), rl.Batch(GAMES), int(updates)
    adam = torch.optim.Adam(net.parameters(), RATE, fused=True)
    for update in range(1, updates + 1):
        adam.param_groups[0]["lr"] = RATE * min(1, 2 - (update - 1) / (0.6 * updates))
        samples = play(net, batch)
        for rows in torch.randperm(GAMES * STEPS).split(MINIBATCH):
            observations, masks, actions, old, values, advantages = (it[rows] for it in samples)
            log_p, value = net(observations, masks)
            ratio = (log_p.gather(1, actions)[:, 0] - old).exp()
            gain = advantages / (advantages.std() + 1e-8)
            loss = -torch.min(ratio * gain, ratio.clamp(1 - CLIP, 1 + CLIP) * gain)
            loss += 2 * (value - values - advantages) ** 2 + ENTROPY * (log_p.exp() * log_p).sum(1)
            adam.zero_grad()
            loss.mean().backward()
            nn.utils.clip_grad_norm_(net.parameters(), 1)
            adam.step()
        if update % 50 == 0 or update == updates:
            torch.save(net.state_dict(), path)
            print(f"{update * GAMES * STEPS:,} steps in {time.process_time():.0f} s", flush=True)


def load_policy(path):
    net = Net().requires_grad_(False)
    net.load_state_dict(torch.load(path))
    if net.layout != rl.LAYOUT_VERSION:
        sys.exit(f"{path} was trained on layout {net.layout}")

    def policy(observation, mask):
        log_p, _ = net(torch.tensor(observation), torch.tensor(mask))
        return log_p.argmax(-1).numpy()

    return policy


if __name__ == "__main__":
    torch.set_num_threads(1)
    match sys.argv[1:]:
        case ["train", path, *updates]:
            train(path, *updates)
        case ["serve", path]:
            rl.serve(load_policy(path), name="PPO")
        case _:
            sys.exit(__doc__)
