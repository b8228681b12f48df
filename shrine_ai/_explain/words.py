"""A game in words, for one reader."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from shrine_ai._base.errors import PositionError, quote
from shrine_ai._base.public import public
from shrine_ai._explain.offers import Offer, offers_of, prompt_of, title_of
from shrine_ai._explain.phrases import VOICES, Names, Phrase, phrase
from shrine_ai._explain.steps import Step, follow
from shrine_ai._explain.story import balance_of, story_of
from shrine_ai._explain.why_not import why_not
from shrine_ai._game.cards import CARD_NAMES, read_card, split_words
from shrine_ai._game.game import Game, check_since
from shrine_ai._game.move import Move
from shrine_ai._game.records import GameRecord


@public
class Words:
    """Speaks to `player` as "you", or with no player of "Player 1" and "Player 2".

    Of a dealt game, a player is told only what they have seen. Player 0 is a spectator, who is told
    only what both have seen. `names` are for those who are not spoken to.
    """

    def __init__(
        self,
        player: int | None = None,
        opponent: str = VOICES["opponent"],
        names: tuple[str, str] | None = None,
    ) -> None:
        if player not in (0, 1, 2, None):
            raise PositionError(f"a player is 1 or 2, or 0 for a spectator, not {quote(player)}")
        if names is not None and (isinstance(names, str) or [*map(type, names)] != [str, str]):
            raise TypeError(f"names must be two strings, not {quote(names)}")
        self._player = player
        numbered = [VOICES["numbered"].format(number=number) for number in (1, 2)]
        first, second = names or ([opponent] * 2 if player else numbered)
        self._names: Names = (None if player == 1 else first, None if player == 2 else second)

    def say(self, code: str, **parts: object) -> Phrase:
        """The phrase of a code, in this reader's words."""
        return phrase(self._names, code, **parts)

    def offers(self, game: Game) -> list[Offer]:
        """Every legal move, the common and the cheap ones first. Empty if the hand is unseen."""
        if self._player == 0:
            return []
        game = self._seen(game)
        try:
            moves = game.legal_moves()
        except PositionError:
            return []
        return offers_of(game, moves, self.say) if moves else []

    def offer(self, game: Game, move: Move | str) -> Offer:
        """One move, also of a player whose hand is unseen."""
        game, move = self._seen(game), Move.parse(str(move))
        return offers_of(game, [move], self.say)[0]

    def title(self, game: Game, move: Move) -> Phrase:
        """The title of a legal move's offer, which is far quicker to make than its effect."""
        return title_of(move, game.table(), self.say)

    def prompt(self, game: Game) -> Phrase | None:
        """What the mover is asked, if there is one."""
        if game.mover and self._player == 0:
            return self.say("prompt.waiting", player=game.mover)
        return prompt_of(self._seen(game), game.mover, self.say) if game.mover else None

    def why_not(self, game: Game, cards: Iterable[str] | str) -> list[Phrase]:
        """Why these cards of the mover's hand are no move. Empty if they are one."""
        return why_not(self._seen(game), read_cards(cards), self.say)

    def steps(self, game: Game, since: int = 0) -> list[Step]:
        """What has been played, from the step that holds item `since` on."""
        return list(self.walk(game, since))

    def walk(self, game: Game, since: int = 0) -> Iterator[Step]:
        """`steps`, one at a time."""
        since = check_since(since)
        game = self._seen(game)
        history = game.history()
        if since >= len(history):
            return
        while history[since].startswith("+"):
            since -= 1
        by_item = groupby(game.events(since=since), lambda event: event.item)
        events = {item: list(group) for item, group in by_item}
        for step in follow(game.until(since), history[since:], since):
            step.phrases = tuple(story_of(step, events, self.say))
            yield step

    def balance(self, steps: Sequence[Step], known: int = 0) -> list[Phrase]:
        """All that the last Joker did, if any of that lies beyond the first `known` steps."""
        return list(balance_of(steps, known, self.say))

    def outcome(self, record: GameRecord) -> str:
        """How a recorded game ended."""
        code = {None: "unfinished", "draw": "draw"}.get(record.result, record.end)
        return self.say(f"outcome.{code}", player=1 + (record.result == "p2win")).text

    def _seen(self, game: Game) -> Game:
        if self._player == 0 or (self._player and game.is_dealt):
            return game.view(self._player)
        return game


def read_cards(cards: Iterable[str] | str) -> list[str]:
    """Cards as people type them, in their canonical spelling."""
    text = cards if isinstance(cards, str) else " ".join(cards)
    return [CARD_NAMES[read_card(word)] for word in split_words(text.replace(",", " "))]
