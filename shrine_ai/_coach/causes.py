"""Causes that a player can see at once. One is named only if the rollouts bear it out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from shrine_ai._coach.answers import Answer
from shrine_ai._coach.differences import (
    MOVER,
    OPPONENT,
    Difference,
    Subject,
    figures_of,
    sure_gain,
)
from shrine_ai._explain.effects import ending_for
from shrine_ai._explain.phrases import Phrase, Say
from shrine_ai._explain.vocabulary import token_of
from shrine_ai._game.game import Game
from shrine_ai._game.move import Move

_LEAST_ANSWERED = 0.25  # how much oftener the opponent must use what a move leaves them


class Cause(NamedTuple):
    phrase: Phrase
    weight: float
    subjects: tuple[Subject, ...]  # of the differences that bear it out


class Prospect:
    """A move, and the table as it will be if it is allowed."""

    def __init__(self, view: Game, move: Move, mover: int) -> None:
        _, self.table, self.may_be_stopped, result = view.preview(move)
        self.move, self.ends = move, ending_for(mover, result)
        self.shrine = self.table.shrines[mover - 1]
        self.own_jack, self.their_jack = (
            bool(token_of(self.table.fields[seat], "J")) for seat in (mover - 1, 2 - mover)
        )
        self._hand = self.table.hands[mover - 1]

    def held(self, rank: str) -> int:
        return sum(card[0] == rank for card in self._hand)


def decisive_cause(this: Prospect, better: Prospect, mover: int, say: Say) -> Phrase | None:
    """One beside which nothing else is worth saying."""
    wins, this_wins = (it.ends == "win" and not it.may_be_stopped for it in (better, this))
    if wins and not this_wins:
        return say("reason.wins")
    if this.ends == "loss" and better.ends != "loss":
        return say("reason.loses", player=mover)
    return None


def causes_of(
    view: Game,
    moves: Sequence[Prospect],
    differences: Sequence[Difference],
    answers: Sequence[list[Answer | None]],
    say: Say,
) -> Iterator[Cause]:
    (this, better), table, mover = moves, view.table(), view.mover or 1
    had_jack, they_had_jack = (token_of(table.fields[it], "J") for it in (mover - 1, 2 - mover))
    own_aces, their_aces = ("aces", MOVER), ("aces", OPPONENT)
    jacks = [(topic, side) for topic in ("jack", "spare jack") for side in (MOVER, OPPONENT)]
    shrines = ("shrine", MOVER), ("shrine", OPPONENT)

    def cause(name: str, *subjects: Subject, **parts: object) -> Cause:
        weight = sum(
            next((it.weight for it in differences if it.subject == each), 0) for each in subjects
        )
        phrase = say(f"reason.{name}", player=mover, opponent=3 - mover, **parts)
        return Cause(phrase, weight, subjects)

    def answered(answer: Answer) -> dict[str, float] | None:
        counts = np.array([[each == answer for each in row] for row in answers])
        return figures_of(counts) if sure_gain(counts, -1) >= _LEAST_ANSWERED else None

    if this.their_jack and not better.their_jack:
        yield cause("spares_jack" if they_had_jack else "allows_jack", ("jack", OPPONENT))
    if better.own_jack and not this.own_jack:
        yield cause("loses_jack" if had_jack else "makes_no_jack", ("jack", MOVER))
    if better.move.kind == "steal":
        yield cause("skips_steal", ("steals", MOVER))

    takes_ace, takes_jack = (answered(Answer("take_prize", rank)) for rank in "AJ")
    keeps_ace, keeps_jack = (better.held(rank) > this.held(rank) for rank in "AJ")
    if better.move.kind == "take" and (keeps_ace or keeps_jack):
        prizes = [own_aces, their_aces] if keeps_ace else jacks
        yield cause("misses_prize", *prizes, target="A" if keeps_ace else "J")
    elif keeps_ace and takes_ace:
        yield cause("gives_ace", own_aces, their_aces, **takes_ace)
    elif keeps_ace:
        yield cause("spends_ace", own_aces)
    elif keeps_jack and not takes_jack and (had_jack or not this.own_jack):
        yield cause("spends_jack", ("spare jack", MOVER), ("jack", MOVER))
    if takes_ace:
        yield cause("leaves_prize", their_aces, target="A", **takes_ace)
    if takes_jack:
        yield cause("leaves_prize", *jacks, target="J", **takes_jack)

    if stops := answered(Answer("block")):
        yield cause("is_blocked", ("hand", MOVER), ("attack", MOVER), **stops)
    elif len(this.move.cards) > 1 and better.move.kind in ("pass", "allow") and not keeps_ace:
        yield cause("spends_hand", ("hand", MOVER), total=len(this.move.cards))
    if this.move.kind == "allow" and better.move.kind == "fizzle" and better.may_be_stopped:
        yield cause("spares_hand", ("hand", OPPONENT))

    if better.ends == "win" and this.ends != "win":
        yield cause("spares_last", *shrines)
    top = this.shrine[-1:]
    is_new_top = top not in (better.shrine[-1:], table.shrines[mover - 1][-1:], ("?",), ())
    if is_new_top and (attacks := answered(Answer("attack"))):
        yield cause("exposes_top", *shrines, card=top[0], **attacks)
    if len(this.shrine) < min(len(better.shrine), len(table.shrines[mover - 1])):
        yield cause("loses_card", *shrines, total=len(this.shrine))
