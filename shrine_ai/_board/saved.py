"""A board as a game record."""

from shrine_ai._game.records import GameRecord, Player

YOU, OPPONENT = Player("You", human=True), Player("Opponent", human=True)


def is_board(record: GameRecord) -> bool:
    return record.seed is None and record.players in ((YOU, OPPONENT), (OPPONENT, YOU))
