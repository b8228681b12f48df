"""Finds the most legal moves that a decision can have: python benchmarks/most_moves.py

Only an action can have more than 85, the counters of nine cards under Fizzle=three. It is chosen
from eight cards at most, or from nine in a second round, which needs all four tokens. One more
card never takes a move away, and the colours are symmetric. So this bounds every hand of eight or
nine that is at least half black, and tries every table for those whose bound beats the best so far.
"""

import itertools

import numpy as np

from shrine_ai._game.cards import CARD_NAMES, names_of
from shrine_ai._jit.bits import popcount
from shrine_ai._jit.compiler.entries import kernel
from shrine_ai._jit.decorators import inline
from shrine_ai._jit.memory import new_record
from shrine_ai._kernels.core.cards import (
    ACES,
    COURT,
    FULL_PACK,
    KINDS,
    RANKS,
    copies,
    distinct,
    one,
    rank_counts,
    ranks_with,
    size,
    value,
)
from shrine_ai._kernels.core.movegen import generate
from shrine_ai._kernels.core.moves import MOVE_LIST
from shrine_ai._kernels.core.playout import _count_with_costs
from shrine_ai._kernels.core.state import ACTION, STATE

# Black tokens stand for either colour. The first field is full.
FIELDS = np.array([0x1111, *(a + b + c for a in (16, 0) for b in (256, 0) for c in (4096, 0))])
MOST_PAIRS = 7  # attacks on an Ace, or heals by a pair, that nine cards can give


def black_groups() -> list[tuple[np.ndarray, np.ndarray]]:
    """By size, the groups of black cards, and the most attacks or heals that each can give."""
    groups, sizes, sums = np.zeros(1, np.int64), np.zeros(1, np.int8), np.eye(1, 15, dtype=np.int16)
    for card in range(0, KINDS, 2):
        shifts = [np.eye(15, k=count * value(card), dtype=np.int16) for count in range(3)]
        groups = np.concatenate([groups + count * one(card) for count in range(3)])
        sizes = np.concatenate([sizes + count for count in range(3)])
        sums = np.concatenate([sums @ shift for shift in itertools.accumulate(shifts)])
        groups, sums, sizes = groups[sizes <= 9], sums[sizes <= 9], sizes[sizes <= 9]
    widest = (sums[:, :-2] + sums[:, 1:-1] + sums[:, 2:]).max(axis=1).astype(np.int64)
    return [(groups[sizes == count], widest[sizes == count]) for count in range(10)]


@inline
def count_runs(hand):
    colours, runs = rank_counts(distinct(hand)), 0
    for rank in range(RANKS):
        ways = 1
        for step in range(3):
            ways *= colours >> 4 * ((rank + step) % RANKS) & 15
        runs += ways
    return runs


@inline
def count_at(state, found, top):
    state.players[0].shrine = top
    return generate(state, found)


@inline
def fits(cards, tokens):
    counts = rank_counts(cards & (ACES | COURT)) + tokens
    return not (cards & cards >> 1 & FULL_PACK >> 1 or counts + 0x3333 & 0x8888)


@inline
def try_tables(state, found, hand, runs, sums, best):
    """`best` is the count, hand, both fields, both tops, the graveyard's top and the heal rule."""
    own, other = state.players[0], state.players[1]
    own.hand, own.held = hand, size(hand)
    for target in range(KINDS):
        for risen in range(KINDS):
            cards = hand + one(target) + one(risen)
            if copies(hand, target) + 1 + (risen == target) > 2 or copies(hand, risen) > 1:
                continue
            other.shrine = target
            state.grave = state.layers[0] = one(risen)
            # On an Ace nothing heals, and a full field takes no token: both are added as bounds.
            own.field = other.field = FIELDS[0]
            tokens = _count_with_costs(hand, ACES | COURT) + runs * (risen < 8)
            if count_at(state, found, 0) + runs + sums + tokens * (own.held == 8) <= best[0]:
                continue
            for mine in FIELDS[: 1 if own.held == 9 else len(FIELDS)]:
                for theirs in FIELDS:
                    own.field, other.field = mine, theirs
                    if not fits(cards, mine + theirs):
                        continue
                    if count_at(state, found, 0) + runs + sums <= best[0]:
                        continue
                    for choice in range(2 * KINDS):
                        top, state.rules.heal_sum = choice >> 1, choice & 1
                        count = count_at(state, found, top)
                        room = copies(cards, top) < 2 and fits(cards + one(top), mine + theirs)
                        if room and count > best[0]:
                            best[0], best[1], best[2], best[3] = count, hand, mine, theirs
                            best[4], best[5], best[6], best[7] = top, target, risen, choice & 1


@kernel
def try_hands(state, found, blacks, black_sums, reds, red_sums, best):
    for black in range(len(blacks)):
        for red in range(len(reds)):
            hand = blacks[black] + (reds[red] << 2)
            sums = max(black_sums[black], red_sums[red], MOST_PAIRS)
            # pass and steal; attacks and heals; two triplets and a quad a rank; daggers; tokens
            bound = 2 + 2 * sums + 3 * popcount(ranks_with(hand, 3))
            bound += 5 * _count_with_costs(hand, ACES)
            bound += _count_with_costs(hand, ACES | COURT) * (size(hand) == 8)
            runs = count_runs(hand)
            # A run can heal, be a token, attack, or be a dagger at five targets.
            if bound + runs * (2 + sums + 5) > best[0]:
                try_tables(state, found, hand, runs, sums, best)


def main() -> None:
    state, found, best = new_record(STATE), new_record(MOVE_LIST), np.zeros(8, np.int64)
    state["phase"], state["layer_count"] = ACTION, 1
    state["players"]["height"], state["players"]["held"] = 1, 2
    groups = black_groups()
    for reds, held in itertools.product(range(4, -1, -1), (9, 8)):
        try_hands(state, found, *groups[held - reds], *groups[reds], best)
    count, *groups, top, target, risen, heal_sum = best.tolist()
    hand, mine, theirs = (",".join(names_of(group)) for group in groups)
    print(f"{count} moves: hand {hand}, tokens of the ranks {mine} against {theirs},")
    print(f"shrine {CARD_NAMES[top]} against {CARD_NAMES[target]}, graveyard {CARD_NAMES[risen]},")
    print(f"Heal={'sum' if heal_sum else 'pair'}")


if __name__ == "__main__":
    main()
