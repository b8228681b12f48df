"""Writing records, and walking through a recorded game."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from shrine_ai._base.files import replace_file
from shrine_ai._game.game import Game
from shrine_ai._game.records import GameRecord, RecordError, open_records, scan_records


def write_records(
    path: str | os.PathLike[str], records: Iterable[GameRecord], *, append: bool = False
) -> None:
    """Replaces a file in one step, or adds to one that holds whole records and nothing else."""
    data = "".join(record.to_line() for record in records).encode()
    try:
        if not append:
            replace_file(Path(path).resolve(), data)
            return
        with open_records(path, "a+b") as file:
            file.seek(0)
            for _ in scan_records(file, os.fspath(path)):
                pass
            if file.seek(0, os.SEEK_END):
                file.seek(-1, os.SEEK_END)
                data = data if file.read(1) == b"\n" else b"\n" + data
            file.write(data)
    except OSError as error:
        raise RecordError(f"cannot write {os.fspath(path)}: {error.strerror}") from None


def replay(record: GameRecord, player: int | None = None) -> Iterator[Game]:
    """A new told game at each decision and at the end; with a player, as that player saw it."""
    whole = record.game()
    whole = whole if player is None else whole.view(player)
    game = whole._until(0)
    for item in whole.history():
        if game.mover:
            yield game.copy()
        game.play(item)
    yield game
