"""Compares our rules with the yardstick's, position by position: python benchmarks/crosscheck.py"""

import itertools
import subprocess
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import numpy as np
from traces import ROW, record

from shrine_ai import Rules
from shrine_ai._game.rules import CHOICES
from shrine_ai._kernels.core.cards import ACES, NO_CARD
from shrine_ai._kernels.core.moves import MOVE_KINDS
from shrine_ai._kernels.core.state import DRAW_CARD, DRAWN, OVER, SEARCH_DECK
from tools.c_programs import build

RULE_SETS = [Rules(*choice, turn_limit=150) for choice in itertools.product(*CHOICES.values())]


def compare(program: Path, rows: np.ndarray) -> None:
    """Raises at the first position whose table or moves the yardstick has otherwise."""
    answer = subprocess.run(program, input=rows.tobytes(), capture_output=True).stdout
    theirs = np.frombuffer(answer, ROW, len(answer) // ROW.itemsize)
    for index in np.flatnonzero(rows[: len(theirs)] != theirs)[:1]:
        ours, other = rows[index], theirs[index]
        fields = [name for name in ROW.names if not np.array_equal(ours[name], other[name])]
        details = "".join(f"\n{name}: ours {ours[name]}, theirs {other[name]}" for name in fields)
        raise click.ClickException(f"position {index}, after {rows[index - 1]}, differs:{details}")
    if len(theirs) < len(rows):
        raise click.ClickException(f"the yardstick stopped at position {len(theirs)}")


def coverage(rows: np.ndarray) -> dict[str, int]:
    """How often each thing came up that a comparison should meet."""
    sides, phase = rows["sides"], rows["phase"]
    kinds = rows["item"][phase < DRAW_CARD] >> 59 & 31
    cases = {
        **{f"move kind {kind}": kinds == kind for kind in range(MOVE_KINDS)},
        **{f"phase {each}": phase == each for each in range(OVER + 1)},
        "Ace token": sides["field"] & ACES != 0,
        "shrine of seven": sides["height"] == 7,
        "hand of ten": sides["held"] == 10,
        "empty deck": rows["deck_size"] == 0,
        "fruitless search": (phase == SEARCH_DECK) & (rows["item"] == NO_CARD),
        "drawn game": (phase == OVER) & (rows["actor"] == DRAWN),
    }
    return {name: int(happened.sum()) for name, happened in cases.items()}


@click.command()
@click.option("--positions", type=click.IntRange(1), default=3_600_000, show_default=True)
@click.option("--seed", default=0, show_default=True)
def main(positions: int, seed: int) -> None:
    """Shares the positions out among all twelve rule sets."""
    seen: Counter[str] = Counter()
    batches = len(RULE_SETS) * -(-positions // 1_200_000)
    size = -(-positions // batches)
    with TemporaryDirectory() as folder:
        program = build(Path(__file__).parent / "replay.c", Path(folder), "-O1")
        for batch, rules in zip(range(batches), itertools.cycle(RULE_SETS)):
            rows = record(rules, size, seed * batches + batch)
            compare(program, rows)
            seen.update(coverage(rows))
    for name, count in seen.items():
        click.echo(f"{name:<18}{count:>12,}")
    click.echo(f"All {size * batches:,} positions agree.")


if __name__ == "__main__":
    main()
