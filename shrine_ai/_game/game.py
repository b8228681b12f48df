"""A game: its history, its table, and what each player has seen of them."""

import operator
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

import numpy as np

from shrine_ai._base.errors import NotationError, PositionError, quote_word
from shrine_ai._base.public import public
from shrine_ai._game.backfill import Sample
from shrine_ai._game.blocks import change, items_in, new_game, view_of
from shrine_ai._game.cards import check_text
from shrine_ai._game.events import Event, Preview
from shrine_ai._game.items import Codes, as_codes, read_item, spell_item
from shrine_ai._game.move import Move, code_of, move_list, move_of
from shrine_ai._game.rules import DEFAULT_RULES, Rules, check_rules, set_core_rules
from shrine_ai._game.table import Table, describe_phase, snapshot, table_from
from shrine_ai._seam import playing
from shrine_ai._seam.memory import Block, new_record
from shrine_ai._seam.playing import ALL_SEEING, DRAW_CARD, OVER, STATE, Knowledge, State
from shrine_ai._seam.texts import ask, ask_json, run

_RESULTS = playing.RESULT_NAMES.split()


@public
class Game:
    """A game of Shrine. Make one with `from_seed` or `from_position`.

    A *dealt* game knows every card and resolves chance itself. A *told* game knows what its
    position and items show, and waits to be told each outcome. Players are numbered 1 and 2, and
    where a view is asked for, 0 is a spectator.
    """

    def __init__(self, block: Block, rules: Rules, sample: Sample | None = None) -> None:
        self._rules, self._sample = rules, sample
        self._views: dict[int, Game] = {}  # as last asked for; replaced, so that copies share them
        self._table: Table | None = None
        self._hold(block)

    @classmethod
    def from_seed(cls, seed: int, rules: Rules = DEFAULT_RULES) -> "Game":
        """The dealt game of a seed from 0 to 2**128 - 1."""
        return Game.from_position(f"fen seed {read_seed(seed)}", rules)

    @classmethod
    def from_position(cls, text: str, rules: Rules = DEFAULT_RULES) -> "Game":
        """Reads whatever may follow the protocol's `position`."""
        block, core_rules = new_game(len(check_text(text)) // 3), _core_rules(check_rules(rules))
        return Game(change(playing.parse_position, block, core_rules, text), rules)

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def is_dealt(self) -> bool:
        return bool(self._record["is_dealt"])

    @property
    def hides_cards(self) -> bool:
        """Whether a first hand or a draw is written as `?`."""
        return bool(playing.hides_cards(self._past()))

    @property
    def item_count(self) -> int:
        """The length of the history."""
        return int(self._record["history"]["count"])

    @property
    def mover(self) -> int | None:
        """The player who decides next; None if chance is due or the game is over."""
        return int(self._state["mover"]) + 1 if self._state["phase"] < DRAW_CARD else None

    @property
    def next(self) -> str:
        """Who acts next: "p1", "p2", "chance" or "none"."""
        if mover := self.mover:
            return f"p{mover}"
        return "none" if self.result else "chance"

    @property
    def awaited(self) -> str:
        """What must happen next, such as "p2 must reply to take"."""
        return describe_phase(self._state)

    @property
    def result(self) -> str | None:
        """Once the game is over, "p1win", "p2win" or "draw"."""
        return _RESULTS[self._state["winner"]] if self._state["phase"] == OVER else None

    def legal_moves(self) -> list[Move]:
        """Empty if nobody is to move. Raises PositionError if the mover's hand is not known."""
        found = move_list()
        count = run(playing.list_moves, self._block, found)
        return list(map(move_of, found["moves"][:count].tolist()))

    def play(self, move: Move | str) -> None:
        """Plays a move or, in a told game, an outcome such as "+9r". A refusal changes nothing."""
        self._change(playing.play_item, _read_one(move))

    def play_all(self, items: Iterable[Move | str] | str) -> None:
        """Plays a list of items, or their text. A refusal of any changes nothing."""
        if isinstance(items, str):
            self._change(playing.parse_items, items)
        else:
            self._change(playing.play_codes, as_codes(map(_read_one, items)))

    def undo(self) -> str:
        """Takes back the last `play` and returns its item. In a dealt game its chance goes too."""
        undone = run(playing.take_back, self._block)
        self._views, self._table = {}, None
        return spell_item(undone)

    def preview(self, move: Move | str) -> Preview:
        """What a move would do if the opponent allowed it. It may be one from an unseen hand."""
        code = code_of(Move.parse(move) if isinstance(move, str) else move)
        told = ask_json(playing.put_preview, self._block, code)
        events = [Event(**event) for event in told["events"]]
        return Preview(events, table_from(told["table"]), told["may_be_stopped"], told["result"])

    def events(self, player: int | None = None, since: int = 0) -> list[Event]:
        """Every movement of a card from item `since` on; with a player, as that player saw it."""
        since, viewer = check_since(since), viewer_of(player)
        return [Event(**it) for it in ask_json(playing.put_events, block_of(self), viewer, since)]

    def sample(self, seed: int) -> "Game":
        """A dealt game with the unseen cards placed at random, as this view holds likely.

        A dealt game is sampled from its mover's view.
        """
        sample = Sample(self._shown_to(None)._block.copy(), read_seed(seed))
        return Game(sample.deal(), self.rules, sample)

    def history(self, player: int | None = None) -> list[str]:
        """The items so far, chance included; with a player, as that player saw them."""
        return ask(playing.put_items, self._past(), viewer_of(player)).split()

    def position(self, player: int | None = None) -> str:
        """The game as "fen FIELDS moves ITEMS"; with a player, as that player saw it."""
        return ask(playing.put_position, self._past(), viewer_of(player))

    def until(self, count: int) -> "Game":
        """A new told game of the first `count` items, which shows all that this one does."""
        count = check_since(count, "a count of items is a whole number")
        return Game(view_of(block_of(self), ALL_SEEING, count), self.rules)

    def view(self, player: int) -> "Game":
        """A new told game, holding only what that player has seen."""
        return self._view(player).copy()

    def shown_to(self, player: int | None = None) -> "Game":
        """What a search is given: a copy of a told game, or a view of a dealt one.

        With no player, that is the view of whoever is to move, or whom chance serves.
        """
        return self._shown_to(player).copy()

    def table(self) -> Table:
        """The table now. A dealt game shows both hands, so show a player `view(player).table()`."""
        self._table = self._table or snapshot(self._state)
        return self._table

    def copy(self) -> "Game":
        twin = Game(self._block.copy(), self.rules, self._sample)
        twin._views, twin._table = self._views.copy(), self._table
        return twin

    def __copy__(self) -> "Game":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "Game":
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        if not self.is_dealt:
            return Game.from_position, (self.position(), self.rules)
        items = map(spell_item, items_in(self._block)[self._record["first_item"] :].tolist())
        replay = [item for item in items if not item.startswith("+")], None, None, Game.play_all
        seed = int.from_bytes(self._record["seed"].tobytes())
        if self._sample:
            return Game.sample, (Game(self._sample.view, self.rules), seed), *replay
        return Game.from_seed, (seed, self.rules), *replay

    def __repr__(self) -> str:
        kind = "dealt" if self.is_dealt else "told"
        return f"<Game: {kind}, {self.item_count} items, next {self.next}>"

    def _hold(self, block: Block) -> None:
        self._block, self._record = block, block.record
        record = self._record
        self._state = record["deal"]["world"] if record["is_dealt"] else record["knowledge"]["view"]

    def _change(self, entry: Callable[..., Any], *arguments: Any) -> None:
        block, self._table = change(entry, self._block, *arguments), None
        if block is not self._block:
            self._hold(block)

    def _past(self) -> Any:
        return block_of(self).record["history"]

    def _view(self, player: int) -> "Game":
        """Only for reading."""
        if player is None:
            raise PositionError("a player is 1 or 2, or 0 for a spectator, not None")
        viewer, view = viewer_of(player), self._views.get(player)
        if view is None or view.item_count < self.item_count:
            block = view_of(block_of(self), viewer, self.item_count, view._block if view else None)
            view = self._views[viewer] = Game(block, self.rules)
        return view

    def _shown_to(self, player: int | None) -> "Game":
        if not self.is_dealt:
            return self
        return self._view(int(self._state["mover"]) + 1 if player is None else player)


# What the package's own layers may have of a game, beyond what users can.


def block_of(game: Game) -> Block:
    """Its GAME, for an entry point. Only for reading."""
    if game._sample:
        game._sample.fill(game._block)
    return game._block


def told_game(world: State, items: Codes, rules: Rules) -> Game:
    """Of a world that has just been dealt."""
    start = new_game(0)
    playing.note_deal(start.record["history"]["fields"], world)
    return Game(change(playing.play_codes, view_of(start, ALL_SEEING, 0), items), rules)


def knowledge_of(game: Game, player: int | None = None) -> Knowledge:
    """The record of `shown_to`, which is all that a search may read. Only for reading."""
    return game._shown_to(player)._record["knowledge"]


def state_of(game: Game) -> State:
    """The core's record of the table: in a dealt game, with every hidden card. Only for reading."""
    return game._state


def codes_of(game: Game) -> Codes:
    """The history as the core writes it."""
    return items_in(block_of(game)).copy()


def viewer_of(player: int | None) -> int:
    """As the kernels take it."""
    if player not in (0, 1, 2, None):
        raise PositionError(f"a player is 1 or 2, or 0 for a spectator, not {quote_word(player)}")
    return ALL_SEEING if player is None else int(player)


def check_since(since: Any, meaning: str = "since is an item's index") -> int:
    if isinstance(since, bool) or not isinstance(since, int | np.integer) or since < 0:
        raise PositionError(f"{meaning}, from 0, not {quote_word(since)}")
    return min(int(since), 1 << 62)


def read_seed(seed: Any) -> int:
    """The error does not quote it, since a near miss would give a game away."""
    number = operator.index(seed) if hasattr(seed, "__index__") else -1
    if not 0 <= number < 1 << 8 * playing.SEED_BYTES:
        raise PositionError(playing.SEED_RANGE)
    return number


@lru_cache(64)
def _core_rules(rules: Rules) -> Any:
    state = new_record(STATE)
    set_core_rules(state, rules)
    return state["rules"]


def _read_one(move: Move | str) -> int:
    if isinstance(move, Move):
        return code_of(move)
    if isinstance(move, str):
        return read_item(move).code
    raise NotationError(f"{quote_word(move)} is not one move")
