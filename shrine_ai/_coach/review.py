"""The review of one game. Its record adds who made each move, and how it ended."""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import groupby
from typing import Any

import numpy as np

from shrine_ai._base.errors import SearchError, quote
from shrine_ai._coach.loading import check_record
from shrine_ai._coach.makers import Makers
from shrine_ai._engine.engine import Engine, searchers_of
from shrine_ai._engine.net import nets_of
from shrine_ai._explain.steps import Step
from shrine_ai._explain.words import Words, reader_of
from shrine_ai._game.game import Game, block_of
from shrine_ai._game.records import GameRecord, Player
from shrine_ai._seam import coaching
from shrine_ai._seam.coaching import END_NAMES, MAKER_NAMES, MOST_NODES, REVIEW, VERDICT
from shrine_ai._seam.coaching import NODES as NODES
from shrine_ai._seam.memory import Block
from shrine_ai._seam.playing import RESULT_NAMES
from shrine_ai._seam.texts import ask_json, run

_ROLES = MAKER_NAMES.split()

Json = dict[str, Any]


def review(
    game: GameRecord | Game,
    *,
    nodes: int = NODES,
    words: Words | None = None,
    on_progress: Callable[[float], object] | None = None,
) -> Json:
    """The mistakes and the luck of a game that shows every card. docs/review.md has the keys."""
    work = Review(game, nodes)
    for done in work.run():
        if on_progress:
            on_progress(done)
    return work.report(words)


class Review:
    """Iterate over `run()` to the end, and then read `report()`."""

    def __init__(
        self,
        game: GameRecord | Game,
        nodes: int = NODES,
        engine: Engine | None = None,
        speaks_to_human: bool = False,
    ) -> None:
        if (
            isinstance(nodes, bool)
            or not isinstance(nodes, int | np.integer)
            or not 1 <= nodes <= MOST_NODES
        ):
            raise SearchError(f"{coaching.NODES_RANGE}, not {quote(nodes)}")
        if isinstance(game, Game):
            game = GameRecord.from_game(game, (Player("Player 1"), Player("Player 2")))
        self.record, self.game, self._makers = game, check_record(game), Makers(game)
        self._engine, played = engine or Engine(), block_of(self.game)
        self.block = Block(REVIEW, coaching.review_room(played))
        run(
            coaching.begin_review,
            self.block,
            played,
            searchers_of(self._engine).memory,
            int(nodes),
            0,
        )
        self._note_the_record()
        makers = {it["made_by"] for it in self.verdicts if it["seat"] + 1 == self.human}
        is_one_person = _ROLES.index("earlier") not in makers  # or "you" would name the wrong one
        self.reader = self.human if speaks_to_human and is_one_person else None

    @property
    def human(self) -> int | None:
        """The seat of the one person who played, if there was just one."""
        seats = [seat for seat, player in enumerate(self.record.players, 1) if player.human]
        return seats[0] if len(seats) == 1 else None

    @property
    def verdicts(self) -> Any:
        """The kernels' own records, one for each move."""
        count = self.block.record["count"]
        return np.frombuffer(self.block.memory, VERDICT, count, REVIEW.itemsize)

    @cached_property
    def steps(self) -> list[Step]:
        return Words(self.reader).steps(self.game)

    def confine(self, seats: list[int]) -> None:
        """To finding the mistakes among those seats' choices in this game itself, and no more."""
        found, head = self.verdicts, self.block.record
        is_new = found["item"] >= self._makers.first_new_item
        kept = found[np.isin(found["seat"] + 1, seats) & (found["forced"] == 0) & is_new]
        found[: len(kept)], head["count"], head["is_brief"] = kept, len(kept), True

    def run(self) -> Iterator[float]:
        """Yields the share of the work that is done, whenever that grows."""
        return (done for done, _ in groupby(self.slices()))

    def slices(self) -> Iterator[float]:
        """The same, about every millisecond."""
        searchers, nets, game = searchers_of(self._engine), nets_of(self._engine.net), self.game
        while (
            done := coaching.step_review(self.block, block_of(game), searchers.memory, nets)
        ) < 1:
            yield from (done for _ in searchers.steps(nets))
        yield 1.0

    def report(self, words: Words | None = None) -> Json:
        """docs/review.md describes the keys."""
        reader = reader_of(words or Words(self.reader))
        told: Json = ask_json(coaching.put_review, reader, self.block, block_of(self.game))
        for player, seated in zip(told["players"], self.record.players, strict=True):
            player["name"] = seated.name
        for move in told["moves"]:
            move["maker"] = self._makers.of(move["item"], move["player"]).name
            move["take_over"] = move["item"] in self._makers.take_overs
        return told

    def _note_the_record(self) -> None:
        record, head = self.record, self.block.record
        if record.result:
            head["recorded_winner"] = RESULT_NAMES.split().index(record.result)
            head["end"] = 0 if record.result == "draw" else END_NAMES.split().index(record.end)
        for verdict in self.verdicts:
            role = self._makers.of(verdict["item"], verdict["seat"] + 1).role
            verdict["made_by"] = _ROLES.index(role)
