"""A match's progress on stderr: a bar on a terminal, and plain lines elsewhere."""

import sys
import time
from typing import Any, Self

from tqdm import tqdm

from shrine_ai._base.errors import excerpt
from shrine_ai._game.records import FAULTS, GameRecord
from shrine_ai._match.plan import game_number
from shrine_ai._match.statistics.estimates import estimate, luckless_estimate
from shrine_ai._match.summary import percent
from shrine_ai._match.tally import Tally
from shrine_ai._match.tuning.tally import TuningTally

_LINE_INTERVAL, _BAR_INTERVAL = 5.0, 0.2  # seconds


class _Bar(tqdm):  # type: ignore[type-arg]
    monitor_interval = 0  # no thread, which would keep the jobs from being forked


class Progress:
    """`start` and `advance` are the callbacks of `run_match`."""

    def __init__(self) -> None:
        self.tally: Tally | None = None
        self._bar: Any = None
        self._total: int | None = None
        self._resumed = 0
        self._started = self._printed = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()

    def start(self, tally: Tally, total: int | None) -> None:
        self.tally, self._total, self._resumed = tally, total, tally.games
        self._started = time.monotonic()
        if tally.games:
            _say(f"Resuming after {tally.games} games")
        if sys.stderr.isatty():
            self._bar = _Bar(
                total=total, initial=tally.games, unit="game", miniters=1, smoothing=0.02
            )

    def advance(self, tally: Tally, record: GameRecord) -> None:
        if record.end in FAULTS:
            loser = excerpt(record.players[record.result == "p1win"].name)
            _say(f"Game {game_number(record) + 1} ({record.end}): {loser} {record.detail}")
        now = time.monotonic()
        if self._bar is not None:
            if now > self._printed + _BAR_INTERVAL or tally.games == self._total:
                self._printed = now
                self._bar.set_postfix_str(_standing(tally), refresh=False)
            self._bar.update()
        elif now > self._printed + _LINE_INTERVAL or tally.games == self._total:
            self._printed = now
            if self._total is None:
                _say(f"{tally.games} games, {_standing(tally)}")
            else:
                pace = (now - self._started) / (tally.games - self._resumed)
                left = tqdm.format_interval(pace * max(0, self._total - tally.games))
                _say(f"{tally.games}/{self._total} games, {_standing(tally)}, {left} left")


def _standing(tally: Tally) -> str:
    if isinstance(tally, TuningTally):
        summary = tally.summary()
        if summary["gain_margin"]:
            return f"testing, gain {percent(summary['gain'], summary['gain_margin'])}"
        return excerpt(" ".join(f"{name}={value}" for name, value in summary["options"].items()))
    text = f"score {percent(tally.score(), estimate(tally.pairs()).score_margin)}"
    luckless = luckless_estimate(tally.luckless())
    if margin := luckless["luckless_margin"]:
        text += f", luckless {percent(luckless['luckless_score'], margin)}"
    return text + (f", LLR {tally.llr():.2f}" if tally.plan.sprt else "")


def _say(line: str) -> None:
    _Bar.write(line, file=sys.stderr)
