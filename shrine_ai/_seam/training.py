"""Self-play, and the learner."""

from shrine_ai._jit.signatures import Buffer
from shrine_ai._kernels.learning import arena, belief_games, learner, selfplay
from shrine_ai._kernels.learning.arena import ARENA
from shrine_ai._kernels.learning.belief_games import BELIEF_GAMES
from shrine_ai._kernels.learning.learner import (
    KEPT,
    SAMPLE,
    Learner,
    blank_learner,
    learner_from,
    new_learner,
    quantize,
)
from shrine_ai._kernels.nets.net import NET
from shrine_ai._seam.loading.entry import entry
from shrine_ai._seam.searching import NETS

SAMPLES = Buffer(learner.SAMPLE, 3)

play_games = entry(selfplay.play_games, ARENA, NETS, int, SAMPLES, SAMPLES, SAMPLES)
play_belief_games = entry(
    belief_games.play_belief_games, belief_games.BELIEF_GAMES, NETS, NET, SAMPLES
)
play_match = entry(arena.play_match, ARENA, NET, NET, int, returns=float)
learn = entry(learner.learn, learner.LEARNER, SAMPLES, float, returns=float)
