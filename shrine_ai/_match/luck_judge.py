"""The referee's own judge, who sees both hands: what the cards did, and who is winning."""

import hashlib

from shrine_ai._engine.net_file import net_id, shipped_nets
from shrine_ai._game.game import Game, codes_of, state_of
from shrine_ai._game.records import Luck
from shrine_ai._seam import measuring
from shrine_ai._seam.measuring import GAUGE
from shrine_ai._seam.memory import clone_record, new_record
from shrine_ai._seam.playing import START, THE_JOKER

METHOD = 1  # in records: raise it when a game's figures would change


class LuckJudge:
    """For dealt games, in one thread."""

    def __init__(self) -> None:
        self.net = net_id()
        self._nets = shipped_nets()
        self._gauge = new_record(GAUGE)

    def luck(self, start: Game, game: Game, seed: int | None) -> Luck:
        """From `start` to `game`. With the `seed` of a fresh deal, the deal's own luck counts."""
        items = codes_of(game)[start.item_count :]
        # The same for both games of a pair, and unrelated to the cards that the seed deals.
        digest = hashlib.sha256(f"shrine luck {seed}".encode()).digest()
        self._gauge["rng"]["state"] = int.from_bytes(digest[:8], signed=True)
        world = clone_record(state_of(start))
        measuring.sum_luck(self._gauge, self._nets, world, items, seed is not None)
        return Luck(self.net, METHOD, tuple(round(x, 4) + 0 for x in self._gauge["luck"].tolist()))

    def fresh_turn(self, game: Game) -> int:
        """The turn's number if a round is about to start, and otherwise 0."""
        state = state_of(game)
        return int(state["turn"]) if state["phase"] == START else 0

    def awaits_joker(self, game: Game) -> bool:
        """Whether the Joker is still in the deck or face down."""
        state = state_of(game)
        return bool(state["deck"] + state["players"]["buried"].sum() >= THE_JOKER)

    def points(self, game: Game) -> float:
        """Player 1's expected points, at the start of a turn."""
        return measuring.appraise_world(self._gauge, self._nets, state_of(game))
