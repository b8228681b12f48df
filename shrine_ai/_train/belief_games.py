"""Games in which each player keeps a full belief. They teach the reader, and use the search."""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._belief.knowledge import (
    KNOWLEDGE,
    chance_item,
    follow_item,
    sample_world,
    start_knowing,
)
from shrine_ai._core.cards import NO_CARD, Card, pick
from shrine_ai._core.chance import chance_pool, happen, seen_by
from shrine_ai._core.movegen import generate
from shrine_ai._core.moves import Move
from shrine_ai._core.play import play
from shrine_ai._core.rng import RNG, below, random_bits, uniform
from shrine_ai._core.state import OVER, STATE, is_decision, player, unknown_cards
from shrine_ai._core.views import hide_from
from shrine_ai._jit.decorators import inline, kernel, routine
from shrine_ai._jit.memory import copy_record
from shrine_ai._nets.net import Net, Nets, reset
from shrine_ai._nets.policy import JUDGE, judge_moves, look_at
from shrine_ai._nets.reader import describe_hand
from shrine_ai._search.net.candidates import Candidates
from shrine_ai._search.net.root import search_alone
from shrine_ai._search.net.tree import Nodes
from shrine_ai._search.net.workspace import Workspace
from shrine_ai._train.selfplay import (
    LONGEST_STRETCH,
    deal_for_training,
    explore,
    is_cut_short,
    is_played_out,
    record_move,
)

BELIEF_GAMES = np.dtype(
    [
        ("judges", JUDGE, (2,)),
        ("knowledge", KNOWLEDGE, (2,)),
        ("world", STATE),
        ("guess", STATE),
        ("rng", RNG),
    ]
)
BeliefGames: TypeAlias = Any

_READING_SHARE = 0.5  # of choices
_SEARCH_SHARE = 0.001
_NODES = 200
_LEAST_TRIALS = 8
_TRIALS_PER_COPY = 4  # a searched value is steadier than a played one, so it counts more often


@kernel
def play_belief_games(
    games: BeliefGames,
    search: tuple[Workspace, Nodes, Candidates],
    nets: Nets,
    rival: Net,
    hands: Any,
    values: Any,
) -> int:
    """Fills `hands` with the reader's samples. Returns how many `values` the search gave."""
    world, rng = games.world, games.rng
    hand_count = value_count = 0
    while hand_count < len(hands) - 1:
        deal_for_training(world, rng)
        open_game(games)
        # The reader must cope with other styles, so one seat is often careless or out of date.
        odd_seat, uses_rival, care = below(rng, 3), below(rng, 2), uniform(rng) ** 2
        plays_out = is_played_out(rng)
        while run_told_chance(games) and world.turn <= LONGEST_STRETCH:
            judge, index, is_odd = games.judges[world.mover], 0, world.mover == odd_seat
            if generate(world, judge.found) > 1:
                if uniform(rng) < _READING_SHARE and hand_count < len(hands) - 1:
                    hand_count += _add_true_and_false_hand(games, hands, hand_count)
                if uniform(rng) < _SEARCH_SHARE:
                    value_count = _add_search(games, search, nets, values, value_count)
                look_at(judge, world)
                reset(judge.accumulator)
                best = judge_moves(judge, rival if is_odd and uses_rival else nets.value)
                index = explore(judge, best, 0.01 + 0.15 * care * is_odd, 0.1 * care * is_odd, rng)
                if not plays_out and is_cut_short(judge.log_odds[best], rng):
                    break
            play_told_move(games, judge.found.moves[index])
    return value_count


@routine
def open_game(games: BeliefGames) -> None:
    """Gives each player their view of a world that has just been dealt."""
    for seat in range(2):
        copy_record(games.knowledge[seat]["view"], games.world)
        hide_from(games.knowledge[seat]["view"], seat)
        start_knowing(games.knowledge[seat])


@routine
def run_told_chance(games: BeliefGames) -> bool:
    """`run_chance`, telling each player what they see."""
    world = games.world
    while not is_decision(world):
        if world.phase == OVER:
            return False
        pool = chance_pool(world)
        tell_outcome(games, pick(pool, games.rng) if pool else NO_CARD)
    return True


@routine
def tell_outcome(games: BeliefGames, card: Card) -> None:
    for seat in range(2):
        follow_item(games.knowledge[seat], chance_item(seen_by(games.world, seat, card)))
    happen(games.world, card)


@routine
def play_told_move(games: BeliefGames, move: Move) -> None:
    for seat in range(2):
        follow_item(games.knowledge[seat], move)
    play(games.world, move)


@inline
def _add_true_and_false_hand(games: BeliefGames, hands: Any, count: int) -> int:
    knowledge, other = games.knowledge[games.world.mover], games.world.mover ^ 1
    if not unknown_cards(player(knowledge["view"], other)):
        return 0
    sample_world(knowledge, games.guess, games.rng)
    describe_hand(hands[count].slots, knowledge, player(games.world, other).hand)
    describe_hand(hands[count + 1].slots, knowledge, player(games.guess, other).hand)
    hands[count].target, hands[count + 1].target = 1, 0
    return 2


@inline
def _add_search(
    games: BeliefGames,
    search: tuple[Workspace, Nodes, Candidates],
    nets: Nets,
    values: Any,
    count: int,
) -> int:
    workspace, nodes, candidates = search
    knowledge, judge = games.knowledge[games.world.mover], games.judges[games.world.mover]
    workspace.rng.state = random_bits(games.rng)
    leader = search_alone(workspace, knowledge, nets, nodes, candidates, _NODES)
    look_at(judge, games.world)
    for index in range(workspace.sound_moves):
        trials = workspace.sweeps if index == leader else candidates[index].trials
        for _ in range(trials // _TRIALS_PER_COPY * (trials >= _LEAST_TRIALS)):
            if count < len(values) and record_move(judge, candidates[index].move, values[count]):
                values[count].target = workspace.outlook.gap + candidates[index].gap
                count += 1
    return count
