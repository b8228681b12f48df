"""The analysis board: a game whose every card and move is entered by the player."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import Self

from shrine_ai._base.errors import IllegalMoveError, NotationError, PositionError
from shrine_ai._board.hidden_moves import hidden_moves
from shrine_ai._board.saved import OPPONENT as _OPPONENT
from shrine_ai._board.saved import YOU as _YOU
from shrine_ai._explain.words import Words
from shrine_ai._game.cards import CARD_NAMES, read_card, split_words
from shrine_ai._game.fillings import Fillings, unseen_cards
from shrine_ai._game.game import Game
from shrine_ai._game.items import OUTCOMES, read_item
from shrine_ai._game.move import Move
from shrine_ai._game.records import GameRecord
from shrine_ai._game.rules import Rules
from shrine_ai._game.typed_position import TypedPosition

MOST_ITEMS = 5000
_DRAWS = ("draw_card", "match_draw")


@lru_cache(8)  # each tap on a card asks again, and a hidden hand has thousands
def _possible_moves(position: str, rules: Rules, unseen: tuple[str, ...]) -> list[Move]:
    return hidden_moves(Game.from_position(position, rules), Counter(unseen))


class Board:
    """Never changes: each entry gives a new board. `seat` is the side of the player who enters."""

    def __init__(self, typed: TypedPosition, rules: Rules, seat: int | None = None) -> None:
        if len(typed.items) > MOST_ITEMS:
            raise PositionError(f"the board takes {MOST_ITEMS} moves and cards at most")
        self.fillings = Fillings(typed, rules)
        if typed.start[0] == "startpos" or typed.start[1] == "seed":
            dealt = self.fillings.game
            seat = seat or dealt.mover or 1
            self.fillings = Fillings(TypedPosition.read(dealt.position(seat)), rules)
        self.game, self.rules, self.table = self.fillings.game, rules, self.fillings.table()
        opening, forgotten = next(self.fillings.walk())
        self.first_table = Fillings.masked(opening.table(), forgotten)
        self.items = tuple(read_item(word).text for word in self.fillings.typed.items)
        unknown = [hand.count("?") for hand in self.first_table.hands]
        self.seat = seat or (1 if unknown[0] <= unknown[1] else 2)
        self.is_open = not any(unknown) and all(self.first_table.hands)  # both hands are shown
        self.words = Words(self.seat)

    @classmethod
    def from_record(cls, record: GameRecord) -> Self:
        seat = 1 + record.players.index(_YOU)
        return cls(TypedPosition.read(record.position), record.rules, seat)

    @property
    def position(self) -> str:
        return " ".join((f"fen {self.first_table}", *["moves"] * bool(self.items), *self.items))

    def record(self) -> GameRecord:
        players = (_YOU, _OPPONENT) if self.seat == 1 else (_OPPONENT, _YOU)
        known = GameRecord.from_game(self.game, players)
        return GameRecord(self.position, known.result, known.end, self.rules, players)

    @property
    def next(self) -> str:
        """What is asked for: a "move" of a known hand or a "hidden" one's, a "card" that chance
        brought, the "name" of a forgotten card, or "none".
        """
        if self.fillings.wanted is not None:
            return "name"
        if (mover := self.game.mover) is None:
            return "none" if self.game.result else "card"
        is_known = (mover == self.seat or self.is_open) and "?" not in self.table.hands[mover - 1]
        return "move" if is_known else "hidden"

    @cached_property
    def cards(self) -> list[str]:
        """What may be entered while a card or a name is asked for."""
        if self.next == "name":
            return [card for card in self.fillings.candidates() if self._is_nameable(card)]
        if self.next != "card":
            return []
        outcomes = [outcome.text for outcome in OUTCOMES]
        if self.table.phase in _DRAWS:
            drawer = self._drawer()
            if drawer == self.seat or self.is_open:
                outcomes.remove("+?")
            else:
                outcomes = ["+?", "+X"]
        return [outcome[1:] for outcome in outcomes if self.fillings.allows(outcome)]

    @cached_property
    def moves(self) -> list[Move]:
        """All that the mover may have, less a fizzle of cards that are not all known."""
        if self.next not in ("move", "hidden"):
            return []
        unseen = tuple(unseen_cards(self.table).elements())
        return _possible_moves(self.game.position(), self.rules, unseen)

    def fitting(self, picked: list[str]) -> tuple[list[Move], list[str]]:
        """The possible moves that use exactly these cards, and the cards that may join them."""
        assert self.game.mover
        shown, held = Counter(picked), len(self.table.hands[self.game.mover - 1])
        larger = [move for move in self.moves if not picked or shown <= Counter(move.cards)]
        exact = [move for move in larger if len(move.cards) == len(picked)]
        by_card: dict[str, list[Move]] = {}
        for move in larger:
            for card in Counter(move.cards) - shown:
                by_card.setdefault(card, []).append(move)
        more = {card for card, moves in by_card.items() if self._allows(*moves)}
        if self.rules.fizzle == "hand" and self.table.action and len(picked) <= held:
            more |= {card for card in self._holdable() - shown if self._fizzles([*picked, card])}
            with suppress(IllegalMoveError, NotationError):
                exact += {Move.parse(f"fizzle:{','.join(picked)}")} - set(exact)
        return list(filter(self._allows, exact)), sorted(more, key=CARD_NAMES.index)

    def entered(self, item: str) -> "Board":
        """After a move or an outcome, and whatever must follow it."""
        words = split_words(item)
        if len(words) != 1:
            raise NotationError("enter one move or one card")
        if self.next == "name":
            raise IllegalMoveError("name the graveyard's forgotten card first")
        return self._with((*self.items, words[0])).settled()

    def named(self, word: str) -> "Board":
        """With the forgotten card that has come into sight."""
        if (place := self.fillings.wanted) is None:
            raise IllegalMoveError("no forgotten card has come into sight")
        grave = list(self.first_table.grave)
        grave[place] = CARD_NAMES[read_card(word.lower())]
        return Board(self.fillings.typed.with_grave(grave), self.rules, self.seat)

    def settled(self) -> "Board":
        """With every item entered that is the only one possible."""
        board = self
        while item := board._only_item():
            board = board._with((*board.items, item))
        return board

    def undone(self) -> "Board | None":
        """Before the last entry that was a choice, if there was one."""
        for count in reversed(range(len(self.items))):
            if not (board := self._with(self.items[:count]))._only_item():
                return board
        return None

    def _with(self, items: Iterable[str]) -> "Board":
        return Board(self.fillings.typed.with_items(tuple(items)), self.rules, self.seat)

    def _only_item(self) -> str | None:
        if self.next == "card":
            return f"+{self.cards[0]}" if len(self.cards) == 1 else None
        if len(self.moves) != 1 or (self.table.action and self._fizzles([])):
            return None
        return str(self.moves[0])

    def _allows(self, *moves: Move) -> bool:
        return self.fillings.allows(*map(str, moves))

    def _holdable(self) -> Counter[str]:
        hand = Counter(self.table.hands[(self.game.mover or 1) - 1])
        return hand + unseen_cards(self.table) if hand.pop("?", 0) else hand

    def _fizzles(self, picked: list[str]) -> bool:
        """Whether a whole hand that includes these cards can be given up."""
        hand = Counter(self.table.hands[(self.game.mover or 1) - 1])
        size = hand.total()
        del hand["?"]
        cards = Counter(picked) | hand
        if not size or cards.total() > size:
            return False
        sampled = Counter(self._sampled_hand) - cards
        spare = [*sampled.elements(), *(self._holdable() - cards - sampled).elements()]
        whole = [*cards.elements(), *spare][:size]
        return self.fillings.allows(f"fizzle:{','.join(whole)}")

    @cached_property
    def _sampled_hand(self) -> tuple[str, ...]:
        return self.game.sample(0).table().hands[(self.game.mover or 1) - 1]

    def _drawer(self) -> int:
        """Whose hand the card that is due goes into."""
        trial: Game = self.game.copy()
        trial.play("+?")
        arrival = trial.events(since=len(self.items))[0]
        return int(arrival.target[-1])

    def _is_nameable(self, card: str) -> bool:
        try:
            self.named(card)
        except (IllegalMoveError, PositionError):
            return False
        return True
