"""Picking one game out of a record file, checked so that it can be reviewed."""

from typing import IO

from shrine_ai._base.errors import ShrineError
from shrine_ai._game.records import GameRecord, RecordError, scan_records

MOST_ITEMS = 50_000  # some twenty times a game that reaches the default turn limit


def pick_game(stream: IO[bytes], name: str, number: int) -> GameRecord:
    """Game `number`, counted from 1. Lines after it are not read."""
    count = 0
    for count, (line, record) in enumerate(scan_records(stream, name), 1):
        if count == number:
            try:
                check_record(record)
            except ShrineError as error:
                raise RecordError(f"{name}, line {line}: {error}") from None
            return record
    holds = {0: "no games", 1: "one game"}.get(count, f"{count} games")
    raise RecordError(f"{name} holds {holds}" + f", so there is no game {number}" * bool(count))


def check_record(record: GameRecord) -> None:
    if len(record.position.split(maxsplit=MOST_ITEMS)) > MOST_ITEMS:
        raise RecordError(f"the game is longer than {MOST_ITEMS} moves and cards")
    game = record.game()
    hands = game.position().partition(" shrine1 ")[0]
    if "?" in hands or "+?" in game.history():
        raise RecordError("`position` hides cards; a record shows both hands and every draw")
    played_out = record.end in ("shrine", "turn-limit")
    if game.result != (record.result if played_out else None):
        found = game.result or "an unfinished game"
        raise RecordError(f"the moves give {found}, not {record.result or 'null'} by {record.end}")
