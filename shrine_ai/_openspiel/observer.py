"""What a player observes: the history as text, and the present table as text and as a tensor."""

from dataclasses import replace
from typing import Any

import numpy as np
import pyspiel

from shrine_ai._game.cards import names_of
from shrine_ai._game.table import snapshot
from shrine_ai._openspiel.world import DEALING, World
from shrine_ai._seam import playing
from shrine_ai._seam.playing import COUNTER, KINDS, OVER, REPLY, TRIAD_SHRINE_LIMIT, UNSEEN, Cards

# Where there are two rows, the observer's own is the first.
_SHAPES = {
    "player": (2,),
    "hands": (2, KINDS),
    "shown": (2, KINDS),
    "hand_sizes": (2,),
    "shrines": (2, TRIAD_SHRINE_LIMIT, KINDS + 1),
    "fields": (2, KINDS),
    "grave": (KINDS,),
    "grave_top": (KINDS,),
    "table": (KINDS,),
    "phase": (OVER + 1,),
    "mover": (2,),
    "action": (playing.MOVE_KINDS,),
    "target": (playing.SHRINE + 1,),
    "powers_spent": (4,),
    "counters": (4,),
}
_SHIFTS = 2 * np.arange(KINDS)


class Observer:
    """OpenSpiel's PyObserver."""

    def __init__(self, kind: Any, params: Any) -> None:
        if params:
            raise ValueError(f"Shrine's observer has no parameters, but was given {params}")
        self._public = kind.public_info
        self._recall, self._private = kind.perfect_recall, kind.private_info
        self.tensor: Any = None
        self.dict: dict[str, Any] = {}
        if not self._recall:
            sizes = [int(np.prod(shape)) for shape in _SHAPES.values()]
            self.tensor = np.zeros(sum(sizes), np.float32)
            pieces = np.split(self.tensor, np.cumsum(sizes)[:-1])
            for (name, shape), piece in zip(_SHAPES.items(), pieces, strict=True):
                self.dict[name] = piece.reshape(shape)

    def string_from(self, state: Any, player: int) -> str:
        world: World = state.world
        seats = self._seats(player)
        if not self._public:
            cards = world.private_cards if self._recall or world.phase == DEALING else world.hand
            return " ".join(f"hand{seat + 1} {','.join(cards(seat)) or '-'}" for seat in seats)
        if self._recall or world.phase == DEALING:
            return world.position(seats)
        first, second = (
            (names_of(_hand(owner, seat in seats)) + ("?",) * owner["held"])[: owner["held"]]
            for seat, owner in enumerate(world.state["players"])
        )
        table = replace(snapshot(world.state), hands=(first, second))
        text = f"{table} phase {table.phase} p{world.mover + 1}"
        return f"{text} action {table.action}" if table.action else text

    def set_from(self, state: Any, player: int) -> None:
        if self._recall:
            return
        world: World = state.world
        core, parts = world.state, self.dict
        self.tensor.fill(0)
        parts["player"][player] = 1
        if core is None:
            return
        for row, seat in enumerate((player, 1 - player)):
            owner, is_seen = core["players"][seat], seat in self._seats(player)
            if is_seen or self._public:
                parts["hands"][row] = _counts(_hand(owner, is_seen))
        if self._public:
            self._set_public(world, player)

    def _set_public(self, world: World, player: int) -> None:
        core, parts = world.state, self.dict
        for row, seat in enumerate((player, 1 - player)):
            owner = core["players"][seat]
            parts["shown"][row] = _counts(owner["shown"])
            parts["hand_sizes"][row] = owner["held"]
            parts["fields"][row] = _counts(owner["field"])
            from_top = int(owner["shrine"]).to_bytes(int(owner["height"]), "little")
            for depth, card in enumerate(from_top):
                parts["shrines"][row, depth, KINDS if card == UNSEEN else card] = 1
        parts["grave"][:] = _counts(core["grave"])
        if core["layer_count"]:
            top_layer = int(core["layers"][core["layer_count"] - 1])
            parts["grave_top"][top_layer.bit_length() - 1 >> 1] = 1
        parts["table"][:] = _counts(core["table"])
        parts["phase"][world.phase] = parts["mover"][world.mover ^ player] = 1
        if world.phase in (REPLY, COUNTER):
            action = int(core["action"])
            parts["action"][playing.kind_of(action)] = 1
            if playing.is_dagger(action):
                parts["target"][playing.argument_of(action)] = 1
        parts["powers_spent"][:] = core["spent"] >> np.arange(4) & 1
        parts["counters"][:] = (
            core["turn"] / world.rules.turn_limit,
            core["deck_size"] / (2 * KINDS),
            core["second_round"],
            core["joker"] != 0,
        )

    def _seats(self, player: int) -> tuple[int, ...]:
        if self._private == pyspiel.PrivateInfoType.SINGLE_PLAYER:
            return (player,)
        return (0, 1) if self._private == pyspiel.PrivateInfoType.ALL_PLAYERS else ()


def _hand(owner: Any, is_seen: bool) -> Cards:
    return int(owner["hand" if is_seen else "shown"])


def _counts(cards: Cards) -> Any:
    return cards >> _SHIFTS & 3
