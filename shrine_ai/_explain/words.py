"""A game in words, for one reader."""

from collections.abc import Iterable
from functools import partial

from shrine_ai._base.errors import PositionError, quote
from shrine_ai._explain.offers import Offer, offers_of, prompt_of
from shrine_ai._explain.phrases import Phrase, phrase
from shrine_ai._explain.reasons import reasons_of
from shrine_ai._explain.steps import Step, follow
from shrine_ai._explain.story import story_of
from shrine_ai._explain.vocabulary import NEUTRAL, outcome, voices_for
from shrine_ai._game.cards import CARD_NAMES, read_card, split_words
from shrine_ai._game.game import Game, check_since
from shrine_ai._game.move import Move
from shrine_ai._game.records import GameRecord


class Words:
    """Speaks to `player` as "you", or with no player of "Player 1" and "Player 2".

    Of a dealt game, a player is told only what they have seen.
    """

    def __init__(self, player: int | None = None, opponent: str = "the opponent") -> None:
        if player not in (1, 2, None):
            raise PositionError(f"a player is 1 or 2, not {quote(player)}")
        self._player = player
        self._voices = voices_for(player, opponent) if player else NEUTRAL
        self._say = partial(phrase, self._voices)

    def offers(self, game: Game) -> list[Offer]:
        """Every legal move, the common and the cheap ones first. Empty if the hand is unseen."""
        game = game._shown_to(self._player)
        try:
            moves = game.legal_moves()
        except PositionError:
            return []
        return offers_of(game, moves, self._say) if moves else []

    def offer(self, game: Game, move: Move | str) -> Offer:
        """One move, also of a player whose hand is unseen."""
        game, move = game._shown_to(self._player), Move.parse(str(move))
        game.copy().play(move)
        return offers_of(game, [move], self._say)[0]

    def prompt(self, game: Game) -> Phrase | None:
        """What the mover is asked, if there is one."""
        return prompt_of(game.table(), game.mover, self._say) if game.mover else None

    def why_not(self, game: Game, cards: Iterable[str] | str) -> list[Phrase]:
        """Why these cards of the mover's hand are no move. Empty if they are one."""
        return reasons_of(game._shown_to(self._player), read_cards(cards), self._say)

    def steps(self, game: Game, since: int = 0) -> list[Step]:
        """What has been played, from the step that holds item `since` on."""
        check_since(since)
        game = game._shown_to(self._player)
        history = game.history()
        if since >= len(history):
            return []
        while history[since].startswith("+"):
            since -= 1
        steps = follow(game._until(since), history[since:])
        for step in steps:
            step.phrases = tuple(story_of(step, self._say))
        return steps

    def outcome(self, record: GameRecord) -> str:
        """How a recorded game ended."""
        return outcome(record, self._voices)


def read_cards(cards: Iterable[str] | str) -> list[str]:
    """Cards as people type them, in their canonical spelling."""
    text = cards if isinstance(cards, str) else " ".join(cards)
    return [CARD_NAMES[read_card(word)] for word in split_words(text.replace(",", " "))]
