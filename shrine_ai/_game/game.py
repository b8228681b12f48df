"""A game: its history, its table, and what each player has seen of them."""

from collections.abc import Sequence
from typing import Any

from shrine_ai._base.errors import IllegalMoveError, NotationError, PositionError, quote
from shrine_ai._base.numbers import whole_number
from shrine_ai._core.cards import UNSEEN, size
from shrine_ai._core.dealing import list_moves
from shrine_ai._core.state import DRAW_CARD, OVER
from shrine_ai._game.backfill import backfill
from shrine_ai._game.cards import split_words
from shrine_ai._game.dealer import Dealer, move_list
from shrine_ai._game.events import Event, Trace
from shrine_ai._game.fields import Fields
from shrine_ai._game.follower import Follower
from shrine_ai._game.items import OUTCOMES, Item, read_item
from shrine_ai._game.move import Move
from shrine_ai._game.rules import DEFAULT_RULES, Rules
from shrine_ai._game.sample import Sample
from shrine_ai._game.table import Table, describe_phase, snapshot

_RESULTS = ("p1win", "p2win", "draw")


class Game:
    """A game of Shrine. Make one with `from_seed` or `from_position`.

    A *dealt* game knows every card and resolves chance itself. A *told* game knows what its
    position and items show, and waits to be told each outcome. Players are numbered 1 and 2.
    """

    def __init__(self, cards: Dealer | Follower, rules: Rules) -> None:
        self._cards = cards
        self._rules = rules
        self._items: list[Item] = []
        # The rest follows from those, and catches up only when it is asked for.
        self._drawers: list[int] = []  # for each item, the player who alone saw it, or 0
        self._replay: Follower | None = None  # how far a told game has worked out `_drawers`
        self._texts: dict[int | None, tuple[int, str]] = {}
        self._views: dict[int, Game] = {}
        self._shared_views: dict[int, Game] = {}  # with copies of this game, so never played on
        self._trace: Trace | None = None
        self._table: Table | None = None

    @staticmethod
    def from_seed(seed: int, rules: Rules = DEFAULT_RULES) -> "Game":
        """The dealt game of a seed from 0 to 2**128 - 1."""
        return Game(Dealer(seed, rules), rules)

    @staticmethod
    def from_position(text: str, rules: Rules = DEFAULT_RULES) -> "Game":
        """Reads whatever may follow the protocol's `position`."""
        words = split_words(text)
        split = words.index("moves") if "moves" in words else len(words)
        match words[:split]:
            case ["startpos"]:
                game = Game.from_seed(0, rules)
            case ["fen", "seed", digits] if (seed := whole_number(digits)) is not None:
                game = Game.from_seed(seed, rules)
            case ["fen", "seed", *rest]:
                raise NotationError(f"seed takes one whole number, not {quote(' '.join(rest))}")
            case ["fen", *fields]:
                game = Game(Follower(Fields.read(fields, rules), rules), rules)
            case _:
                raise NotationError(
                    f"cannot read {quote(text.strip())}: a position is `startpos`, `fen seed N`"
                    " or `fen FIELDS`, and then `moves ...` if there are any"
                )
        game._play_words(words[split:])
        return game

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def mover(self) -> int | None:
        """The player who decides next; None if chance is due or the game is over."""
        state = self._cards.state
        return int(state["mover"]) + 1 if state["phase"] < DRAW_CARD else None

    @property
    def next(self) -> str:
        """Who acts next: "p1", "p2", "chance" or "none"."""
        if mover := self.mover:
            return f"p{mover}"
        return "none" if self.result else "chance"

    @property
    def result(self) -> str | None:
        """Once the game is over, "p1win", "p2win" or "draw"."""
        state = self._cards.state
        return _RESULTS[state["winner"]] if state["phase"] == OVER else None

    def legal_moves(self) -> list[Move]:
        """Empty if nobody is to move. Raises PositionError if the mover's hand is not known."""
        mover = self.mover
        if mover is None:
            return []
        state, found = self._cards.state, move_list()
        own = state["players"][mover - 1]
        if size(int(own["hand"])) < own["held"]:
            raise PositionError(f"p{mover} is to move, but hand{mover} is not known")
        return list(map(Move._from_code, found["moves"][: list_moves(state, found)].tolist()))

    def play(self, move: Move | str) -> None:
        """Plays a move or, in a told game, an outcome such as "+9r". A refusal changes nothing."""
        if isinstance(move, Move):
            self._play_items([Item(str(move), move._code)])
        elif isinstance(move, str) and len(words := split_words(move)) == 1:
            self._play_items([read_item(words[0])])
        else:
            raise NotationError(f"{quote(move)} is not one move")

    def undo(self) -> str:
        """Takes back the last `play` and returns its item. In a dealt game its chance goes too."""
        cards, kept = self._cards, len(self._items) - 1
        first = cards.first_item if isinstance(cards, Dealer) else 0
        if kept < first:
            raise IllegalMoveError("there is no move to take back")
        if isinstance(cards, Dealer):
            while self._items[kept].text[0] == "+":
                kept -= 1
            self._cards = cards.restarted()
            self._cards.play([it for it in self._items[first:kept] if it.text[0] != "+"], [], [])
        else:
            self._cards = Follower(cards.fields, self._rules)
            self._cards.follow(self._items[:kept])
            self._replay, self._drawers = None, []
        undone = self._items[kept].text
        del self._items[kept:], self._drawers[kept:]
        self._texts, self._views, self._shared_views, self._table = {}, {}, {}, None
        if self._trace and self._trace.length > kept:
            self._trace = None
        return undone

    def events(self, player: int | None = None, since: int = 0) -> list[Event]:
        """Every movement of a card from item `since` on; with a player, as that player saw it."""
        check_since(since)
        if player is not None:
            _check_player(player)
        return [Event(item, *moved) for item, moved in self._traced().movements(player, since)]

    def sample(self, seed: int) -> "Game":
        """A dealt game with the unseen cards placed at random, as this view holds likely.

        A dealt game is sampled from its mover's view.
        """
        view = self._searched()
        assert isinstance(view._cards, Follower)
        items, drawers = view._items.copy(), view._find_drawers().copy()
        game = Game(Sample(view._cards, seed, items, drawers), self._rules)
        game._items, game._drawers = items, drawers
        return game

    def history(self, player: int | None = None) -> list[str]:
        """The items so far, chance included; with a player, as that player saw them."""
        return [item.text for item in self._seen(player, 0)]

    def position(self, player: int | None = None) -> str:
        """The game as "fen FIELDS moves ITEMS"; with a player, as that player saw it."""
        count, text = self._texts.get(player) or (0, f"fen {self._fields(player)}")
        if news := self._seen(player, count):
            text = " ".join([text if count else f"{text} moves", *[item.text for item in news]])
        self._texts[player] = len(self._items), text
        return text

    def view(self, player: int) -> "Game":
        """A new told game, holding only what that player has seen."""
        return self._view(player).copy()

    def table(self) -> Table:
        """The table now. A dealt game shows both hands, so show a player `view(player).table()`."""
        self._table = self._table or snapshot(self._cards.state)
        return self._table

    def copy(self) -> "Game":
        twin = Game(self._cards.copy(), self._rules)
        twin._items, twin._drawers = self._items.copy(), self._drawers.copy()
        twin._replay = self._replay and self._replay.copy()
        twin._texts, twin._trace = self._texts.copy(), self._trace
        twin._shared_views = self._shared_views = self._shared_views | self._views
        self._views = {}
        return twin

    def __copy__(self) -> "Game":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "Game":
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        if isinstance(self._cards, Follower):
            return Game.from_position, (self.position(), self._rules)
        moves = " ".join(it for it in self.history()[self._cards.first_item :] if it[0] != "+")
        if isinstance(self._cards, Sample):
            view = _told(*self._cards.origin, self._rules)
            return _sample_again, (view, self._cards.seed, moves)
        return Game.from_position, (f"fen seed {self._cards.seed} moves {moves}", self._rules)

    def __repr__(self) -> str:
        kind = "dealt" if isinstance(self._cards, Dealer) else "told"
        return f"<Game: {kind}, {len(self._items)} items, next {self.next}>"

    def _knowledge(self) -> Any:
        """The record that a search may read: all of a told game, or a dealt game's mover's view."""
        cards = self._searched()._cards
        assert isinstance(cards, Follower)
        return cards.knowledge

    def _traced(self) -> Trace:
        self._complete_past()
        trace = self._trace or Trace.opening(self._cards.fields, self._rules)
        if trace.length < len(self._items):
            trace = trace.after(self._items[trace.length :])
        self._trace = trace
        return trace

    def _searched(self) -> "Game":
        return self._shown_to(int(self._cards.state["mover"]) + 1)

    def _shown_to(self, player: int | None) -> "Game":
        """A told game itself, or a dealt game's view. Only for reading."""
        return self if player is None or isinstance(self._cards, Follower) else self._view(player)

    def _until(self, count: int) -> "Game":
        """A new told game of the first `count` items."""
        return _told(self._fields(None), self._items[:count], self._rules)

    def _complete_past(self) -> None:
        """Fills in a sample's history when it is first read, which most samples never are."""
        cards = self._cards
        if not isinstance(cards, Sample) or cards.has_past:
            return
        cards.has_past = True
        items, world = self._items[: cards.first_item], cards.restarted().state
        if past := backfill(cards.fields, items, self._rules, world):
            cards.fields, self._items[: cards.first_item] = past

    def _play_words(self, words: Sequence[str]) -> None:
        """Plays ITEMS. Those before a refused one may stay played."""
        self._play_items([read_item(word) for word in words if word != "moves"])

    def _play_items(self, items: Sequence[Item]) -> None:
        if not items:
            return
        self._table = None
        if isinstance(self._cards, Dealer):
            played, reason = self._cards.play(items, self._items, self._drawers), None
        else:
            played, reason = self._cards.follow(items)
            self._items += items[:played]
        if played < len(items):
            raise self._refusal(items[played].text, reason)

    def _refusal(self, text: str, reason: str | None) -> IllegalMoveError:
        if self.result:
            reason = "the game is over"
        elif isinstance(self._cards, Dealer) and text.startswith("+"):
            reason = "a dealt game resolves chance itself"
        else:
            reason = self._awaited() + (f", and {reason}" if reason else "")
        turn = self._cards.state["turn"]
        where = f"item {len(self._items) + 1}, turn {turn}"
        return IllegalMoveError(f"{quote(text)} is illegal ({where}): {reason}")

    def _awaited(self) -> str:
        return describe_phase(self._cards.state)

    def _fields(self, player: int | None) -> Fields:
        self._complete_past()
        return self._cards.fields if player is None else self._cards.fields.seen_by(player)

    def _seen(self, player: int | None, start: int) -> list[Item]:
        self._complete_past()
        if player is None:
            return self._items[start:]
        _check_player(player)
        other, hidden = 3 - player, OUTCOMES[UNSEEN]
        pairs = zip(self._items[start:], self._find_drawers()[start:], strict=True)
        return [hidden if drawer == other else item for item, drawer in pairs]

    def _find_drawers(self) -> list[int]:
        if len(self._drawers) < len(self._items):
            self._replay = self._replay or Follower(self._cards.fields, self._rules)
            self._drawers += self._replay.find_drawers(self._items[len(self._drawers) :])
        return self._drawers

    def _view(self, player: int) -> "Game":
        _check_player(player)
        view = self._views.get(player)
        if view is None and player in self._shared_views:
            view = self._shared_views[player].copy()
        view = view or Game(Follower(self._fields(player), self._rules), self._rules)
        view._play_items(self._seen(player, len(view._items)))
        self._views[player] = view
        return view


def _told(fields: Fields, items: Sequence[Item], rules: Rules) -> Game:
    game = Game(Follower(fields, rules), rules)
    game._play_items(items)
    return game


def _sample_again(view: Game, seed: int, moves: str) -> Game:
    """Pickles of sampled games name this function."""
    game = view.sample(seed)
    game._play_words(split_words(moves))
    return game


def check_since(since: object) -> None:
    if type(since) is not int or since < 0:
        raise PositionError(f"since is an item's index, from 0, not {quote(since)}")


def _check_player(player: object) -> None:
    if player not in (1, 2):
        raise PositionError(f"a player is 1 or 2, not {quote(player)}")
