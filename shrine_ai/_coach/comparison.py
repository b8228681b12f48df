"""Two moves, played on in the same sampled worlds, from the mover's view alone."""

from collections.abc import Generator, Sequence
from functools import cached_property
from itertools import islice
from typing import Any, cast

import numpy as np

from shrine_ai._base.public import public
from shrine_ai._coach.answers import Answer, answers_in, likeliest, tell_likeliest
from shrine_ai._coach.causes import Prospect, causes_of, decisive_cause
from shrine_ai._coach.differences import MOVER, Difference, Futures, Subject, differences_in
from shrine_ai._engine.limits import choices_in
from shrine_ai._engine.net import Net, nets_of
from shrine_ai._explain.phrases import Phrase, Say
from shrine_ai._explain.state_document import table_json
from shrine_ai._explain.steps import Step
from shrine_ai._explain.words import Words
from shrine_ai._game.game import Game, knowledge_of
from shrine_ai._game.items import as_codes, spell_item
from shrine_ai._game.move import Move, code_of
from shrine_ai._seam import coaching
from shrine_ai._seam.coaching import FUTURE, FUTURES_SPACE, HORIZONS, STANDING, WORLDS_A_ROUND
from shrine_ai._seam.memory import new_record

_ROUNDS = 8
_LEAST_SECOND = 1 / 3  # of the first difference's weight, for a second to be worth reading


@public
class Comparison:
    """What speaks for `better` over `move`. Get one from `compare_moves`."""

    def __init__(self, view: Game, moves: Sequence[Move], futures: Futures, words: Words) -> None:
        self.move, self.better = moves
        self._view, self._futures, self._words = view, futures, words
        answers = [answers_in(each) for each in futures]
        self.reasons, told = _reasons(view, moves, futures, answers, words.say)
        self._told = [each.counts for each in told]
        self.answer = tell_likeliest(answers[0], 3 - (view.mover or 1), words.say)

    @cached_property
    def line(self) -> tuple[Step, ...]:
        """How the game typically goes on with `move`, as the mover would see it."""
        return self._steps(0)

    @cached_property
    def better_line(self) -> tuple[Step, ...]:
        """How it goes on with `better`, in the same world."""
        return self._steps(1)

    def to_json(self) -> dict[str, Any]:
        return {
            "reasons": [each.to_json() for each in self.reasons],
            "answer": self.answer and self.answer.to_json(),
            "line": [*map(_step_json, self.line)],
            "better_line": [*map(_step_json, self.better_line)],
        }

    def _steps(self, which: int) -> tuple[Step, ...]:
        future, game = self._futures[which, self._typical_world], self._view.copy()
        game.play_all(map(spell_item, future["items"][: future["length"]].tolist()))
        return tuple(self._words.steps(game, self._view.item_count))

    @cached_property
    def _typical_world(self) -> int:
        """One that shows the differences told of and the likeliest answer, and is else ordinary."""
        standings = self._futures["standings"]
        oddness = np.sum([_oddness(standings[name]) for name in STANDING.names or ()], axis=0)
        answers = answers_in(self._futures[0])
        usual = likeliest(answers)
        faults = np.array([answer != usual for answer in answers], int)
        for this, better in self._told:
            gaps = np.subtract(better, this, dtype=float)
            faults += 2 * (gaps * gaps.mean() <= 0)
        return int(np.lexsort((oddness, faults))[0])


def compare_moves(
    game: Game,
    move: Move | str,
    better: Move | str,
    *,
    words: Words | None = None,
    net: Net | None = None,
) -> Comparison:
    """Why `better` is better than `move`, by what the mover sees. A search says whether it is."""
    work = comparing(game, move, better, words=words, net=net)
    while True:
        try:
            next(work)
        except StopIteration as end:
            return cast(Comparison, end.value)


def comparing(
    game: Game,
    move: Move | str,
    better: Move | str,
    *,
    words: Words | None = None,
    net: Net | None = None,
) -> Generator[None, None, Comparison]:
    """`compare_moves`, which yields every few milliseconds."""
    view = game.shown_to()
    moves = [choices_in(view, [each])[0] for each in (move, better)]
    space, codes, rounds = new_record(FUTURES_SPACE), as_codes(map(code_of, moves)), []
    for _ in range(_ROUNDS):
        rounds.append(futures := np.zeros((len(moves), WORLDS_A_ROUND), FUTURE))
        coaching.play_futures(
            space, knowledge_of(view), nets_of(net or Net.shipped()), codes, futures
        )
        yield
    return Comparison(view, moves, np.hstack(rounds), words or Words(view.mover))


def _reasons(
    view: Game,
    moves: Sequence[Move],
    futures: Futures,
    answers: Sequence[list[Answer | None]],
    say: Say,
) -> tuple[tuple[Phrase, ...], list[Difference]]:
    mover = view.mover or 1
    this, better = (Prospect(view, move, mover) for move in moves)
    if decisive := decisive_cause(this, better, mover, say):
        return (decisive,), []
    found = differences_in(futures)
    causes = [it for it in causes_of(view, (this, better), found, answers, say) if it.weight]
    plain = sorted(causes, key=lambda it: -it.weight)[:1]
    if "attack" in (this.move.kind, this.move.use):  # that it is then gone teaches nothing
        found = [it for it in found if it.subject != ("attack", MOVER)]
    told = _worth_telling(found, plain[0].subjects if plain else ())
    phrases = [cause.phrase for cause in plain]
    for each in told:
        player = mover if each.side == MOVER else 3 - mover
        parts = {"player": player, "opponent": 3 - player, "turns": each.turns, **each.figures}
        phrases.append(say(f"reason.{each.fact.name}", **parts))
    return tuple(phrases or [say("reason.none_found")]), told


def _worth_telling(found: Sequence[Difference], plain: Sequence[Subject]) -> list[Difference]:
    """One or two. Of what a plain cause has said, only how long it lasts is news."""
    news = [it for it in found if it.subject not in plain or it.turns == HORIZONS[-1]] or found
    seconds = (
        it
        for it in news
        if it.subject != news[0].subject and it.weight >= _LEAST_SECOND * news[0].weight
    )
    return [*news[:1], *islice(seconds, 1)]


def _oddness(counts: Any) -> Any:
    """For each world, the squared distance from the means, in standard deviations."""
    distances = (counts - counts.mean(1, keepdims=True)) / (counts.std(1, keepdims=True) + 0.1)
    return (distances**2).sum((0, 2, 3))


def _step_json(step: Step) -> dict[str, Any]:
    return step.to_json() | {"table": table_json(step.tables[-1], step.player)}
