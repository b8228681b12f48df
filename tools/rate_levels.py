"""Measures the ten levels against each other, and writes the scale that `report` uses.

Run it when the net or the search has changed. It resumes if it is stopped.
"""

import json
from pathlib import Path

import click
import numpy as np

from shrine_ai import Net
from shrine_ai._match.limits import Limit
from shrine_ai._match.progress import Progress
from shrine_ai._match.ratings.levels import SCALE_FILE, TOP_LEVEL
from shrine_ai._match.run import Entrant, run_match
from tools import BUILD

_LIMIT = Limit(nodes=200)


@click.command(help=__doc__)
@click.option("--games", default=100, show_default=True, help="For each two levels.")
@click.option("--jobs", default=1, show_default=True)
@click.option("--out", type=Path, default=BUILD / "levels.jsonl", help="The match's file.")
def main(games: int, jobs: int, out: Path) -> None:
    out.parent.mkdir(exist_ok=True)
    commands = [f"shrine:{level}" for level in range(1, TOP_LEVEL + 1)]
    with Progress() as progress:
        tally = run_match(
            [Entrant(command, _LIMIT) for command in commands],
            games=games,
            seed=10,
            jobs=jobs,
            out=out,
            on_start=progress.start,
            on_game=progress.advance,
        )
    rated = {each["command"]: each for each in tally.summary()["ratings"]}
    elos, margins = np.array([[rated[it]["elo"], rated[it]["margin"]] for it in commands]).T
    levels = [  # the margins stay those about the ten's mean
        {"level": level, "elo": round(elo), "margin": round(margin)}
        for level, (elo, margin) in enumerate(zip(elos - elos[0], margins, strict=True), 1)
    ]
    scale = {"net": Net.shipped().id, "limit": str(_LIMIT), "games": tally.games, "levels": levels}
    Path(str(SCALE_FILE)).write_text(json.dumps(scale, indent=1) + "\n")


if __name__ == "__main__":
    main()
