"""A position of a recorded game, named by its turn."""

from dataclasses import dataclass

from shrine_ai._board.saved import is_board
from shrine_ai._explain.steps import Step
from shrine_ai._explain.words import Words
from shrine_ai._game.records import GameRecord, RecordError
from shrine_ai._game.typed_position import TypedPosition


@dataclass(frozen=True)
class RecordedPosition:
    typed: TypedPosition  # as its mover saw it
    played: Step | None  # None at the end of an unfinished game
    turn: list[Step]  # the moves of its turn


def position_in(record: GameRecord, turn: int | None, choice: int | None) -> RecordedPosition:
    """Before a turn's move number `choice`, or else its action; with no turn, after the last."""
    game = record.game()
    steps = Words().steps(game)
    if turn is None and game.mover is None:
        raise RecordError("nobody is to move at the end of that game; name a turn with --turn")
    own = [step for step in steps if step.tables[0].turn == turn]
    if turn is not None and not own:
        turns = f"turns {steps[0].tables[0].turn} to {steps[-1].tables[0].turn}" if steps else ""
        raise RecordError(f"the game has {turns or 'no moves'}, so there is no turn {turn}")
    if choice and choice > len(own):
        raise RecordError(f"turn {turn} has {len(own)} moves, so there is no choice {choice}")
    actions = [step for step in own if step.tables[0].phase == "action"]
    played = own[choice - 1] if choice else next(iter(actions or own), None)
    # A board is a view already, and its text alone tells which cards were forgotten.
    mover = played.player if played else game.mover
    typed = TypedPosition.read(record.position if is_board(record) else game.position(mover))
    return RecordedPosition(
        typed.with_items(typed.items[: played.item if played else None]), played, own
    )
