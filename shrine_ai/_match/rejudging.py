"""Luck for records that have none, or another judge's."""

from dataclasses import replace

from shrine_ai._base.errors import ShrineError
from shrine_ai._game.game import Game
from shrine_ai._game.openings import deal_opening
from shrine_ai._game.records import GameRecord, Luck
from shrine_ai._match.luck_judge import METHOD, LuckJudge
from shrine_ai._seam.measuring import HANDICAPS


class Rejudge:
    """Gives a game the luck that this release's referee would have stored."""

    def __init__(self) -> None:
        self._judge = LuckJudge()
        self.judged = 0
        self.misfits = 0  # games whose cards are not their seed's: they count with no luck

    def is_due(self, record: GameRecord) -> bool:
        luck, ours = record.luck, (self._judge.net, METHOD, len(HANDICAPS))
        return luck is None or (luck.net, luck.method, len(luck.values)) != ours

    def __call__(self, record: GameRecord, deal: int) -> GameRecord:
        self.judged += 1
        if games := _replay(record, deal):
            return replace(record, luck=self._judge.luck(*games, None if record.opening else deal))
        self.misfits += 1
        return replace(record, luck=Luck(self._judge.net, METHOD, (0.0,) * len(HANDICAPS)))


def _replay(record: GameRecord, deal: int) -> tuple[Game, Game] | None:
    """The dealt game at its start and its end. The dealer checks each move, as the judge cannot."""
    given = record.opening.items if record.opening else 0
    try:
        told = Game.from_position(record.position, record.rules)
        if record.opening:
            opening = told.until(given).position()
            start = deal_opening(opening, deal, record.rules, record.opening.face_down)
        else:
            start = Game.from_seed(deal, record.rules)
        game = start.copy()
        game.play_all(item for item in told.history()[given:] if not item.startswith("+"))
    except (ShrineError, ValueError):
        return None
    return (start, game) if game.position() == record.position else None
