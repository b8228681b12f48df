"""Whatever changes a file honours the lock of a match."""

import pytest

from shrine_ai import write_records
from shrine_ai._base import locks
from shrine_ai._base.errors import ShrineError
from shrine_ai._base.files import move_file, open_file, remove_file, replace_file
from shrine_ai._game.record_appender import RecordAppender
from shrine_ai._match.traffic import open_log

CHANGES = {
    "replace": lambda live, other: replace_file(live, b"new"),
    "write_records": lambda live, other: write_records(live, []),
    "move": move_file,
    "move over": lambda live, other: move_file(other, live),
    "remove": lambda live, other: remove_file(live),
    "log": lambda live, other: open_log(str(live), print).__enter__(),
}


@pytest.mark.parametrize("name", ["live", "link"])
@pytest.mark.parametrize("change", CHANGES)
def test_a_running_matchs_file_is_left_alone(tmp_path, monkeypatch, change, name):
    monkeypatch.setattr(locks, "_MOMENT", 0)
    live, other = tmp_path / "live", tmp_path / "other"
    other.write_bytes(b"other")
    (tmp_path / "link").symlink_to("live")
    with RecordAppender(live) as match:
        with pytest.raises((OSError, ShrineError), match="in use by a match"):
            CHANGES[change](tmp_path / name, other)
        match.append(b"1.000 start of a game\n")
    assert live.read_bytes() == b"1.000 start of a game\n"
    assert sorted(each.name for each in tmp_path.iterdir()) == ["link", "live", "other"]
    CHANGES[change](tmp_path / name, other)


def test_a_file_that_is_replaced_before_it_is_locked_is_opened_again(tmp_path):
    path, replacements = tmp_path / "live", [b"new"]

    def open_it():
        file = open_file(path, "ab")
        if replacements:
            replace_file(path, replacements.pop())
        return file

    with locks.opened_alone(open_it) as file:
        file.write(b" game")
    assert path.read_bytes() == b"new game"
