"""Picking one game out of a record file, checked so that it can be reviewed."""

from collections.abc import Iterator
from typing import IO, NamedTuple, cast

from shrine_ai._base.errors import ShrineError
from shrine_ai._game.game import Game
from shrine_ai._game.records import GameRecord, RecordError, scan_records

MOST_ITEMS = 50_000  # some twenty times a game that reaches the default turn limit


class NumberedGame(NamedTuple):
    number: int  # from 1
    line: int
    record: GameRecord

    def checked(self, name: str) -> GameRecord:
        """`name` stands for the file in errors."""
        try:
            check_record(self.record)
        except ShrineError as error:
            raise RecordError(f"{name}, line {self.line}: {error}") from None
        return self.record


def numbered(stream: IO[bytes], name: str) -> Iterator[NumberedGame]:
    """A game has the number that its match gave it, wherever it stands in the file.

    One of no match, or whose number an earlier game has, gets the next after the highest so far.
    """
    taken, highest = set[int](), 0
    for line, record in scan_records(stream, name):
        index = (record.match or {}).get("game")
        is_free = type(index) is int and index >= 0 and index + 1 not in taken
        number = cast(int, index) + 1 if is_free else highest + 1
        taken.add(number)
        highest = max(highest, number)
        yield NumberedGame(number, line, record)


def find_game(stream: IO[bytes], name: str, number: int | None) -> NumberedGame:
    """The game of that number, or with None the file's first. Lines after it are not read."""
    numbers = []
    for game in numbered(stream, name):
        if number in (game.number, None):
            return game
        numbers.append(game.number)
    if not numbers:
        raise RecordError(f"{name} holds no games")
    count, least, most = len(numbers), min(numbers), max(numbers)
    holds = "one game" if count == 1 else f"{count} games"
    if most != count:
        holds += f" (number {most})" if count == 1 else f" (of numbers {least} to {most})"
    raise RecordError(f"{name} holds {holds}, so there is no game {number}")


def pick_game(stream: IO[bytes], name: str, number: int | None) -> GameRecord:
    return find_game(stream, name, number).checked(name)


def check_record(record: GameRecord) -> Game:
    """Returns the game with every card shown, if it can be reviewed."""
    if len(record.position.split(maxsplit=MOST_ITEMS)) > MOST_ITEMS:
        raise RecordError(f"the game is longer than {MOST_ITEMS} moves and cards")
    game = record.game()
    if game.hides_cards:
        raise RecordError("`position` hides cards; a record shows both hands and every draw")
    played_out = record.end in ("shrine", "turn-limit")
    if game.result != (record.result if played_out else None):
        found = game.result or "an unfinished game"
        raise RecordError(f"the moves give {found}, not {record.result or 'null'} by {record.end}")
    return game.until(game.item_count) if game.is_dealt else game
