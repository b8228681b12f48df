"""A position whose graveyard holds cards that nobody remembers.

A game needs the whole graveyard. So the forgotten cards are filled in, several times over, with
unseen cards that the game so far allows.
"""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from shrine_ai._base.errors import IllegalMoveError, PositionError
from shrine_ai._game.cards import CARD_NAMES, split_words
from shrine_ai._game.game import Game
from shrine_ai._game.items import TOP, read_item
from shrine_ai._game.rules import Rules
from shrine_ai._game.table import Table
from shrine_ai._game.typed_position import TypedPosition

FILLINGS = 16
_MOST_SWAPS = 150  # for each card that a filling fails to explain
_MOST_SOUGHT = 3

PACK = CARD_NAMES[: CARD_NAMES.index("X")]


def unseen_cards(table: Table) -> Counter[str]:
    piles = (*table.hands, *table.shrines, *table.fields, table.grave, table.table)
    return Counter(PACK * 2) - Counter(card for pile in piles for card in pile)


class Fillings:
    """`game` is the position itself if nothing is forgotten, and otherwise one filling of it."""

    def __init__(self, typed: TypedPosition, rules: Rules) -> None:
        self.typed, self.rules = typed, rules
        self._places = [place for place, card in enumerate(typed.grave) if card == "?"]
        self._rng = random.Random(0)
        self.forgotten: list[int] = []  # the places that are still in the graveyard
        self.wanted: int | None = None  # a place whose card the players can see by now
        self.loose: Game | None = None  # with them in the deck, while no shuffle can tell
        if not self._places:
            self.game = Game.from_position(str(typed), rules)
            return
        self._items = [read_item(word).text for word in typed.items]
        self._find_pool()
        self._first, self.game = self._fit(self._deal(), self._items)
        self._follow_forgotten()

    def table(self) -> Table:
        return self.masked(self.game.table(), self.forgotten)

    @staticmethod
    def masked(table: Table, places: list[int]) -> Table:
        grave = ("?" if place in places else card for place, card in enumerate(table.grave))
        return replace(table, grave=tuple(grave))

    def walk(self) -> Iterator[tuple[Game, list[int]]]:
        """Before the first item and after each: `game` as it stood, and the forgotten places."""
        game = self.game.until(0)
        places, before = self._places, game.table() if self._places else None
        yield game, places
        for item in self.game.history():
            game.play(item)
            if before and places:
                table = game.table()
                shuffled = not table.grave and table.deck_size >= before.deck_size + len(places) - 1
                places, before = [] if shuffled else places, table
            yield game, places

    def allows(self, *items: str) -> bool:
        """Whether any of the items can come next, under any filling."""
        if any(_takes(self.loose or self.game, item) for item in items):
            return True
        # The loose game allows all that any filling does. Looking for another filling is slow.
        return not self.loose and any(map(self.allowing, sorted(items, key=len)[:_MOST_SOUGHT]))

    def allowing(self, item: str) -> Game | None:
        """A filling in which the item can come next, if one is found."""
        if _takes(self.game, item):
            return self.game
        if not self._places or (self.loose and not _takes(self.loose, item)):
            return None
        try:
            if self.loose:  # the item's own cards then leave the pool, so no swap is needed
                game = Fillings(self.typed.with_items((*self._items, item)), self.rules).game
            else:
                game = self._fit(self._first, [*self._items, item], _MOST_SWAPS // 4)[1]
        except (IllegalMoveError, PositionError):
            return None
        game.undo()
        return game

    def candidates(self) -> list[str]:
        """The cards that a forgotten one may be."""
        return [card for card in PACK if card in self._pool]

    @cached_property
    def games(self) -> list[Game]:
        """The fillings, or the position alone if it has no forgotten card."""
        if self.wanted is not None:
            raise self._unnamed(self.wanted)
        if not self._places:
            return [self.game]
        return [self.game, *(self._fit(self._deal(), self._items)[1] for _ in range(FILLINGS - 1))]

    def _unnamed(self, place: int) -> PositionError:
        return PositionError(
            f"card {place + 1} of the graveyard, from the bottom, cannot be ?: it lies on top, or"
            " Balance looks through the pile"
        )

    def _find_pool(self) -> None:
        """Follows the game as if the forgotten cards were in the deck, while no shuffle can tell.

        Whatever is still unseen then is what they can be, each card alike.
        """
        bare = self.typed.with_grave([card for card in self.typed.grave if card != "?"])
        loose = Game.from_position(str(bare.with_items(())), self.rules)
        if loose.table().deck_size < len(self._places):
            raise PositionError("the table holds more cards than the pack has")
        for item in [*self._items, None]:
            if item == "+X" or loose.table().deck_size == len(self._places):
                break
            if item is None:
                self.loose = loose
                break
            try:
                loose.play(item)
            except IllegalMoveError:
                break  # the filled game has the last word, and the better message
        self._pool = unseen_cards(loose.table())

    def _deal(self) -> list[str]:
        """The unseen cards in a random order. The first ones fill the graveyard."""
        return self._rng.sample(sorted(self._pool.elements()), self._pool.total())

    def _fit(
        self, order: list[str], items: list[str], patience: int = _MOST_SWAPS
    ) -> tuple[list[str], Game]:
        """Swaps cards in and out of the graveyard until the items can be played."""
        game, refusal = self._replay(order, items)
        count, swaps = len(self._places), 0
        while refusal and swaps < patience and count < len(order):
            reached, swaps = game.item_count, swaps + 1
            item = items[reached]
            # For a while the item's cards are taken out of the graveyard, and then put into it.
            outward = (swaps // 9 % 2 == 0) != item.startswith("+")
            side = range(count) if outward else range(count, len(order))
            named = [place for place in side if order[place] in item]
            one = self._rng.choice(named or range(len(order)))
            other = self._rng.choice(range(count, len(order)) if one < count else range(count))
            trial = order.copy()
            trial[one], trial[other] = order[other], order[one]
            tried, objection = self._replay(trial, items)
            if (progress := tried.item_count - reached) >= 0:
                order, game, refusal, swaps = trial, tried, objection, 0 if progress else swaps
        if refusal:
            raise refusal
        return order, game

    def _replay(self, order: list[str], items: list[str]) -> tuple[Game, IllegalMoveError | None]:
        cards = iter(order)
        grave = [next(cards) if card == "?" else card for card in self.typed.grave]
        game = Game.from_position(" ".join(self.typed.with_grave(grave).start), self.rules)
        try:  # unlike `play_all`, this leaves the game where it was refused
            for item in items:
                game.play(item)
        except IllegalMoveError as refusal:
            return game, refusal
        return game, None

    def _follow_forgotten(self) -> None:
        """Stops at a forgotten card that matters: on top, or where Balance looks for a token."""
        for item, (game, places) in zip([*self._items, None], self.walk(), strict=True):
            table, self.forgotten = game.table(), places
            if not places:
                return
            on_top = len(table.grave) - 1 == places[-1]
            ranks = [[token[0] for token in field] for field in table.fields]
            if item is None:
                self.wanted = places[-1] if on_top and not game.result else None
            elif on_top and item.startswith(("take", "resurrect")):
                raise self._unnamed(places[-1])
            elif item.startswith(TOP) and item[len(TOP) :] not in table.grave[places[-1] + 1 :]:
                raise PositionError(f"{item} needs a card that lies above the forgotten ones")
            elif item == "+X" and ranks[0] != ranks[1]:
                if game.item_count + 1 < len(self._items):
                    raise self._unnamed(places[-1])
                self.wanted, self.game = places[-1], game  # the Joker waits until they are named
                return


def filled_game(position: str, rules: Rules) -> Game:
    """`Game.from_position`, but that forgotten cards of the graveyard are filled in one way."""
    typed = TypedPosition.split(split_words(position))
    return (
        Fillings(typed, rules).game if "?" in typed.grave else Game.from_position(position, rules)
    )


def _takes(game: Game, item: str) -> bool:
    try:
        game.copy().play(item)
    except IllegalMoveError:
        return False
    return True
