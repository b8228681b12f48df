"""A game: its history, its table, and what each player has seen of them."""

from collections.abc import Iterable
from typing import Any, Protocol, Self

import numpy as np

from shrine_ai._base.errors import IllegalMoveError, NotationError, PositionError, quote
from shrine_ai._base.numbers import whole_number
from shrine_ai._base.public import public
from shrine_ai._game.cards import split_words
from shrine_ai._game.dealer import Dealer, Start
from shrine_ai._game.events import Event, Preview, trace
from shrine_ai._game.fields import Fields
from shrine_ai._game.follower import REASONS, Follower
from shrine_ai._game.items import Codes, as_codes, read_item, spell_item
from shrine_ai._game.move import Move, code_of, move_list, move_of
from shrine_ai._game.rules import DEFAULT_RULES, Rules, check_rules
from shrine_ai._game.table import Table, describe_phase, result_of, snapshot
from shrine_ai._seam import playing
from shrine_ai._seam.playing import (
    ACCEPTED,
    ALLOW,
    COUNTER,
    DRAW_CARD,
    REPLY,
    UNSEEN,
    Knowledge,
    State,
    encode,
    size,
)


class Keeper(Protocol):
    """Who keeps a game's cards: a `Dealer` or a `Follower`."""

    rules: Rules
    state: State

    @property
    def knowledge(self) -> Knowledge | None: ...

    def play(self, items: Codes) -> tuple[Codes, int, str | None]:
        """Plays up to a refusal. Returns the new history, how many were played, and any reason."""

    def take_back(self, history: Codes) -> "tuple[Keeper, int] | None":
        """A keeper who stands before the last `play`, and the length of the history there."""

    def past(self, history: Codes) -> tuple[Fields, Codes]:
        """The game as it is written down."""

    def copy(self) -> Self: ...


@public
class Game:
    """A game of Shrine. Make one with `from_seed` or `from_position`.

    A *dealt* game knows every card and resolves chance itself. A *told* game knows what its
    position and items show, and waits to be told each outcome. Players are numbered 1 and 2, and
    where a view is asked for, 0 is a spectator.
    """

    def __init__(self, keeper: Keeper, history: Codes) -> None:
        self._keeper = keeper
        self._history = history  # replaced and never changed, so that copies can share it
        self._views: dict[int, Game] = {}  # as last asked for; likewise
        self._texts: dict[int | None, tuple[int, str]] = {}  # each `position`, and its items' count
        self._table: Table | None = None

    @classmethod
    def from_seed(cls, seed: int, rules: Rules = DEFAULT_RULES) -> "Game":
        """The dealt game of a seed from 0 to 2**128 - 1."""
        return dealt_game(Start(seed, check_rules(rules)))

    @classmethod
    def from_position(cls, text: str, rules: Rules = DEFAULT_RULES) -> "Game":
        """Reads whatever may follow the protocol's `position`."""
        words, rules = split_words(text), check_rules(rules)
        split = words.index("moves") if "moves" in words else len(words)
        match words[:split]:  # no error quotes these words, which may hold a seed or a hand
            case ["startpos"]:
                game = Game.from_seed(0, rules)
            case ["fen", "seed", digits] if (seed := whole_number(digits)) is not None:
                game = Game.from_seed(seed, rules)
            case ["fen", "seed", *_]:
                raise NotationError("seed takes one whole number; moves follow the word `moves`")
            case ["fen", *fields]:
                game = told_game(Fields.read(fields), as_codes([]), rules)
            case _:
                raise NotationError(
                    "a position is `startpos`, `fen seed N` or `fen FIELDS`,"
                    " and then `moves ...` if there are any"
                )
        game._play(_read_words(words[split:]))
        return game

    @property
    def rules(self) -> Rules:
        return self._keeper.rules

    @property
    def is_dealt(self) -> bool:
        return self._keeper.knowledge is None

    @property
    def hides_cards(self) -> bool:
        """Whether a first hand or a draw is written as `?`."""
        return UNSEEN in (fields := self._past(None)[0]).hand1 + fields.hand2 or (
            "+?" in self.history()
        )

    @property
    def item_count(self) -> int:
        """The length of the history."""
        return len(self._history)

    @property
    def mover(self) -> int | None:
        """The player who decides next; None if chance is due or the game is over."""
        state = self._keeper.state
        return int(state["mover"]) + 1 if state["phase"] < DRAW_CARD else None

    @property
    def next(self) -> str:
        """Who acts next: "p1", "p2", "chance" or "none"."""
        if mover := self.mover:
            return f"p{mover}"
        return "none" if self.result else "chance"

    @property
    def awaited(self) -> str:
        """What must happen next, such as "p2 must reply to take"."""
        return describe_phase(self._keeper.state)

    @property
    def result(self) -> str | None:
        """Once the game is over, "p1win", "p2win" or "draw"."""
        return result_of(self._keeper.state)

    def legal_moves(self) -> list[Move]:
        """Empty if nobody is to move. Raises PositionError if the mover's hand is not known."""
        mover = self.mover
        if mover is None:
            return []
        state, found = self._keeper.state, move_list()
        own = state["players"][mover - 1]
        if size(int(own["hand"])) < own["held"]:
            raise PositionError(f"p{mover} is to move, but hand{mover} is not known")
        return list(map(move_of, found["moves"][: playing.generate(state, found)].tolist()))

    def play(self, move: Move | str) -> None:
        """Plays a move or, in a told game, an outcome such as "+9r". A refusal changes nothing."""
        self._play(as_codes([_read_one(move)]))

    def play_all(self, items: Iterable[Move | str] | str) -> None:
        """Plays a list of items, or their text. A refusal of any changes nothing."""
        if isinstance(items, str):
            codes = _read_words(split_words(items))
        else:
            codes = as_codes(map(_read_one, items))
        before = vars(self) | {"_keeper": self._keeper.copy()} if len(codes) > 1 else {}
        try:
            self._play(codes)
        except IllegalMoveError:
            vars(self).update(before)
            raise

    def undo(self) -> str:
        """Takes back the last `play` and returns its item. In a dealt game its chance goes too."""
        if not (earlier := self._keeper.take_back(self._history)):
            raise IllegalMoveError("there is no move to take back")
        self._keeper, kept = earlier
        undone, self._history = int(self._history[kept]), self._history[:kept]
        self._views, self._texts, self._table = {}, {}, None
        return spell_item(undone)

    def preview(self, move: Move | str) -> Preview:
        """What a move would do if the opponent allowed it. It may be one from an unseen hand."""
        state, code = (
            self._keeper.state,
            code_of(Move.parse(move) if isinstance(move, str) else move),
        )
        verdict = playing.check_move(state, code) if self.mover else None
        if verdict != ACCEPTED:
            raise self._refusal(code, REASONS.get(verdict or ACCEPTED))
        events, after = trace(state, as_codes([code]), first=self.item_count)
        if after["phase"] in (REPLY, COUNTER):
            events, after = trace(state, as_codes([code, _ALLOW]), first=self.item_count)
        stoppable = bool(playing.may_be_stopped(state, code))
        return Preview(events, snapshot(after), stoppable, result_of(after))

    def events(self, player: int | None = None, since: int = 0) -> list[Event]:
        """Every movement of a card from item `since` on; with a player, as that player saw it."""
        check_since(since)
        fields, items = self._past(player)
        return trace(fields.opening(self.rules), items, min(since, len(items)))[0]

    def sample(self, seed: int) -> "Game":
        """A dealt game with the unseen cards placed at random, as this view holds likely.

        A dealt game is sampled from its mover's view.
        """
        view = self._shown_to(None)
        assert isinstance(view._keeper, Follower)
        return dealt_game(Start(seed, self.rules, view._keeper, view._history))

    def history(self, player: int | None = None) -> list[str]:
        """The items so far, chance included; with a player, as that player saw them."""
        return list(map(spell_item, self._past(player)[1].tolist()))

    def position(self, player: int | None = None) -> str:
        """The game as "fen FIELDS moves ITEMS"; with a player, as that player saw it."""
        count, text = self._texts.get(player, (0, ""))  # a referee asks after every move
        fields, news = self._past(player, count)
        if not count:
            text = f"fen {fields} moves" if len(news) else f"fen {fields}"
        text = " ".join([text, *map(spell_item, news.tolist())])
        self._texts[player] = count + len(news), text
        return text

    def until(self, count: int) -> "Game":
        """A new told game of the first `count` items, which shows all that this one does."""
        check_since(count, "a count of items is a whole number")
        fields, items = self._past(None)
        return told_game(fields, items[:count], self.rules)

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
        self._table = self._table or snapshot(self._keeper.state)
        return self._table

    def copy(self) -> "Game":
        twin = Game(self._keeper.copy(), self._history)
        twin._views, twin._table = self._views.copy(), self._table
        return twin

    def __copy__(self) -> "Game":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "Game":
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        dealer = self._keeper
        if not isinstance(dealer, Dealer):
            return Game.from_position, (self.position(), self.rules)
        start, moves = dealer.start, list(map(spell_item, dealer.moves_in(self._history).tolist()))
        if start.told is None:
            return Game.from_seed, (start.seed, self.rules), moves, None, None, Game.play_all
        view = told_game(start.fields, start.told, self.rules)
        return Game.sample, (view, start.seed), moves, None, None, Game.play_all

    def __repr__(self) -> str:
        kind = "dealt" if self.is_dealt else "told"
        return f"<Game: {kind}, {self.item_count} items, next {self.next}>"

    def _play(self, items: Codes) -> None:
        """Those before a refused one stay played."""
        if not len(items):
            return
        news, played, reason = self._keeper.play(items)
        self._history, self._table = np.concatenate([self._history, news]), None
        if played < len(items):
            raise self._refusal(int(items[played]), reason)

    def _refusal(self, item: int, reason: str | None) -> IllegalMoveError:
        cause = self.awaited + (f", and {reason}" if reason and not self.result else "")
        where = f"item {self.item_count + 1}, turn {self._keeper.state['turn']}"
        return IllegalMoveError(f"{quote(spell_item(item))} is illegal ({where}): {cause}")

    def _past(self, player: int | None, start: int = 0) -> tuple[Fields, Codes]:
        fields, items = self._keeper.past(self._history)
        if player is None:
            return fields, items[start:]
        if player not in (0, 1, 2):
            raise PositionError(f"a player is 1 or 2, or 0 for a spectator, not {quote(player)}")
        seen = items[start:].copy()
        playing.hide_items(seen, int(player))
        return fields.seen_by(player), seen

    def _view(self, player: int) -> "Game":
        """Only for reading."""
        view = self._views.get(player)
        if view is None or view.item_count < self.item_count:
            if player is None:
                raise PositionError("a player is 1 or 2, or 0 for a spectator, not None")
            fields, news = self._past(player, view.item_count if view else 0)
            view = view.copy() if view else told_game(fields, as_codes([]), self.rules)
            view._play(news)
            self._views[player] = view
        return view

    def _shown_to(self, player: int | None) -> "Game":
        if not self.is_dealt:
            return self
        return self._view(int(self._keeper.state["mover"]) + 1 if player is None else player)


_ALLOW = encode(ALLOW, 0, 0)

# What the package's own layers may have of a game, beyond what users can.


def dealt_game(start: Start) -> Game:
    return Game(Dealer(start), start.history)


def told_game(fields: Fields, items: Codes, rules: Rules) -> Game:
    game = Game(Follower(fields, rules), items[:0])
    game._play(items.copy())
    return game


def knowledge_of(game: Game, player: int | None = None) -> Knowledge:
    """The record of `shown_to`, which is all that a search may read. Only for reading."""
    return game._shown_to(player)._keeper.knowledge


def state_of(game: Game) -> State:
    """The core's record of the table: in a dealt game, with every hidden card. Only for reading."""
    return game._keeper.state


def codes_of(game: Game) -> Codes:
    """The history as the core writes it. Only for reading."""
    return game._past(None)[1]


def check_since(since: object, meaning: str = "since is an item's index") -> None:
    if type(since) is not int or since < 0:
        raise PositionError(f"{meaning}, from 0, not {quote(since)}")


def _read_one(move: Move | str) -> int:
    if isinstance(move, Move):
        return code_of(move)
    if isinstance(move, str) and len(words := split_words(move)) == 1:
        return read_item(words[0]).code
    raise NotationError(f"{quote(move)} is not one move")


def _read_words(words: Iterable[str]) -> Codes:
    return as_codes([read_item(word).code for word in words if word != "moves"])
