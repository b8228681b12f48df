"""Why one move is better than another."""

import json
from collections.abc import Generator
from functools import cached_property
from typing import Any, cast

from shrine_ai._base.public import public
from shrine_ai._engine.net import Net, nets_of
from shrine_ai._explain.phrases import phrase_from, phrases_from
from shrine_ai._explain.steps import Step
from shrine_ai._explain.words import Words, reader_of
from shrine_ai._game.game import Game, block_of
from shrine_ai._game.items import spell_item
from shrine_ai._game.move import Move, code_of
from shrine_ai._seam import coaching
from shrine_ai._seam.coaching import COMPARISON
from shrine_ai._seam.memory import new_record
from shrine_ai._seam.texts import ask, run


@public
class Comparison:
    """What speaks for `better` over `move`. Get one from `compare_moves`."""

    def __init__(self, view: Game, found: Any, words: Words) -> None:
        self._view, self._words = view, words
        self._json = ask(coaching.put_comparison, reader_of(words), found)
        futures = found["futures"]["after"][:, found["typical"]]
        self._lines = [list(map(spell_item, it["line"][: it["length"]].tolist())) for it in futures]
        self.move, self.better = (Move.parse(line[0]) for line in self._lines)
        told = self.to_json()
        self.reasons = phrases_from(told["reasons"])
        self.answer = phrase_from(told["answer"]) if told["answer"] else None

    @cached_property
    def line(self) -> tuple[Step, ...]:
        """How the game typically goes on with `move`, as the mover would see it."""
        return self._steps(self._lines[0])

    @cached_property
    def better_line(self) -> tuple[Step, ...]:
        """How it goes on with `better`, in the same world."""
        return self._steps(self._lines[1])

    def to_json(self) -> dict[str, Any]:
        return dict(json.loads(self._json))

    def _steps(self, items: list[str]) -> tuple[Step, ...]:
        game = self._view.copy()
        game.play_all(items)
        return tuple(self._words.steps(game, self._view.item_count))


def compare_moves(
    game: Game,
    move: Move | str,
    better: Move | str,
    *,
    words: Words | None = None,
    net: Net | None = None,
) -> Comparison:
    """Why `better` is better than `move`, by what the mover sees. A search says whether it is."""
    work = comparing(game, move, better, words, net)
    while True:
        try:
            next(work)
        except StopIteration as end:
            return cast(Comparison, end.value)


def comparing(
    game: Game, move: Move | str, better: Move | str, words: Words | None, net: Net | None
) -> Generator[None, None, Comparison]:
    """`compare_moves`, which yields about every millisecond."""
    view, found, nets = game.shown_to(), new_record(COMPARISON), nets_of(net or Net.shipped())
    codes = [code_of(Move.parse(str(each))) for each in (move, better)]
    run(coaching.begin_comparison, found, block_of(view), *codes)
    while coaching.step_comparison(found, nets) < 1:
        yield
    return Comparison(view, found, words or Words(view.mover))
