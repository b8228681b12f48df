"""The luck of a game, and the bench's fixed work."""

from functools import partial

from shrine_ai._jit.signatures import Buffer
from shrine_ai._kernels.coach import luck
from shrine_ai._kernels.coach.luck import GAUGE, HANDICAPS
from shrine_ai._kernels.core.rng import RNG
from shrine_ai._kernels.core.state import RULES, STATE
from shrine_ai._kernels.engine import bench, samples
from shrine_ai._kernels.engine.bench import BENCH
from shrine_ai._kernels.engine.memory import ENGINE
from shrine_ai._kernels.engine.samples import POSITIONS_PER_GAME, SAMPLE
from shrine_ai._kernels.learning import timed_games
from shrine_ai._kernels.nets.net import NET
from shrine_ai._kernels.nets.policy import JUDGE
from shrine_ai._kernels.text.text import TEXT
from shrine_ai._seam.loading.entry import entry
from shrine_ai._seam.playing import ITEMS
from shrine_ai._seam.searching import NETS

sum_luck = entry(luck.sum_luck, luck.GAUGE, NETS, STATE, ITEMS, int)
appraise_world = entry(luck.appraise_world, luck.GAUGE, NETS, STATE, returns=float)
play_random_games = entry(timed_games.play_random_games, STATE, RNG, int)
play_net_games = entry(timed_games.play_net_games, STATE, Buffer(JUDGE), NET, RNG, int)

_of_benches = partial(entry, unit="benches")
bench_on = _of_benches(bench.bench_on, TEXT, BENCH, ENGINE, NETS, float)
open_sample = _of_benches(samples.open_sample, TEXT, SAMPLE, RULES, int)
sample_on = _of_benches(samples.sample_on, TEXT, SAMPLE, ENGINE, NETS)
show_position = _of_benches(samples.show_position, TEXT, SAMPLE, int)
