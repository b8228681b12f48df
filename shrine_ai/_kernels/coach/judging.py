"""Judging a move by a search of what its player knew, and choosing the moves to check."""

import math

from shrine_ai._jit.decorators import compact
from shrine_ai._kernels.coach.grades import (
    CERTAIN,
    LEAST_LOSS,
    NO_GRADE,
    POINT,
    chance_of,
    grade_of,
    is_decisive,
)
from shrine_ai._kernels.coach.habits import habit_of
from shrine_ai._kernels.coach.prospects import is_same_idea, sure_ending
from shrine_ai._kernels.coach.verdicts import (
    PLAYER,
    Review,
    Verdict,
    gap_of,
    verdict_at,
)
from shrine_ai._kernels.core.moves import DISCARD, PASS, STEAL, kind_of
from shrine_ai._kernels.core.state import State
from shrine_ai._kernels.search.interface import Finding, Findings
from shrine_ai._kernels.search.levels import is_obvious
from shrine_ai._kernels.words.titles import GOES_ON, LOSS, WIN

_MOST_SUSPECTS, _MOST_HOPEFULS = 100, 20  # moves that seem bad, and good, and are checked
_LEAST_GAIN = 6 * POINT  # of a good move over every other idea


@compact
def judge(verdict: Verdict, view: State, findings: Findings) -> None:
    """A move's rival is the best of all, or if that is much the same, the best other idea."""
    lines, move, played, best, runner_up = findings.lines, verdict.move, 0, -1, -1
    for index in range(findings.count):
        line = lines[index]
        played = index if line.pv[0] == move else played
        if best < 0 or _sureness(view, line) > _sureness(view, lines[best]):
            best = index
        if runner_up < 0 and not is_same_idea(line.pv[0], move):
            runner_up = index
    _weigh(verdict, view, lines[played], lines[1 - played if verdict.is_checked else best])
    if runner_up >= 0 and is_same_idea(move, verdict.rival) and not _is_suspect(verdict):
        _weigh(verdict, view, lines[played], lines[runner_up])


@compact
def choose_checks(review: Review) -> None:
    """The moves that seem worst, and those that seem most clearly good."""
    for round_ in range(_MOST_SUSPECTS + (0 if review.is_brief else _MOST_HOPEFULS)):
        found, most = -1, -1
        for index in range(review.count):
            verdict = verdict_at(review, index)
            is_due = _is_suspect(verdict) if round_ < _MOST_SUSPECTS else _seems_good(verdict)
            if is_due and not verdict.is_checked and abs(gap_of(verdict)) > most:
                found, most = index, abs(gap_of(verdict))
        if found >= 0:
            verdict_at(review, found).is_checked = True


@compact
def mark(verdict: Verdict) -> None:
    """Screening picks the largest of many noisy gaps, so only a check can prove one."""
    is_proven = int(verdict.is_checked and abs(gap_of(verdict)) > verdict.margin)
    rival = verdict.rival_chance
    verdict.grade = grade_of(verdict.chance, verdict.ending, rival, verdict.rival_ending, is_proven)
    verdict.is_good = is_proven and verdict.grade == NO_GRADE and _seems_good(verdict)


@compact
def _weigh(verdict: Verdict, view: State, own: Finding, rival: Finding) -> None:
    verdict.chance, verdict.ending = _prospect(view, own)
    verdict.rival_chance, verdict.rival_ending = _prospect(view, rival)
    verdict.margin = chance_of(math.sqrt(own.gap_margin**2 + rival.gap_margin**2))
    verdict.rival, verdict.habit = rival.pv[0], habit_of(view, verdict.move, rival.pv[0])


@compact
def _is_suspect(verdict: Verdict) -> bool:
    return gap_of(verdict) >= LEAST_LOSS or is_decisive(verdict.ending, verdict.rival_ending)


@compact
def _seems_good(verdict: Verdict) -> bool:
    """Clearly the only good move, and not one that a beginner would make without a thought."""
    kind, is_open = kind_of(verdict.move), verdict.ending == verdict.rival_ending == GOES_ON
    is_idle = kind == PASS and not is_obvious(verdict.rival)
    is_found = not (is_obvious(verdict.move) or is_idle or kind in (STEAL, DISCARD))
    return is_found and is_open and verdict.made_by == PLAYER and -gap_of(verdict) >= _LEAST_GAIN


@compact
def _sureness(view: State, line: Finding) -> int:
    ending = sure_ending(view, line.pv[0])
    return 1 if ending == WIN else -1 if ending == LOSS else 0


@compact
def _prospect(view: State, line: Finding) -> tuple[int, int]:
    """A search cannot tell a sure win from a likely one, nor a loss from a hopeless game."""
    ending = sure_ending(view, line.pv[0])
    return CERTAIN if ending == WIN else 0 if ending == LOSS else chance_of(line.winrate), ending
