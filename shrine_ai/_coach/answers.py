"""What the opponent does about a move: their reply, or else the action of their next turn."""

from collections import Counter
from typing import NamedTuple

from shrine_ai._coach.differences import Futures
from shrine_ai._explain.phrases import Phrase, Say
from shrine_ai._explain.steps import played_cards
from shrine_ai._game.cards import CARD_NAMES
from shrine_ai._game.move import move_of
from shrine_ai._seam.coaching import NO_ANSWER


class Answer(NamedTuple):
    """Moves that differ only in the cards spent are one answer."""

    kind: str
    target: str | None = None  # what a dagger aims at, or the rank that is taken or made a token


def answers_in(futures: Futures) -> list[Answer | None]:
    """One for each world of one move; None where the game ended first."""
    pairs = zip(futures["answer"].tolist(), futures["grave_top"].tolist(), strict=True)
    return [_answer(*pair) for pair in pairs]


def likeliest(answers: list[Answer | None]) -> Answer | None:
    return Counter(answers).most_common(1)[0][0]


def tell_likeliest(answers: list[Answer | None], opponent: int, say: Say) -> Phrase | None:
    if (answer := likeliest(answers)) is None:
        return None
    share = round(100 * answers.count(answer) / len(answers))
    return say(f"answer.{answer.kind}", player=opponent, target=answer.target, share=share)


def _answer(code: int, grave_top: int) -> Answer | None:
    if code == NO_ANSWER:
        return None
    move = move_of(code)
    match kind := move.use or move.kind:
        case "dagger":
            return Answer(kind, move.target)
        case "token":
            return Answer(kind, (CARD_NAMES[grave_top] if move.use else played_cards(move)[0])[0])
        case "take" if (rank := CARD_NAMES[grave_top][0]) in "AJ":
            return Answer("take_prize", rank)
    return Answer(kind)
