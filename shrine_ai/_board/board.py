"""A table at a real game: its set-up, what has been entered since, and what may be entered next."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Self

from shrine_ai._base.errors import IllegalMoveError, NotationError, PositionError
from shrine_ai._board.entries import NAME, Entry, Role, card_of, read_entry
from shrine_ai._board.hidden_moves import hidden_moves
from shrine_ai._explain.words import Words
from shrine_ai._game.cards import CARD_NAMES
from shrine_ai._game.fillings import Fillings, unseen_cards
from shrine_ai._game.game import Game, state_of
from shrine_ai._game.items import OUTCOMES, TOP
from shrine_ai._game.move import Move
from shrine_ai._game.rules import Rules
from shrine_ai._game.typed_position import TypedPosition, with_rules
from shrine_ai._seam.playing import PHASE_NAMES

MOST_ENTRIES = 5000
_DRAWS = ("draw_card", "match_draw")
_PHASES = PHASE_NAMES.split()


def check_length(count: int) -> None:
    if count > MOST_ENTRIES:
        raise PositionError(f"the board takes {MOST_ENTRIES} moves and cards at most")


class Board:
    """Never changes: each entry gives a new board. `seat` is the side of the player who enters."""

    def __init__(
        self, setup: TypedPosition, entries: Iterable[str], rules: Rules, seat: int | None
    ) -> None:
        self.setup, self.entries, self.rules = setup, tuple(entries), rules
        check_length(len(self.entries))
        self.items = tuple(entry for entry in self.entries if not entry.startswith(NAME))
        names = [card_of(entry) for entry in self.entries if entry.startswith(NAME)]
        grave = setup.grave
        gaps = [place for place, card in enumerate(grave) if card == "?"]
        if len(names) > len(gaps):
            raise IllegalMoveError("no forgotten card is left to name")
        self.named = gaps[::-1][: len(names)]  # they come into sight from the top down
        for place, card in zip(self.named, names, strict=True):
            grave[place] = card
        self.fillings = Fillings(setup.with_grave(grave).with_items(self.items), rules)
        self.game, self.table = self.fillings.game, self.fillings.table()
        opening, forgotten = next(self.fillings.walk())
        self._first_table = Fillings.masked(opening.table(), forgotten)
        self.setup_table = Fillings.masked(self._first_table, self.named)
        unknown = [hand.count("?") for hand in self._first_table.hands]
        self.seat = seat or (1 if unknown[0] <= unknown[1] else 2)
        self.is_open = not any(unknown) and all(self._first_table.hands)  # both hands are shown
        self.words = Words(self.seat)

    @classmethod
    def read(cls, typed: TypedPosition, rules: Rules, seat: int | None = None) -> Self:
        """A dealt game is shown as `seat` saw it, or else its mover."""
        check_length(len(typed.items))
        if typed.start[:1] == ("startpos",) or typed.start[1:2] == ("seed",):
            dealt = Game.from_position(str(typed), rules)
            seat = seat or dealt.mover or 1
            typed = TypedPosition.read(dealt.position(seat))
        return cls(typed.with_items(()), map(read_entry, typed.items), rules, seat)

    @property
    def position(self) -> str:
        """With each card that has been named in its place in the graveyard."""
        return " ".join((f"fen {self._first_table}", *["moves"] * bool(self.items), *self.items))

    @cached_property
    def setup_text(self) -> str:
        """The set-up and the rules, with the cards that were named later still forgotten."""
        return with_rules(f"fen {self.setup_table}", self.rules)

    @property
    def rules_from_here(self) -> Rules:
        """For a set-up of this table, which cannot say in any other way that the Joker is spent."""
        is_spent = self.rules.balance == "once" and "+X" in self.items
        return replace(self.rules, balance="off") if is_spent else self.rules

    @cached_property
    def made(self) -> tuple[Entry, ...]:
        """The entries, each with its role."""
        roles = (_role_due(game) for game, _ in self.fillings.walk())
        paired = (Entry(it) if it.startswith(NAME) else _as(it, next(roles)) for it in self.entries)
        return tuple(paired)

    def as_next(self, text: str) -> Entry:
        """With the role that it would have here."""
        return _as(text, _role_due(self.game))

    @cached_property
    def chosen(self) -> int:
        """How many entries there are up to the last that was not the only one possible."""
        count = len(self.entries)
        while count:
            if self.with_entries(self.entries[: count - 1]).only_entry != self.entries[count - 1]:
                break
            count -= 1
        return count

    @property
    def next(self) -> str:
        """What is asked for: a "move" of a known hand or a "hidden" one's, a "card" that chance
        brought, the "name" of a forgotten card, or "none".
        """
        if self.fillings.wanted is not None:
            return "name"
        if (mover := self.game.mover) is None:
            return "none" if self.game.result else "card"
        return "move" if self._is_shown(mover) else "hidden"

    @cached_property
    def cards(self) -> list[str]:
        """What may be entered while a card or a name is asked for."""
        if self.next == "name":
            return [card for card in self.fillings.candidates() if self.fits(NAME + card)]
        if self.next != "card":
            return []
        outcomes = [outcome.text for outcome in OUTCOMES]
        if self.table.phase in _DRAWS:
            drawer = self._drawer()
            if drawer != self.seat and not self._is_shown(drawer):
                outcomes = ["+?", "+X"]
        return [outcome[1:] for outcome in outcomes if self.fillings.allows(outcome)]

    @property
    def tops(self) -> list[str]:
        """The cards that may be said to lie on top of the graveyard instead, the nearest first."""
        if self.next not in ("move", "hidden"):
            return []
        known = self.table.grave[max(self.fillings.forgotten, default=-1) + 1 :]
        return list(dict.fromkeys(reversed(known)))[1:]

    @cached_property
    def moves(self) -> list[Move]:
        """All that the mover may have, less a fizzle of cards that are not all known."""
        if self.next not in ("move", "hidden"):
            return []
        return hidden_moves(self.game, unseen_cards(self.table))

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

    def entered(self, entry: str) -> "Board":
        if self.next == "name" and not entry.startswith(NAME):
            raise IllegalMoveError("name the graveyard's forgotten card first")
        if self.next != "name" and entry.startswith(NAME):
            raise IllegalMoveError("no forgotten card has come into sight")
        if entry.startswith(TOP) and card_of(entry) not in self.tops:
            raise IllegalMoveError(f"{card_of(entry)} cannot be brought to the graveyard's top")
        return self.with_entries((*self.entries, entry))

    def fits(self, entry: str) -> bool:
        try:
            self.entered(entry)
        except (IllegalMoveError, PositionError):
            return False
        return True

    def with_entries(self, entries: Iterable[str]) -> "Board":
        return Board(self.setup, entries, self.rules, self.seat)

    @cached_property
    def only_entry(self) -> str | None:
        """The entry that must come next, if the player has no choice."""
        if self.next == "card":
            # To leave a card unseen is no choice where it can be only one.
            cards = self.cards if "X" in self.cards else [it for it in self.cards if it != "?"]
            cards = cards or self.cards
            return f"+{cards[0]}" if len(cards) == 1 else None
        if len(self.moves) != 1 or (self.table.action and self._fizzles([])):
            return None
        return str(self.moves[0])

    def _is_shown(self, player: int) -> bool:
        return (player == self.seat or self.is_open) and "?" not in self.table.hands[player - 1]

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
        trial = self.game.copy()
        trial.play("+?" if self.fillings.allows("+?") else "+X")
        arrival = trial.events(since=len(self.items))[0]
        return self.seat if arrival.card == "X" else int(arrival.target[-1])


def _role_due(game: Game) -> Role:
    state = state_of(game)
    return Role(int(state["mover"]) + 1, _PHASES[state["phase"]])


def _as(text: str, role: Role) -> Entry:
    return Entry(text, None if text.startswith((NAME, TOP)) else role)
