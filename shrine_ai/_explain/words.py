"""A game in words, for one reader."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from shrine_ai._base.errors import quote
from shrine_ai._base.public import public
from shrine_ai._explain.languages import Source, load_language, new_reader
from shrine_ai._explain.offers import Offer, offer_from
from shrine_ai._explain.phrases import Phrase, phrase_from
from shrine_ai._explain.steps import Step, step_from
from shrine_ai._game.cards import CARD_NAMES, read_card, split_words
from shrine_ai._game.game import Game, block_of, check_since, viewer_of
from shrine_ai._game.move import Move, code_of
from shrine_ai._game.records import GameRecord
from shrine_ai._seam import wording
from shrine_ai._seam.memory import Block
from shrine_ai._seam.texts import ask_json

_ITEMS_AT_ONCE = 500


@public
class Words:
    """Speaks to `player` as "you", or with no player of "Player 1" and "Player 2".

    Of a dealt game, a player is told only what they have seen. Player 0 is a spectator, who is told
    only what both have seen. `names` are for those who are not spoken to. `language` is "english",
    "persian", or a language's file, by its path or as what it holds.
    """

    def __init__(
        self,
        player: int | None = None,
        opponent: str | None = None,
        names: tuple[str, str] | None = None,
        language: Source | None = None,
    ) -> None:
        if names is not None and (isinstance(names, str) or [*map(type, names)] != [str, str]):
            raise TypeError(f"names must be two strings, not {quote(names)}")
        if opponent is not None and not isinstance(opponent, str):
            raise TypeError(f"opponent must be a string, not {quote(opponent)}")
        text = None if language is None else load_language(language)
        self._reader = text, viewer_of(player), (opponent, *(names or ()))

    def offers(self, game: Game, cards: Iterable[str] | str = ()) -> list[Offer]:
        """Every legal move that uses all of `cards`, the common and the cheap ones first.

        Empty if the hand is unseen.
        """
        return list(map(offer_from, tell(wording.put_offers, self, game, _as_text(cards))))

    def offer(self, game: Game, move: Move | str) -> Offer:
        """One move, also of a player whose hand is unseen."""
        return offer_from(tell(wording.put_offer, self, game, code_of(Move.parse(str(move)))))

    def title(self, game: Game, move: Move | str) -> Phrase:
        """The title of a legal move's offer."""
        return phrase_from(tell(wording.put_title, self, game, code_of(Move.parse(str(move)))))

    def prompt(self, game: Game) -> Phrase | None:
        """What the mover is asked, if there is one."""
        told = tell(wording.put_prompt, self, game)
        return phrase_from(told) if told else None

    def why_not(self, game: Game, cards: Iterable[str] | str) -> list[Phrase]:
        """Why these cards of the mover's hand are no move. Empty if they are one."""
        return list(map(phrase_from, tell(wording.put_why_not, self, game, _as_text(cards))))

    def steps(self, game: Game, since: int = 0) -> list[Step]:
        """What has been played, from the step that holds item `since` on."""
        return list(self.walk(game, since))

    def walk(self, game: Game, since: int = 0) -> Iterator[Step]:
        """`steps`, one at a time."""
        game, last = game.copy(), -1
        for start in range(check_since(since), game.item_count, _ITEMS_AT_ONCE):
            for told in tell(wording.put_steps, self, game, start, start + _ITEMS_AT_ONCE):
                if told["item"] > last:
                    last = told["item"]
                    yield step_from(told)

    def balance(self, steps: Sequence[Step], known: int = 0) -> list[Phrase]:
        """All that the last Joker did, if any of that lies beyond the first `known` steps."""
        news = reversed(steps[max(known, 0) :])
        return next((list(step.balance) for step in news if step.balance), [])

    def outcome(self, record: GameRecord) -> str:
        """How a recorded game ended."""
        ending = f"{record.result} {record.end}" if record.result else ""
        return str(ask_json(wording.put_outcome, reader_of(self), ending)["text"])


def reader_of(words: Words) -> Block:
    """Its READER, for an entry point. Only for reading."""
    return new_reader(*words._reader)


def tell(entry: Callable[..., Any], words: Words, game: Game, *arguments: Any) -> Any:
    """What an entry point says of a game."""
    return ask_json(entry, reader_of(words), block_of(game), *arguments)


def read_cards(cards: Iterable[str] | str) -> list[str]:
    """Cards as people type them, in their canonical spelling."""
    return [CARD_NAMES[read_card(word)] for word in split_words(_as_text(cards).replace(",", " "))]


def _as_text(cards: Iterable[str] | str) -> str:
    return cards if isinstance(cards, str) else " ".join(cards)
